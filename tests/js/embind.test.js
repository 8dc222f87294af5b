// The Embind module by itself, without the package's JavaScript.
import { readFileSync } from 'node:fs';
import createEngine from '../../build/wasm/engine.js';
import { checkResult, invoke } from './conformance/check.js';
import { edgeCalls } from './conformance/edge-cases.js';
import { Random } from './conformance/random.js';
import { ALL_TYPES } from './conformance/tensors.js';
import { expectedOf, MB, sample } from './support/calls.js';

const NAMES = {
  resize: 'resize',
  gridSample: 'grid_sample',
  nearestUpsample: 'nearest_upsample',
  tile: 'tile',
  concat: 'concat',
};

let engine;
beforeAll(async () => {
  const bytes = readFileSync(new URL('../../build/wasm/engine.wasm', import.meta.url));
  const module = new WebAssembly.Module(bytes);
  engine = await createEngine({
    instantiateWasm: (imports, done) => done(new WebAssembly.Instance(module, imports)),
  });
});

const run = ({ op, inputs, options }) => invoke(engine, NAMES[op], inputs, options);
const refusal = (op) => ({
  code: 'invalid_argument',
  message: expect.stringMatching(`^${NAMES[op]}: `),
});

test.each(edgeCalls)('$name', (call) => {
  if (call.expected) checkResult(run(call), call.expected);
  else expect(run(call)).toEqual(refusal(call.op));
});

test.each(ALL_TYPES)('takes and returns the typed array of %s', (type) => {
  const x = new Random(1).bits(type, [3, 3]);
  const lastRows = { type, dims: [2, 3], data: x.data.subarray(3) };
  const call = { op: 'tile', inputs: [lastRows], options: { repeats: [2, 2] } };
  const y = run(call);
  checkResult(y, expectedOf(call));
  expect(y.data).toBeInstanceOf(x.data.constructor);
});

test('a result outlives the growth of the heap', () => {
  const x = sample([4]);
  const first = engine.tile(x, { repeats: [1] });
  const heapBytes = engine.HEAPU8.length;
  const second = engine.tile(x, { repeats: [MB] });
  expect(engine.HEAPU8.length).toBeGreaterThan(heapBytes);
  expect(first).toEqual(x);
  expect(second.data.slice(-4)).toEqual(x.data);
});

test.each([
  ['no tensor', undefined, { repeats: [1] }],
  ['an Array as data', { ...sample([1]), data: [1] }, { repeats: [1] }],
  ['too little data', { ...sample([3]), dims: [4] }, { repeats: [1] }],
  [
    'an array of another type',
    { ...sample([4], 'uint8'), type: 'float32', dims: [1] },
    { repeats: [1] },
  ],
  ['a misspelt option', sample([3]), { repeat: [1] }],
  ['no options', sample([3]), undefined],
])('returns a refusal for %s, and keeps no memory', (_, x, options) => {
  const before = engine.heap_bytes_in_use();
  expect(engine.tile(x, options)).toEqual(refusal('tile'));
  expect(engine.heap_bytes_in_use()).toBe(before);
});
