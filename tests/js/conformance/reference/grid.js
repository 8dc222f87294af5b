import { countOf, roundHalfEven, valuesOf } from '../tensors.js';
import { allFinite, approximately, largestOf } from './accuracy.js';
import { stridesOf, sumOverAxes } from './copy.js';
import { clampIndex, cubicFilter, essential, linearFilter } from './taps.js';

const { abs, floor, fround, max, min } = Math;
const { isFinite, isNaN } = Number;

const FILTERS = {
  linear: linearFilter,
  bilinear: linearFilter,
  cubic: cubicFilter(-0.75),
  bicubic: cubicFilter(-0.75),
};

/** Beyond this, a reflected coordinate may land anywhere in the image. */
const FARTHEST_REFLECTION = 2 ** 22;

function mirror(c, n, alignCorners) {
  const [low, high] = alignCorners ? [0, n - 1] : [-0.5, n - 0.5];
  if (low === high) return 0;
  const travelled = abs(c - low) % (2 * (high - low));
  return high - abs(travelled - (high - low));
}

function coordinateOf(g, n, { alignCorners, round }) {
  if (!isFinite(g)) return g;
  const shifted = round(g + 1);
  return alignCorners ? round(shifted * ((n - 1) / 2)) : round(round(shifted * (n / 2)) - 0.5);
}

function windowAround(c, mode) {
  if (mode === 'nearest') return [[roundHalfEven(c), 1]];
  const { radius, weigh } = FILTERS[mode];
  const taps = [];
  for (let k = 1 - radius; k <= radius; k++) taps.push([floor(c) + k, weigh(c - floor(c) - k)]);
  return taps;
}

function tapsAt(c, n, { mode, paddingMode, alignCorners }) {
  if (paddingMode === 'reflection') {
    // At a whole coordinate, the window's weightless end may lie on either side of the mirror.
    const weightless = windowAround(c, mode).filter(([, weight]) => weight === 0);
    return [...windowAround(mirror(c, n, alignCorners), mode), ...weightless].map(([j, weight]) => [
      mirror(j, n, alignCorners),
      weight,
    ]);
  }
  const taps = windowAround(min(max(c, -3), n + 2), mode);
  if (paddingMode === 'border') return taps.map(([j, weight]) => [clampIndex(j, n), weight]);
  return taps.filter(([j]) => j >= 0 && j < n);
}

function sumTaps(samples, offset, strides, tapsByAxis, axis = 0) {
  if (axis === strides.length) return samples[offset];
  let sum = 0;
  for (const [index, weight] of tapsByAxis[axis]) {
    sum += weight * sumTaps(samples, offset + index * strides[axis], strides, tapsByAxis, axis + 1);
  }
  return sum;
}

export function gridSample(x, grid, options = {}) {
  const round = grid.type === 'float64' ? (value) => value : fround;
  const settings = { mode: 'linear', paddingMode: 'zeros', ...options, round };
  const reflects = settings.paddingMode === 'reflection';
  const [batch, channels, ...lengths] = x.dims;
  const dims = [batch, channels, ...grid.dims.slice(1, -1)];
  const [plane, points, strides] = [countOf(lengths), countOf(dims.slice(2)), stridesOf(lengths)];
  const [samples, components] = [valuesOf(x), valuesOf(grid)];
  const values = new Float64Array(countOf(dims)).fill(NaN);
  const poisoned = allFinite(samples) ? undefined : new Float64Array(values.length);
  const unspecified = [];

  for (let location = 0; location < batch * points; location++) {
    const last = (location + 1) * lengths.length - 1;
    const cs = lengths.map((n, axis) => coordinateOf(components[last - axis], n, settings));
    if (cs.some(isNaN) || (reflects && !allFinite(cs))) continue;
    const taps = cs.map((c, axis) => tapsAt(c, lengths[axis], settings));
    const essentialTaps = taps.map(essential);
    for (let channel = 0; channel < channels; channel++) {
      const image = floor(location / points) * channels + channel;
      const i = image * points + (location % points);
      values[i] = sumTaps(samples, image * plane, strides, essentialTaps);
      if (poisoned) poisoned[i] = sumTaps(samples, image * plane, strides, taps);
      if (reflects && largestOf(cs) > FARTHEST_REFLECTION) unspecified.push(i);
    }
  }

  const magnitude = largestOf(samples);
  const expected = approximately({ type: x.type, dims, values, magnitude, poisoned });
  if (settings.mode === 'nearest') expected.errors.fill(0);
  for (const i of unspecified) {
    expected.values[i] = 0;
    expected.errors[i] = poisoned ? Infinity : 2 ** lengths.length * magnitude;
    if (poisoned) poisoned[i] = NaN;
  }
  return expected;
}

export function affineGrid(theta, { size, alignCorners }) {
  const [batch, , ...lengths] = size;
  const rank = lengths.length;
  const matrices = valuesOf(theta);
  const dims = [batch, ...lengths, rank];
  const values = new Float64Array(countOf(dims));
  const points = countOf(lengths);
  const base = (n, i) => (n === 1 ? 0 : (2 * i + 1 - n) / (alignCorners ? n - 1 : n));
  for (let row = 0; row < batch * rank; row++) {
    const weights = matrices.subarray(row * (rank + 1));
    const start = floor(row / rank) * points * rank + (row % rank);
    sumOverAxes(lengths, (axis, i) => weights[rank - 1 - axis] * base(lengths[axis], i)).forEach(
      (sum, point) => (values[start + point * rank] = sum + weights[rank]),
    );
  }
  return approximately({ type: theta.type, dims, values, magnitude: largestOf(matrices) });
}
