// Sizes that overflow, and shapes whose obvious handling would take far more than the job needs.
import {
  affineGrid,
  alloc,
  concat,
  gridSample,
  info,
  init,
  nearestUpsample,
  resize,
  resizeGrad,
  tile,
} from 'tensorwarp';
import { checkResult } from './conformance/check.js';
import { zeros } from './conformance/tensors.js';
import { expectedOf, expectModuleWorks, expectRefusal, MB, sample } from './support/calls.js';
import { freshInstance } from './support/fresh-instance.js';

beforeAll(() => init());

describe('an output beyond 2 GiB is refused before any memory is taken', () => {
  const one = sample([1, 1]);
  const operators = {
    resize: (sizes) => resize(one, { sizes, mode: 'cubic' }),
    'resize by scales': (scales) => resize(one, { scales }),
    resizeGrad: (inputDims) => resizeGrad(one, { inputDims, sizes: [1, 1] }),
    affineGrid: (dims) => affineGrid(sample([1, 2, 3]), { size: [1, 1, ...dims] }),
    nearestUpsample: (scales) => nearestUpsample(one, { scales }),
    tile: (repeats) => tile(one, { repeats }),
    alloc: (dims) => alloc('float32', dims),
  };
  const sizes = [
    ['just over the limit', [1, 2 ** 29 + 64]],
    ['2^32 bytes', [2 ** 15, 2 ** 15]],
    ['2^32 elements', [2 ** 16, 2 ** 16]],
    ['a length of 2^32 + 1', [1, 2 ** 32 + 1]],
    ['2^64 elements', [2 ** 32, 2 ** 32]],
    ['lengths of 2^53 - 1', [2 ** 53 - 1, 2 ** 53 - 1]],
    ['a length of 2^62', [1n, 2n ** 62n]],
  ];

  describe.each(Object.entries(operators))('%s', (name, make) => {
    test.each(sizes)('%s', (_, dims) => {
      const { heapBytes } = info();
      expectRefusal(() => make(dims), 'too_large', name.split(' ')[0]);
      expect(info().heapBytes).toBe(heapBytes);
      expectModuleWorks();
    });
  });

  test('gridSample', () => {
    const [x, grid] = [zeros('float32', [1, 2 ** 16, 1]), zeros('float32', [1, 2 ** 16, 1])];
    expectRefusal(() => gridSample(x, grid), 'too_large', 'gridSample', '65536', '2 GiB');
  });

  test('concat', () => {
    const xs = Array(1025).fill(zeros('uint8', [4 * MB]));
    expectRefusal(() => concat(xs, { axis: 0 }), 'too_large', 'concat', '2 GiB');
  });
});

test('an empty result needs no tables, however long its other axes', async () => {
  const library = await freshInstance();
  const { heapBytes } = library.info();
  const dims = [0, 2 ** 28];
  const x = sample([0, 1]);
  for (const y of [
    library.resize(x, { sizes: dims, mode: 'cubic' }),
    library.resizeGrad(x, { inputDims: dims, sizes: x.dims }),
    library.tile(x, { repeats: dims }),
    library.nearestUpsample(x, { scales: [1, dims[1]] }),
    library.concat([sample(dims), sample(dims)], { axis: 0 }),
  ]) {
    expect(y).toEqual(zeros('float32', dims));
  }
  expect(library.info().heapBytes).toBe(heapBytes);
});

describe.each([
  [
    [1, 200_000],
    [200_000, 1],
  ],
  [
    [200_000, 1],
    [1, 200_000],
  ],
])('turning %p into %p', (dims, sizes) => {
  test.each([
    ['float32', { mode: 'nearest' }],
    ['float32', { mode: 'linear' }],
    ['uint8', { mode: 'linear', antialias: true }],
  ])('needs no huge intermediate: %s %p', async (type, filter) => {
    const library = await freshInstance();
    const [x, options] = [sample(dims, type), { ...filter, sizes }];
    const y = library.resize(x, options);
    expect(library.info().heapBytes).toBeLessThan(64 * MB);

    // Every output is the one sample that the long axis shrinks to.
    const single = expectedOf({ op: 'resize', inputs: [x], options: { ...filter, sizes: [1, 1] } });
    expect(y.dims).toEqual(sizes);
    for (const value of new Set(y.data))
      checkResult({ type, dims: [1, 1], data: y.data.constructor.of(value) }, single);
  });
});

test('concat takes thousands of inputs', () => {
  const xs = Array.from({ length: 20_000 }, (_, i) => sample([2, i % 3], 'int16', i));
  checkResult(
    concat(xs, { axis: 1 }),
    expectedOf({ op: 'concat', inputs: xs, options: { axis: 1 } }),
  );
});
