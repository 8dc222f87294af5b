import { alloc, imageToTensor, info, init, resize } from 'tensorwarp';
import { asTensor, cropOf, largestDifference, noiseImage, refusal } from './support.js';

beforeAll(() => init());

const image = noiseImage(53, 31);
const SIZE = { width: 16, height: 16 };

/** The same steps one at a time, given where the content goes. */
function stepByStep(options, { crop, content, tensor }) {
  const { like = 'pillow', mode = 'bilinear', channels = 'rgb', layout, padValue } = options;
  const { scale = 1 / 255, mean = [0, 0, 0], std = [1, 1, 1] } = options;
  const x = asTensor(cropOf(image, crop));
  const roundsAsBytes = like === 'pillow' || (like === 'opencv' && mode === 'linear');
  if (!roundsAsBytes) x.data = new Float32Array(x.data);
  const resized = resize(x, { like, mode, axes: [0, 1], sizes: [content.height, content.width] });
  const data = like === 'opencv' ? resized.data.map(saturated) : resized.data;

  const { width, height } = tensor;
  const y = new Float64Array(3 * width * height);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const [across, down] = [column - content.x, row - content.y];
      const inside = across >= 0 && across < content.width && down >= 0 && down < content.height;
      const [from, to] = [4 * (down * content.width + across), row * width + column];
      for (let c = 0; c < 3; c++) {
        const value = inside ? data[from + (channels === 'bgr' ? 2 - c : c)] : (padValue?.[c] ?? 0);
        y[layout === 'nhwc' ? 3 * to + c : c * width * height + to] =
          (value * scale - mean[c]) / std[c];
      }
    }
  }
  return y;
}

const saturated = (value) => (value < 0 ? 0 : value > 255 ? 255 : value);

const FITS = [
  { fit: 'stretch' },
  { fit: 'letterbox', padValue: [10, 114, 250] },
  { fit: 'letterbox', align: 'top_left' },
  { fit: 'center_crop' },
  { fit: 'center_crop', shortestSide: 31 },
];
const SIZES = [
  [1, 1],
  [3, 20],
  [16, 5],
  [37, 37],
  [130, 67],
];

describe.each([
  {},
  { like: 'opencv', mode: 'linear', channels: 'bgr', layout: 'nhwc' },
  { like: 'opencv', mode: 'linear', channels: 'bgr', mean: [0.1, 0.2, 0.3], std: [0.5, 1, 2] },
  { like: 'pytorch', mode: 'bicubic', scale: 1 / 127.5, mean: [1, 1, 1] },
  {
    like: 'tensorflow',
    mode: 'bilinear',
    layout: 'nhwc',
    crop: { x: 5, y: 2, width: 17, height: 25 },
  },
])('%j', (format) => {
  test.each(FITS)('with %j is a resize, then padding and normalising', (fit) => {
    for (const [width, height] of SIZES) {
      const options = { width, height, ...format, ...fit };
      const y = imageToTensor(image, options);
      expect(y.dims).toEqual(format.layout ? [1, height, width, 3] : [1, 3, height, width]);
      expect(largestDifference(y.data, stepByStep(options, y.placement))).toBeLessThan(2e-6);
    }
  });
});

// This filter has no bit-exact form: its fixed-point passes go in whichever order is cheaper, so a
// level may round either way. What is promised is the distance from the unrounded value.
test.each(FITS)("OpenCV's cubic with %j gives whole levels within 0.6 of exact", (fit) => {
  for (const [width, height] of SIZES) {
    const options = { width, height, like: 'opencv', mode: 'cubic', scale: 1, ...fit };
    const y = imageToTensor(image, options);
    expect(y.data.every(Number.isInteger)).toBe(true);
    expect(largestDifference(y.data, stepByStep(options, y.placement))).toBeLessThanOrEqual(0.6);
  }
});

test('float16 is float32, rounded', () => {
  const options = { width: 21, height: 19, fit: 'letterbox', mean: 0.5, std: 0.25 };
  const { type, data } = imageToTensor(image, { ...options, type: 'float16' });
  const view = new DataView(data.buffer);
  const values = Array.from(data, (_, i) => view.getFloat16(2 * i, true));
  expect(type).toBe('float16');
  expect(largestDifference(values, imageToTensor(image, options).data)).toBeLessThanOrEqual(
    2 ** -11,
  );
});

test('gray has one channel, which is normalised', () => {
  const options = { ...SIZE, channels: 'gray', fit: 'letterbox', padValue: 9 };
  const bytes = imageToTensor(image, { ...options, type: 'uint8' });
  const y = imageToTensor(image, { ...options, mean: 0.5, std: 0.5 });
  expect(y.dims).toEqual([1, 1, 16, 16]);
  expect(
    largestDifference(
      y.data,
      Array.from(bytes.data, (v) => v / 127.5 - 1),
    ),
  ).toBeLessThan(1e-6);
});

describe('placement', () => {
  const crop = { x: 3, y: 1, width: 40, height: 20 };
  const place = (options) => imageToTensor(image, { width: 80, height: 80, ...options }).placement;

  test.each([
    [{ fit: 'letterbox' }, { x: 0, y: 16, width: 80, height: 47 }],
    [
      { fit: 'letterbox', offsetRounding: 'half_up' },
      { x: 0, y: 17, width: 80, height: 47 },
    ],
    [
      { fit: 'letterbox', align: 'top_left', sizeRounding: 'floor' },
      { x: 0, y: 0, width: 80, height: 46 },
    ],
    [{ fit: 'center_crop' }, { x: -28, y: 0, width: 136, height: 80 }],
    [
      { fit: 'center_crop', sizeRounding: 'half_up' },
      { x: -28, y: 0, width: 137, height: 80 },
    ],
  ])('%j puts the content at %j', (options, content) => {
    expect(place(options).content).toEqual(content);
  });

  test('maps points both ways, and clips boxes to the crop', () => {
    const placement = place({ fit: 'letterbox', crop });
    expect(placement.pointsToImage([0, 20, 41, 0])).toEqual([3, 1, 23.5, -9]);
    expect(placement.pointsToTensor(Float32Array.of(43, 21))).toEqual([80, 60]);
    expect(placement.boxesToImage([10, 0, 90, 30])).toEqual([8, 1, 43, 6]);
    expect(() => placement.boxesToImage([1, 2])).toThrow(refusal(/2 numbers.*4/));
  });

  test('survives being posted to a worker', () => {
    expect(structuredClone(place({ crop }))).toEqual({
      image: { width: 53, height: 31 },
      tensor: { width: 80, height: 80 },
      crop,
      content: { x: 0, y: 0, width: 80, height: 80 },
    });
  });

  test('a sliver keeps one pixel', () => {
    const { placement } = imageToTensor(noiseImage(1000, 1), { ...SIZE, fit: 'letterbox' });
    expect(placement.content).toEqual({ x: 0, y: 7, width: 16, height: 1 });
  });
});

describe('out', () => {
  const options = { ...SIZE, fit: 'letterbox' };
  const plain = (type, dims) => ({ dims, data: new Float32Array(dims.reduce((a, b) => a * b)) });

  test.each([plain, alloc])('is filled and returned', (make) => {
    const out = make('float32', [1, 3, 16, 16]);
    expect(imageToTensor(image, { ...options, out })).toBe(out);
    expect(out.data).toEqual(imageToTensor(image, options).data);
    expect(out.placement.content.height).toBe(9);
  });

  test.each([plain, alloc])('takes an image in each slot of a batch', (make) => {
    const out = make('float32', [3, 3, 16, 16]);
    out.data.fill(7);
    const tall = noiseImage(10, 40);
    const last = imageToTensor(image, { ...options, out, batchIndex: 2 });
    const first = imageToTensor(tall, { ...options, out, batchIndex: 0 });
    const slot = (i) => out.data.slice(768 * i, 768 * (i + 1));
    expect(slot(0)).toEqual(imageToTensor(tall, options).data);
    expect(slot(1)).toEqual(new Float32Array(768).fill(7));
    expect(slot(2)).toEqual(imageToTensor(image, options).data);
    expect([first.placement.image.width, last.placement.image.width]).toEqual([10, 53]);
    expect(() => imageToTensor(image, { ...options, out, batchIndex: 3 })).toThrow(
      refusal(/batchIndex is 3/),
    );
    expect(() => imageToTensor(image, { ...options, out })).toThrow(refusal(/out/));
  });

  test("may be 'resident'", () => {
    const y = imageToTensor(image, { ...options, out: 'resident' });
    expect(y.data).toEqual(imageToTensor(image, options).data);
    expect(y.placement.content.y).toBe(3);
    y.dispose();
  });
});

test('holds no full-size intermediate', () => {
  const before = info().heapBytes;
  imageToTensor(noiseImage(4000, 3000), { width: 2000, height: 2000, fit: 'letterbox' });
  expect(info().heapBytes - before).toBeLessThan(8 << 20);
});

test.each([
  [{ width: 0 }, /width 0/],
  [{ height: undefined }, /height/],
  [{ width: 2.5 }, /width.*2\.5/],
  [{ widht: 3 }, /widht/],
  [{ sizes: [1, 1] }, /sizes/],
  [{ crop: { x: 50, y: 0, width: 4, height: 4 } }, /crop.*53 x 31/],
  [{ crop: { left: 0, top: 0, width: 4, height: 4 } }, /crop/],
  [{ fit: 'cover' }, /fit.*'cover'.*'center_crop'/],
  [{ padValue: 114 }, /padValue.*'stretch'/],
  [{ fit: 'letterbox', stride: 0 }, /stride is 0/],
  [{ fit: 'center_crop', shortestSide: -1 }, /shortestSide is -1/],
  [{ mean: [1, 2] }, /mean is \[1, 2\]/],
  [{ mean: NaN }, /mean.*finite/],
  [{ std: [1, 0, 1] }, /std is \[1, 0, 1\]/],
  [{ type: 'uint8', mean: 0.5 }, /'uint8'.*mean/],
  [{ type: 'int32' }, /type is 'int32'/],
  [{ antialias: true }, /antialias.*'pillow'/],
  [{ batchIndex: 0 }, /batchIndex.*out/],
])('refuses %j', (options, message) => {
  expect(() => imageToTensor(image, { ...SIZE, ...options })).toThrow(refusal(message));
});

test.each([
  ['nothing', undefined],
  ['RGB bytes', { width: 2, height: 2, data: new Uint8Array(12) }],
  ['floats', { width: 2, height: 2, data: new Float32Array(16) }],
  ['a tensor of RGB', { dims: [2, 2, 3], data: new Uint8Array(12) }],
  ['a width in a string', { width: '2', height: 2, data: new Uint8Array(16) }],
  ['no pixels', { width: 0, height: 0, data: new Uint8Array(0) }],
])('refuses %s for an image', (_, bad) => {
  expect(() => imageToTensor(bad, SIZE)).toThrow(refusal(/imageToTensor.*image/));
});

test('names the side of an image that is not whole', () => {
  expect(() => imageToTensor({ ...image, height: 30.5 }, SIZE)).toThrow(
    refusal(/image.height is 30.5/),
  );
});

test('refuses a tensor that no heap could hold', () => {
  expect(() => imageToTensor(image, { width: 2 ** 16, height: 2 ** 16 })).toThrow(
    refusal(/too large/, 'too_large'),
  );
});
