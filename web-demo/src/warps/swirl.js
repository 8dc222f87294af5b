/**
 * Turns the points of a grid about a centre, the more the nearer they are.
 * @param {{ data: Float32Array, dims: number[] }} grid
 * @param {{ centre: number[], radius: number, twist: number }} options
 */
export function swirl({ data, dims }, { centre: [x, y], radius, twist }) {
  const aspect = dims[2] / dims[1];
  for (let i = 0; i < data.length; i += 2) {
    const dx = (data[i] - x) * aspect;
    const dy = data[i + 1] - y;
    const nearness = 1 - (dx * dx + dy * dy) / radius ** 2;
    if (nearness <= 0) continue;
    const angle = twist * nearness ** 3;
    data[i] = x + (dx * Math.cos(angle) + dy * Math.sin(angle)) / aspect;
    data[i + 1] = y + dy * Math.cos(angle) - dx * Math.sin(angle);
  }
}
