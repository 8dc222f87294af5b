// What must hold of the operators, whatever the reference says.
import { check, checkResult, near } from './check.js';
import { drawResizeOptions, LARGE, SMALL } from './random-calls.js';
import { describeCall } from './random-cases.js';
import { Random } from './random.js';
import { ALL_TYPES, countOf, isFloat, rangeOf, tensorOf, valuesOf, widthOf } from './tensors.js';

const { abs } = Math;

const INTEGER_TYPES = ALL_TYPES.filter((type) => !isFloat(type) && type !== 'bool');

const noise = (random, type, dims) =>
  tensorOf(
    type,
    dims,
    random.list(countOf(dims), () => random.real(-1, 1)),
  );

const filled = (type, dims, value) => tensorOf(type, dims, Array(countOf(dims)).fill(value));

const dot = (a, b) => a.data.reduce((sum, value, i) => sum + value * b.data[i], 0);

function checkAdjoint(library, random, x, options) {
  const y = library.resize(x, options);
  const dy = noise(random, x.type, y.dims);
  const dx = library.resizeGrad(dy, { ...options, inputDims: x.dims });
  const [forward, backward] = [dot(y, dy), dot(x, dx)];
  // Each output is within its type's accuracy, and their errors add up as a random walk.
  const error = (x.type === 'float64' ? 1e-12 : 1e-5) * Math.sqrt(y.data.length);
  check(
    abs(forward - backward) <= error,
    `${describeCall({ op: 'resize', inputs: [x], options })}: ${forward} is not ${backward}`,
  );
}

const adjointCase = (type) => ({
  name: `dot(resize(x), dy) equals dot(x, resizeGrad(dy)) in ${type}`,
  run(library) {
    const random = new Random(widthOf(type));
    for (const size of [...Array(300).fill(SMALL), ...Array(6).fill(LARGE)]) {
      const x = noise(random, type, size.dims(random));
      const options = drawResizeOptions(random, type, x.dims, size);
      checkAdjoint(library, random, x, { ...options, extrapolationValue: 0 });
    }
  },
});

const flatCase = (type) => ({
  name: `a flat ${type} tensor stays flat`,
  run(library) {
    const random = new Random(ALL_TYPES.indexOf(type));
    const levels = widthOf(type) < 8 ? rangeOf(type) : [2 ** 40];
    for (let i = 0; i < 60; i++) {
      const level = random.pick([...levels, 1, 127]);
      const x = filled(type, [1, 2, random.width(), random.width()], level);
      const resized = library.resize(x, {
        sizes: [1, 2, random.width(), random.width()],
        mode: random.pick(['linear', 'cubic']),
        ...random.options({ antialias: [true], excludeOutside: [false, true] }),
      });
      const sampled = library.gridSample(x, noise(random, 'float32', [1, 3, 11, 2]), {
        mode: random.pick(['linear', 'cubic']),
        paddingMode: random.pick(['border', 'reflection']),
      });
      for (const y of [resized, sampled]) checkResult(y, filled(type, y.dims, level));
    }
  },
});

const tieCase = (type) => ({
  name: `${type} results round ties to even`,
  run(library) {
    const x = tensorOf(type, [1, 1, 5], [0, 1, 2, 3, 4]);
    const expected = tensorOf(type, [1, 1, 9], [0, 0, 1, 2, 2, 2, 3, 4, 4]);
    const grid = tensorOf('float32', [1, 9, 1], [-1, -0.75, -0.5, -0.25, 0, 0.25, 0.5, 0.75, 1]);
    const options = { mode: 'linear', coordinateTransformationMode: 'align_corners' };
    checkResult(library.resize(x, { ...options, sizes: [1, 1, 9] }), expected);
    checkResult(library.gridSample(x, grid, { alignCorners: true }), expected);
  },
});

const float16ArrayCase = {
  name: 'a Float16Array is float16 data, in and out',
  run(library) {
    const x = { data: Float16Array.of(1, 2.5), dims: [2] };
    const options = { sizes: [3], mode: 'linear' };
    const expected = near({ type: 'float16', dims: [3] }, [1, 1.75, 2.5], () => 0);
    const y = library.resize(x, options);
    checkResult(y, expected);
    check(y.data instanceof Float16Array, `the result is a ${y.data.constructor.name}`);

    const out = { type: 'float16', data: new Float16Array(3), dims: [3] };
    library.resize(tensorOf('float16', [2], x.data), { ...options, out });
    check(`${valuesOf(out)}` === '1,1.75,2.5', `out holds ${out.data}`);
  },
};

export const propertyCases = [
  ...['float32', 'float64'].map(adjointCase),
  ...INTEGER_TYPES.map(flatCase),
  ...INTEGER_TYPES.filter((type) => widthOf(type) > 1).map(tieCase),
  float16ArrayCase,
];
