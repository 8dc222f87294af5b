// Costs at the two ends of the scale: tiny calls, and jobs many times the usual size.
import { countOf, widthOf } from '../../js/conformance/tensors.js';
import { outputDims, workload } from '../rows.mjs';
import { inputsOf } from '../tensors.mjs';
import { timeInTurns } from '../timing.mjs';
import { callOf, residentCall } from './operators.mjs';
import { ratio } from './ratio.mjs';

const MB = 1e6;
const SMALL = [1, 1, 2, 2];
const TINY = [
  { op: 'resize', inputs: [SMALL], options: { sizes: [4, 4], axes: [2, 3], mode: 'linear' } },
  { op: 'gridSample', inputs: [SMALL, [1, 2, 2, 2]], grid: 'smooth', options: {} },
  { op: 'nearestUpsample', inputs: [SMALL], options: { scales: [1, 1, 2, 2] } },
  { op: 'tile', inputs: [SMALL], options: { repeats: [1, 1, 2, 2] } },
  { op: 'concat', inputs: [SMALL, SMALL], options: { axis: 1 } },
];

const tiny = (row) => ({
  name: `${row.op} of a 2 x 2 tensor, plain`,
  unit: 'µs',
  atMost: 2,
  async measure({ tw, budgetMs }) {
    const call = callOf(tw, row, inputsOf({ ...row, type: 'float32' }));
    return { value: 1000 * (await timeInTurns({ call }, budgetMs)).call };
  },
});

/** The row with its tensors ten times as long on one axis: `axes` has it for each input. */
function tenfold(row, axes) {
  const inputs = row.inputs.map((dims, k) => dims.with(axes[k], 10 * dims[axes[k]]));
  const sizes = row.options.sizes?.map(
    (size, k) => (row.options.axes[k] === axes[0] ? 10 : 1) * size,
  );
  return { ...row, inputs, options: sizes ? { ...row.options, sizes } : row.options };
}

const GROWN = {
  'matte to 1080p': [2],
  'photo to 224 antialiased': [2],
  'RGBA 1080p to 640': [2],
  'frame warp': [2, 1],
  'detector neck 2x': [2],
  pattern: [0],
  'interleave planes': [0, 0, 0],
};

// Each of the ten usual jobs has tensors of its own, so both sides strain the cache alike.
const time = ([name, axes]) => ({
  name: `${name} at ten times the size, time over ten usual jobs`,
  unit: 'x',
  atMost: 1.5,
  measure(context) {
    const row = workload(name);
    const inputs = inputsOf(row);
    const calls = Array.from({ length: 10 }, () => residentCall(context, row, inputs));
    return ratio(context, {
      'one large': residentCall(context, tenfold(row, axes)),
      'ten usual': () => calls.forEach((call) => call()),
    });
  },
});

const heapGrowth = (name, row, atMost) => ({
  name: `${name}, heap growth`,
  unit: 'MB',
  atMost,
  fresh: true,
  measure({ tw }) {
    const before = tw.info().heapBytes;
    callOf(tw, row, inputsOf(row))();
    return { value: (tw.info().heapBytes - before) / MB };
  },
});

function memory([name, axes]) {
  const row = tenfold(workload(name), axes);
  const tensors = [...row.inputs, outputDims(row)];
  const elements = tensors.reduce((total, dims) => total + countOf(dims), 0);
  const size = Math.ceil((elements * widthOf(row.type)) / MB);
  return heapGrowth(`${name} at ten times the size (${size} MB of tensors)`, row, size);
}

const enlarging = (mode) =>
  heapGrowth(
    `${mode} enlarging to a plain 200 MB`,
    {
      op: 'resize',
      type: 'float32',
      inputs: [[1, 2, 500, 500]],
      options: { sizes: [5000, 5000], axes: [2, 3], mode },
    },
    32,
  );

export default [
  ...TINY.map(tiny),
  ...Object.entries(GROWN).map(time),
  ...Object.entries(GROWN).map(memory),
  ...['nearest', 'linear', 'cubic'].map(enlarging),
];
