// Times `import`, `init()` and a first resize in Chromium, each time in a page with empty caches.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

import { root } from '../../js/tools/shell.mjs';
import { launchChromium, serve } from './harness.mjs';

const RUNS = 21;

/** @param {string} url */
async function timeInPage(url) {
  const x = { data: new Float32Array(3 * 64 * 64), dims: [1, 3, 64, 64] };
  const start = performance.now();
  /** @type {typeof import('tensorwarp')} */
  const { init, resize } = await import(url);
  const imported = performance.now();
  await init();
  const ready = performance.now();
  resize(x, { sizes: [32, 32], axes: [2, 3], mode: 'linear' });
  const end = performance.now();
  return [imported - start, ready - imported, end - ready, end - start];
}

const server = await serve(join(root, 'dist'));
const browser = await launchChromium();
/** @type {number[][]} */
const runs = [];
while (runs.length < RUNS) {
  const page = await browser.newPage();
  await page.goto(`${server.url}cjs/package.json`); // Any document of that origin.
  await page.waitForTimeout(1000); // The new renderer's own start is not ours to time.
  runs.push(await page.evaluate(timeInPage, `${server.url}index.js`));
  await page.close();
}

const gzipped = gzipSync(readFileSync(join(root, 'dist/index.js'))).length;
console.log(`dist/index.js: ${(gzipped / 1000).toFixed(1)} kB gzipped`);
console.log(`Chromium ${browser.version()}, over loopback, medians of ${RUNS} runs:`);
['import', 'init', 'first resize', 'in all'].forEach((step, column) => {
  const median = runs.map((run) => run[column]).sort((a, b) => a - b)[RUNS >> 1];
  console.log(`  ${step.padEnd(13)} ${median.toFixed(1).padStart(5)} ms`);
});
await browser.close();
server.close();
