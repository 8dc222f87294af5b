// What the cases use to run models, on whichever onnxruntime and engine they are given.
import { assert } from 'chai';

import { checkResult, near } from '../js/conformance/check.js';
import { Random } from '../js/conformance/random.js';
import { countOf, tensorOf, valuesOf } from '../js/conformance/tensors.js';

const QUIET = { logSeverityLevel: 4 };

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));

/** Seeded noise between -1 and 1, or up to 100 for integers. */
export function noise(dims, type = 'float32') {
  const random = new Random(countOf(dims));
  const [low, high] = type.includes('float') ? [-1, 1] : [0, 100];
  const values = new Float64Array(countOf(dims)).map(() => random.real(low, high));
  return tensorOf(type, dims, values);
}

/** Checks that `actual` is within `tolerance` of `expected`, relative to its largest value. */
export function checkClose(actual, expected, tolerance = 1e-4) {
  if (expected.type === 'string') return assert.deepEqual(actual.data, expected.data);
  const values = valuesOf(expected);
  const { abs, max } = Math;
  const error = tolerance * values.reduce((largest, value) => max(largest, abs(value)), 0);
  checkResult(
    actual,
    near(expected, values, () => error),
  );
}

export async function checkRejects(promise, pattern, code = 'invalid_argument') {
  const error = await promise.then(
    () => assert.fail(`expected an error like ${pattern}`),
    (reason) => reason,
  );
  assert.match(error.message, pattern);
  if (code) assert.equal(error.code, code);
}

export class Lab {
  /** The wasm sessions that exist. */
  wasmSessions = new Set();
  #opened = [];

  /**
   * `host` has the modules `ort`, `tensorwarp` and `backend`. Its `locate(name)` gives the path or
   * URL of a model file, and `nodeTests` holds the ONNX project's tests.
   */
  constructor(host) {
    Object.assign(this, host);
    const { ort, backend } = host;
    Object.assign(ort.env, { logLevel: 'fatal' });
    Object.assign(ort.env.wasm, { numThreads: 1 });
    backend.register(ort);

    const create = ort.InferenceSession.create.bind(ort.InferenceSession);
    ort.InferenceSession.create = async (model, options) => {
      const session = await create(model, options);
      if (options?.executionProviders?.[0] !== 'wasm') return session;
      const release = session.release.bind(session);
      session.release = () => release().then(() => this.wasmSessions.delete(session));
      this.wasmSessions.add(session);
      return session;
    };
  }

  /** Runs a case, and checks that releasing its sessions frees all that they held. */
  async perform({ run }) {
    try {
      await run(this);
    } finally {
      for (const session of this.#opened.splice(0)) await session.release();
    }
    await this.tensorwarp.init();
    assert.equal(this.tensorwarp.info().residentTensors, 0, 'resident tensors left');
    assert.equal(this.wasmSessions.size, 0, 'wasm sessions left');
  }

  /** `how` is a value of `partition`, or `'plain'` for onnxruntime-web by itself. */
  create(model, how = 'auto', options = {}) {
    const provider = { plain: 'cpu', auto: 'tensorwarp' }[how];
    const executionProviders = [provider ?? { name: 'tensorwarp', partition: how }];
    const source = this.ort.env.wasm.proxy ? model.slice() : model;
    return this.ort.InferenceSession.create(source, { ...QUIET, ...options, executionProviders });
  }

  /** A session that is released when the case ends. */
  async open(model, how, options) {
    const session = await this.create(model, how, options);
    this.#opened.push(session);
    return session;
  }

  tensor({ type, data, dims }) {
    const Halves = type === 'float16' && globalThis.Float16Array;
    // A copy, since a proxy worker takes the array away.
    return new this.ort.Tensor(type, Halves ? new Halves(data.slice().buffer) : data.slice(), dims);
  }

  feeds(tensors) {
    return mapValues(tensors, (tensor) => this.tensor(tensor));
  }

  async run(model, tensors, how, options) {
    const session = await this.create(model, how, options);
    try {
      return await session.run(this.feeds(tensors), QUIET);
    } finally {
      await session.release();
    }
  }

  /** The operators that tensorwarp runs, as one string. */
  async ours(model, partition, { externalData } = {}) {
    const { nodes } = await this.backend.explain(model, { partition, externalData });
    return nodes.flatMap(({ runsOn, opType }) => (runsOn === 'tensorwarp' ? opType : [])).join(' ');
  }

  /**
   * Checks that a model gives plain onnxruntime-web's results. `cuts` holds, for each value of
   * `partition` to try, the operators that tensorwarp must run.
   */
  async agree(model, tensors, cuts, { tolerance, ...options } = {}) {
    const expected = await this.run(model, tensors, 'plain', options);
    for (const [partition, operators] of Object.entries(cuts)) {
      const ours = await this.ours(model, partition, options);
      if (operators instanceof RegExp) assert.match(ours, operators, partition);
      else assert.equal(ours, operators, partition);
      const actual = await this.run(model, tensors, partition, options);
      assert.hasAllKeys(actual, Object.keys(expected));
      for (const name in expected) checkClose(actual[name], expected[name], tolerance);
    }
  }
}
