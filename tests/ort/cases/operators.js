// Each operator in each of its opsets, in models that tensorwarp runs whole.
import { assert } from 'chai';

import { checkResult, near, onnxTolerance } from '../../js/conformance/check.js';
import * as reference from '../../js/conformance/reference/index.js';
import { tensorOf } from '../../js/conformance/tensors.js';
import { floats, integers, model, node, stored } from '../../support/onnx-model.js';
import { checkClose, checkRejects, noise } from '../lab.js';

const x = noise([1, 2, 6, 10]);
const grid = noise([1, 4, 5, 2]);

function agrees(opset, text, attributes, constants, inputs = { x }) {
  const only = node(text, attributes);
  const bytes = model({ opset, inputs, constants, nodes: [only] });
  return (lab) => lab.agree(bytes, inputs, { auto: only.opType });
}

const scales = (...values) => ({ s: floats(values), none: floats([]) });
const sizes = (...values) => ({ s: integers(values), none: floats([]) });
const linear = { mode: 'linear' };
const alignCorners = { ...linear, coordinateTransformationMode: 'align_corners' };

export const cases = {
  'Upsample-7 has its scales in an attribute': agrees(7, 'y = Upsample(x)', {
    scales: [1, 1, 2, 3],
  }),
  'Upsample-9 is asymmetric': agrees(9, 'y = Upsample(x, s)', linear, scales(1, 1, 2.5, 2)),
  'Resize-10 is asymmetric': agrees(10, 'y = Resize(x, s)', linear, scales(1, 1, 0.5, 2.5)),
  'Resize-10 rounds down when it enlarges': agrees(
    10,
    'y = Resize(x, s)',
    {},
    scales(1, 1, 1.5, 4),
  ),
  'Resize-10 rounds up when it shrinks': agrees(
    10,
    'y = Resize(x, s)',
    {},
    scales(1, 1, 0.75, 0.75),
  ),
  'Resize-10 rounds each axis its own way': agrees(
    10,
    'y = Resize(x, s)',
    {},
    scales(1, 1, 0.75, 2.5),
  ),
  'Resize-11 takes empty tensors for absent ones': agrees(
    11,
    'y = Resize(x, none, none, s)',
    linear,
    sizes(1, 2, 9, 7),
  ),
  'Resize-11 has tf_half_pixel_for_nn': agrees(
    11,
    'y = Resize(x, none, s)',
    { coordinateTransformationMode: 'tf_half_pixel_for_nn', nearestMode: 'floor' },
    scales(1, 1, 2, 0.5),
  ),
  'Resize-13 ignores a roi that it has no use for': agrees(
    13,
    'y = Resize(x, roi, s)',
    { mode: 'cubic', cubicCoeffA: -0.5, excludeOutside: true },
    { ...scales(1, 1, 2, 2), roi: floats([0.5]) },
  ),
  'Resize-18 has axes and antialias': agrees(
    18,
    'y = Resize(x, , , s)',
    { ...linear, antialias: true, axes: [3, 2] },
    sizes(3, 4),
  ),
  'Resize-19 has half_pixel_symmetric': agrees(
    19,
    'y = Resize(x, , s)',
    { ...linear, coordinateTransformationMode: 'half_pixel_symmetric' },
    scales(1, 1, 1.7, 2.25),
  ),
  'Resize aligns corners to the real length': agrees(
    21,
    'y = Resize(x, , s)',
    { ...alignCorners, axes: [2, 3] },
    scales(1.7, 0.65),
  ),
  'GridSample-16 is bilinear by default': agrees(
    16,
    'y = GridSample(x, grid)',
    {},
    {},
    { x, grid },
  ),
  'GridSample-16 says bicubic': agrees(
    16,
    'y = GridSample(x, grid)',
    { mode: 'bicubic', paddingMode: 'border' },
    { grid: stored(grid) },
  ),
  'GridSample-20 has volumes': agrees(
    20,
    'y = GridSample(x, grid)',
    { alignCorners: true },
    {},
    { x: noise([1, 2, 3, 4, 5]), grid: noise([1, 2, 3, 4, 3]) },
  ),
  'AffineGrid-20': agrees(20, 'y = AffineGrid(x, s)', {}, sizes(2, 1, 4, 5), {
    x: noise([2, 2, 3]),
  }),
  'Tile-6 on int64': agrees(7, 'y = Tile(x, s)', {}, sizes(2, 3), { x: noise([2, 3], 'int64') }),
  'Concat-4 on float16': agrees(
    7,
    'y = Concat(x, x)',
    { axis: 0 },
    {},
    { x: noise([2, 3], 'float16') },
  ),
  'Concat-11 has negative axes': agrees(11, 'y = Concat(x, c, x)', { axis: -1 }, { c: stored(x) }),

  async 'a chain needs no wasm session, and leaves no tensor between runs'(lab) {
    const nodes = [
      node('size = Concat(front, back)', { axis: 0 }),
      node('large = Resize(x, , , size)', linear),
      node('same = Identity(large)'),
      node('tiled = Tile(same, repeats)'),
      node('y = Concat(tiled, large)', { axis: 1 }),
    ];
    const inputs = { x, back: tensorOf('int64', [2], [9, 13]) };
    const constants = { front: integers([1, 2]), repeats: integers([1, 2, 1, 1]) };
    const bytes = model({ inputs, constants, nodes });
    const all = 'Concat Resize Identity Tile Concat';
    await lab.agree(bytes, inputs, { auto: all, always: all, never: all });

    const session = await lab.open(bytes);
    const { y } = await session.run(lab.feeds(inputs));
    const before = y.data.slice();
    await session.run(lab.feeds({ ...inputs, back: tensorOf('int64', [2], [700, 700]) }));
    assert.equal(lab.wasmSessions.size, 0);
    assert.equal(lab.tensorwarp.info().residentTensors, 2, 'only the constants');
    assert.deepEqual(y.data, before, 'an earlier result');
  },

  async 'a node that tensorwarp runs rounds integers, where onnxruntime truncates'(lab) {
    const inputs = { x: noise([1, 1, 5, 7], 'uint8') };
    const nodes = [node('y = Resize(x, , , s)', linear)];
    const { y } = await lab.run(model({ inputs, constants: sizes(1, 1, 9, 16), nodes }), inputs);
    checkResult(y, reference.resize(inputs.x, { ...linear, sizes: [1, 1, 9, 16] }));
  },

  async 'a value that an opset forbids is refused, with the name of its node'(lab) {
    const run = (opset, text, inputs) => {
      const untyped = Object.entries(inputs).map(([name, { type }]) => [name, { type }]);
      const nodes = [node('copy = Identity(x)'), node(text)];
      return lab.run(model({ opset, inputs: untyped, nodes }), inputs);
    };
    const s = tensorOf('float32', [4], [1, 1, 0.5, 2]);
    await checkRejects(run(9, 'y = Upsample(copy, s)', { x, s }), /Upsample 'y'.*1 or more/);
    const volume = { x: noise([1, 1, 2, 2, 2]), g: noise([1, 1, 1, 1, 3]) };
    await checkRejects(run(16, 'y = GridSample(copy, g)', volume), /GridSample 'y'.*rank 4/);
    const r = tensorOf('int64', [1], [2]);
    await checkRejects(run(13, 'y = Tile(copy, r)', { x, r }), /Tile 'y'.*repeats/);
  },
};

/** Here ONNX aligns the corner to a length with a fraction, and onnxruntime and PyTorch do not. */
const AS_ONNXRUNTIME = /^test_resize_downsample_scales_(linear|cubic)_align_corners$/;

export const casesWithData = {
  async 'the 76 ONNX node tests pass, with no wasm session'(lab) {
    assert.lengthOf(lab.nodeTests, 76);
    for (const { name, feeds, outputName, expected } of lab.nodeTests) {
      const path = lab.locate(`onnx-node-tests/${name}/model.onnx`);
      const session = await lab.open(path);
      const { [outputName]: actual } = await session.run(lab.feeds(feeds));
      assert.equal(lab.wasmSessions.size, 0, name);
      const check = AS_ONNXRUNTIME.test(name)
        ? async () => checkClose(actual, (await lab.run(path, feeds, 'plain'))[outputName], 1e-6)
        : async () => checkResult(actual, near(expected, expected.data, onnxTolerance));
      await check().catch((error) => assert.fail(`${name}: ${error.message}`));
    }
  },
};
