// `tests/package/app`, built with each bundler's defaults, on a page and in a module worker.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { gzipSync } from 'node:zlib';

import * as esbuild from 'esbuild';

import { root } from '../../js/tools/shell.mjs';
import { inConsumer, node, tool, working, write } from '../package/consumer.js';
import { isolation } from './harness.mjs';
import { closeAfterTest, STRICT, visit, visitFolder } from './pages.js';

const addPage = (folder) =>
  copyFileSync(inConsumer('index.html'), inConsumer(folder, 'index.html'));

async function withEsbuild(outdir, entryPoints, format = 'esm') {
  const options = { absWorkingDir: inConsumer(), bundle: true, minify: true, logLevel: 'silent' };
  const { warnings } = await esbuild.build({ ...options, entryPoints, outdir, format });
  expect(warnings).toEqual([]);
  addPage(outdir);
}

async function withWebpack(folder, entry = './main.js') {
  const options = { entry, output: { path: inConsumer(folder) }, mode: 'production' };
  const script = `require(${JSON.stringify(`${root}node_modules/webpack`)})(
    ${JSON.stringify(options)}, (error, stats) => console.log(error ?? stats.toString('errors-only')))`;
  expect((await node(['--eval', script])).stdout.trim()).toBe('');
  addPage(folder);
}

const BUNDLERS = {
  vite: (folder) => node([tool('vite'), 'build', '--outDir', folder]),
  webpack: withWebpack,
  // esbuild copies no files, so the worker and the threads are entry points.
  esbuild: (folder) =>
    withEsbuild(folder, { main: 'main.js', worker: 'worker.js', threads: 'tensorwarp/threads.js' }),
};

describe.each(Object.keys(BUNDLERS))('%s', (bundler) => {
  const folder = `out-${bundler}`;
  beforeAll(() => BUNDLERS[bundler](folder));

  test('runs under a strict CSP, from at most 150 kB gzipped', async () => {
    const { page, downloads, complaints } = await visitFolder(folder, STRICT);
    expect(await page.evaluate('run()')).toEqual(working());
    const files = downloads.filter((path) => path !== '/');
    expect(await page.evaluate('runInWorker()')).toEqual(working());
    expect(complaints).toEqual([]);
    const sizes = files.map((path) => gzipSync(readFileSync(inConsumer(folder, path))).length);
    expect(sizes.reduce((a, b) => a + b)).toBeLessThanOrEqual(150_000);
  });

  test('runs on threads where the page is isolated', async () => {
    const { page, complaints } = await visitFolder(folder, { ...STRICT, ...isolation });
    expect(await page.evaluate('run({ threads: 2 })')).toEqual(working(2));
    expect(await page.evaluate('runInWorker({ threads: 2 })')).toEqual(working(2));
    expect(complaints).toEqual([]);
  });
});

test.each([1, 2])("Vite's development server runs it on %i threads", async (threads) => {
  const server = { host: '127.0.0.1', port: 0, headers: threads > 1 ? isolation : {} };
  const script = `const vite = await import(${JSON.stringify(`${root}node_modules/vite/dist/node/index.js`)});
    const app = await vite.createServer({ server: ${JSON.stringify(server)}, logLevel: 'warn' });
    console.log((await app.listen()).resolvedUrls.local[0]);`;
  const vite = spawn(process.execPath, ['--input-type=module', '--eval', script], {
    cwd: inConsumer(),
  });
  closeAfterTest({ close: () => vite.kill() });
  let warnings = '';
  vite.stderr.on('data', (text) => (warnings += text));
  const [url] = await once(createInterface(vite.stdout), 'line');

  const { page, complaints } = await visit(url);
  expect(await page.evaluate(`run({ threads: ${threads} })`)).toEqual(working(threads));
  expect(await page.evaluate(`runInWorker({ threads: ${threads} })`)).toEqual(working(threads));
  expect([...complaints, warnings]).toEqual(['']);
});

test.each([
  ['webpack', (folder) => withWebpack(folder, './both/main.cjs')],
  ['esbuild', (folder) => withEsbuild(folder, ['both/main.cjs'], 'iife')],
])('%s gives import and require one instance', async (bundler, bundle) => {
  write('both/imported.js', "export * from 'tensorwarp';");
  write(
    'both/main.cjs',
    `const { probe } = require('../probe.js');
    globalThis.result = probe({ ...require('./imported.js'), init: require('tensorwarp').init });`,
  );
  await bundle(`both-${bundler}`);
  const { page } = await visitFolder(`both-${bundler}`);
  expect(await page.evaluate('result')).toEqual(working());
});
