// Runs the cases that `generator` wrote down.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import * as tensorwarp from 'tensorwarp';
import { testDataPath } from '../support/test-data.js';

// Looked up once: inside Jest, each use of a global goes through the sandbox, and is very slow.
const { abs, imul, max } = Math;

export function readCases(folder) {
  return readdirSync(folder).flatMap((file) =>
    readFileSync(join(folder, file)).toString().trim().split('\n').map(JSON.parse),
  );
}

function tensorOf(type, dims, bytes) {
  if (type === 'uint8') return { dims, data: bytes };
  const data = new Float32Array(bytes.length);
  for (let i = 0; i < data.length; i++) data[i] = bytes[i] / 255;
  return { dims, data };
}

/** The same tensor as `noise` in generator/cases.py. */
export function noise(dims, type = 'uint8') {
  const bytes = new Uint8Array(dims.reduce((a, b) => a * b));
  for (let i = 0; i < bytes.length; i++) {
    const h = imul(i + bytes.length, 0x9e3779b1);
    bytes[i] = imul(h ^ (h >>> 15), 0x85ebca6b) >>> 24;
  }
  return tensorOf(type, dims, bytes);
}

export const noiseImage = (width, height) => ({
  width,
  height,
  data: noise([height, width, 4]).data,
});

async function makeInput({ type, dims, photo }) {
  if (!photo) return noise(dims, type);
  const file = sharp(testDataPath('photos', `${photo}.png`), { ignoreIcc: true });
  return tensorOf(type, dims, await file.ensureAlpha().raw().toBuffer());
}

const inputs = new Map();

/** Made once, since many cases share an input. */
function inputOf(input) {
  const key = JSON.stringify(input);
  if (!inputs.has(key)) inputs.set(key, makeInput(input));
  return inputs.get(key);
}

/** What tensorwarp makes of a case, as a tensor. */
export async function resultOf({ call, input, options }) {
  const { dims, data } = await inputOf(input);
  const takesImage = call === 'imageToTensor' || call === 'resizeImage';
  const y = tensorwarp[call](
    takesImage ? { data, height: dims[0], width: dims[1] } : { data, dims },
    options,
  );
  return { dims: y.dims ?? [y.height, y.width, 4], data: y.data };
}

/** NaN if an element is NaN, or is missing from `actual`. */
export function largestDifference(actual, expected) {
  return expected.reduce((most, value, i) => max(most, abs(value - actual[i])), 0);
}
