export interface Difference {
  heatMap: ImageData;
  /** Over the pixels, of the colour channel that differs most, in levels of 255. */
  max: number;
  mean: number;
}

/** From no difference to the most. The page's legend is drawn from the same colours. */
export const HEAT = [
  [12, 10, 20],
  [88, 24, 112],
  [208, 60, 70],
  [250, 150, 30],
  [255, 250, 190],
];

/** The square root spreads out the small differences, which are the common ones. */
const colours = Array.from({ length: 256 }, (_, level) => {
  const position = Math.sqrt(level / 255) * (HEAT.length - 1);
  const [below, above] = [HEAT[Math.floor(position)], HEAT[Math.ceil(position)]];
  return [...below.map((value, i) => value + (above[i] - value) * (position % 1)), 255];
});
const palette = new Uint32Array(Uint8ClampedArray.from(colours.flat()).buffer);

export function difference(
  { data: a, width, height }: ImageData,
  { data: b }: ImageData,
): Difference {
  const heatMap = new ImageData(width, height);
  const pixels = new Uint32Array(heatMap.data.buffer);
  let max = 0;
  let sum = 0;
  for (let i = 0; i < a.length; i += 4) {
    const level = Math.max(
      Math.abs(a[i] - b[i]),
      Math.abs(a[i + 1] - b[i + 1]),
      Math.abs(a[i + 2] - b[i + 2]),
    );
    pixels[i / 4] = palette[level];
    max = Math.max(max, level);
    sum += level;
  }
  return { heatMap, max, mean: sum / pixels.length };
}
