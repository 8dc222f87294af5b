import { imageToTensor, info, init, maskToImage, resize } from 'tensorwarp';
import { imageOf, largestDifference, noise, noiseImage, pixelAt, refusal } from './support.js';

beforeAll(() => init());

const SIZE = { width: 37, height: 23 };
const WHITE = [255, 255, 255, 255];
const CLEAR = [0, 0, 0, 0];

/** An image painted from the enlarged scores of each pixel. */
function expected(x, { width, height }, colorOf) {
  const { data } = resize(x, { like: 'pytorch', mode: 'bilinear', sizes: [height, width] });
  const scoresAt = (i) => Array.from({ length: x.dims[1] }, (_, c) => data[c * width * height + i]);
  return imageOf(width, height, (column, row) => colorOf(scoresAt(row * width + column)));
}

describe.each([
  [1, 1],
  [3, 9],
  [16, 4],
  [37, 23],
  [131, 70],
])('at %i x %i', (width, height) => {
  const size = { width, height };

  test('one mask is white where it is above the threshold', () => {
    const x = noise([1, 1, 7, 9], 'float32');
    expect(maskToImage(x, { ...size, threshold: 0.503 })).toEqual(
      expected(x, size, ([v]) => (v > 0.503 ? WHITE : CLEAR)),
    );
  });

  test('the colours of overlapping masks add up', () => {
    const x = noise([1, 2, 7, 9], 'float32');
    const colors = [
      [200, 0, 10, 100],
      [100, 50, 0],
    ];
    const byMasks = [[1, 2, 3, 4], colors[0], [100, 50, 0, 255], [255, 50, 10, 255]];
    expect(maskToImage(x, { ...size, threshold: 0.503, colors, background: byMasks[0] })).toEqual(
      expected(x, size, ([a, b]) => byMasks[(a > 0.503) + 2 * (b > 0.503)]),
    );
  });

  test('a palette paints the largest channel', () => {
    const x = noise([1, 21, 5, 6], 'float32');
    x.data = x.data.map((v, i) => v + Math.sin(i) / 600); // No ties.
    const palette = Array.from({ length: 21 }, (_, c) => [c, 2 * c, 255 - c, 200]);
    expect(maskToImage(x, { ...size, palette })).toEqual(
      expected(x, size, (scores) => palette[scores.indexOf(Math.max(...scores))]),
    );
  });

  test('a range becomes grey', () => {
    const x = noise([1, 1, 7, 9], 'float32');
    const gray = expected(x, size, ([v]) => [...Array(3).fill((0.8 - v) * 425), 255]);
    const y = maskToImage(x, { ...size, range: [0.8, 0.2] });
    expect(largestDifference(y.data, gray.data)).toBeLessThanOrEqual(1);
  });

  test.each([{}, { threshold: 0.503 }])('alphaInto with %j changes only the alpha', (options) => {
    const x = noise([7, 9], 'float32');
    const [before, image] = [noiseImage(width, height), noiseImage(width, height)];
    const mask = maskToImage(x, { ...size, ...options });
    expect(maskToImage(x, { alphaInto: image, ...options })).toBe(image);
    expect(image.data).toEqual(before.data.map((v, i) => (i % 4 === 3 ? mask.data[i - 1] : v)));
  });
});

test('ties go to the first channel, and NaN never wins', () => {
  const x = { dims: [3, 1, 3], data: Float32Array.of(1, NaN, 0, 1, -5, 2, 1, -7, NaN) };
  const palette = [
    [0, 0, 0],
    [1, 0, 0],
    [2, 0, 0],
  ];
  const { data } = maskToImage(x, { width: 3, height: 1, palette });
  expect([data[0], data[4], data[8]]).toEqual([0, 1, 1]);
});

test('reads either layout, and one channel of several', () => {
  const planar = noise([3, 7, 9], 'float32');
  const data = planar.data.map((_, i) => planar.data[(i % 3) * 63 + Math.floor(i / 3)]);
  const interleaved = { dims: [1, 7, 9, 3], data };
  const options = { ...SIZE, threshold: 0.5 };
  expect(maskToImage(interleaved, { ...options, layout: 'nhwc' })).toEqual(
    maskToImage(planar, options),
  );

  const last = maskToImage({ dims: [7, 9], data: planar.data.subarray(126) }, SIZE);
  expect(maskToImage(planar, { ...SIZE, channel: 2 })).toEqual(last);
  expect(maskToImage(interleaved, { ...SIZE, channel: 2, layout: 'nhwc' })).toEqual(last);
});

test.each([
  ['uint8', Uint8Array.of(0, 255)],
  ['bool', Uint8Array.of(0, 1)],
  ['float16', Uint16Array.of(0, 0x3c00)],
  ['float64', Float64Array.of(0, 1)],
  ['int64', BigInt64Array.of(0n, 1n)],
])('reads %s', (type, data) => {
  const y = maskToImage({ type, data, dims: [1, 2] }, { width: 4, height: 1 });
  expect([...y.data.filter((_, i) => i % 4 === 0)]).toEqual([0, 64, 191, 255]);
});

describe('placement', () => {
  const square = ({ x, y }) => x >= 40 && x < 56 && y >= 16 && y < 32;
  const image = imageOf(96, 48, (x, y) => (square({ x, y }) ? WHITE : [0, 0, 0, 255]));
  const crop = { x: 32, y: 8, width: 48, height: 24 };

  /** A string for each row, which fails with a diff that can be read. */
  const drawing = (isSet) =>
    Array.from({ length: 48 }, (_, y) =>
      Array.from({ length: 96 }, (_, x) => (isSet({ x, y }) ? '#' : '.')).join(''),
    );

  /** Runs a model that finds white, at half the resolution of its input. */
  function whitePixels(fit) {
    const input = imageToTensor(image, { width: 96, height: 96, channels: 'gray', ...fit });
    const found = resize(input, { like: 'pytorch', mode: 'area', scales: [0.5, 0.5] });
    const mask = maskToImage(found, {
      placement: structuredClone(input.placement),
      threshold: 0.5,
    });
    expect([mask.width, mask.height]).toEqual([96, 48]);
    return drawing(({ x, y }) => pixelAt(mask, x, y)[3] > 0);
  }

  test.each([
    { fit: 'stretch' },
    { fit: 'letterbox', padValue: 255 },
    { fit: 'letterbox', align: 'top_left', padValue: 255, crop },
    { fit: 'center_crop' },
    { fit: 'center_crop', shortestSide: 96, crop: { ...crop, x: 24 } },
  ])('undoes %j', (fit) => {
    expect(whitePixels(fit)).toEqual(drawing(square));
  });

  test('leaves out what a centre crop cut off', () => {
    // The middle square of the crop starts at column 44.
    expect(whitePixels({ fit: 'center_crop', shortestSide: 96, crop })).toEqual(
      drawing(({ x, y }) => square({ x, y }) && x >= 44),
    );
  });

  test('what the model did not see is background, at any output size', () => {
    const { placement } = imageToTensor(image, { width: 8, height: 8, fit: 'center_crop' });
    const all = { dims: [1, 1], data: Float32Array.of(1) };
    const background = [9, 8, 7, 6];
    expect(maskToImage(all, { placement, width: 24, height: 12, background })).toEqual(
      imageOf(24, 12, (x) => (x >= 6 && x < 18 ? WHITE : background)),
    );
  });

  test('a crop smaller than an output pixel leaves only background', () => {
    const { placement } = imageToTensor(image, {
      width: 8,
      height: 8,
      crop: { x: 0, y: 0, width: 1, height: 1 },
    });
    expect(pixelAt(maskToImage(noise([2, 2]), { placement, width: 1, height: 1 }), 0, 0)).toEqual(
      CLEAR,
    );
  });
});

test('fills out, and never holds the enlarged scores', () => {
  const x = noise([1, 3, 64, 64], 'float32');
  const options = { width: 3000, height: 2000, threshold: 0.5 };
  const out = { width: 3000, height: 2000, data: new Uint8ClampedArray(24e6) };
  const before = info().heapBytes;
  expect(maskToImage(x, { ...options, out })).toBe(out);
  expect(info().heapBytes - before).toBeLessThan(8 << 20);
  expect(Buffer.compare(Buffer.from(out.data), Buffer.from(maskToImage(x, options).data))).toBe(0);
});

test.each([
  [[4, 2, 2], {}, /4 channels.*channel/],
  [[4, 2, 2], { threshold: 0 }, /colors has 0.*4 channels/],
  [[4, 2, 2], { palette: [WHITE] }, /palette has 1.*4 channels/],
  [[4, 2, 2], { channel: 4 }, /channel is 4/],
  [[2, 1, 2, 2], {}, /dims \[2, 1, 2, 2\]/],
  [[2, 2], { palette: [WHITE] }, /several channels/],
  [[2, 2], { threshold: 0, range: [0, 1] }, /only one/],
  [[2, 2], { threshold: NaN }, /threshold/],
  [[2, 2], { range: [1, 1] }, /range is \[1, 1\]/],
  [[2, 2], { colors: [WHITE] }, /colors needs a threshold/],
  [[2, 2], { background: [0, 0, 256] }, /background.*255/],
  [[2, 2], { width: undefined }, /width and height/],
  [[2, 2], { placement: {} }, /placement/],
  [[2, 2], { alphaInto: noiseImage(2, 2) }, /takes the alpha/],
])('refuses dims %j with %j', (dims, options, message) => {
  expect(() => maskToImage(noise(dims, 'float32'), { ...SIZE, ...options })).toThrow(
    refusal(message),
  );
});
