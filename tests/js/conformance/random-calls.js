// For each operator, a way to draw a valid call: `{ inputs, options }`.
import { until } from './random.js';
import { COORDINATE_MODES, NEAREST_MODES, resizedDims } from './reference/resize-rows.js';
import { countOf, tensorOf } from './tensors.js';

const FLAGS = [false, true];
const SCALES = [1 / 16, 0.25, 1 / 3, 0.5, 0.5, 0.6, 0.7, 1, 1.1, 1.5, 2, 2, 2.2, 3, 4, 8];

export const SMALL = { dims: (random) => random.smallDims(), mostOutput: 8000 };
export const LARGE = { dims: (random) => random.largeDims(), mostOutput: 300_000 };

function drawExtent(random, dims) {
  const rank = dims.length;
  const changing = random.sample(dims.keys(), random.integer(1, Math.min(rank, 4)));
  const axes = random.chance(0.5) ? changing : [...dims.keys()];
  const perAxis = (unchanged, changed) =>
    axes.map((axis) => (changing.includes(axis) ? changed : unchanged)(dims[axis]));
  const scale = () => (random.chance(0.7) ? random.pick(SCALES) : random.real(0.1, 3));
  const size = (n) => (n > 0 && random.chance(0.3) ? random.width() : Math.ceil(n * scale()));
  const bound = (usual) => () =>
    random.pick([usual, 1 - usual, random.integer(-2, 12) / 10, random.real(-0.2, 1.2)]);

  const extent = random.chance(0.5)
    ? { scales: perAxis(() => 1, scale) }
    : { sizes: perAxis((n) => n, size) };
  if (axes === changing) extent.axes = axes.map((axis) => random.spelling(axis, rank));
  if (random.chance(0.8)) extent.roi = [0, 1].flatMap((end) => perAxis(() => end, bound(end)));
  if (countOf(dims) > 0 && random.chance(0.2)) {
    extent.keepAspectRatioPolicy = random.pick(['stretch', 'not_larger', 'not_smaller']);
  }
  return extent;
}

export function drawResizeOptions(random, type, dims, { mostOutput }) {
  const mode = type === 'bool' ? 'nearest' : random.pick(['nearest', 'linear', 'linear', 'cubic']);
  const extent = until(
    () => drawExtent(random, dims),
    (drawn) => countOf(resizedDims(dims, drawn)) <= mostOutput,
  );
  const fills = type === 'bool' ? [0, 1] : [0, -1, 7.25, 300, 1e20, -Infinity, NaN];
  return {
    mode,
    ...extent,
    ...random.options({
      coordinateTransformationMode: [...COORDINATE_MODES, 'tf_crop_and_resize'],
      nearestMode: NEAREST_MODES,
      cubicCoeffA: [-0.75, -0.5, -0.6, -1],
      excludeOutside: FLAGS,
      antialias: mode === 'nearest' ? [false] : FLAGS,
      extrapolationValue: fills,
    }),
  };
}

function resize(random, type, size) {
  const dims = size.dims(random);
  const options = drawResizeOptions(random, type, dims, size);
  const x = options.mode === 'nearest' ? random.bits(type, dims) : random.data(type, dims);
  return { inputs: [x], options };
}

function resizeGrad(random, type, size) {
  const inputDims = size.dims(random);
  const options = drawResizeOptions(random, type, inputDims, size);
  const dims = resizedDims(inputDims, options);
  // Sums of many gradients must stay within float16's range.
  const values = random.list(countOf(dims), () => random.real(-1, 1));
  return { inputs: [tensorOf(type, dims, values)], options: { ...options, inputDims } };
}

function drawGrid(random, dims, lengths) {
  const rank = lengths.length;
  const wild = [NaN, Infinity, -Infinity, 3e38, -1e10, 2 ** 31, 1000.3, -1, 1, -0];
  const tie = (n) => random.integer(-3 * n, 3 * n) / random.pick([n, Math.max(n - 1, 1)]);
  const draw = random.pick([
    () => random.real(-0.9, 0.9),
    () => random.real(-1.1, 1.1),
    () => random.real(-7, 7),
    (i) => Math.sin(Math.floor(i / rank) / (40 + 300 * (i % rank))),
    (i) => tie(lengths.at(-1 - (i % rank))),
    () => (random.chance(0.1) ? random.pick(wild) : random.real(-1.1, 1.1)),
  ]);
  const type = random.pick(['float32', 'float32', 'float32', 'float16', 'float64']);
  return tensorOf(type, dims, random.list(countOf(dims), draw));
}

function drawSmallSampling(random) {
  const rank = random.pick([1, 2, 2, 2, 2, 3, 3, 4]);
  const lengths = until(() => random.smallDims(rank), countOf);
  const points = until(
    () => random.smallDims(rank),
    (drawn) => countOf(drawn) * 4 ** rank <= 6000,
  );
  return { channels: random.pick([0, 1, 1, 2, 3, 3, 4, 5, 9]), lengths, points };
}

function drawLargeSampling(random) {
  return random.pick([
    { channels: 3, lengths: [150, 161], points: [random.integer(70, 90), 101] },
    { channels: 70, lengths: [33, 31], points: [random.integer(20, 30), 33] },
    { channels: 2, lengths: [30, 33, 37], points: [random.integer(8, 10), 21, 23] },
    { channels: 2, lengths: [40_000], points: [random.integer(17_000, 20_000)] },
  ]);
}

function gridSample(random, type, size) {
  const { channels, lengths, points } = (size === LARGE ? drawLargeSampling : drawSmallSampling)(
    random,
  );
  const batch = random.integer(1, 2);
  const x = random.data(type, [batch, channels, ...lengths]);
  const grid = drawGrid(random, [batch, ...points, lengths.length], lengths);
  const options = random.options({
    mode: ['nearest', 'linear', 'bilinear', 'cubic', 'bicubic'],
    paddingMode: ['zeros', 'border', 'reflection'],
    alignCorners: FLAGS,
  });
  return {
    inputs: [x, grid],
    options: type === 'bool' ? { ...options, mode: 'nearest' } : options,
  };
}

function affineGrid(random, type, size) {
  const [batch, rank] = [random.integer(1, 3), random.integer(2, 3)];
  const lengths =
    size === LARGE
      ? random.list(rank, () => random.integer(20, 25) * (rank === 2 ? 6 : 1))
      : random.smallDims(rank);
  return {
    inputs: [random.finite(type, [batch, rank, rank + 1])],
    options: { size: [batch, 3, ...lengths], ...random.options({ alignCorners: FLAGS }) },
  };
}

/** An operator whose option `name` has one of `factors` for each axis. */
const multiplying = (name, factors) => (random, type, size) => {
  const dims = size === SMALL && random.chance(0.03) ? [] : size.dims(random);
  const chosen = until(
    () => dims.map(() => (random.chance(0.4) ? 1 : random.pick(factors))),
    (drawn) => countOf(drawn) * countOf(dims) <= 2 * size.mostOutput,
  );
  return { inputs: [random.bits(type, dims)], options: { [name]: chosen } };
};

function concat(random, type, size) {
  const dims = size.dims(random);
  const axis = random.integer(0, dims.length - 1);
  const length = () => (random.chance(0.4) ? dims[axis] : random.integer(0, 4));
  const count = random.pick(size === LARGE ? [2, 3] : [1, 2, 2, 3, 4, 5, 11]);
  return {
    inputs: random.list(count, () => random.bits(type, dims.with(axis, length()))),
    options: { axis: random.spelling(axis, dims.length) },
  };
}

const FACTORS = [2, 2, 2, 3, 3, 4, 4, 5, 7, 8, 16, 17];

export const drawCall = {
  resize,
  resizeGrad,
  gridSample,
  affineGrid,
  nearestUpsample: multiplying('scales', FACTORS),
  tile: multiplying('repeats', [0, ...FACTORS, ...FACTORS]),
  concat,
};
