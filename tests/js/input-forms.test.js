// Tensors and options as programs really have them give the same results as tidy ones.
import { runInNewContext } from 'node:vm';
import * as tensorwarp from 'tensorwarp';
import { checkResult, invoke } from './conformance/check.js';
import { ALL_TYPES, ARRAYS } from './conformance/tensors.js';
import { expectedOf, run, sample, sampleCalls } from './support/calls.js';

const { concat, gridSample, init, resize, tile } = tensorwarp;

beforeAll(() => init());

const withData = (make) => (x) => ({ ...x, data: make(x.data) });
const withDims = (make) => (x) => ({ ...x, dims: make(x.dims) });

function within(buffer, data, offset = 0) {
  const view = new data.constructor(buffer, offset, data.length);
  view.set(data);
  return view;
}

/** As onnxruntime's and Transformers.js's are: getters on the prototype, and other members. */
class ForeignTensor {
  #x;
  location = 'cpu';

  constructor(x) {
    this.#x = x;
  }
  get type() {
    return this.#x.type;
  }
  get dims() {
    return this.#x.dims;
  }
  get data() {
    return this.#x.data;
  }
  dispose() {
    throw new Error("This tensor is the caller's to dispose of");
  }
}

const TENSOR_FORMS = Object.entries({
  'no type': ({ data, dims }) => ({ data, dims }),
  'an undefined type': (x) => ({ ...x, type: undefined }),
  'a subarray': withData((data) => within(new ArrayBuffer(4096), data, 12)),
  'a SharedArrayBuffer': withData((data) => within(new SharedArrayBuffer(4096), data, 4)),
  'a resizable buffer': withData((data) =>
    within(new ArrayBuffer(4096, { maxByteLength: 8192 }), data),
  ),
  'a subclass of the array': withData((data) => class Pixels extends Float32Array {}.from(data)),
  "another realm's objects": ({ data, dims }) =>
    runInNewContext('({ data: new Float32Array(data), dims: [...dims] })', { data, dims }),
  'BigInt dims': withDims((dims) => dims.map(BigInt)),
  'dims in an Int32Array': withDims((dims) => Int32Array.from(dims)),
  'dims in a BigInt64Array': withDims((dims) => BigInt64Array.from(dims, BigInt)),
  'frozen objects': (x) => Object.freeze({ ...x, dims: Object.freeze([...x.dims]) }),
  "another library's class": (x) => new ForeignTensor(x),
  'a proxy': (x) => new Proxy({ ...x, dims: new Proxy(x.dims, {}) }, {}),
});

const mapValues = (options, change) =>
  Object.fromEntries(Object.entries(options).map(([name, value]) => [name, change(value)]));
const withLists = (make) => (options) =>
  mapValues(options, (value) => (Array.isArray(value) ? make(value) : value));

const OPTION_FORMS = Object.entries({
  'lists of BigInts': withLists((list) => list.map(BigInt)),
  BigInt64Arrays: withLists((list) => BigInt64Array.from(list, BigInt)),
  Float32Arrays: withLists((list) => Float32Array.from(list)),
  Uint8Arrays: withLists((list) => Uint8Array.from(list)),
  "another realm's objects": (options) => runInNewContext(`(${JSON.stringify(options)})`),
  'frozen objects': (options) => Object.freeze(mapValues(options, Object.freeze)),
  'no prototype': (options) => Object.assign(Object.create(null), options),
  'inherited values': (options) => Object.create(options),
  getters: (options) =>
    Object.defineProperties(
      {},
      mapValues(options, (value) => ({ get: () => value, enumerable: true })),
    ),
  'an undefined out': (options) => ({ ...options, out: undefined }),
});

describe.each(sampleCalls())('$op', (call) => {
  const expected = expectedOf(call);

  test.each(TENSOR_FORMS)('takes inputs and out with %s', (_, reshape) => {
    const inputs = call.inputs.map(reshape);
    checkResult(run({ ...call, inputs }), expected);

    const out = reshape(sample(expected.dims));
    expect(run(call, { out })).toBe(out);
    checkResult({ ...sample(expected.dims), data: out.data }, expected);
  });

  test.each(OPTION_FORMS)('takes options with %s', (_, reshape) => {
    checkResult(invoke(tensorwarp, call.op, call.inputs, reshape(call.options)), expected);
  });

  test('takes a tensor whose getter calls the library', () => {
    const [x] = call.inputs;
    const lazy = {
      dims: x.dims,
      get data() {
        return tile(x, { repeats: x.dims.map(() => 1) }).data;
      },
    };
    checkResult(run({ ...call, inputs: call.inputs.with(0, lazy) }), expected);
  });
});

describe('bytes', () => {
  const x = sample([3, 5], 'uint8');
  const call = { op: 'resize', inputs: [x], options: { sizes: [4, 9], mode: 'cubic' } };

  test.each([
    ['a Uint8ClampedArray', (data) => Uint8ClampedArray.from(data)],
    ["a Buffer from Node's pool", (data) => Buffer.from(data)],
    ['a Buffer at an odd offset', (data) => Buffer.from([0, ...data]).subarray(1)],
  ])('may be %s', (_, make) => {
    checkResult(resize({ dims: x.dims, data: make(x.data) }, call.options), expectedOf(call));

    const out = { type: 'uint8', dims: [4, 9], data: make(new Uint8Array(36)) };
    checkResult(run(call, { out }), expectedOf(call));
  });

  test('of different classes join', () => {
    const xs = [Buffer.from([1]), Uint8ClampedArray.of(2), Uint8Array.of(3)];
    expect(
      concat(
        xs.map((data) => ({ data, dims: [1] })),
        { axis: 0 },
      ).data,
    ).toEqual(Uint8Array.of(1, 2, 3));
  });
});

test.each(ALL_TYPES.filter((type) => !['float16', 'bfloat16', 'bool'].includes(type)))(
  "the array's class says that the type is %s",
  (type) => {
    const { data, dims } = sample([3], type);
    expect(tile({ data, dims }, { repeats: [1] })).toStrictEqual({ type, dims, data });
  },
);

test.each(['bfloat16', 'float16', 'bool'])(
  'a result of type %s has the array that came in',
  (type) => {
    const y = tile(sample([3], type), { repeats: [2] });
    expect(y.type).toBe(type);
    expect(y.data).toBeInstanceOf(ARRAYS[type]);
  },
);

test('an option that is undefined has its default', () => {
  const x = sample([1, 1, 4]);
  const options = { sizes: [1, 1, 7], scales: undefined, mode: undefined, antialias: undefined };
  expect(resize(x, options)).toEqual(resize(x, { sizes: [1, 1, 7], mode: 'nearest' }));
  const grid = sample([1, 0, 1]);
  expect(gridSample(x, grid, undefined)).toEqual(gridSample(x, grid));
});

test('empty lists count as absent, as in a model file', () => {
  const x = sample([2, 4]);
  const empty = { sizes: new BigInt64Array(0), roi: new Float32Array(0), axes: [] };
  expect(resize(x, { ...empty, scales: [2, 0.6] })).toEqual(resize(x, { scales: [2, 0.6] }));
});

test('a scale means the same as a double and as a float32', () => {
  const x = sample([10]);
  expect(resize(x, { scales: Float32Array.of(0.7) })).toEqual(resize(x, { scales: [0.7] }));
});
