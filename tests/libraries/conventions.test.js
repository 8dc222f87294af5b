// The rules of `like` that stored results cannot show: defaults, refusals, gradients and Core ML.
import { init, resize, resizeGrad } from 'tensorwarp';
import { largestDifference, noise } from './cases.js';

beforeAll(() => init());

const MODES = {
  pytorch: ['nearest', 'nearest-exact', 'bilinear', 'bicubic', 'area'],
  pillow: ['bicubic', 'nearest', 'box', 'bilinear', 'hamming', 'lanczos'],
  opencv: ['linear', 'nearest', 'cubic', 'area', 'lanczos4'],
  tensorflow: ['bilinear', 'nearest', 'bicubic', 'area', 'lanczos3', 'lanczos5'],
  tfjs: ['bilinear', 'nearest'],
  coreml: ['nearest', 'bilinear'],
};
const x = noise([3, 4, 5, 6], 'float32');

test.each([
  ['pytorch', [2, 3]],
  ['pillow', [0, 1]],
  ['opencv', [0, 1]],
  ['tensorflow', [1, 2]],
  ['tfjs', [1, 2]],
  ['coreml', [2, 3]],
])("%s defaults to that library's mode, on axes %j", (like, axes) => {
  const explicit = { like, scales: [3, 2], axes: axes.toReversed(), mode: MODES[like][0] };
  expect(resize(x, { like, scales: [2, 3] })).toEqual(resize(x, explicit));
});

describe.each(Object.entries(MODES))('%s', (like, modes) => {
  const sizes = like === 'coreml' ? [10, 18] : [3, 11];
  const dot = (a, b) => a.data.reduce((sum, value, i) => sum + value * b.data[i], 0);

  test.each(modes)('resizeGrad is the adjoint of %s', (mode) => {
    const options = { like, mode, sizes, axes: [2, 3] };
    const y = resize(x, options);
    const dy = noise(y.dims, 'float32');
    const dx = resizeGrad(dy, { ...options, inputDims: x.dims });
    expect(dot(x, dx) / dot(y, dy)).toBeCloseTo(1, 6);
  });

  test.each(modes)('%s rounds other integers once', (mode) => {
    const options = { like, mode, sizes, axes: [2, 3] };
    const whole = Int16Array.from(x.data, (value) => 2000 * value - 1000);
    const exact = resize({ dims: x.dims, data: Float64Array.from(whole) }, options);
    const y = resize({ dims: x.dims, data: whole }, options);
    expect(y.type).toBe('int16');
    expect(largestDifference(y.data, exact.data)).toBeLessThan(0.502);
  });

  test('gives an empty tensor for a size of 0', () => {
    expect(resize(x, { like, sizes: [0, 6], axes: [2, 3] }).dims).toEqual([3, 4, 0, 6]);
  });
});

describe('coreml', () => {
  // Resizing a ramp shows where the samples were taken.
  const ramp = (n) => ({ dims: [1, n], data: Float64Array.from({ length: n }, (_, i) => i) });
  const points = (n, options) => resize(ramp(n), { like: 'coreml', ...options }).data;

  // The start and end of each mode's linspace, from SamplingMode in NeuralNetwork.proto.
  const ENDS = {
    strict_align_endpoints: (n) => [0, n - 1],
    align_endpoints: (n, m) => (m === 1 ? [(n - 1) / 2, (n - 1) / 2] : [0, n - 1]),
    upsample: (n, m) => [0, n - n / m],
    roi_align: (n, m) => [0.5, m - 0.5].map((cells) => (cells * Math.max(1, n - 1)) / m),
  };

  test.each(Object.keys(ENDS))('%s samples where the specification says', (samplingMode) => {
    for (const n of [1, 2, 7, 20]) {
      for (const m of [1, 2, 7, 33]) {
        const [start, end] = ENDS[samplingMode](n, m);
        const expected = Array.from({ length: m }, (_, i) =>
          Math.min(n - 1, start + ((end - start) * i) / Math.max(1, m - 1)),
        );
        const actual = points(n, { mode: 'bilinear', samplingMode, sizes: [1, m] });
        expect(largestDifference(actual, expected)).toBeLessThan(1e-12);
      }
    }
  });

  test('a fractional scale only chooses the length', () => {
    expect([...points(3, { mode: 'bilinear', scales: [1, 1.5] })]).toEqual([0, 0.75, 1.5, 2]);
    expect(points(10, { mode: 'bilinear', scales: [1, 0.7] })).toHaveLength(7);
  });

  test('sizes default to strict_align_endpoints', () => {
    expect([...points(2, { mode: 'bilinear', sizes: [1, 5] })]).toEqual([0, 0.25, 0.5, 0.75, 1]);
  });

  test('nearest repeats', () => {
    expect([...points(2, { scales: [1, 3] })]).toEqual([0, 0, 0, 1, 1, 1]);
  });
});

test.each([
  [{ like: 'pillow', antialias: true }, /antialias.*'pillow'/],
  [{ like: 'opencv', alignCorners: false }, /alignCorners.*'opencv'/],
  [{ like: 'pytorch', cubicCoeffA: -0.5 }, /cubicCoeffA.*'pytorch'/],
  [{ like: 'tensorflow', halfPixelCenters: true }, /halfPixelCenters.*'tensorflow'/],
  [{ like: 'tfjs', samplingMode: 'upsample' }, /samplingMode.*'tfjs'/],
  [{ like: 'coreml', roi: [0, 0, 1, 1] }, /roi.*'coreml'/],
  [{ axes: [2, 3], alignCorners: true }, /alignCorners.*'onnx'/],
  [{ like: 'pillow', mode: 'cubic' }, /'cubic'.*'bicubic'/],
  [{ like: 'pytorch', mode: 'linear' }, /'linear'.*\[2, 3\]/],
  [{ like: 'pytorch', mode: 'area', alignCorners: true }, /alignCorners.*'area'/],
  [{ like: 'pytorch', antialias: true }, /antialias.*'nearest'/],
  [{ like: 'tfjs', alignCorners: true, halfPixelCenters: true }, /only one/],
  [{ like: 'coreml', samplingMode: 'upsample' }, /samplingMode.*'nearest'/],
  [{ like: 'coreml', scales: [2, 1.5] }, /1\.5.*whole/],
  [{ like: 'opencv', axes: [1], scales: [2] }, /axes is \[1\].*two/],
])('refuses %j', (options, message) => {
  expect(() => resize(x, { scales: [2, 2], ...options })).toThrow(
    expect.objectContaining({ code: 'invalid_argument', message: expect.stringMatching(message) }),
  );
});

test.each(['pytorch', 'tensorflow'])('%s refuses a matrix without axes', (like) => {
  expect(() => resize(noise([4, 4]), { like, sizes: [2, 2] })).toThrow(/rank 2.*at least 3/);
});

// Rounding the product first would give 0.451965 here. The value is TensorFlow 2.18's.
test('TensorFlow rounds a coordinate once', () => {
  const stripes = {
    data: Float32Array.from({ length: 1920 }, (_, i) => i % 2),
    dims: [1, 1920, 1],
  };
  const { data } = resize(stripes, { like: 'tensorflow', sizes: [1, 1333] });
  expect(data[355]).toBeCloseTo(0.451995849609375, 6);
});
