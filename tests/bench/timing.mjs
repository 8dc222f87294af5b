// Times functions against each other, in Node or in a browser.
import { Bench } from 'tinybench';

const TURNS = 5;
const FEWEST_SAMPLES = 3;
// Browsers round their clocks to as much as 20 µs, so quick calls are timed in batches this long.
const BATCH_MS = 0.5;

/** @param {number[]} values */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Calls `run` in batches of `calls` for about `ms`, and gives each batch's time per call. */
async function sample({ run, isAsync, calls }, ms) {
  const bench = new Bench({
    time: ms,
    iterations: 1,
    warmup: false,
    throws: true,
    retainSamples: true,
  });
  const batch = isAsync
    ? async () => {
        for (let i = 0; i < calls; i++) await run();
      }
    : () => {
        for (let i = 0; i < calls; i++) run();
      };
  const [task] = await bench.add('batch', batch, { async: isAsync }).run();
  return task.result.latency.samples.map((time) => time / calls);
}

const sum = (values) => values.reduce((total, value) => total + value, 0);

async function warmUp(name, run, ms) {
  const result = run();
  const contender = { name, run, isAsync: result instanceof Promise, calls: 1, samples: [] };
  await result;
  const times = await sample(contender, ms);
  return { ...contender, calls: Math.ceil((BATCH_MS * times.length) / sum(times)) };
}

/**
 * The median time of each function, in milliseconds. They take turns, so that a slow spell of the
 * machine falls on all alike.
 *
 * @param {Record<string, () => unknown>} functions Each may return a promise.
 * @param {number} budgetMs The time to spend on each, after warming it up.
 * @returns {Promise<Record<string, number>>}
 */
export async function timeInTurns(functions, budgetMs) {
  const turnMs = budgetMs / TURNS;
  const contenders = [];
  for (const [name, run] of Object.entries(functions)) {
    contenders.push(await warmUp(name, run, turnMs));
  }
  for (let turn = 0; turn < TURNS; turn++) {
    for (const contender of contenders) {
      const { samples, calls } = contender;
      if (samples.length >= FEWEST_SAMPLES && sum(samples) * calls > budgetMs) continue;
      contender.samples = samples.concat(await sample(contender, turnMs));
    }
  }
  return Object.fromEntries(contenders.map(({ name, samples }) => [name, median(samples)]));
}
