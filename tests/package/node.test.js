import { readFileSync } from 'node:fs';

import { serve } from '../browser/harness.mjs';
import { evaluate, inConsumer, node, tool, working, write } from './consumer.js';

const WASM = 'node_modules/tensorwarp/dist/tensorwarp.wasm';

describe('Node', () => {
  test('runs it by import', async () => {
    expect(await evaluate('return probe(tensorwarp)')).toEqual(working());
  });

  test('runs it by require, without require(esm)', async () => {
    const script = write(
      'required.cjs',
      `const tensorwarp = require('tensorwarp');
      import('./probe.js').then(({ probe }) => probe(tensorwarp)).then(JSON.stringify).then(console.log);`,
    );
    const flags = process.features.require_module ? ['--no-experimental-require-module'] : [];
    expect(JSON.parse((await node([...flags, script])).stdout)).toEqual(working());
  });

  test.each(['tensorwarp', 'tensorwarp/ort'])('imports and requires one %s', async (name) => {
    const { names, shared } = await evaluate(`
      const imported = await import('${name}');
      const required = (await import('node:module')).createRequire(import.meta.url)('${name}');
      const shared = Object.keys(imported).filter((key) => imported[key] === required[key]);
      return { names: Object.keys(required), shared };`);
    expect(names).not.toHaveLength(0);
    expect(shared.sort()).toEqual(names.sort());
  });

  test('leaves the global scope as it was', async () => {
    const added = await evaluate(`
      const before = new Set(Object.keys(globalThis));
      await tensorwarp.init({ threads: 2 });
      return Object.keys(globalThis).filter((key) => !before.has(key));`);
    expect(added).toEqual([]);
  });
});

describe("a user's own Jest suite", () => {
  const cases = `
    test('runs an operator', async () => {
      await tensorwarp.init({ threads: Number(process.env.THREADS) });
      const y = tensorwarp.tile({ data: new Float32Array([1, 2]), dims: [2] }, { repeats: [2] });
      expect(y.data).toEqual(new Float32Array([1, 2, 1, 2]));
      expect(() => tensorwarp.tile(y, { repeats: [-1] })).toThrow(tensorwarp.TensorwarpError);
      expect(tensorwarp.info().threads).toBe(Number(process.env.THREADS));
    });`;

  test.each([
    ['commonjs', 'node', 1],
    ['commonjs', 'node', 2],
    ['commonjs', 'jsdom', 1],
    ['module', 'node', 1],
    ['module', 'jsdom', 1],
  ])('passes as %s in the %s environment on %i threads', async (type, environment, threads) => {
    const folder = `jest-${type}-${environment}-${threads}`;
    const [flags, head] =
      type === 'module'
        ? [['--experimental-vm-modules'], "import * as tensorwarp from 'tensorwarp';"]
        : [[], "const tensorwarp = require('tensorwarp');"];
    write(`${folder}/package.json`, JSON.stringify({ type }));
    write(`${folder}/user.test.js`, head + cases);
    const { stderr } = await node([...flags, tool('jest'), `--env=${environment}`], {
      cwd: inConsumer(folder),
      env: { ...process.env, THREADS: threads },
    });
    expect(stderr).toMatch(/Tests: +1 passed, 1 total/);
  });
});

describe('init({ wasm })', () => {
  const bytes = `(await import('node:fs')).readFileSync('${WASM}')`;
  const initWith = (wasm) => evaluate(`return probe(tensorwarp, { wasm: ${wasm} })`);

  test.each([
    ['a path', `'${WASM}'`],
    ['a file URL', "new URL(import.meta.resolve('tensorwarp/tensorwarp.wasm'))"],
    ['a Buffer', bytes],
    ['an ArrayBuffer', `Uint8Array.from(${bytes}).buffer`],
    ['a Response', `new Response(${bytes})`],
    ['a compiled module', `new WebAssembly.Module(${bytes})`],
  ])('takes %s', async (_, wasm) => {
    expect(await initWith(wasm)).toEqual(working());
  });

  test('takes an HTTP URL, and names the status of one that fails', async () => {
    const { url, close } = await serve(inConsumer());
    try {
      expect(await initWith(`'${url}${WASM}'`)).toEqual(working());
      await expect(initWith(`'${url}missing.wasm'`)).rejects.toThrow(/missing.wasm.*status 404/);
    } finally {
      close();
    }
  });

  test.each([
    ['a missing file', "'missing.wasm'", 'init_failed', /cannot load missing.wasm: ENOENT/],
    ['a file that is not wasm', "'index.html'", 'init_failed', /index.html.*magic word/],
    ['a truncated binary', `${bytes}.subarray(0, 999)`, 'init_failed', /cannot load the wasm/],
    ['a number', '7', 'invalid_argument', /wasm must be a URL.*got Number/],
  ])('refuses %s, and can then be called again', async (_, wasm, code, message) => {
    const [refusal, after] = await evaluate(
      `return [await refusalOf(tensorwarp.init({ wasm: ${wasm} })), await probe(tensorwarp)]`,
    );
    expect(refusal).toEqual({
      name: 'TensorwarpError',
      code,
      message: expect.stringMatching(message),
    });
    expect(after).toEqual(working());
  });

  test("refuses another version's binary", async () => {
    const other = readFileSync(inConsumer(WASM));
    other[other.length - 1] ^= 1; // The end of its stamp.
    write('other.wasm', other);
    await expect(initWith("'other.wasm'")).rejects.toThrow(/not the tensorwarp.wasm of this/);
  });
});

test('an engine without WebAssembly gets a clear error', async () => {
  expect(await evaluate('return refusalOf(tensorwarp.init())', ['--jitless'])).toMatchObject({
    code: 'unsupported',
    message: expect.stringContaining('no WebAssembly SIMD'),
  });
});
