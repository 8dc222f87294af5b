// Draws rows at random, so that tuning to the fixed workloads cannot hide a slow corner.
import { Random } from '../js/conformance/random.js';
import { ALL_TYPES, countOf, widthOf } from '../js/conformance/tensors.js';
import { outputDims } from './rows.mjs';

const FRAMES = [
  [7, 7],
  [14, 14],
  [720, 1280],
  [1080, 1920],
  [2160, 3840],
];
const NUMERIC_TYPES = ALL_TYPES.filter((type) => type !== 'bool');
const LONGEST_BY_RANK = { 1: 48000, 2: 2160, 3: 128 };
const MOST_BYTES = 2160 * 3840 * 4;
const COORDINATES = [
  'half_pixel_symmetric',
  'pytorch_half_pixel',
  'align_corners',
  'asymmetric',
  'tf_half_pixel_for_nn',
  'tf_crop_and_resize',
];

function dice(seed) {
  const random = new Random(seed);
  return {
    chance: (share) => random.chance(share),
    pick: (choices) => random.pick(choices),
    /** Even on a logarithmic scale. */
    between: (low, high) => low * (high / low) ** random.real(0, 1),
  };
}

function drawLengths({ chance, pick, between }) {
  if (chance(0.2)) return pick(FRAMES);
  const rank = chance(0.75) ? 2 : pick([1, 3]);
  // The larger of two draws, or most rows would time nothing but the cost of a call.
  const side = Math.max(...[0, 1].map(() => between(7, LONGEST_BY_RANK[rank])));
  return Array.from({ length: rank }, () => Math.max(7, Math.round(side * between(0.6, 1.6))));
}

/** Spatial `lengths`, and `dims`, which lays a batch and channels around any such lengths. */
function drawLayout(draw, channelsLast = draw.chance(0.5)) {
  const { chance, pick, between } = draw;
  const lengths = drawLengths(draw);
  const batch = chance(0.8) ? 1 : pick([2, 3, 8]);
  const channels = chance(0.6) ? pick([1, 2, 3, 4, 5]) : Math.round(between(8, 512));
  return {
    lengths,
    axes: lengths.map((_, index) => index + (channelsLast ? 1 : 2)),
    dims: (spatial, n = batch, c = channels) =>
      channelsLast ? [n, ...spatial, c] : [n, c, ...spatial],
  };
}

/** `lengths` are those of the larger side, so that a 4K frame is as often output as input. */
function drawScaling({ chance, pick, between }, lengths) {
  const even = chance(0.3);
  const factor = even ? pick([2, 3, 4, 8, 16]) : between(1, 16);
  const small = lengths.map((length) =>
    Math.max(7, Math.round(length / factor / (even ? 1 : between(0.8, 1.25)))),
  );
  const large = lengths.map((length, k) => (even || length <= 7 ? small[k] * factor : length));
  const sides = [small, large.map(Math.ceil)];
  return chance(0.5) ? sides : sides.reverse();
}

function resize(draw) {
  const { chance, pick } = draw;
  const { lengths, axes, dims } = drawLayout(draw);
  const [from, sizes] = drawScaling(draw, lengths);
  const options = { sizes, axes, mode: pick(['nearest', 'linear', 'linear', 'cubic']) };
  if (chance(0.4)) options.coordinateTransformationMode = pick(COORDINATES);
  if (options.coordinateTransformationMode === 'tf_crop_and_resize') {
    options.roi = [...axes.map(() => 0.125), ...axes.map(() => 0.875)];
  }
  if (options.mode === 'nearest') {
    if (chance(0.5)) options.nearestMode = pick(['round_prefer_ceil', 'floor', 'ceil']);
  } else if (sizes[0] < from[0] && chance(0.5)) {
    Object.assign(options, { antialias: true, excludeOutside: true });
    if (options.mode === 'cubic') options.cubicCoeffA = -0.5;
  }
  return { inputs: [dims(from)], options };
}

function gridSample(draw) {
  const { chance, pick } = draw;
  const { lengths, dims } = drawLayout(draw, false);
  const [from, to] = chance(0.6) ? [lengths, lengths] : drawScaling(draw, lengths);
  const x = dims(from);
  return {
    inputs: [x, [x[0], ...to, to.length]],
    grid: pick(['smooth', 'smooth', 'random']),
    options: {
      mode: pick(['nearest', 'linear', 'linear', 'cubic']),
      paddingMode: pick(['zeros', 'border', 'reflection']),
      alignCorners: chance(0.5),
    },
  };
}

function nearestUpsample(draw) {
  const { lengths, dims } = drawLayout(draw);
  const factor = draw.pick([2, 2, 3, 4, 5, 8, 16]);
  const from = lengths.map((length) => Math.max(7, Math.round(length / factor)));
  const factors = lengths.map(() => factor);
  return { inputs: [dims(from)], options: { scales: dims(factors, 1, 1) } };
}

function tile(draw) {
  const { lengths, dims } = drawLayout(draw);
  const x = dims(lengths);
  const chosen = [0, 1].map(() => draw.pick([...x.keys()]));
  const repeats = x.map((_, axis) => (chosen.includes(axis) ? Math.round(draw.between(2, 16)) : 1));
  const from = x.map((length, axis) => Math.ceil(length / repeats[axis]));
  return { inputs: [from], options: { repeats } };
}

function concat(draw) {
  const { lengths, dims } = drawLayout(draw);
  const x = dims(lengths);
  const axis = draw.pick([...x.keys()]);
  const parts = Array.from({ length: draw.pick([2, 2, 3, 4, 8]) }, () =>
    x.with(axis, Math.round(draw.between(1, x[axis]))),
  );
  return { inputs: parts, options: { axis } };
}

const OPERATORS = [resize, gridSample, nearestUpsample, resize, tile, resize, gridSample, concat];

function fits(row) {
  const bytes = (dims) => countOf(dims) * widthOf(row.type);
  return [row.inputs[0], outputDims(row)].every((dims) => bytes(dims) <= MOST_BYTES);
}

function describe({ op, type, inputs, grid, options }, dims) {
  const words = Object.entries(options).flatMap(([name, value]) =>
    typeof value === 'string' ? [value] : value === true ? [name] : [],
  );
  const shapes = `${inputs[0].join('x')} to ${dims.join('x')}`;
  return [op, type, shapes, grid, ...words].filter(Boolean).join(' ');
}

/** The same seed always gives the same rows, and a larger `count` only adds to them. */
export function sweep(seed, count) {
  const draw = dice(seed);
  return Array.from({ length: count }, (_, index) => {
    const operator = OPERATORS[index % OPERATORS.length];
    const type = draw.pick(['float32', 'float32', 'uint8', draw.pick(NUMERIC_TYPES)]);
    let row;
    do row = { op: operator.name, type, ...operator(draw) };
    while (!fits(row));
    return { name: `#${index} ${describe(row, outputDims(row))}`, ...row };
  });
}
