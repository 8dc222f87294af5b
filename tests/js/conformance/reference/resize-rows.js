// ONNX Resize's geometry: for each axis that changes, the taps of each output index.
import { exact, meantBy } from './fraction.js';
import { clampIndex, cubicFilter, linearFilter } from './taps.js';

// `n` and `m` are the input and output lengths, `s` is the scale, and `span` is `m` unrounded.
const halfPixel = (i, { s }) =>
  exact(i + 0.5)
    .over(s)
    .minus(0.5);

const COORDINATES = {
  half_pixel: halfPixel,
  pytorch_half_pixel: (i, axis) => (axis.m === 1 ? exact(0) : halfPixel(i, axis)),
  half_pixel_symmetric: (i, { n, m, s }) =>
    exact(i - (m - 1) / 2)
      .over(s)
      .plus((n - 1) / 2),
  asymmetric: (i, { s }) => exact(i).over(s),
  tf_half_pixel_for_nn: (i, { s }) => exact(i + 0.5).over(s),
  align_corners: (i, { n, m, span }) =>
    m === 1 ? exact(0) : exact(i * (n - 1)).over(span.minus(1)),
  tf_crop_and_resize(i, { n, m, low, high }) {
    const share = m === 1 ? exact(0.5) : exact(i).over(m - 1);
    return low.plus(share.times(high.minus(low))).times(n - 1);
  },
};

const ROUNDINGS = {
  floor: (c) => c.floor(),
  ceil: (c) => c.ceil(),
  round_prefer_floor: (c) => c.minus(0.5).ceil(),
  round_prefer_ceil: (c) => c.plus(0.5).floor(),
};

export const COORDINATE_MODES = Object.keys(COORDINATES);
export const NEAREST_MODES = Object.keys(ROUNDINGS);

const crops = (options) => options.coordinateTransformationMode === 'tf_crop_and_resize';

function extentsOf(lengths, { sizes, scales, keepAspectRatioPolicy = 'stretch' }) {
  if (scales?.length) {
    return lengths.map((n, k) => {
      const s = meantBy(scales[k]);
      return { m: Math.floor(Math.fround(n * Math.fround(scales[k]))), s, span: s.times(n) };
    });
  }
  const ratios = lengths.map((n, k) => (n === 0 ? exact(1) : exact(sizes[k]).over(n)));
  const ascending = ratios.toSorted((a, b) => a.compare(b));
  const shared = { not_larger: ascending[0], not_smaller: ascending.at(-1) }[keepAspectRatioPolicy];
  return lengths.map((n, k) => {
    const m = shared ? shared.times(n).plus(0.5).floor() : sizes[k];
    return { m, s: shared ?? ratios[k], span: exact(m) };
  });
}

/** One entry for each axis of `dims`; undefined for an axis that is copied untouched. */
function changesOf(dims, options) {
  const axes = options.axes?.length ? options.axes : [...dims.keys()];
  const roi = crops(options) && options.roi?.length ? options.roi : undefined;
  const lengths = axes.map((axis) => dims.at(axis));
  const changes = dims.map(() => undefined);
  extentsOf(lengths, options).forEach((extent, k) => {
    const n = lengths[k];
    const [low, high] = (roi ? [roi[k], roi[axes.length + k]] : [0, 1]).map(meantBy);
    const differences = [extent.m - n, extent.s.compare(1), low.compare(0), high.compare(1)];
    if (differences.some(Boolean)) {
      changes[(axes[k] + dims.length) % dims.length] = { ...extent, n, low, high };
    }
  });
  return changes;
}

function filterTaps(c, { n, s }, { mode, cubicCoeffA = -0.75, antialias, excludeOutside }) {
  const { radius, weigh } = mode === 'cubic' ? cubicFilter(Math.fround(cubicCoeffA)) : linearFilter;
  const stretch = antialias && s.compare(1) < 0 ? exact(1).over(s) : exact(1);
  const reach = stretch.times(radius);
  const last = c.plus(reach).floor();
  const taps = [];
  for (let j = c.minus(reach).floor() + 1; j <= last; j++) {
    if (excludeOutside && (j < 0 || j >= n)) continue;
    taps.push([clampIndex(j, n), weigh(c.minus(j).over(stretch).toNumber())]);
  }
  const total = taps.reduce((sum, [, weight]) => sum + weight, 0);
  if (total === 0) return [[clampIndex(c.plus(0.5).floor(), n), 1]];
  return taps.map(([index, weight]) => [index, weight / total]);
}

function rowsOf(change, options) {
  const {
    mode = 'nearest',
    nearestMode = 'round_prefer_floor',
    coordinateTransformationMode = 'half_pixel',
  } = options;
  return Array.from({ length: change.m }, (_, i) => {
    const c = COORDINATES[coordinateTransformationMode](i, change);
    if (crops(options) && (c.compare(0) < 0 || c.compare(change.n - 1) > 0)) return [];
    if (mode === 'nearest') return [[clampIndex(ROUNDINGS[nearestMode](c), change.n), 1]];
    return filterTaps(c, change, options);
  });
}

export const resizedDims = (dims, options) =>
  changesOf(dims, options).map((change, axis) => change?.m ?? dims[axis]);

/** `tables[axis][i]` is the taps of output `i`: none if it is extrapolated. */
export const tablesOf = (dims, options) =>
  changesOf(dims, options).map((change) => change && rowsOf(change, options));
