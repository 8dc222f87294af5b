// A tap is `[index, weight]`. Resize and grid sampling weigh their taps with the same filters.

const { abs, max, min } = Math;

export const clampIndex = (index, length) => min(max(index, 0), length - 1);

export const linearFilter = { radius: 1, weigh: (offset) => 1 - abs(offset) };

export const cubicFilter = (a) => ({
  radius: 2,
  weigh(offset) {
    const d = abs(offset);
    // Factored, so that a tiny weight near a root keeps its sign.
    return d < 1 ? (d - 1) * ((a + 2) * d ** 2 - d - 1) : a * (d - 1) * (d - 2) ** 2;
  },
});

/**
 * One tap for each sample that counts. Finite data gives the same sum as before; an infinity or a
 * NaN that reaches the sum only through the other taps is one that a kernel may skip.
 */
export function essential(taps) {
  const merged = new Map();
  for (const [index, weight] of taps) merged.set(index, (merged.get(index) ?? 0) + weight);
  return [...merged].filter(([, weight]) => weight !== 0);
}
