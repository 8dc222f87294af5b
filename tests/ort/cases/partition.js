// Where a model is cut, and that the cuts change nothing.
import { assert } from 'chai';

import { checkResult } from '../../js/conformance/check.js';
import { Random } from '../../js/conformance/random.js';
import * as reference from '../../js/conformance/reference/index.js';
import { tensorOf } from '../../js/conformance/tensors.js';
import { floats, integers, model, node, stored, typeCode } from '../../support/onnx-model.js';
import { checkClose, noise } from '../lab.js';

const x = noise([1, 2, 6, 10]);
const linear = { mode: 'linear' };
const twice = { s: floats([1, 1, 2, 2]) };

/** A mixed model: the node makes `b` of `a`, between two copies that only onnxruntime can make. */
function between(text, attributes, constants, inputs = { x }) {
  const nodes = [node('a = Transpose(x)', { perm: inputs.x.dims.map((_, axis) => axis) })];
  nodes.push(node(text, attributes), node('y = Flatten(b)', { axis: 0 }));
  return model({ inputs, constants, nodes });
}

const flat = (result) => ({ ...result, dims: [1, result.dims.reduce((a, b) => a * b)] });

function runsRefused(x, options) {
  const { scales, ...attributes } = options;
  const bytes = between('b = Resize(a, , s)', attributes, { s: floats(scales) }, { x });
  return async (lab) => {
    const refused = await lab.run(bytes, { x }, 'plain').then(
      () => false,
      () => true,
    );
    assert.isTrue(refused, 'onnxruntime refuses it');
    const { nodes, onTrial } = await lab.backend.explain(bytes);
    assert.match(nodes[1].reason, /onnxruntime refuses/);
    assert.isFalse(onTrial);
    checkResult((await lab.run(bytes, { x })).y, flat(reference.resize(x, options)));
  };
}

function keepsDifferent(pattern, text, attributes, constants, inputs = { x }) {
  const bytes = between(text, attributes, constants, inputs);
  return async (lab) => {
    await lab.agree(bytes, inputs, { auto: '' }, { tolerance: 0 });
    const { nodes } = await lab.backend.explain(bytes, { partition: 'always' });
    assert.equal(nodes[1].runsOn, 'tensorwarp');
    assert.match(nodes[1].difference, pattern);
    const [theirs, ours] = [await lab.run(bytes, inputs), await lab.run(bytes, inputs, 'always')];
    assert.throws(() => checkClose(ours.y, theirs.y), /element/);
  };
}

/** A mask that is resized to a size that arrives as an input. */
const masks = model({
  inputs: { x: { type: 'float32', dims: [1, 4, 256, 256] }, size: { type: 'int64', dims: [4] } },
  nodes: [node('a = Neg(x)'), node('b = Resize(a, , , size)', linear), node('y = Relu(b)')],
});
const maskFeeds = (side) => ({
  x: noise([1, 4, 256, 256]),
  size: tensorOf('int64', [4], [1, 4, side, side]),
});

/** Samples an image on a grid that is tiled from its height and width, and moved by `flow`. */
const warp = (point = 'Neg(row)') =>
  model({
    inputs: {
      x: { type: 'float32', dims: [1, 2, 'height', 'width'] },
      flow: { type: 'float32', dims: [1, 'height', 'width', 2] },
    },
    constants: { one: integers([1]), row: stored(noise([1, 1, 1, 2])) },
    nodes: [
      node('size = Shape(x)', { start: 2 }),
      node('repeats = Concat(one, size, one)', { axis: 0 }),
      node(`point = ${point}`),
      node('base = Tile(point, repeats)'),
      node('lengths = Cast(size)', { to: typeCode('float32') }),
      node('step = Div(flow, lengths)'),
      node('grid = Add(base, step)'),
      node('y = GridSample(x, grid)'),
    ],
  });
const warpFeeds = (height, width) => ({
  x: noise([1, 2, height, width]),
  flow: noise([1, height, width, 2]),
});

function randomResize(random) {
  const dims = [1, 2, random.integer(1, 40), random.integer(1, 40)];
  const attributes = random.options({
    mode: ['nearest', 'linear', 'linear', 'cubic'],
    coordinateTransformationMode: [
      'half_pixel',
      'half_pixel_symmetric',
      'pytorch_half_pixel',
      'align_corners',
      'asymmetric',
      'tf_half_pixel_for_nn',
    ],
    nearestMode: ['round_prefer_floor', 'round_prefer_ceil', 'floor', 'ceil'],
  });
  if ((attributes.mode ?? 'nearest') !== 'nearest') attributes.antialias = random.chance(0.3);
  if (attributes.mode === 'cubic') attributes.excludeOutside = random.chance(0.3);
  const scales = dims.map((length, axis) =>
    axis < 2
      ? 1
      : Math.max(random.pick([0.25, 0.5, 0.6, 1, 1.02, 1.5, 1.7, 2, 3, 7]), 1.01 / length),
  );
  const sizes = dims.map((length, axis) => Math.ceil(length * scales[axis]));
  const [text, s] = random.chance(0.5)
    ? ['y = Resize(a, , s)', floats(scales)]
    : ['y = Resize(a, , , s)', integers(sizes)];
  const inputs = { x: noise(dims) };
  const nodes = [node('a = Neg(x)'), node(text, attributes)];
  const label = JSON.stringify({ dims, scales, text, attributes });
  return { label, inputs, bytes: model({ inputs, constants: { s }, nodes }) };
}

export const cases = {
  async 'partition chooses between no cut, the cuts that pay, and every cut'(lab) {
    const nodes = [
      node('a = Relu(x)'),
      node('b = Tile(a, repeats)'),
      node('c = Neg(b)'),
      node('d = Resize(c, , s)', linear),
      node('y = Identity(d)'),
    ];
    const constants = { ...twice, repeats: integers([1, 2, 1, 1]) };
    const bytes = model({ inputs: { x }, constants, nodes });
    await lab.agree(
      bytes,
      { x },
      { never: '', auto: 'Resize Identity', always: 'Tile Resize Identity' },
    );
    for (const [partition, count] of Object.entries({ never: 1, auto: 1, always: 2 })) {
      const before = lab.wasmSessions.size;
      await lab.open(bytes, partition);
      assert.equal(lab.wasmSessions.size - before, count);
      assert.equal((await lab.backend.explain(bytes, { partition })).sessions, count);
    }
  },

  'onnxruntime refuses cubic in three dimensions': runsRefused(noise([1, 2, 3, 4, 5]), {
    mode: 'cubic',
    scales: [1, 1, 2, 2, 2],
  }),
  'onnxruntime refuses cubic on uint8': runsRefused(noise([1, 1, 4, 5], 'uint8'), {
    mode: 'cubic',
    scales: [1, 1, 2, 2],
  }),
  'onnxruntime refuses to shrink channels-last cubic': runsRefused(x, {
    mode: 'cubic',
    scales: [1, 0.5, 0.5, 1],
  }),
  'onnxruntime refuses linear at rank 1': runsRefused(noise([8]), { ...linear, scales: [0.5] }),
  'onnxruntime refuses linear along channels': runsRefused(x, {
    ...linear,
    scales: [1, 0.5, 0.5, 0.5],
  }),
  'onnxruntime refuses linear with exclude_outside': runsRefused(x, {
    ...linear,
    excludeOutside: true,
    scales: [1, 1, 0.5, 0.5],
  }),
  'onnxruntime refuses float64': runsRefused(noise([4, 4], 'float64'), { scales: [2, 2] }),

  async 'channels-last cubic, which older versions refuse, is never handed back'(lab) {
    const options = { mode: 'cubic', scales: [1, 2, 2, 1] };
    const bytes = between('b = Resize(a, , s)', { mode: 'cubic' }, { s: floats(options.scales) });
    assert.isFalse((await lab.backend.explain(bytes)).onTrial);
    checkResult((await lab.run(bytes, { x })).y, flat(reference.resize(x, options)));
  },

  async 'onnxruntime refuses to sample bytes'(lab) {
    const inputs = { x: noise([1, 2, 6, 10], 'uint8'), grid: noise([1, 3, 3, 2]) };
    const { y } = await lab.run(between('b = GridSample(a, grid)', {}, {}, inputs), inputs);
    checkResult(y, flat(reference.gridSample(inputs.x, inputs.grid, {})));
  },

  async 'a node that is found at run time to be refused is never handed back'(lab) {
    const inputs = { x: noise([1, 4, 64, 64, 64]), size: tensorOf('int64', [5], [1, 4, 1, 1, 2]) };
    const nodes = [
      node('a = Squeeze(x, none)'),
      node('b = Unsqueeze(a, none)'),
      node('y = Resize(b, , , size)', { mode: 'cubic' }),
    ];
    const bytes = model({ inputs, constants: { none: integers([0]) }, nodes });
    assert.isTrue((await lab.backend.explain(bytes)).onTrial);
    const session = await lab.open(bytes);
    for (let run = 0; run < 3; run++) {
      assert.deepEqual((await session.run(lab.feeds(inputs))).y.dims, [1, 4, 1, 1, 2]);
    }
  },

  "'auto' keeps truncated integers": keepsDifferent(
    /truncates/,
    'b = Resize(a, , s)',
    linear,
    twice,
    { x: noise([1, 2, 6, 10], 'uint8') },
  ),
  "'auto' keeps nearest indices": keepsDifferent(
    /nearest indices/,
    'b = Resize(a, , , s)',
    { coordinateTransformationMode: 'asymmetric', nearestMode: 'floor' },
    { s: integers([1, 4]) },
    { x: noise([1, 14]) },
  ),
  "'auto' keeps a crop at scale 1": keepsDifferent(
    /crop/,
    'b = Resize(a, roi, s)',
    { ...linear, coordinateTransformationMode: 'tf_crop_and_resize' },
    { roi: floats([0, 0, 0.2, 0.2, 1, 1, 0.7, 0.7]), s: floats([1, 1, 1, 2]) },
  ),
  "'auto' keeps scales that change no length": keepsDifferent(
    /near 1/,
    'b = Resize(a, , s)',
    { mode: 'cubic' },
    { s: floats([1, 1, 1.05, 1.05]) },
  ),
  "'auto' keeps reflection ties": keepsDifferent(
    /reflects/,
    'b = GridSample(a, grid)',
    { mode: 'nearest', paddingMode: 'reflection' },
    { grid: stored(tensorOf('float32', [1, 1, 2, 2], [-1.5, 0, 1.5, 0])) },
    { x: noise([1, 1, 1, 4]) },
  ),
  "'auto' keeps a grid with an axis of length 1": keepsDifferent(
    /length 1/,
    'b = AffineGrid(a, size)',
    { alignCorners: true },
    { size: integers([1, 1, 1, 3]) },
    { x: noise([1, 2, 3]) },
  ),

  async 'a random Resize agrees unless explain says that it may not'(lab) {
    const random = new Random(6);
    let compared = 0;
    for (let i = 0; i < 200; i++) {
      const { label, inputs, bytes } = randomResize(random);
      if ((await lab.backend.explain(bytes)).nodes[1].difference) continue;
      await lab
        .agree(bytes, inputs, { always: 'Resize' })
        .catch(({ message }) => assert.fail(`${label}: ${message}`));
      compared++;
    }
    assert.isAbove(compared, 80);
  },

  async "'auto' leaves quantised and float16 models whole"(lab) {
    const resize = node('y = Resize(b, , s)', linear);
    const constants = {
      ...twice,
      step: { ...floats([0.01]), dims: [] },
      zero: stored(tensorOf('int8', [], [0])),
    };
    const quantised = [
      node('a = QuantizeLinear(x, step, zero)'),
      node('b = DequantizeLinear(a, step, zero)'),
    ];
    const halves = [
      node('a = Cast(x)', { to: typeCode('float16') }),
      node('b = Cast(a)', { to: typeCode('float32') }),
    ];
    for (const front of [quantised, halves]) {
      const bytes = model({ inputs: { x }, constants, nodes: [...front, resize] });
      await lab.agree(bytes, { x }, { auto: '', always: 'Resize' });
    }
  },

  async 'what is made from shapes is made again only when they change'(lab) {
    const session = await lab.open(warp());
    const runs = [0, 0];
    for (const [i, part] of [...lab.wasmSessions].entries()) {
      const run = part.run.bind(part);
      part.run = (...request) => {
        runs[i]++;
        return run(...request);
      };
    }
    for (const [i, height] of [200, 200, 300, 300, 200].entries()) {
      const feeds = warpFeeds(height, 500 - height);
      feeds.flow.data.fill(i, 0, 1000);
      const expected = await lab.run(warp(), feeds, 'plain');
      checkClose((await session.run(lab.feeds(feeds))).y, expected.y);
    }
    assert.deepEqual(runs, [3, 5], 'runs of the parts on shapes and on data');
  },

  async 'an array that crossed a cut is freed by the end of the run'(lab) {
    const session = await lab.open(warp());
    const part = [...lab.wasmSessions].at(-1);
    const run = part.run.bind(part);
    let crossed;
    part.run = async (...request) => (crossed = await run(...request));
    await session.run(lab.feeds(warpFeeds(100, 100)));
    assert.isTrue(crossed.grid.data.buffer.detached);
  },

  async 'random numbers are drawn anew at the same shapes'(lab) {
    const session = await lab.open(warp('RandomUniformLike(row)'), 'always');
    const run = async () => (await session.run(lab.feeds(warpFeeds(9, 9)))).y.data;
    assert.notDeepEqual(await run(), await run());
  },

  async 'cuts stay while they pay at the sizes that are fed'(lab) {
    const session = await lab.open(masks);
    for (let run = 0; run < 3; run++) await session.run(lab.feeds(maskFeeds(400)));
    assert.equal(lab.wasmSessions.size, 2);
  },

  async 'cuts are undone around a Resize that turns out to change nothing'(lab) {
    const session = await lab.open(masks);
    for (let run = 0; run < 8; run++) await session.run(lab.feeds(maskFeeds(256)));
    assert.equal(lab.wasmSessions.size, 1);
  },

  async 'cuts are undone when they do not pay, even if the caller has reused its bytes'(lab) {
    const bytes = masks.slice();
    const [session, forced] = [await lab.open(bytes), await lab.open(bytes, 'always')];
    bytes.fill(0);
    const feeds = maskFeeds(8);
    const expected = await lab.run(masks, feeds, 'plain');
    const runs = [session, forced].flatMap((each) => Array.from({ length: 8 }, () => each));
    for (const each of runs) checkClose((await each.run(lab.feeds(feeds))).y, expected.y);
    assert.equal(lab.wasmSessions.size, 1 + 2);
  },
};
