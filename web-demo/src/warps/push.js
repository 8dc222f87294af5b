/**
 * Pushes the picture along strokes. A grid says where each pixel comes from,
 * so its points travel back along them, the last one first.
 * @param {{ data: Float32Array, dims: number[] }} grid
 * @param {{ radius: number, strokes: number[][] }} options
 */
export function push({ data, dims }, { radius, strokes }) {
  const aspect = dims[2] / dims[1];
  for (const [fromX, fromY, toX, toY] of strokes.toReversed()) {
    for (let i = 0; i < data.length; i += 2) {
      const squared = ((data[i] - toX) * aspect) ** 2 + (data[i + 1] - toY) ** 2;
      const nearness = 1 - squared / radius ** 2;
      if (nearness <= 0) continue;
      data[i] -= (toX - fromX) * nearness ** 2;
      data[i + 1] -= (toY - fromY) * nearness ** 2;
    }
  }
}
