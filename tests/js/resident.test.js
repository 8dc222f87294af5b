import * as tensorwarp from 'tensorwarp';
import { checkResult } from './conformance/check.js';
import { residentCopy } from './conformance/placement.js';
import { ALL_TYPES, bytesOf, zeros } from './conformance/tensors.js';
import {
  expectedOf,
  expectRefusal,
  growHeap,
  MB,
  run,
  sample,
  sampleCalls,
} from './support/calls.js';

const { alloc, info, init, tile } = tensorwarp;

beforeAll(() => init());

describe('alloc', () => {
  test.each(ALL_TYPES)('gives %s zeros, also in memory that was used before', (type) => {
    const used = alloc(type, [3, 50]);
    bytesOf(used.data).fill(0xff);
    used.dispose();
    checkResult(alloc(type, [3, 50]), zeros(type, [3, 50]));
  });

  test.each([[[]], [[0]], [[2, 0, 3]]])('takes the dims %p', (dims) => {
    const tensor = alloc('float32', dims);
    checkResult(tile(tensor, { repeats: dims.map(() => 1) }), zeros('float32', dims));
  });

  test('takes any list as dims, and keeps its own', () => {
    const dims = BigInt64Array.of(2n, 3n);
    const tensor = alloc('int8', dims);
    dims.fill(9n);
    expect(tensor.dims).toEqual([2, 3]);
  });

  test.each([
    [['float', [2]], "'float'", "'float32'"],
    [[Float32Array, [2]], 'type'],
    [[undefined, [2]], 'type', 'undefined'],
    [['float32'], 'dims', 'undefined'],
    [['float32', 6], 'dims', '6'],
    [['float32', [-2, -3]], '-2'],
    [['float32', [2.5]], '2.5'],
    [['float32', [2], { axis: 1, capacity: 4 }], 'axis', '1'],
    [['float32', [2], { axis: 0, capasity: 4 }], 'capasity', 'capacity'],
  ])('refuses %p, and keeps nothing', (parameters, ...parts) => {
    const { residentTensors } = info();
    expectRefusal(() => alloc(...parameters), 'invalid_argument', 'alloc', ...parts);
    expect(info().residentTensors).toBe(residentTensors);
  });
});

describe('data', () => {
  const x = sample([2, 3]);
  const repeats = [1, 1];

  test('is the memory that operators read and write', () => {
    const [input, out] = [alloc(x.type, x.dims), alloc(x.type, x.dims)];
    tile(input, { repeats, out });
    const view = out.data;
    input.data.set(x.data);
    tile(input, { repeats, out });
    expect(view).toEqual(x.data);
  });

  test('is valid after the heap has grown', () => {
    const tensor = residentCopy(tensorwarp, x);
    growHeap();
    checkResult(tensor, x);
    checkResult(tile(tensor, { repeats }), x);
  });

  test('kept from before the heap grew is refused with the reason', () => {
    const stale = { dims: x.dims, data: residentCopy(tensorwarp, x).data };
    growHeap();
    expectRefusal(() => tile(stale, { repeats }), 'detached', 'tile', 'heap');
    expectRefusal(() => tile(x, { repeats, out: stale }), 'detached', 'out', 'heap');
  });

  test('may be passed with other dims, to reshape or slice without a copy', () => {
    const row = { dims: [3], data: residentCopy(tensorwarp, x).data.subarray(3) };
    expect(tile(row, { repeats: [1] }).data).toEqual(x.data.slice(3));
  });

  test('cannot be made to reach further by changing dims', () => {
    const tensor = residentCopy(tensorwarp, x);
    Reflect.set(tensor.dims, 0, 1000);
    Reflect.set(tensor, 'dims', [1000, 3]);
    checkResult(tile(tensor, { repeats }), x);
  });
});

describe('dispose', () => {
  test.each([['dispose'], [Symbol.dispose]])(
    '%p frees the memory, and info counts it',
    (method) => {
      const before = info();
      const tensor = alloc('uint8', [MB]);
      expect(info().residentTensors).toBe(before.residentTensors + 1);
      expect(info().heapBytesInUse).toBeGreaterThanOrEqual(before.heapBytesInUse + MB);
      tensor[method]();
      expect(info().residentTensors).toBe(before.residentTensors);
      expect(info().heapBytesInUse).toBeLessThan(before.heapBytesInUse + 1024);
    },
  );

  test('a second time leaves alone the tensor that took its place', () => {
    const first = alloc('float32', [6]);
    first.dispose();
    const second = residentCopy(tensorwarp, sample([6]));
    const { residentTensors } = info();
    first.dispose();
    alloc('float32', [6]);
    checkResult(second, sample([6]));
    expect(info().residentTensors).toBe(residentTensors + 1);
  });

  test.each([
    ['data', (tensor) => tensor.data],
    ['reserve', (tensor) => tensor.reserve({ axis: 0, capacity: 9 })],
    ['append', (tensor) => tensor.append(sample([1]), { axis: 0 })],
  ])('makes %s a refusal', (_, use) => {
    const tensor = alloc('float32', [6]);
    tensor.dispose();
    expectRefusal(() => use(tensor), 'disposed', 'disposed');
  });
});

test.each(sampleCalls())("$op with out: 'resident' returns a new resident tensor", (call) => {
  const { residentTensors } = info();
  const [first, second] = [run(call, { out: 'resident' }), run(call, { out: 'resident' })];
  expect(info().residentTensors).toBe(residentTensors + 2);
  first.data.fill(0);
  first.dispose();
  checkResult(second, expectedOf(call));
});
