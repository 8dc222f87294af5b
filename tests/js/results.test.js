// What a call returns: a fresh tensor that is the caller's, or `out`.
import * as tensorwarp from 'tensorwarp';
import { checkResult } from './conformance/check.js';
import { residentCopy, spacedCopy } from './conformance/placement.js';
import { countOf } from './conformance/tensors.js';
import { expectedOf, expectRefusal, run, sample, sampleCalls } from './support/calls.js';

const { alloc, concat, init, nearestUpsample, resize, tile } = tensorwarp;

beforeAll(() => init());

describe.each(sampleCalls())('$op', (call) => {
  const expected = expectedOf(call);
  const count = countOf(expected.dims);

  test('returns a plain tensor with a buffer of its own, also from resident inputs', () => {
    const y = run({ ...call, inputs: call.inputs.map((x) => residentCopy(tensorwarp, x)) });
    expect(y).toStrictEqual({
      type: 'float32',
      dims: expected.dims,
      data: expect.any(Float32Array),
    });
    expect(y.data.buffer.byteLength).toBe(4 * count);
    checkResult(structuredClone(y, { transfer: [y.data.buffer] }), expected);
    checkResult(run(call), expected);
  });

  test('shares nothing between results', () => {
    const [first, second] = [run(call), run(call)];
    second.data.fill(-1);
    second.dims.fill(-1);
    checkResult(first, expected);
    checkResult(run(call), expected);
  });

  test.each([
    ['another type', sample(expected.dims, 'int32'), 'int32', 'float32'],
    [
      'the right length but other dims',
      sample([count]),
      `[${count}]`,
      `[${expected.dims.join(', ')}]`,
    ],
    ['more room than it needs', sample([2, ...expected.dims]), `[2, ${expected.dims.join(', ')}]`],
  ])('refuses an out of %s, plain or resident', (_, tensor, ...parts) => {
    for (const out of [structuredClone(tensor), residentCopy(tensorwarp, tensor)]) {
      expectRefusal(() => run(call, { out }), 'invalid_argument', call.op, 'out', ...parts);
      checkResult(out, tensor);
    }
  });

  test("refuses a word other than 'resident' as out", () => {
    expectRefusal(() => run(call, { out: 'heap' }), 'invalid_argument', "'heap'", "'resident'");
  });

  describe.each([
    ['an ArrayBuffer', () => new Float32Array(1024)],
    ['a SharedArrayBuffer', () => new Float32Array(new SharedArrayBuffer(4096))],
    ['the heap', () => alloc('float32', [1024]).data],
  ])('with an input and out in %s', (_, makePool) => {
    /** Each input in turn, with `out` starting `shift(input length)` elements after it. */
    function* arrangements(shift) {
      for (const [k, x] of call.inputs.entries()) {
        const pool = makePool();
        pool.set(x.data, 400);
        const at = (start, dims) => ({
          type: 'float32',
          dims,
          data: pool.subarray(start, start + countOf(dims)),
        });
        const inputs = call.inputs.with(k, at(400, x.dims));
        const out = at(400 + shift(x.data.length), expected.dims);
        yield { pool, out, action: () => run({ ...call, inputs }, { out }) };
      }
    }

    test.each([
      ['its first element', () => 1 - count],
      ['its last element', (length) => length - 1],
    ])('refuses an out that overlaps %s', (_, shift) => {
      for (const { pool, action } of arrangements(shift)) {
        const before = pool.slice();
        expectRefusal(action, 'invalid_argument', call.op, 'out', 'overlap');
        expect(pool.slice()).toEqual(before);
      }
    });

    test.each([
      ['before', () => -count],
      ['after', (length) => length],
    ])('takes an out that lies just %s it', (_, shift) => {
      for (const { action } of arrangements(shift)) checkResult(action(), expected);
    });
  });
});

describe('a call that changes nothing', () => {
  const identities = [
    ['resize', (x, out) => resize(x, { scales: [1, 1], mode: 'cubic', out })],
    ['nearestUpsample', (x, out) => nearestUpsample(x, { scales: [1, 1], out })],
    ['tile', (x, out) => tile(x, { repeats: [1, 1], out })],
    ['concat', (x, out) => concat([x], { axis: 0, out })],
  ];

  test.each(identities)('%s still returns a copy', (_, identity) => {
    const x = sample([2, 3]);
    const y = identity(x);
    x.data.fill(0);
    x.dims.fill(0);
    expect(y).toEqual(sample([2, 3]));
  });

  test.each(identities)('%s still refuses its input as out', (op, identity) => {
    const plain = sample([2, 3]);
    const [resident, spaced] = [residentCopy(tensorwarp, plain), spacedCopy(tensorwarp, plain)];
    const view = { dims: resident.dims, data: resident.data };
    for (const [x, out] of [
      [plain, plain],
      [resident, resident],
      [spaced, spaced],
      [resident, view],
      [view, resident],
    ]) {
      expectRefusal(() => identity(x, out), 'invalid_argument', op, 'overlap');
    }
  });
});

test('inputs may overlap each other', () => {
  const x = sample([2, 3]);
  const call = {
    op: 'concat',
    inputs: [x, x, { ...x, dims: [2, 1], data: x.data.subarray(1, 3) }],
    options: { axis: 1 },
  };
  checkResult(run(call), expectedOf(call));
});

test('an empty input overlaps nothing', () => {
  const out = sample([4]);
  const empty = { dims: [0], data: out.data.subarray(2, 2) };
  checkResult(
    concat([empty, sample([4], 'float32', 9)], { axis: 0, out }),
    sample([4], 'float32', 9),
  );
});
