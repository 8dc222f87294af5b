import * as tensorwarp from 'tensorwarp';
import { checkResult } from './conformance/check.js';
import { residentCopy } from './conformance/placement.js';
import {
  expectedOf,
  expectModuleWorks,
  expectRefusal,
  MB,
  run,
  sample,
  sampleCalls,
} from './support/calls.js';

const { alloc, info, init, resize, tile, TensorwarpError } = tensorwarp;

const ballast = [];

/** Runs `action`, and says whether memory sufficed. Any other failure is thrown. */
function fits(action) {
  try {
    action();
    return true;
  } catch (error) {
    if (error instanceof TensorwarpError && error.code === 'out_of_memory') return false;
    throw error;
  }
}

/** Allocates until not even `smallest` bytes are left. */
function exhaust(smallest) {
  for (let bytes = 1024 * MB; bytes >= smallest; bytes >>= 1) {
    while (fits(() => ballast.push(alloc('uint8', [bytes]))));
  }
}

beforeAll(() => init());

afterEach(() => {
  for (const tensor of ballast.splice(0)) tensor.dispose();
  expect(info().residentTensors).toBe(0);
  expectModuleWorks();
});

test('with little memory left, large requests are refused and small ones work', () => {
  const cache = residentCopy(tensorwarp, sample([2, 3]));
  const spare = alloc('uint8', [MB]);
  exhaust(MB);
  spare.dispose();
  ballast.push(cache);

  const live = new RegExp(`\\b${ballast.length} resident tensors`);
  const large = { repeats: [1024, 1024], out: 'resident' };
  expectRefusal(() => alloc('uint8', [64 * MB]), 'out_of_memory', 'alloc', live, 'dispose');
  expectRefusal(() => tile(cache, large), 'out_of_memory', 'tile', live);
  const tall = { sizes: [4 * MB, 1], mode: 'cubic', antialias: true };
  expectRefusal(() => resize(sample([3 * MB, 1]), tall), 'out_of_memory', 'resize', live);
  expect(info().residentTensors).toBe(ballast.length);
  expectModuleWorks();

  expectRefusal(() => cache.reserve({ axis: 1, capacity: 8 * MB }), 'out_of_memory', 'reserve');
  expectRefusal(() => cache.append(sample([2, MB]), { axis: 1 }), 'out_of_memory', 'append');
  checkResult(cache, sample([2, 3]));
});

test('as a full heap empties byte by byte, each call is right or is refused with out intact', () => {
  // Pushes the plans of these calls out of the cache, so that they need memory again.
  for (let n = 0; n < 256; n++) tile(sample([0]), { repeats: [n] });
  const crumbs = Array.from({ length: 600 }, (_, i) => alloc('uint8', [i < 400 ? 8 : 4096]));
  exhaust(1);
  expectRefusal(() => alloc('uint8', [64]), 'out_of_memory', 'alloc');
  expect(info().residentTensors).toBe(ballast.length + crumbs.length);

  const outcomes = new Set();
  const calls = sampleCalls().map((call) => ({ ...call, expected: expectedOf(call) }));
  for (const crumb of crumbs) {
    for (const call of calls) {
      const out = sample(call.expected.dims);
      const worked = fits(() => run(call, { out }));
      checkResult(out, worked ? call.expected : sample(out.dims));
      outcomes.add(worked);
    }
    crumb.dispose();
  }
  expect([...outcomes]).toEqual([false, true]);
});

test('tensors above the first 2 GiB of the heap work as any others', () => {
  ballast.push(alloc('uint8', [1024 * MB]), alloc('uint8', [1024 * MB]));
  const x = sample([1, 1, 2048, 2048], 'float64');
  const high = residentCopy(tensorwarp, x);
  const options = { sizes: [1, 1, 9, 9], mode: 'linear' };
  ballast.push(high, tile(high, { repeats: [1, 1, 1, 1], out: 'resident' }));
  expect(high.data.byteOffset).toBeGreaterThan(2 ** 31);
  checkResult(resize(ballast.at(-1), options), expectedOf({ op: 'resize', inputs: [x], options }));
});
