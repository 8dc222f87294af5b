// Times whole models under the backend's 'auto' beside plain onnxruntime-web.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';

import { program } from 'commander';
import { markdownTable } from 'markdown-table';

import { RUNTIMES, startChromium } from '../../ort/hosts.js';
import { hasTestData } from '../../support/test-data.js';
import { FLOOR, MODELS } from './suite.mjs';

const options = program
  .name('npm run bench --')
  .requiredOption('--models', 'time whole models, in place of single operators')
  .option('--filter <text>', 'only models whose name has this', '')
  .option('--budget <ms>', 'time for each contender of each model', Number, 3000)
  .option('--chromium', 'run in Chromium, where memory is not measured')
  .option('--old', 'use the oldest onnxruntime-web that is tested')
  .option('--publish', 'put the table in docs/onnxruntime.md')
  .parse()
  .opts();

if (options.publish && (options.filter || options.old || !hasTestData)) {
  program.error('--publish needs every model, on the current onnxruntime-web.');
}

const runtime = RUNTIMES[options.old ? 1 : 0];
const chromium = options.chromium && (await startChromium('tests/bench/models/tasks.mjs'));

async function perform(task, request) {
  if (!chromium) {
    const child = fileURLToPath(new URL('child.mjs', import.meta.url));
    const argument = JSON.stringify({ task, runtime, ...request });
    return JSON.parse(execFileSync(process.execPath, [child, argument]));
  }
  const page = await chromium.open(runtime);
  const result = await page.evaluate(
    ([task, request]) => globalThis.program[task](globalThis.host, request),
    [task, request],
  );
  await page.close();
  return result;
}

const pair = ({ plain, ours }, digits) => `${plain.toFixed(digits)} → ${ours.toFixed(digits)}`;

function speedUp({ plain, ours }, target) {
  const ratio = plain / ours;
  return `${ratio.toFixed(2)}x${ratio < target ? `, short of ${target.toFixed(2)}x` : ''}`;
}

async function measure({ name, target = FLOOR }, index) {
  const time = (threads) => perform('time', { index, threads, budgetMs: options.budget });
  const memory = (provider) => perform('peakMemory', { index, threads: 1, provider });
  const [one, two] = [await time(1), await time(2)];
  const row = [
    name,
    pair(one.run, 1),
    speedUp(one.run, target),
    pair(two.run, 1),
    speedUp(two.run, FLOOR),
    pair(one.creation, 1),
  ];
  if (!chromium)
    row.push(pair({ plain: await memory('wasm'), ours: await memory('tensorwarp') }, 0));
  return { row, version: one.version };
}

function publish(report) {
  const page = new URL('../../../docs/onnxruntime.md', import.meta.url);
  const place = new RegExp(`(?<=<!-- ${chromium ? 'chromium' : 'node'} -->)[^]*?(?=<!-- end -->)`);
  writeFileSync(page, readFileSync(page, 'utf8').replace(place, `\n\n${report}\n\n`));
}

try {
  const results = [];
  for (const [index, model] of MODELS.entries()) {
    if (!model.name.includes(options.filter)) continue;
    if (!hasTestData && model.source.startsWith?.('models/')) {
      console.error(`Skipped ${model.name}: TENSORWARP_TEST_DATA is not set.`);
    } else {
      results.push(await measure(model, index));
    }
  }
  if (results.length === 0) throw new Error('No model matches these options.');
  const engine = chromium
    ? `Chromium ${parseInt(chromium.version)}`
    : `Node ${process.versions.node}`;
  const head = ['Model', 'Run, ms', 'Speed-up', 'Two threads, ms', 'Speed-up', 'Create, ms'];
  if (!chromium) head.push('Peak memory, MB');
  const title = `onnxruntime-web ${results[0].version} in ${engine}, on ${cpus()[0].model}:`;
  const report = `${title}\n\n${markdownTable([head, ...results.map(({ row }) => row)])}`;
  console.log(report);
  if (options.publish) publish(report);
} finally {
  await chromium?.close();
}
