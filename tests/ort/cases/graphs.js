// Mixed graphs of every build that exporters and people produce.
import { assert } from 'chai';

import { tensorOf } from '../../js/conformance/tensors.js';
import {
  floats,
  graph,
  integers,
  model,
  node,
  stored,
  typeCode,
} from '../../support/onnx-model.js';
import { checkClose, noise } from '../lab.js';

const x = noise([1, 2, 6, 10]);
const float32 = { type: 'float32' };
const linear = { mode: 'linear' };
const twice = floats([1, 1, 2, 2]);
const enlarge = (from, to) => node(`${to} = Resize(${from}, , s)`, linear);
const both = (operators) => ({ auto: operators, always: operators });

function agrees(cuts, { feeds = { x }, constants, options, ...rest }) {
  const bytes = model({ inputs: feeds, constants: { s: twice, ...constants }, ...rest });
  return (lab) => lab.agree(bytes, feeds, cuts, options);
}

const sparse = (name) => ({
  values: { ...floats([3, 4]), name },
  indices: integers([1, 7]),
  dims: [1, 1, 1, 10],
});

/** The fields in which a TensorProto holds each type, when it is not in `raw_data`. */
const TYPED_FIELDS = {
  float64: { doubleData: [1.5, -2] },
  float16: { int32Data: [0x3c00, 0xc000] },
  int8: { int32Data: [-128, 127] },
  uint16: { int32Data: [65535, 1] },
  int32: { int32Data: [-(2 ** 31), 7] },
  bool: { int32Data: [1, 0] },
  uint32: { uint64Data: [2n ** 32n - 1n, 1n] },
  int64: { int64Data: [-(2n ** 63n), 2n ** 53n + 1n] },
  uint64: { uint64Data: [2n ** 64n - 1n, 1n] },
};

export const cases = {
  async 'one session serves inputs of any size, with sizes computed in the graph'(lab) {
    const nodes = [
      node('small = MaxPool(x)', { kernelShape: [2, 2], strides: [2, 2] }),
      node('shape = Shape(x)'),
      node('large = Resize(small, , , shape)', linear),
      node('y = Sigmoid(large)'),
    ];
    const bytes = model({ inputs: { x: { ...float32, dims: ['n', 2, 'h', 'w'] } }, nodes });
    assert.equal(await lab.ours(bytes), 'Resize');
    const [ours, plain] = [await lab.open(bytes), await lab.open(bytes, 'plain')];
    for (const dims of [
      [1, 2, 6, 10],
      [3, 2, 33, 17],
      [1, 2, 6, 10],
    ]) {
      const feeds = lab.feeds({ x: noise(dims) });
      checkClose((await ours.run(feeds)).y, (await plain.run(feeds)).y);
    }
  },

  'values are used across several cuts': agrees(
    { always: 'GridSample GridSample Concat' },
    {
      feeds: { x, grid: noise([1, 6, 10, 2]) },
      outputs: { y: {}, a: {}, b: {} },
      nodes: [
        node('a = Tanh(x)'),
        node('b = GridSample(a, grid)'),
        node('c = Mul(a, b)'),
        node('d = GridSample(c, grid)'),
        node('e = Sum(a, b, d, x)'),
        node('f = Concat(e, a, b)', { axis: 1 }),
        node('y = Neg(f)'),
      ],
    },
  ),

  'weights, and what is folded from them, serve both sides of a cut': agrees(both('Resize'), {
    nodes: [
      node('w = Constant()', { value: stored(noise([2, 2, 1, 1])) }),
      node('v = Neg(w)'),
      node('a = Conv(x, v)'),
      enlarge('a', 'b'),
      node('c = Conv(b, v)'),
      node('y = Conv(c, w)'),
    ],
  }),

  'Constant nodes have every form': agrees(
    { always: 'Resize Tile' },
    {
      outputs: { y: {}, count: {}, word: {} },
      nodes: [
        node('scales = Constant()', { valueFloats: [1, 1, 2, 3] }),
        node('repeats = Constant()', { valueInts: [1, 2, 1, 1] }),
        node('half = Constant()', { valueFloat: 0.5 }),
        node('count = Constant()', { valueInt: 0 }),
        node('word = Constant()', { valueString: 'word' }),
        node('few = Constant()', { sparseValue: sparse('few') }),
        node('a = Add(x, few)'),
        node('b = Resize(a, , scales)', linear),
        node('c = Tile(b, repeats)'),
        node('y = Mul(c, half)'),
      ],
    },
  ),

  async 'constants have their data in the field for their type'(lab) {
    for (const [type, data] of Object.entries(TYPED_FIELDS)) {
      const constants = { c: { dataType: typeCode(type), dims: [2], ...data } };
      const inputs = { x: tensorOf(type, [1], [1]) };
      const bytes = model({ inputs, constants, nodes: [node('y = Concat(c, x)', { axis: 0 })] });
      assert.equal(await lab.ours(bytes), 'Concat');
      const [ours, plain] = [await lab.run(bytes, inputs), await lab.run(bytes, inputs, 'plain')];
      assert.deepEqual(ours.y.data, plain.y.data, type);
    }
  },

  'a sparse initializer stays with onnxruntime': agrees(
    { always: 'Resize' },
    {
      sparseInitializer: [sparse('few')],
      nodes: [node('a = Concat(few, few)', { axis: 1 }), node('b = Add(x, a)'), enlarge('b', 'y')],
    },
  ),

  'an old model lists its initializers as inputs': agrees(both('Upsample'), {
    opset: 9,
    irVersion: 3,
    inputs: { x, s: { ...float32, dims: [4] }, bias: { ...float32, dims: [1] } },
    constants: { bias: floats([3]) },
    nodes: [node('a = Add(x, bias)'), node('b = Upsample(a, s)', linear), node('y = Mul(b, bias)')],
  }),

  'nodes are out of order, and some are of no use': agrees(
    { always: /Resize/ },
    {
      nodes: [
        node('y = Neg(b)'),
        enlarge('y', 'unused'),
        node('idle = Abs(unused)'),
        enlarge('a', 'b'),
        node('a = Relu(x)'),
      ],
    },
  ),

  'outputs are inputs, initializers and repeats': agrees(both('Resize'), {
    outputs: [
      ['y', {}],
      ['x', x],
      ['s', {}],
      ['y', {}],
    ],
    nodes: [node('a = Relu(x)'), enlarge('a', 'y')],
  }),

  'a model has no nodes': agrees(both(''), { outputs: { x, s: {} }, nodes: [] }),

  'optional inputs and outputs are left empty': agrees(both('Resize'), {
    constants: { top: { ...floats([0.5]), dims: [] } },
    nodes: [
      node('a = Clip(x, , top)'),
      node('b, = Dropout(a)'),
      enlarge('b', 'c'),
      node('y = Clip(c, , top)'),
    ],
  }),

  'the branches of If capture values from both sides of a cut': agrees(both('Resize Resize'), {
    feeds: { x, flag: tensorOf('bool', [], [1]) },
    constants: { bias: floats([3]) },
    nodes: [
      node('a = Relu(x)'),
      enlarge('a', 'b'),
      node('c = If(flag)', {
        thenBranch: graph({
          outputs: { t: float32 },
          nodes: [node('top = ReduceMax(a)'), node('t = Sum(b, top, bias)')],
        }),
        elseBranch: graph({ outputs: { e: float32 }, nodes: [enlarge('a', 'e')] }),
      }),
      enlarge('c', 'y'),
    ],
  }),

  'a Loop captures a value two scopes up': agrees(both('Resize'), {
    constants: { trips: { ...integers([3]), dims: [] }, yes: stored(tensorOf('bool', [], [1])) },
    nodes: [
      enlarge('x', 'b'),
      node('start = ReduceMax(x)'),
      node('y = Loop(trips, yes, start)', {
        body: graph({
          inputs: { i: { type: 'int64', dims: [] }, go: { type: 'bool', dims: [] }, sum: float32 },
          outputs: { again: { type: 'bool' }, next: float32 },
          nodes: [
            node('again = Identity(go)'),
            node('next = If(go)', {
              thenBranch: graph({ outputs: { t: float32 }, nodes: [node('t = Add(sum, b)')] }),
              elseBranch: graph({ outputs: { e: float32 }, nodes: [node('e = Sub(sum, b)')] }),
            }),
          ],
        }),
      }),
    ],
  }),

  'a sequence is needed on both sides of a cut': agrees(
    { auto: '', always: 'Resize' },
    {
      outputs: { y: float32 },
      constants: { first: { ...integers([0]), dims: [] } },
      nodes: [
        node('planes = SplitToSequence(x)', { axis: 1 }),
        node('a = SequenceAt(planes, first)'),
        enlarge('a', 'b'),
        node('c = MaxPool(b)', { kernelShape: [2, 2], strides: [2, 2] }),
        node('more = SequenceInsert(planes, c)'),
        node('y = ConcatFromSequence(more)', { axis: 1 }),
      ],
    },
  ),

  'random values are drawn once': async (lab) => {
    const nodes = [
      node('r = RandomUniform()', { shape: [2, 3] }),
      node('a = Tile(r, once)'),
      node('y = Sub(a, r)'),
    ];
    const bytes = model({ constants: { once: integers([1, 1]) }, nodes });
    await lab.agree(bytes, {}, { always: 'Tile' }, { tolerance: 0 });
  },

  'functions and other domains go with their nodes': agrees(both('Resize'), {
    domains: ['local', 'com.microsoft'],
    functions: [
      {
        domain: 'local',
        name: 'Resize',
        input: ['p'],
        output: ['q'],
        node: [node('q = Add(p, p)')],
        opsetImport: [{ version: 20 }],
      },
    ],
    outputs: { y: float32, z: float32 },
    nodes: [
      node('a = com.microsoft.Gelu(x)'),
      node('b = local.Resize(a)'),
      enlarge('b', 'z'),
      node('y = local.Resize(z)'),
    ],
  }),

  'strings cross a cut, and are joined by onnxruntime': agrees(
    { always: 'Resize' },
    {
      feeds: { x, words: { type: 'string', dims: [2], data: ['één', 'two'] } },
      nodes: [
        node('all = Concat(words, words)', { axis: 0 }),
        enlarge('x', 'b'),
        node('best = ArgMax(b)', { axis: 1 }),
        node('y = Gather(all, best)'),
      ],
    },
  ),

  'float16 crosses a cut both ways': agrees(
    { auto: '', always: 'Resize' },
    {
      feeds: { x: noise([1, 2, 6, 10], 'float16') },
      options: { tolerance: 2 ** -9 },
      nodes: [node('a = Neg(x)'), enlarge('a', 'b'), node('y = Abs(b)')],
    },
  ),

  'empty tensors cross a cut': agrees(
    { always: 'Tile' },
    {
      feeds: { x: noise([0, 3]) },
      constants: { repeats: integers([2, 2]) },
      nodes: [node('a = Neg(x)'), node('b = Tile(a, repeats)'), node('y = Abs(b)')],
    },
  ),

  'a grid goes straight from AffineGrid to GridSample': agrees(both('AffineGrid GridSample'), {
    feeds: { x, theta: noise([1, 2, 3]) },
    constants: { size: integers([1, 2, 5, 7]) },
    nodes: [
      node('t = Tanh(theta)'),
      node('grid = AffineGrid(t, size)'),
      node('b = GridSample(x, grid)'),
      node('y = Relu(b)'),
    ],
  }),
};
