// The conformance cases, run on the packed package by each browser's engine.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

import { buildSync } from 'esbuild';

import { root } from '../../js/tools/shell.mjs';
import { cases } from '../js/conformance/index.js';
import { inConsumer, write } from '../package/consumer.js';
import { browsers, findProgram, isolation, serve } from './harness.mjs';

const allPassed = (threads) => ({ passed: cases.length, failures: [], threads });

beforeAll(() => {
  const contents = `
    import * as tensorwarp from './tensorwarp.js';
    import { cases } from ${JSON.stringify(join(root, 'tests/js/conformance/index.js'))};
    globalThis.conform = async (threads) => {
      await tensorwarp.init({ threads });
      const report = { passed: 0, failures: [], threads: tensorwarp.info().threads };
      for (const { name, run } of cases) {
        try {
          run(tensorwarp);
          report.passed++;
        } catch (error) {
          report.failures.push(name + ': ' + error.message);
        }
      }
      return report;
    };`;
  buildSync({
    stdin: { contents, resolveDir: root },
    bundle: true,
    format: 'esm',
    external: ['./tensorwarp.js'],
    outfile: inConsumer('conformance/cases.js'),
  });
  write('conformance/tensorwarp.js', "export * from '../node_modules/tensorwarp/dist/index.js';");
  write('conformance/index.html', '<script type="module" src="cases.js"></script>');
});

test.each([
  ['chromium', 1],
  ['chromium', 2],
  ['firefox', 1],
  ['firefox', 2],
])('every case passes in %s on %i threads', async (name, threads) => {
  const server = await serve(inConsumer(), threads > 1 ? isolation : {});
  let browser;
  try {
    browser = await browsers[name]();
    const page = await browser.newPage();
    await page.goto(`${server.url}conformance/index.html`);
    expect(await page.evaluate(`conform(${threads})`)).toEqual(allPassed(threads));
  } finally {
    await browser?.close();
    server.close();
  }
});

describe('JavaScriptCore', () => {
  function conform(...flags) {
    const script = write(
      'conformance/jsc.js',
      `import './cases.js';
      const report = await conform(1).catch(({ code, message }) => ({ code, message }));
      print(JSON.stringify(report));`,
    );
    const jsc = findProgram('TENSORWARP_JSC', ['jsc']);
    return JSON.parse(execFileSync(jsc, [...flags, '-m', script], { timeout: 100_000 }));
  }

  test('passes every case', () => {
    expect(conform()).toEqual(allPassed(1));
  });

  test('gets a clear error with SIMD switched off', () => {
    expect(conform('--useWasmSIMD=false')).toEqual({
      code: 'unsupported',
      message: expect.stringContaining('no WebAssembly SIMD'),
    });
  });
});
