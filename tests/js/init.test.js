import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { invoke } from './conformance/check.js';
import { sample, sampleCalls } from './support/calls.js';
import { freshPackage } from './support/fresh-instance.js';

const require = createRequire(import.meta.url);
const wasm = readFileSync(require.resolve('tensorwarp/tensorwarp.wasm'));

const refusal = (code, part) =>
  expect.objectContaining({
    name: 'TensorwarpError',
    code,
    message: expect.stringContaining(part),
  });

let library;
beforeEach(() => (library = freshPackage()));

function expectWorking() {
  expect(library.tile(sample([3]), { repeats: [1] })).toEqual(sample([3]));
}

test('every call says that it needs init, until init has finished', async () => {
  const actions = [
    ...sampleCalls().map((call) => () => invoke(library, call.op, call.inputs, call.options)),
    () => library.alloc('uint8', [1]),
    () => library.info(),
  ];
  const pending = library.init();
  for (const action of actions) expect(action).toThrow(refusal('not_initialized', 'init()'));
  await pending;
  for (const action of actions) action();
});

test('info describes the instance', async () => {
  await library.init();
  const info = library.info();
  expect(info).toMatchObject({
    version: require('tensorwarp/package.json').version,
    target: 'WASM SIMD128',
    threads: 1,
    residentTensors: 0,
  });
  expect(info.heapBytes).toBe(library.alloc('uint8', [1]).data.buffer.byteLength);
  expect(info.heapBytesInUse).toBeLessThan(info.heapBytes);
});

test('overlapping and later calls join one instance', async () => {
  const made = library.init().then(() => library.alloc('uint8', [1]));
  await Promise.all([library.init(), library.init({}), made]);
  await library.init({ threads: 1 });
  expect(library.info().residentTensors).toBe(1);
});

test('a later call without options, or with the same, joins one that had some', async () => {
  await Promise.all([library.init({ wasm }), library.init(), library.init({ wasm })]);
  expectWorking();
});

test.each([
  ['threads', { threads: 2 }],
  ['wasm', { wasm }],
])('a later call with other %s is refused', async (name, options) => {
  const first = library.init();
  await expect(library.init(options)).rejects.toEqual(refusal('invalid_argument', name));
  await first;
  await expect(library.init(options)).rejects.toEqual(refusal('invalid_argument', name));
  expectWorking();
});

test.each([
  [{ thread: 2 }, 'invalid_argument', 'thread'],
  [{ threads: 0 }, 'invalid_argument', 'threads'],
  [{ threads: 1.5 }, 'invalid_argument', '1.5'],
  [{ threads: '2' }, 'invalid_argument', 'threads'],
  [{ wasm: 42 }, 'invalid_argument', 'wasm'],
  ['tensorwarp.wasm', 'invalid_argument', 'options'],
  [{ wasm: Uint8Array.of(1, 2, 3) }, 'init_failed', 'init'],
  [{ wasm: Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0) }, 'init_failed', 'init'],
])('init(%p) is refused, and a good one may follow', async (options, code, part) => {
  await expect(library.init(options)).rejects.toEqual(refusal(code, part));
  await library.init();
  expectWorking();
});
