import * as tensorwarp from 'tensorwarp';
import { checkResult } from './conformance/check.js';
import { residentCopy, spacedCopy } from './conformance/placement.js';
import { Random } from './conformance/random.js';
import { concat } from './conformance/reference/index.js';
import { ALL_TYPES } from './conformance/tensors.js';
import { expectedOf, expectRefusal, MB, run, sample, sampleCalls } from './support/calls.js';

const { alloc, info, init, tile } = tensorwarp;

beforeAll(() => init());

test.each(ALL_TYPES)('random appends and reservations of %s equal concat', (type) => {
  const random = new Random(ALL_TYPES.indexOf(type));
  const places = [(_, x) => x, residentCopy, spacedCopy];
  for (let round = 0; round < 12; round++) {
    const rank = random.integer(1, 4);
    let expected = random.bits(
      type,
      random.list(rank, () => random.integer(0, 5)),
    );
    const tensor = residentCopy(tensorwarp, expected);
    let axis = 0;
    for (let step = 0; step < 8; step++) {
      if (random.chance(0.3)) axis = random.integer(-rank, rank - 1);
      if (random.chance(0.2))
        tensor.reserve({ axis, capacity: expected.dims.at(axis) + random.integer(0, 9) });
      const x = random.bits(type, expected.dims.with(axis, random.integer(0, 4)));
      tensor.append(random.pick(places)(tensorwarp, x), { axis });
      expected = concat([expected, x], { axis });
      checkResult(tensor, expected);
    }
    tensor.dispose();
  }
});

test('an append may be many strips long', () => {
  const [first, second] = [sample([3, 5, 7]), sample([3, 9001, 7], 'float32', 1)];
  const tensor = spacedCopy(tensorwarp, first, 1);
  tensor.append(second);
  checkResult(tensor, concat([first, second], { axis: 1 }));
});

describe('capacity', () => {
  test('is undefined until some is reserved', () => {
    const tensor = alloc('float32', [2, 3]);
    expect(tensor.capacity).toBeUndefined();
    tensor.reserve({ axis: -1, capacity: 10 });
    expect(tensor.capacity).toBe(10);
    expect(tensor.dims).toEqual([2, 3]);
  });

  test('is filled without moving the tensor', () => {
    const tensor = alloc('float32', [1, 3], { axis: 0, capacity: 50 });
    const { byteOffset } = tensor.data;
    for (let step = 1; step < 50; step++) tensor.append(sample([1, 3]));
    expect(tensor.dims).toEqual([50, 3]);
    expect(tensor.capacity).toBe(50);
    expect(tensor.data.byteOffset).toBe(byteOffset);
  });

  test('grows geometrically over the 2,048 steps of an attention cache', () => {
    const cache = alloc('float32', [1, 12, 0, 64]);
    const steps = Array.from({ length: 2048 }, (_, step) =>
      sample([1, 12, 1, 64], 'float32', step),
    );
    const { heapBytesInUse } = info();
    const capacities = new Set();
    for (const step of steps) {
      cache.append(step, { axis: 2 });
      capacities.add(cache.capacity);
    }
    expect(capacities.size).toBeLessThanOrEqual(12);
    expect(info().heapBytesInUse - heapBytesInUse).toBeLessThan(13 * MB);
    checkResult(cache, concat(steps, { axis: 2 }));
  });

  test('below the length takes nothing away', () => {
    const tensor = residentCopy(tensorwarp, sample([2, 5]));
    tensor.reserve({ axis: 1, capacity: 2 });
    expect(tensor.capacity).toBe(5);
    checkResult(tensor, sample([2, 5]));
  });
});

describe('with spare capacity between its elements, a tensor', () => {
  test('gives a packed copy as data', () => {
    const tensor = spacedCopy(tensorwarp, sample([2, 3]), 1);
    const { data } = tensor;
    expect(data.buffer.byteLength).toBe(24);
    data.fill(0);
    checkResult(tensor, sample([2, 3]));
  });

  test.each(sampleCalls())('is an input and the out of $op, on any axis', (call) => {
    const expected = expectedOf(call);
    for (const axis of [0, 1, 2, -1]) {
      const spaced = (x) => spacedCopy(tensorwarp, x, (axis + x.dims.length) % x.dims.length);
      const out = spaced(sample(expected.dims));
      checkResult(run({ ...call, inputs: call.inputs.map(spaced) }, { out }), expected);
    }
  });

  test('is read at its new length after each append', () => {
    const tensor = alloc('float32', [2, 0], { axis: 1, capacity: 3 });
    const steps = [];
    for (let step = 0; step < 8; step++) {
      steps.push(sample([2, 1], 'float32', step));
      tensor.append(steps.at(-1));
      checkResult(tile(tensor, { repeats: [1, 1] }), concat(steps, { axis: 1 }));
    }
  });
});

describe.each([0, 1])('along axis %i', (axis) => {
  const x = sample([3, 4]);

  test.each([
    ['within', 20],
    ['beyond', 5],
  ])('a tensor is appended to itself %s its capacity', (_, capacity) => {
    for (const self of [(tensor) => tensor, ({ dims, data }) => ({ dims, data })]) {
      const tensor = residentCopy(tensorwarp, x);
      tensor.reserve({ axis, capacity });
      tensor.append(self(tensor));
      checkResult(tensor, concat([x, x], { axis }));
    }
  });

  const disposed = () => {
    const tensor = alloc('float32', x.dims);
    tensor.dispose();
    return tensor;
  };

  test.each([
    ['another type', (t) => t.append(sample(x.dims, 'int32')), 'invalid_argument', 'int32'],
    ['other lengths', (t) => t.append(sample([9, 9])), 'invalid_argument', '[9, 9]', '[3, 4]'],
    ['another rank', (t) => t.append(sample([3, 4, 1])), 'invalid_argument', '[3, 4, 1]'],
    [
      'too little data',
      (t) => t.append({ ...x, data: x.data.subarray(1) }),
      'invalid_argument',
      '11',
    ],
    ['no tensor', (t) => t.append(), 'invalid_argument', 'undefined'],
    ['a disposed tensor', (t) => t.append(disposed()), 'disposed'],
    ['an axis out of range', (t) => t.append(x, { axis: 2 }), 'invalid_argument', 'axis', '2'],
    [
      'other lengths on another axis',
      (t) => t.append(sample([9, 9]), { axis: 1 - axis }),
      'invalid_argument',
    ],
    ['a misspelt option', (t) => t.append(x, { axes: 0 }), 'invalid_argument', 'axes'],
    ['a negative capacity', (t) => t.reserve({ axis, capacity: -1 }), 'invalid_argument', '-1'],
    ['a fractional capacity', (t) => t.reserve({ axis, capacity: 9.5 }), 'invalid_argument', '9.5'],
    ['no capacity', (t) => t.reserve({ axis }), 'invalid_argument', 'capacity'],
    [
      'a capacity beyond 2 GiB',
      (t) => t.reserve({ axis: 1 - axis, capacity: 2 ** 32 }),
      'too_large',
    ],
  ])('%s is refused, and the tensor is as it was', (_, action, code, ...parts) => {
    const tensor = spacedCopy(tensorwarp, x, axis);
    const { capacity } = tensor;
    expectRefusal(() => action(tensor), code, /append|reserve/, ...parts);
    checkResult(tensor, x);
    expect(tensor.capacity).toBe(capacity);
    tensor.append(x);
    checkResult(tensor, concat([x, x], { axis }));
  });
});

test('append needs an axis when none is reserved', () => {
  expectRefusal(() => alloc('float32', [2]).append(sample([2])), 'invalid_argument', 'axis');
});
