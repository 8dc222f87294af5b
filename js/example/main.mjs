// Resizes a picture, swirls it, and writes the two side by side.
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';

import { concat, gridSample, imageToTensor, info, init, resize } from 'tensorwarp';

import { generatePicture, readPicture, writePicture } from './picture.mjs';

const USAGE = 'usage: npm start -- [picture.png | picture.jpg] [--out result.png]';
const LONGEST_SIDE = 640;

/**
 * Runs a step twice and prints both times, since the first call also makes the plan.
 * @template T
 * @param {string} name
 * @param {() => T} step
 */
function timed(name, step) {
  const start = performance.now();
  step();
  const between = performance.now();
  const result = step();
  const [first, again] = [between - start, performance.now() - between].map((ms) => ms.toFixed(2));
  console.log(`${name.padEnd(40)} ${again.padStart(7)} ms  (first call ${first} ms)`);
  return result;
}

/**
 * For each output pixel, the point to sample, from -1 to 1: turned most at the centre.
 * @param {number} height
 * @param {number} width
 */
function swirl(height, width) {
  const data = new Float32Array(height * width * 2);
  const radius = Math.min(width, height) / 2;
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const [x, y] = [column + 0.5 - width / 2, row + 0.5 - height / 2];
      const angle = 3 * Math.max(0, 1 - Math.hypot(x, y) / radius) ** 2;
      const at = 2 * (row * width + column);
      data[at] = (2 * (x * Math.cos(angle) - y * Math.sin(angle))) / width;
      data[at + 1] = (2 * (x * Math.sin(angle) + y * Math.cos(angle))) / height;
    }
  }
  return { data, dims: [1, height, width, 2] };
}

/** @param {import('tensorwarp').ImageLike} image */
function resizeAndWarp(image) {
  const scale = LONGEST_SIDE / Math.max(image.width, image.height);
  const [height, width] = [image.height, image.width].map((n) =>
    Math.max(1, Math.round(n * scale)),
  );
  const planes = imageToTensor(image, { width: image.width, height: image.height, type: 'uint8' });
  const grid = swirl(height, width);

  const resized = timed(`resize ${image.width} x ${image.height} to ${width} x ${height}`, () =>
    resize(planes, { sizes: [height, width], axes: [2, 3], mode: 'cubic', antialias: true }),
  );
  const warped = timed('gridSample, a swirl', () =>
    gridSample(resized, grid, { paddingMode: 'border' }),
  );
  const { data } = timed('concat, side by side', () => concat([resized, warped], { axis: 3 }));

  // Joining the colour planes along a last axis of length 1 interleaves them.
  const area = data.length / 3;
  const channels = [0, 1, 2].map((c) => ({
    data: data.subarray(c * area, (c + 1) * area),
    dims: [height, 2 * width, 1],
  }));
  return concat(channels, { axis: 2 });
}

/**
 * npm runs scripts at the top of the checkout, and a path is relative to where it was typed.
 * @param {string} path
 */
const asTyped = (path) => resolve(process.env.INIT_CWD ?? '.', path);

let doing = USAGE;
try {
  const { positionals, values } = parseArgs({
    allowPositionals: true,
    options: { out: { type: 'string' } },
  });
  if (positionals.length > 1) throw new Error('name one picture at most');
  const [input] = positionals;
  const output = values.out ? asTyped(values.out) : resolve('build/example.png');
  if (input && output === asTyped(input)) throw new Error('the result would replace the picture');

  doing = `cannot read ${input} as a picture`;
  const image = input ? await readPicture(asTyped(input)) : generatePicture();

  doing = 'cannot resize and warp the picture';
  await init();
  console.log(`tensorwarp ${info().version} on ${info().target}`);
  const result = resizeAndWarp(image);

  doing = `cannot write ${output}`;
  await writePicture(output, result);
  console.log(`Wrote ${output}`);
} catch (error) {
  console.error(`${doing}\n  ${/** @type {Error} */ (error).message}`);
  process.exitCode = 1;
}
