// Makes the inputs of a row, and judges whether two outputs are the same result.
import { Random } from '../js/conformance/random.js';
import { ARRAYS, countOf, tensorOf, valuesOf } from '../js/conformance/tensors.js';
import { familyOf } from './rows.mjs';

const isInteger = (type) => type.includes('int');

/** Values run from 0 to this, which leaves a byte room for cubic overshoot. */
const rangeOf = (type) => (isInteger(type) ? (type === 'int8' ? 100 : 200) : 1);

/** Any array with the bits of a tensor of `type`, as an array whose elements are its values. */
function decode({ buffer, byteOffset, length }, type) {
  const data = new ARRAYS[type](buffer, byteOffset, length);
  return type.endsWith('float16') ? valuesOf({ type, data }) : data;
}

/**
 * Waves along every axis, under noise. A wrong filter shows in the noise; a wrong place or layout
 * shows in the waves, even after antialiasing.
 */
export function picture(type, dims, seed = 0) {
  const random = new Random(seed);
  const range = rangeOf(type);
  let values = new Float32Array([0.4 * range]);
  for (const length of dims) {
    const height = length > 1 ? (0.4 * range) / dims.filter((other) => other > 1).length : 0;
    const wave = Float32Array.from({ length }, (_, i) => height * Math.sin((10 * i) / length));
    const outer = values;
    values = new Float32Array(outer.length * length);
    for (let i = 0, at = 0; i < outer.length; i++) {
      for (let j = 0; j < length; j++) values[at++] = outer[i] + wave[j];
    }
  }
  for (let i = 0; i < values.length; i++) values[i] += random.real(0, 0.2 * range);
  const { data } = tensorOf(type, dims, values);
  // RGBA is opaque, or image libraries would have alpha to weigh in as extra work.
  if (type === 'uint8' && dims.at(-1) === 4) for (let i = 3; i < data.length; i += 4) data[i] = 255;
  return { type, dims, data };
}

/** A 'smooth' grid stays within 0.05 of the identity; a 'random' one is uniform in ±1.05. */
function grid(kind, dims) {
  const random = new Random(1);
  const lengths = dims.slice(1, -1).reverse();
  const data = new Float32Array(countOf(dims));
  const place = new Float64Array(lengths.length);
  for (let at = 0, point = 0; at < data.length; point++) {
    for (let k = 0, rest = point; k < lengths.length; rest = Math.floor(rest / lengths[k++])) {
      place[k] = (2 * (rest % lengths[k]) + 1) / lengths[k] - 1;
    }
    for (let k = 0; k < lengths.length; k++) {
      const sway = 0.05 * Math.sin(4 * place[(k + 1) % lengths.length] + k);
      data[at++] = kind === 'smooth' ? place[k] + sway : random.real(-1.05, 1.05);
    }
  }
  return { type: 'float32', dims, data };
}

export function inputsOf(row) {
  return row.inputs.map((dims, index) =>
    row.op === 'gridSample' && index === 1 ? grid(row.grid, dims) : picture(row.type, dims, index),
  );
}

/**
 * The largest and the mean error that a peer may show on a row. The `loose` form is for a peer
 * whose filter is only alike; nearest always gets it, since libraries break ties differently.
 */
export function toleranceOf(row, loose = false) {
  if (familyOf(row) === 'copy') return { max: 0, mean: 0 };
  const range = rangeOf(row.type);
  if (loose || row.options.mode === 'nearest') return { max: range, mean: 0.02 * range };
  // Some peers truncate integers, or round between axes.
  const max = isInteger(row.type) ? 2 : row.type.endsWith('16') ? 1e-2 : 1e-3;
  return { max, mean: max };
}

/** Whether two arrays, holding elements of `type`, differ by no more than `tolerance`. */
export function agree(ours, theirs, type, tolerance = { max: 0, mean: 0 }) {
  if (ours.byteLength !== theirs.byteLength) return false;
  const [a, b] = [decode(ours, type), decode(theirs, type)];
  let total = 0;
  for (let i = 0; i < a.length; i++) {
    const error = Math.abs(Number(a[i]) - Number(b[i]));
    if (!(error <= tolerance.max)) return false;
    total += error;
  }
  return total <= tolerance.mean * a.length;
}
