import { alloc, init, resize, resizeImage } from 'tensorwarp';
import { asTensor, cropOf, imageOf, noiseImage, pixelAt, refusal } from './support.js';

beforeAll(() => init());

const image = noiseImage(45, 29);
const SIZE = { width: 19, height: 34 };

test.each([
  {},
  { like: 'opencv' },
  { like: 'pytorch', mode: 'bilinear' },
  { like: 'tensorflow', antialias: true },
])('%j leaves no dark fringe at a transparent edge', (convention) => {
  const half = imageOf(8, 1, (x) => (x < 4 ? [255, 255, 0, 255] : [0, 0, 0, 0]));
  const y = resizeImage(half, { width: 21, height: 1, ...convention });
  const pixels = Array.from({ length: 21 }, (_, x) => pixelAt(y, x, 0));
  const partial = pixels.filter(([, , , alpha]) => alpha > 0 && alpha < 255);
  expect(partial.length).toBeGreaterThan(1);
  for (const pixel of partial) expect(pixel.slice(0, 3)).toEqual([255, 255, 0]);
});

test("weighs every colour by every alpha as Pillow's integers do", () => {
  // A box filter that doubles the width copies, so only the weighing shows.
  const y = resizeImage(
    imageOf(256, 256, (v, a) => [v, 255 - v, v, a]),
    { width: 512, height: 256, mode: 'box' },
  );
  const there = (v, a) => Math.floor((v * a + 127) / 255);
  const back = (v, a) => (a === 0 ? 0 : Math.floor((255 * there(v, a)) / a));
  const expected = imageOf(512, 256, (x, a) =>
    [x >> 1, 255 - (x >> 1), x >> 1].map((v) => back(v, a)).concat(a),
  );
  expect(Buffer.compare(Buffer.from(y.data), Buffer.from(expected.data))).toBe(0);
});

test('without premultiply, it is resize', () => {
  const y = resizeImage(image, { ...SIZE, premultiply: false });
  expect(y).toEqual({
    ...SIZE,
    data: Uint8ClampedArray.from(resize(asTensor(image), { like: 'pillow', sizes: [34, 19] }).data),
  });
});

test('crops before it resizes', () => {
  const crop = { x: 7, y: 3, width: 30, height: 11 };
  expect(resizeImage(image, { ...SIZE, crop })).toEqual(resizeImage(cropOf(image, crop), SIZE));
  expect(resizeImage(image, { width: 30, height: 11, crop })).toEqual(cropOf(image, crop));
});

test('fills an image or a resident tensor', () => {
  const { data } = resizeImage(image, SIZE);
  for (const out of [imageOf(19, 34, () => []), alloc('uint8', [34, 19, 4])]) {
    expect(resizeImage(image, { ...SIZE, out })).toBe(out);
    expect([...out.data]).toEqual([...data]);
  }
});

test('refuses an out of another size, or over the input', () => {
  expect(() => resizeImage(image, { ...SIZE, out: noiseImage(34, 19) })).toThrow(refusal(/out/));
  expect(() => resizeImage(image, { width: 45, height: 29, out: image })).toThrow(
    refusal(/overlap/),
  );
});
