// The conformance cases and ONNX's node tests, run on the packed package by each browser's engine.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';

import { buildSync } from 'esbuild';

import { root } from '../../js/tools/shell.mjs';
import { cases } from '../js/conformance/index.js';
import { readOnnxCalls } from '../js/support/onnx-calls.js';
import { inConsumer, write } from '../package/consumer.js';
import { browsers, findProgram, isolation, serve } from './harness.mjs';

// The engines run side by side, and may have to share one core.
const TIMEOUT_MS = 300_000;
const ONE_THREAD = { threads: 1 };
// Smaller jobs are not shared among threads.
const TWO_THREADS = { threads: 2, only: 'large' };

const onnxCalls = readOnnxCalls();

function expectAllPassed(report, { threads, only = '' }) {
  const names = [...cases, ...onnxCalls].map(({ name }) => name).filter((n) => n.includes(only));
  expect(names).not.toHaveLength(0);
  // An engine that has Float16Array runs one case more than an older Node lists.
  expect(report).toEqual({ failures: [], passed: expect.arrayContaining(names), threads });
}

beforeAll(() => {
  buildSync({
    entryPoints: [join(root, 'tests/browser/conform.js')],
    bundle: true,
    format: 'esm',
    outdir: inConsumer('conformance'),
  });
  const withLists = (_, value) => (ArrayBuffer.isView(value) ? Array.from(value, Number) : value);
  write(
    'conformance/main.js',
    `import * as tensorwarp from '../node_modules/tensorwarp/dist/index.js';
    import { conform } from './conform.js';
    const onnxCalls = ${JSON.stringify(onnxCalls, withLists)};
    globalThis.run = (options) => conform(tensorwarp, onnxCalls, options);`,
  );
  write('conformance/index.html', '<script type="module" src="main.js"></script>');
});

async function inBrowser(browser, options) {
  const server = await serve(inConsumer(), options.threads > 1 ? isolation : {});
  try {
    const page = await browser.newPage();
    await page.goto(`${server.url}conformance/index.html`);
    return await page.evaluate((given) => globalThis.run(given), options);
  } finally {
    server.close();
  }
}

async function inJavaScriptCore(...flags) {
  const script = write(
    `conformance/jsc${flags.join('')}.js`,
    `// Unlike Safari, the shell has no console.
    globalThis.console = { log: print, error: print };
    await import('./main.js');
    const report = await run(${JSON.stringify(ONE_THREAD)}).catch(({ code, message }) => ({ code, message }));
    print(JSON.stringify(report));`,
  );
  const jsc = findProgram('TENSORWARP_JSC', ['jsc']);
  const args = [...flags, '-m', script];
  return JSON.parse((await promisify(execFile)(jsc, args, { timeout: TIMEOUT_MS })).stdout);
}

test.concurrent.each(Object.keys(browsers))(
  '%s passes every case, and the large ones on two threads too',
  async (name) => {
    const browser = await browsers[name]();
    try {
      for (const options of [ONE_THREAD, TWO_THREADS]) {
        expectAllPassed(await inBrowser(browser, options), options);
      }
    } finally {
      await browser.close();
    }
  },
  TIMEOUT_MS,
);

test.concurrent(
  'JavaScriptCore passes every case',
  async () => expectAllPassed(await inJavaScriptCore(), ONE_THREAD),
  TIMEOUT_MS,
);

test('an engine with SIMD switched off gets a clear error', async () => {
  expect(await inJavaScriptCore('--useWasmSIMD=false')).toEqual({
    code: 'unsupported',
    message: expect.stringContaining('no WebAssembly SIMD'),
  });
});
