/** Calls `work` at least once and until `budgetMs` has passed, since browsers blur short times. */
export function timed<T>(work: () => T, budgetMs: number): { result: T; ms: number } {
  const start = performance.now();
  for (let runs = 1; ; runs++) {
    const result = work();
    const elapsed = performance.now() - start;
    if (elapsed >= budgetMs) return { result, ms: elapsed / runs };
  }
}

export const formatMs = (ms: number) => ms.toFixed(ms < 1 ? 2 : ms < 100 ? 1 : 0);
