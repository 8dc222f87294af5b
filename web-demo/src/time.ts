/** Browsers blur their clocks by up to a millisecond, so calls are timed in batches this long. */
const BATCH_MS = 2;

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Calls `work` in one batch, and in more until `budgetMs` has passed. The median batch counts, so
 * that a pause to compile or to collect garbage does not.
 */
export function timed<T>(work: () => T, budgetMs: number): { result: T; ms: number } {
  const deadline = performance.now() + budgetMs;
  const batches: number[] = [];
  for (let start = performance.now(), runs = 1; ; runs++) {
    const result = work();
    const now = performance.now();
    if (now - start < BATCH_MS) continue;
    batches.push((now - start) / runs);
    if (now >= deadline) return { result, ms: median(batches) };
    [start, runs] = [now, 0];
  }
}

export const formatMs = (ms: number) => ms.toFixed(ms < 1 ? 2 : ms < 100 ? 1 : 0);
