// The reference judges the package, so it is itself held to answers that came from elsewhere.
import { checkResult, invoke, near } from './conformance/check.js';
import { edgeCalls } from './conformance/edge-cases.js';
import * as reference from './conformance/reference/index.js';
import { tensorOf } from './conformance/tensors.js';
import { testOnnxNodes } from './support/onnx-calls.js';

function storing(operator) {
  return (...parameters) => {
    const y = operator(...parameters);
    return y.values ? tensorOf(y.type, y.dims, y.values) : y;
  };
}

const library = Object.fromEntries(
  Object.entries(reference).map(([op, operator]) => [op, storing(operator)]),
);

describe('the reference', () => {
  testOnnxNodes(library);

  test.each(edgeCalls.filter((call) => call.expected))('$name', (call) => {
    checkResult(invoke(library, call.op, call.inputs, call.options), call.expected);
  });
});

describe('checkResult', () => {
  const floats = (...values) => tensorOf('float32', [values.length], values);
  const about = (...values) => near(floats(...values), values, () => 0.25);

  test.each([
    ['a value beyond its error', floats(1, 2.5), about(1, 2), /element 1 is 2.5/],
    ['an unexpected NaN', floats(NaN), about(1), /element 0 is NaN/],
    ['a missing NaN', floats(1), about(NaN), /element 0 is 1/],
    ['the other infinity', floats(Infinity), about(-Infinity), /element 0 is Infinity/],
    ['other bits', floats(0), floats(-0), /bits 0, not 80000000/],
    ['other dims', floats(1), tensorOf('float32', [], [1]), /is float32 \[1\]/],
    ['another type', floats(0), tensorOf('int32', [1], [0]), /not int32/],
    ['too few elements', { ...floats(1), dims: [2] }, about(1, 1), /has 1 elements/],
  ])('rejects %s', (_, actual, expected, complaint) => {
    expect(() => checkResult(actual, expected)).toThrow(complaint);
  });
});
