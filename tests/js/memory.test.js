// The wasm heap never shrinks, so it must not grow without need; and growing empties its views.
import { checkResult, invoke } from './conformance/check.js';
import { residentCopy } from './conformance/placement.js';
import { Random } from './conformance/random.js';
import { tensorOf, zeros } from './conformance/tensors.js';
import { expectedOf, MB, sample, sampleCalls, sampleGrid } from './support/calls.js';
import { freshInstance } from './support/fresh-instance.js';

let library;
beforeEach(async () => (library = await freshInstance()));

test('heap use stays flat over 100,000 calls with changing shapes', () => {
  const random = new Random(1);
  const pool = sampleGrid([4096]).data;
  const view = (...dims) => ({
    dims,
    data: pool.subarray(
      0,
      dims.reduce((a, b) => a * b),
    ),
  });
  const length = () => random.integer(1, 24);
  const theta = sample([1, 2, 3]);
  const calls = [
    (x) => library.resize(x, { sizes: [1, 1, length(), length()], mode: 'linear' }),
    (x) => library.resize(x, { scales: [1, 1, random.real(0.5, 2), 1], out: 'resident' }).dispose(),
    (x) => library.resizeGrad(x, { inputDims: [1, 1, length(), length()], sizes: x.dims }),
    (x) => library.gridSample(x, view(1, 2, length(), 2)),
    () => library.affineGrid(theta, { size: [1, 1, length(), length()] }),
    (x) => library.nearestUpsample(x, { scales: [1, 1, 2, random.integer(1, 4)] }),
    (x) => library.tile(x, { repeats: [1, 1, 2, random.integer(1, 4)] }),
    (x) => library.concat([x, view(1, 1, length(), x.dims[3])], { axis: 2 }),
  ];
  function peakOver(count) {
    let peak = 0;
    for (let i = 0; i < count; i++) {
      calls[i % calls.length](view(1, 1, length(), length()));
      if (i % 100 === 0) peak = Math.max(peak, library.info().heapBytesInUse);
    }
    return peak;
  }

  const warm = peakOver(10_000);
  const { heapBytes } = library.info();
  // The least that malloc hands out is 16 bytes: one leak in any operator would pass this margin.
  expect(peakOver(100_000)).toBeLessThan(warm + (16 * 100_000) / calls.length);
  expect(library.info()).toMatchObject({ heapBytes, residentTensors: 0 });
});

test('refusals leak neither heap nor stack', () => {
  const x = sample([2, 2]);
  function refuseMany(count) {
    const codes = new Set();
    for (let i = 1; i <= count; i++) {
      try {
        library.resize(x, i % 2 ? { sizes: [2, -i] } : { sizes: [2, 2], mode: `mode ${i}` });
      } catch (error) {
        codes.add(error.code);
      }
    }
    expect([...codes]).toEqual(['invalid_argument']);
    return library.info().heapBytesInUse;
  }
  const warm = refuseMany(100);
  expect(refuseMany(10_000)).toBeLessThan(warm + 4096);
  expect(library.resize(x, { sizes: [2, 2] })).toEqual(x);
});

describe('a plain output of 200 MB grows the heap by under 32 MB', () => {
  const flat = (type, dims) => ({ type, dims, data: zeros(type, dims).data.fill(7) });
  const identity = tensorOf('float32', [1, 2, 3], [0, 0, 7, 0, 0, 7]);

  test.each([
    [
      'resize',
      [flat('float32', [1, 1, 500, 500])],
      { sizes: [1, 1, 7250, 7250], mode: 'linear', coordinateTransformationMode: 'align_corners' },
    ],
    ['resize', [flat('uint8', [500, 500, 4])], { sizes: [7250, 7250, 4], mode: 'cubic' }],
    ['resize', [flat('float32', [1, 3, 300, 300])], { sizes: [1, 3, 4190, 4190] }],
    ['nearestUpsample', [flat('float32', [1, 1, 725, 725])], { scales: [1, 1, 10, 10] }],
    ['tile', [flat('float32', [725, 725])], { repeats: [10, 10] }],
    ['tile', [flat('float32', [725])], { repeats: [72_500] }],
    ['concat', Array(50).fill(flat('float32', [1024, 1024])), { axis: 1 }],
    ['gridSample', [flat('float32', [1, 200, 2, 2]), zeros('float32', [1, 512, 512, 2])], {}],
    ['affineGrid', [identity], { size: [1, 1, 5120, 5120] }],
  ])('%s %#', (op, inputs, options) => {
    const { heapBytes } = library.info();
    const { data } = invoke(library, op, inputs, options);
    expect(data.byteLength).toBeGreaterThanOrEqual(200 * MB);
    expect(library.info().heapBytes - heapBytes).toBeLessThan(32 * MB);
    // A prime step visits every strip, at a different place in each.
    const probes = new Set([data.at(-1)]);
    for (let i = 0; i < data.length; i += 1009) probes.add(data[i]);
    for (const value of probes) expect(value).toBeCloseTo(7, 4);
  });
});

describe('a call that grows the heap', () => {
  /** Leaves so little room that the next call which needs some must grow the heap. */
  function fillHeap() {
    const spare = () => library.info().heapBytes - library.info().heapBytesInUse;
    const ballast = [];
    const { heapBytes } = library.info();
    // Find where the heap ends by passing it, then stop just short of the new end.
    while (library.info().heapBytes === heapBytes) ballast.push(library.alloc('uint8', [16384]));
    const { byteOffset, byteLength } = ballast.at(-1).data;
    library.alloc('uint8', [
      Math.min(spare(), library.info().heapBytes - byteOffset - byteLength) - 8192,
    ]);
  }

  const wide = sample([1, 2, 3, 20_000]);
  const calls = [
    { op: 'resize', inputs: [wide], options: { sizes: [1, 2, 4, 30_001], mode: 'cubic' } },
    { op: 'resize', inputs: [wide], options: { sizes: [1, 2, 4, 30_001] } },
    {
      op: 'resizeGrad',
      inputs: [wide],
      options: { inputDims: [1, 2, 2, 9001], sizes: wide.dims, mode: 'linear' },
    },
    { op: 'gridSample', inputs: [wide, sampleGrid([1, 100, 100, 2])], options: {} },
    { op: 'nearestUpsample', inputs: [wide], options: { scales: [1, 1, 2, 3] } },
    { op: 'tile', inputs: [wide], options: { repeats: [1, 1, 2, 3] } },
    { op: 'concat', inputs: [wide, wide], options: { axis: 3 } },
  ];
  const asPlain = ({ type, dims, data }) => ({ type, dims, data });

  function expectGrowth(action) {
    const { heapBytes } = library.info();
    const result = action();
    expect(library.info().heapBytes).toBeGreaterThan(heapBytes);
    return result;
  }

  test.each(calls)('reads heap views passed as plain arrays: $op', (call) => {
    const residents = call.inputs.map((x) => residentCopy(library, x));
    fillHeap();
    const options = { ...call.options, out: 'resident' };
    const y = expectGrowth(() => invoke(library, call.op, residents.map(asPlain), options));
    checkResult(y, expectedOf(call));
  });

  test.each(calls.slice(0, 4))('fills a heap view passed as a plain out: $op', (call) => {
    const expected = expectedOf(call);
    const out = library.alloc(expected.type, expected.dims);
    fillHeap();
    expectGrowth(() =>
      invoke(library, call.op, call.inputs, { ...call.options, out: asPlain(out) }),
    );
    checkResult(out, expected);
  });

  test('appends a heap view passed as a plain array', () => {
    const [cache, step] = [residentCopy(library, wide), residentCopy(library, wide)];
    fillHeap();
    expectGrowth(() => cache.append(asPlain(step), { axis: 3 }));
    checkResult(cache, expectedOf(calls.at(-1)));
  });

  test.each(sampleCalls())('leaves cached plans and earlier results intact: $op', (call) => {
    const first = invoke(library, call.op, call.inputs, call.options);
    expectGrowth(() => library.alloc('uint8', [library.info().heapBytes]));
    checkResult(first, expectedOf(call));
    expect(invoke(library, call.op, call.inputs, call.options)).toEqual(first);
  });
});
