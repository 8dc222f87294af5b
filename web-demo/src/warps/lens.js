/**
 * Draws the points of a grid towards a centre, which magnifies what lies there.
 * @param {{ data: Float32Array, dims: number[] }} grid
 * @param {{ centre: number[], radius: number, power: number }} options
 */
export function lens({ data, dims }, { centre: [x, y], radius, power }) {
  const aspect = dims[2] / dims[1];
  for (let i = 0; i < data.length; i += 2) {
    const dx = data[i] - x;
    const dy = data[i + 1] - y;
    const nearness = Math.max(0, 1 - ((dx * aspect) ** 2 + dy ** 2) / radius ** 2);
    data[i] -= dx * power * nearness ** 2;
    data[i + 1] -= dy * power * nearness ** 2;
  }
}
