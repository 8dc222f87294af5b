import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import sharp from 'sharp';

import { root } from '../../js/tools/shell.mjs';
import { inConsumer, node, write } from './consumer.js';

/** Runs the example as `npm start` does when it is typed in the user's folder. */
const example = (...args) =>
  node([join(root, 'js/example/main.mjs'), ...args], {
    cwd: root,
    env: { ...process.env, INIT_CWD: inConsumer() },
  });

/** 64 x 32, dark on the left and light on the right. */
function halves() {
  const data = Uint8Array.from({ length: 64 * 32 * 3 }, (_, i) => ((i / 3) % 64 < 32 ? 40 : 200));
  return sharp(data, { raw: { width: 64, height: 32, channels: 3 } });
}

test('it makes its own picture, prints the times and writes the result', async () => {
  const { stdout } = await example('--out', 'generated.png');
  expect(stdout).toMatch(/resize 1920 x 1080 to 640 x 360 +[\d.]+ ms.*\ngridSample.* ms/);
  const { data, info } = await sharp(inConsumer('generated.png'))
    .raw()
    .toBuffer({ resolveWithObject: true });
  expect(info).toMatchObject({ width: 1280, height: 360 });
  // The swirl is on the right, and leaves the corners alone.
  const pixels = (x, y) => [...data.subarray(3 * (y * 1280 + x), 3 * (y * 1280 + x + 40))];
  expect(pixels(640, 10)).toEqual(pixels(0, 10));
  expect(pixels(940, 150)).not.toEqual(pixels(300, 150));
});

test.each([
  ['a plain PNG', () => halves().png()],
  ['a grey PNG with alpha', () => halves().toColourspace('b-w').ensureAlpha().png()],
  ['a palette PNG', () => halves().png({ palette: true })],
  ['a 16-bit PNG', () => halves().toColourspace('rgb16').png()],
  ['a 16-bit grey PNG', () => halves().toColourspace('grey16').png()],
  ['a progressive JPEG', () => halves().jpeg({ progressive: true })],
  ['a grey JPEG', () => halves().toColourspace('b-w').jpeg()],
  ['a JPEG with EXIF rotation', () => halves().rotate(-90).withMetadata({ orientation: 6 }).jpeg()],
])('it reads %s', async (name, encode) => {
  write(name, await encode().toBuffer());
  await example(name, '--out', `${name}.png`);
  const { data, info } = await sharp(inConsumer(`${name}.png`))
    .raw()
    .toBuffer({ resolveWithObject: true });
  expect(info).toMatchObject({ width: 1280, height: 320, channels: 3 });
  expect(data[3 * 100]).toBeCloseTo(40, -1);
  expect(data[3 * 540]).toBeCloseTo(200, -1);
});

test.each([
  [['missing.png'], /^cannot read missing.png as a picture\n.*missing.*\n$/],
  [['index.html'], /^cannot read index.html as a picture\n.*unsupported image format\n$/],
  [['--out', 'no/such/folder.png'], /^cannot write .*folder.png\n/],
  [['--size', '3'], /^usage: .*\n.*Unknown option '--size'/],
])('it refuses %j in plain words', async (args, stderr) => {
  await expect(example(...args)).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringMatching(stderr),
  });
});

test('it does not write over the picture that it reads', async () => {
  const original = await halves().png().toBuffer();
  write('only-copy.png', original);
  await expect(example('only-copy.png', '--out', 'only-copy.png')).rejects.toThrow(/usage/);
  expect(readFileSync(inConsumer('only-copy.png'))).toEqual(original);
});
