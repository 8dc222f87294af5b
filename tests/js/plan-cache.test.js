// Plans are cached out of the caller's sight: a call never gets the plan of a different one.
import * as tensorwarp from 'tensorwarp';
import { checkResult, invoke } from './conformance/check.js';
import {
  expectCorrect,
  expectedOf,
  expectRefusal,
  MB,
  run,
  sample,
  sampleCalls,
  sampleGrid,
} from './support/calls.js';

const { info, init, resize, tile } = tensorwarp;

beforeAll(() => init());

const x = sample([1, 2, 6, 8]);
const grid = sampleGrid([1, 4, 4, 2]);
const shrink = { sizes: [5, 3], axes: [2, 3], mode: 'cubic' };
const crop = { ...shrink, coordinateTransformationMode: 'tf_crop_and_resize' };

const variants = (op, inputs, base, changes) =>
  [{}, ...changes].map((change) => ({ op, inputs, options: { ...base, ...change } }));

/** Calls that differ as little as calls can, yet each with a result of its own. */
const NEIGHBOURS = [
  ...variants('resize', [x], shrink, [
    { sizes: [3, 5] },
    { axes: [3, 2], sizes: [5, 4] },
    { axes: [2, 3], sizes: [5, 4] },
    { sizes: [], scales: [5, 3] },
    { sizes: [], scales: [5, 3.0625] },
    { sizes: [1, 12] },
    { sizes: [11, 2] },
    { mode: 'linear' },
    { mode: 'nearest' },
    { mode: 'nearest', nearestMode: 'ceil' },
    { antialias: true },
    { excludeOutside: true },
    { cubicCoeffA: -0.5 },
    { coordinateTransformationMode: 'asymmetric' },
    { keepAspectRatioPolicy: 'not_larger' },
    { keepAspectRatioPolicy: 'not_smaller' },
  ]),
  ...variants('resize', [x], { ...crop, roi: [0, 0, 1, 1.5] }, [
    { roi: [0, 0, 1, 1.25] },
    { roi: [0, 0, 1.5, 1] },
    ...[1, NaN, Infinity, -Infinity].map((extrapolationValue) => ({ extrapolationValue })),
  ]),
  ...['int32', 'uint8', 'float16', 'bfloat16', 'uint16'].map((type) => ({
    op: 'resize',
    inputs: [sample(x.dims, type)],
    options: shrink,
  })),
  { op: 'resize', inputs: [sample([1, 2, 8, 6])], options: shrink },
  ...variants('resizeGrad', [x], { sizes: x.dims, inputDims: [1, 2, 3, 4] }, [
    { inputDims: [1, 2, 4, 3] },
    { mode: 'linear' },
  ]),
  ...variants('gridSample', [x, grid], {}, [
    { mode: 'cubic' },
    { paddingMode: 'border' },
    { alignCorners: true },
  ]),
  { op: 'gridSample', inputs: [x, { ...grid, dims: [1, 2, 8, 2] }], options: {} },
  ...variants('affineGrid', [sample([1, 2, 3])], { size: [1, 1, 2, 3] }, [{ alignCorners: true }]),
  { op: 'resize', inputs: [x], options: { scales: [1, 1, 1, 3], mode: 'linear' } },
  { op: 'nearestUpsample', inputs: [x], options: { scales: [1, 1, 1, 3] } },
  { op: 'tile', inputs: [x], options: { repeats: [1, 1, 1, 3] } },
  ...variants('concat', [x, x], { axis: 2 }, [{ axis: 3 }, { axis: 1 }]),
  ...[
    [1, 2, 3],
    [3, 2, 1],
    [1, 23],
    [12, 3],
  ].map((lengths) => ({
    op: 'concat',
    inputs: lengths.map((length) => sample([2, length])),
    options: { axis: 1 },
  })),
];

test('neighbouring calls each get their own result, cold and warm', () => {
  for (const call of [...NEIGHBOURS, ...NEIGHBOURS.toReversed()]) {
    expectCorrect(call);
  }
  const results = NEIGHBOURS.map((call) => run(call)).map((y) => `${y.type} ${y.dims} ${y.data}`);
  expect(new Set(results).size).toBe(NEIGHBOURS.length);
});

test('one options object, changed in place between calls, is read anew', () => {
  const options = {};
  for (const call of NEIGHBOURS) {
    for (const name of Object.keys(options)) if (!(name in call.options)) delete options[name];
    for (const [name, value] of Object.entries(call.options)) {
      if (Array.isArray(value)) (options[name] ??= []).splice(0, Infinity, ...value);
      else options[name] = value;
    }
    checkResult(invoke(tensorwarp, call.op, call.inputs, options), expectedOf(call));
  }
});

test('one tensor object, changed in place between calls, is read anew', () => {
  const call = { op: 'tile', inputs: [sample([2, 3])], options: { repeats: [1, 2] } };
  const [tensor] = call.inputs;
  expectCorrect(call);
  tensor.dims.reverse();
  expectCorrect(call);
  tensor.data.reverse();
  expectCorrect(call);
  Object.assign(tensor, sample([3, 2], 'int16'));
  expectCorrect(call);
  tensor.data = tensor.data.subarray(1);
  expectRefusal(() => run(call), 'invalid_argument');
});

test('fill values of 0 and -0 are told apart', () => {
  for (const extrapolationValue of [0, -0, 0]) {
    const y = resize(x, { ...crop, roi: [2, 2, 3, 3], extrapolationValue });
    expect(y.data[0]).toBe(extrapolationValue);
  }
});

test('a repeated call takes no more memory', () => {
  const calls = sampleCalls();
  calls.forEach((call) => run(call));
  const { heapBytesInUse } = info();
  sampleCalls().forEach((call) => run(call));
  expect(info().heapBytesInUse).toBe(heapBytesInUse);
});

test('a plan that was pushed out of the cache is made again', () => {
  sampleCalls().forEach(expectCorrect);
  for (let length = 1; length <= 3000; length++) tile(x, { repeats: [0, 1, 1, length] });
  sampleCalls().forEach(expectCorrect);
});

test('the cache is bounded in bytes too', () => {
  const line = sample([99_991]);
  for (let k = 0; k < 60; k++) resize(line, { sizes: [150_000 + k], mode: 'cubic' });
  expect(info().heapBytesInUse).toBeLessThan(64 * MB);
});
