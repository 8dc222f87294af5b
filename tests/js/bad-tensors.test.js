// Every operator refuses every kind of bad tensor, in each position and as `out`.
import { alloc, concat, info, init, TensorwarpError, tile } from 'tensorwarp';
import { residentCopy } from './conformance/placement.js';
import { zeros } from './conformance/tensors.js';
import {
  expectedOf,
  expectModuleWorks,
  expectRefusal,
  run,
  sample,
  sampleCalls,
} from './support/calls.js';

beforeAll(() => init());
afterEach(expectModuleWorks);

const withData = (data) => (x) => ({ ...x, data });
const withFirstLength = (length) => (x) => ({ ...x, dims: x.dims.with(0, length) });

function disposed(x) {
  const tensor = residentCopy({ alloc }, x);
  tensor.dispose();
  return tensor;
}

function detached(x) {
  const data = x.data.slice();
  structuredClone(data.buffer, { transfer: [data.buffer] });
  return { ...x, data };
}

/** A name, how to spoil a good tensor, and the code and the parts of the message that follow. */
const FAULTS = [
  ['null', () => null, 'invalid_argument', 'null'],
  ['a number', () => 42, 'invalid_argument', '42'],
  ['a bare typed array', (x) => x.data, 'invalid_argument', 'data'],
  ['no data', withData(undefined), 'invalid_argument', 'data', 'undefined'],
  ['an Array as data', (x) => ({ ...x, data: [...x.data] }), 'invalid_argument', 'typed array'],
  [
    'an ArrayBuffer as data',
    (x) => ({ ...x, data: x.data.buffer }),
    'invalid_argument',
    'ArrayBuffer',
  ],
  [
    'a DataView as data',
    withData(new DataView(new ArrayBuffer(8))),
    'invalid_argument',
    'DataView',
  ],
  ['too little data', withData(new Float32Array(5)), 'invalid_argument', /\b5\b/],
  ['too much data', withData(new Float32Array(999)), 'invalid_argument', '999'],
  ['empty data', withData(new Float32Array(0)), 'invalid_argument', /\b0\b/],
  [
    'an array of another type',
    (x) => ({ ...x, data: Int32Array.from(x.data) }),
    'invalid_argument',
    'Int32Array',
    'float32',
  ],
  ['an unknown type', (x) => ({ ...x, type: 'float' }), 'invalid_argument', "'float'", 'float32'],
  [
    'a type that every object inherits',
    (x) => ({ ...x, type: 'constructor' }),
    'invalid_argument',
    'constructor',
  ],
  ['no dims', ({ data }) => ({ data }), 'invalid_argument', 'dims', 'undefined'],
  ['a string as dims', (x) => ({ ...x, dims: '1234' }), 'invalid_argument', 'dims', '1234'],
  ['a string in dims', withFirstLength('1'), 'invalid_argument', 'dims', "'1'"],
  ['a negative length', withFirstLength(-1), 'invalid_argument', '-1'],
  ['a fractional length', withFirstLength(1.5), 'invalid_argument', '1.5'],
  ['NaN as a length', withFirstLength(NaN), 'invalid_argument', 'NaN'],
  ['a disposed tensor', disposed, 'disposed', 'disposed'],
  ['a detached buffer', detached, 'detached', 'detached'],
];

describe.each(sampleCalls())('$op', (call) => {
  const { type, dims } = expectedOf(call);

  test.each(FAULTS)('refuses %s as an input, and leaves out alone', (_, spoil, code, ...parts) => {
    const out = sample(dims, type);
    call.inputs.forEach((x, k) => {
      const inputs = call.inputs.with(k, spoil(x));
      expectRefusal(() => run({ ...call, inputs }, { out }), code, call.op, ...parts);
    });
    expect(out).toEqual(sample(dims, type));
  });

  // Like any option, `out` is unset when it is null.
  test.each(FAULTS.filter(([name]) => name !== 'null'))(
    'refuses %s as out',
    (_, spoil, code, ...parts) => {
      const out = spoil(zeros(type, dims));
      expectRefusal(() => run(call, { out }), code, call.op, 'out', ...parts);
    },
  );

  test('refuses a length that equals the true one only modulo 2^32', () => {
    const inputs = call.inputs.with(0, withFirstLength(2 ** 32 + 1)(call.inputs[0]));
    expect(() => run({ ...call, inputs })).toThrow(TensorwarpError);
  });

  test('leaves no resident result behind when it refuses', () => {
    const before = info().residentTensors;
    const inputs = call.inputs.with(0, withData(new Float32Array(5))(call.inputs[0]));
    expectRefusal(() => run({ ...call, inputs }, { out: 'resident' }), 'invalid_argument');
    expect(info().residentTensors).toBe(before);
  });
});

test('a refusal is an Error with a name and a stack', () => {
  const error = expectRefusal(() => tile(sample([2]), { repeats: [-1] }), 'invalid_argument');
  expect(error).toBeInstanceOf(Error);
  expect(String(error)).toMatch(/^TensorwarpError: tile/);
  expect(error.stack).toContain('bad-tensors.test.js');
});

test('rank 8 is the limit', () => {
  const ones = (rank) => Array(rank).fill(1);
  expect(tile(sample(ones(8)), { repeats: ones(8) })).toEqual(sample(ones(8)));
  expectRefusal(() => tile(sample(ones(9)), { repeats: ones(9) }), 'too_large', 'tile', '9', '8');
});

test('a tensor of strings is refused by its type', () => {
  const x = { type: 'string', data: ['a'], dims: [1] };
  expectRefusal(() => tile(x, { repeats: [2] }), 'invalid_argument', 'string');
});

test.each([
  ['one tensor', sample([2]), 'array'],
  ['undefined', undefined, 'undefined'],
  ['an empty list', [], 'at least'],
  ['a list with holes', Array(2), 'undefined'],
])('concat refuses %s in place of its list', (_, xs, part) => {
  expectRefusal(() => concat(xs, { axis: 0 }), 'invalid_argument', 'concat', part);
});

test('concat says which input is at fault', () => {
  const xs = [sample([2]), sample([2]), sample([2]), { data: [1], dims: [1] }];
  expectRefusal(() => concat(xs, { axis: 0 }), 'invalid_argument', /\b3\b/);
});
