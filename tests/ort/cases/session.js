// A session behaves as onnxruntime's does, however its model is run.
import { assert } from 'chai';

import { zeros } from '../../js/conformance/tensors.js';
import { floats, model, node } from '../../support/onnx-model.js';
import { checkClose, checkRejects, noise } from '../lab.js';

const x = noise([1, 2, 6, 10]);
const image = (...dims) => ({ type: 'float32', dims: ['batch', 2, ...dims] });

const modelWith = (other) =>
  model({
    inputs: { x: image(6, 10) },
    outputs: { y: image(12, 20), a: image(6, 10) },
    constants: { s: floats([1, 1, 2, 2]) },
    nodes: [
      node(`a = ${other}(x)`),
      node('b = Resize(a, , s)', { mode: 'linear' }),
      node(`y = ${other}(b)`),
    ],
  });

const KINDS = {
  'all ours': [modelWith('Identity'), 'auto'],
  cut: [modelWith('Neg'), 'auto'],
  whole: [modelWith('Neg'), 'never'],
};

const forEachKind = {
  async 'has names and metadata'(lab, bytes, how) {
    for (const options of [{}, { freeDimensionOverrides: { batch: 3 } }]) {
      const [ours, plain] = [
        await lab.open(bytes, how, options),
        await lab.open(bytes, 'plain', options),
      ];
      assert.deepEqual([ours.inputNames, ours.outputNames], [['x'], ['y', 'a']]);
      assert.deepEqual(ours.inputMetadata, plain.inputMetadata);
      assert.deepEqual(ours.outputMetadata, plain.outputMetadata);
    }
  },

  async 'gives the outputs that are chosen'(lab, bytes, how) {
    const [session, expected] = [await lab.open(bytes, how), await lab.run(bytes, { x }, 'plain')];
    for (const name of ['a', 'y']) {
      const outputs = await session.run(lab.feeds({ x }), [name]);
      assert.hasAllKeys(outputs, [name]);
      checkClose(outputs[name], expected[name]);
    }
  },

  async 'fills preallocated outputs'(lab, bytes, how) {
    const [session, expected] = [await lab.open(bytes, how), await lab.run(bytes, { x }, 'plain')];
    const y = lab.tensor(zeros('float32', [1, 2, 12, 20]));
    const outputs = await session.run(lab.feeds({ x }), { y, a: null });
    assert.strictEqual(outputs.y, y);
    checkClose(y, expected.y);
    checkClose(outputs.a, expected.a);
    await checkRejects(
      session.run(lab.feeds({ x }), { a: y }),
      /output 'a' must be float32 \[1, 2, 6, 10\], not float32 \[1, 2, 12, 20\]/,
    );
  },

  async 'keeps overlapping runs apart'(lab, bytes, how) {
    const session = await lab.open(bytes, how);
    const inputs = [1, 2, 3, 4].map((batch) => ({ x: noise([batch, 2, 6, 10]) }));
    const results = await Promise.all(inputs.map((each) => session.run(lab.feeds(each))));
    for (const [k, each] of inputs.entries()) {
      checkClose(results[k].y, (await lab.run(bytes, each, 'plain')).y);
    }
  },

  async 'reads a feed before the caller can refill it'(lab, bytes, how) {
    const session = await lab.open(bytes, how);
    const feeds = lab.feeds({ x: zeros('float32', x.dims) });
    const runs = [1, 2, 3].map((level) => {
      feeds.x.data.fill(level);
      return session.run(feeds);
    });
    const levels = (await Promise.all(runs)).map(({ y }) => y.data[0]);
    assert.deepEqual(levels, [1, 2, 3]);
  },

  async 'names what is wrong with a feed, and goes on working'(lab, bytes, how) {
    const session = await lab.open(bytes, how);
    const run = (tensors) => session.run(lab.feeds(tensors));
    await checkRejects(run({}), /'x' is missing/, null);
    await checkRejects(run({ x, z: x }), /invalid input 'z'.* are x/);
    await checkRejects(run({ x: noise(x.dims, 'int32') }), /'x' must be float32, not int32/);
    await checkRejects(run({ x: noise([2, 6, 10]) }), /\[batch, 2, 6, 10\], not \[2, 6, 10\]/);
    await checkRejects(run({ x: noise([1, 2, 6, 9]) }), /\[batch, 2, 6, 10\], not \[1, 2, 6, 9\]/);
    await checkRejects(session.run({ x: x.data }), /'x' must be a Tensor/);
    assert.deepEqual((await run({ x })).y.dims, [1, 2, 12, 20]);
  },

  async 'finishes its runs before it is released, and refuses later ones'(lab, bytes, how) {
    const session = await lab.create(bytes, how);
    const runs = [session.run(lab.feeds({ x })), session.run(lab.feeds({ x }))];
    await session.release();
    const expected = await lab.run(bytes, { x }, 'plain');
    for (const { y } of await Promise.all(runs)) checkClose(y, expected.y);
    await checkRejects(session.run(lab.feeds({ x })), /released/, 'disposed');
    await checkRejects(session.release(), /released/, 'disposed');
  },
};

export const cases = {
  ...Object.fromEntries(
    Object.entries(KINDS).flatMap(([kind, [bytes, how]]) =>
      Object.entries(forEachKind).map(([does, run]) => [
        `a session (${kind}) ${does}`,
        (lab) => run(lab, bytes, how),
      ]),
    ),
  ),

  async 'sessions that run at the same time do not disturb each other'(lab) {
    const expected = await lab.run(KINDS.cut[0], { x }, 'plain');
    const sessions = await Promise.all(
      ['auto', 'never', 'always', 'never'].map((how) => lab.open(KINDS.cut[0], how)),
    );
    const runs = sessions.map((session, k) =>
      session.run(lab.feeds({ x }), k % 2 ? ['y'] : ['y', 'a']),
    );
    for (const { y } of await Promise.all(runs)) checkClose(y, expected.y);
  },

  async 'the app may grow the heap while a run is under way'(lab) {
    const inputs = { x, other: noise([1, 2, 12, 20]) };
    const nodes = [node('b = Resize(x, , s)', { mode: 'linear' }), node('y = Add(other, b)')];
    const bytes = model({ inputs, constants: { s: floats([1, 1, 2, 2]) }, nodes });
    const { alloc, info } = lab.tensorwarp;
    const running = (await lab.open(bytes, 'always')).run(lab.feeds(inputs));
    alloc('uint8', [info().heapBytes]).dispose();
    checkClose((await running).y, (await lab.run(bytes, inputs, 'plain')).y);
  },

  async "a failure in onnxruntime's nodes is an Error in every version"(lab) {
    const inputs = { x: { type: 'float32' }, other: { type: 'float32' } };
    const nodes = [node('b = Concat(x, x)', { axis: 0 }), node('y = Add(other, b)')];
    for (const how of ['never', 'always']) {
      const run = lab.run(model({ inputs, nodes }), { x: noise([2]), other: noise([3]) }, how);
      await checkRejects(run, /broadcast|failed on these inputs/, null);
    }
  },

  async 'an output never shares its array with a feed or with another run'(lab) {
    const outputs = { x, y: {}, s: {} };
    const nodes = [node('y = Identity(x)')];
    const session = await lab.open(
      model({ inputs: { x }, outputs, constants: { s: floats([7]) }, nodes }),
    );
    const feeds = lab.feeds({ x });
    const first = await session.run(feeds);
    for (const { data } of Object.values(first)) data.fill(0);
    const second = await session.run(feeds);
    checkClose(second.y, x, 0);
    assert.equal(second.s.data[0], 7);
  },

  async 'only sessions that name the backend get it, however often it is registered'(lab) {
    lab.backend.register(lab.ort);
    const session = await lab.ort.InferenceSession.create(KINDS['all ours'][0]);
    await lab.tensorwarp.init();
    assert.equal(lab.tensorwarp.info().residentTensors, 0);
    await session.release();
  },

  async 'a wrong provider option is refused'(lab) {
    const [bytes] = KINDS.cut;
    await checkRejects(lab.create(bytes, 'often'), /'auto', 'always' or 'never', not 'often'/);
    const executionProviders = [{ name: 'tensorwarp', partitions: 'auto' }];
    await checkRejects(
      lab.ort.InferenceSession.create(bytes, { executionProviders }),
      /unknown option 'partitions'/,
    );
  },

  async 'a session that fails half way through its creation holds nothing'(lab) {
    const nodes = [node('a = Neg(x)'), node('b = Resize(a, , s)'), node('y = NoSuchOperator(b)')];
    const bytes = model({ inputs: { x }, constants: { s: floats([1, 1, 2, 2]) }, nodes });
    await checkRejects(lab.create(bytes, 'always'), /NoSuchOperator|refused the model/, null);
  },
};
