export { largestDifference, noise, noiseImage } from '../libraries/cases.js';

export const refusal = (message, code = 'invalid_argument') =>
  expect.objectContaining({
    name: 'TensorwarpError',
    code,
    message: expect.stringMatching(message),
  });

export const asTensor = ({ data, width, height }) => ({ data, dims: [height, width, 4] });

export function pixelAt({ data, width }, x, y) {
  const at = 4 * (y * width + x);
  return [...data.subarray(at, at + 4)];
}

/** The image whose pixels are `colorAt(x, y)`. */
export function imageOf(width, height, colorAt) {
  const data = new Uint8ClampedArray(4 * width * height);
  for (let i = 0; i < width * height; i++)
    data.set(colorAt(i % width, Math.floor(i / width)), 4 * i);
  return { data, width, height };
}

export const cropOf = (image, crop) =>
  imageOf(crop.width, crop.height, (x, y) => pixelAt(image, crop.x + x, crop.y + y));
