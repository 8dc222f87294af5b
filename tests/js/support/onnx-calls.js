// The ONNX node tests, as calls of the operators.
import { hasTestData, readOnnxNodeTests } from '../../support/test-data.js';
import { checkResult, invoke, near, onnxTolerance } from '../conformance/check.js';

const FLAGS = ['alignCorners', 'antialias', 'excludeOutside'];

const list = (tensor) => tensor && Array.from(tensor.data, Number);

/** From a node's inputs: the operator, its tensors, and the options that came as inputs. */
const SIGNATURES = {
  AffineGrid: ([theta, size]) => ['affineGrid', [theta], { size: list(size) }],
  Concat: (xs) => ['concat', xs],
  GridSample: ([x, grid]) => ['gridSample', [x, grid]],
  Resize: ([x, roi, scales, sizes]) => [
    'resize',
    [x],
    { roi: list(roi), scales: list(scales), sizes: list(sizes) },
  ],
  Tile: ([x, repeats]) => ['tile', [x], { repeats: list(repeats) }],
  // The one Upsample test is nearest with whole scales, and nearestUpsample has no mode.
  Upsample: ([x, scales]) => ['nearestUpsample', [x], { scales: list(scales), mode: undefined }],
};

function optionOf([attribute, value]) {
  const name = attribute.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  return [name, FLAGS.includes(name) ? value === 1 : value];
}

function callOf({ name, opType, attributes, inputs: nodeInputs, expected }) {
  const [op, inputs, fromInputs] = SIGNATURES[opType](nodeInputs);
  const all = { ...Object.fromEntries(Object.entries(attributes).map(optionOf)), ...fromInputs };
  const options = Object.fromEntries(Object.entries(all).filter(([, v]) => v !== undefined));
  return { name, op, inputs, options, expected: near(expected, expected.data, onnxTolerance) };
}

export const readOnnxCalls = () => readOnnxNodeTests().map(callOf);

/** Declares a test of `library` for each node test, or a skip without the data. */
export function testOnnxNodes(library) {
  const calls = readOnnxCalls();
  (hasTestData ? test : test.skip)('TENSORWARP_TEST_DATA has all 76 ONNX node tests', () => {
    expect(calls).toHaveLength(76);
  });
  for (const { name, op, inputs, options, expected } of calls) {
    test(name, () => checkResult(invoke(library, op, inputs, options), expected));
  }
}
