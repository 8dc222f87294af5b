import { timeInTurns } from '../timing.mjs';

/** Times two functions in turns, and gives the first's time over the second's. */
export async function ratio({ budgetMs }, functions) {
  const times = await timeInTurns(functions, budgetMs);
  const [first, second] = Object.values(times);
  return { value: first / second, times };
}

/** The fastest peer's time over ours, from the result of a race. */
export function overPeers({ times, peers, differing }) {
  if (differing.length > 0) throw new Error(`The result differs from ${differing.join(' and ')}'s`);
  const value = Math.min(...Object.values(peers)) / times.ours;
  return { value, times: { tensorwarp: times.ours, ...peers } };
}
