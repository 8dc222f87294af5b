// Small valid calls, and assertions about calls, for the tests of the JavaScript interface.
import * as tensorwarp from 'tensorwarp';
import { checkResult, invoke } from '../conformance/check.js';
import * as reference from '../conformance/reference/index.js';
import { countOf, tensorOf } from '../conformance/tensors.js';

export const MB = 2 ** 20;

/** Whole numbers from 1 to 101 in no simple order, which every numeric type holds exactly. */
export function sample(dims, type = 'float32', start = 0) {
  const values = new Float64Array(countOf(dims)).map((_, i) => 1 + (((start + i) * 37) % 101));
  return tensorOf(type, dims, values);
}

export function sampleGrid(dims) {
  return tensorOf(
    'float32',
    dims,
    sample(dims).data.map((value) => value / 48 - 1),
  );
}

const image = () => sample([1, 2, 3, 4]);

/** One call of each operator, made anew each time so that a test may change it. */
export const sampleCalls = () => [
  { op: 'resize', inputs: [image()], options: { sizes: [5, 7], axes: [2, 3], mode: 'linear' } },
  {
    op: 'resizeGrad',
    inputs: [image()],
    options: { inputDims: [1, 2, 6, 2], sizes: [1, 2, 3, 4] },
  },
  { op: 'gridSample', inputs: [image(), sampleGrid([1, 2, 5, 2])], options: { mode: 'cubic' } },
  { op: 'affineGrid', inputs: [sample([1, 2, 3])], options: { size: [1, 1, 3, 4] } },
  { op: 'nearestUpsample', inputs: [image()], options: { scales: [1, 1, 2, 3] } },
  { op: 'tile', inputs: [image()], options: { repeats: [2, 1, 1, 3] } },
  { op: 'concat', inputs: [image(), sample([1, 1, 3, 4])], options: { axis: 1 } },
];

export const run = ({ op, inputs, options }, more) =>
  invoke(tensorwarp, op, inputs, { ...options, ...more });

export const expectedOf = ({ op, inputs, options }) => invoke(reference, op, inputs, options);

export const expectCorrect = (call) => checkResult(run(call), expectedOf(call));

export const expectModuleWorks = () => sampleCalls().forEach(expectCorrect);

/** Expects a TensorwarpError with `code`, whose message has each of `parts`. Returns it. */
export function expectRefusal(action, code, ...parts) {
  let refusal;
  try {
    action();
  } catch (error) {
    refusal = error;
  }
  expect(refusal).toBeInstanceOf(tensorwarp.TensorwarpError);
  expect({ code: refusal.code, message: refusal.message }).toMatchObject({ code });
  for (const part of parts) expect(refusal.message).toMatch(part);
  return refusal;
}

/** Makes the heap grow, which empties every view of it. */
export function growHeap() {
  const before = tensorwarp.info().heapBytes;
  tensorwarp.alloc('uint8', [before]).dispose();
  expect(tensorwarp.info().heapBytes).toBeGreaterThan(before);
}
