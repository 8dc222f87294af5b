// Rewrites the tables of docs/performance.md, and its chart, from files saved with `--json`.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { format } from 'prettier';

import { fail, root } from '../../js/tools/shell.mjs';
import { chart } from './report/chart.mjs';
import { report } from './report/tables.mjs';
import { workloads } from './rows.mjs';

const PAGE = join(root, 'docs/performance.md');
const WITH_ROWS = ['node', 'native'];

const files = process.argv.slice(2);
if (files.length === 0) fail('name the files that `npm run bench -- --json <file>` saved.');

let page = readFileSync(PAGE, 'utf8');
let picture;
for (const file of files) {
  const results = JSON.parse(readFileSync(file, 'utf8'));
  const { kind, seed, threads, rows, versions } = results;
  if (versions.length === 0 || (seed === undefined && rows.length !== workloads.length)) {
    fail(`${file} is of a run that left out rows or peers.`);
  }
  const id = [kind, seed !== undefined && 'sweep', threads > 1 && 'threads']
    .filter(Boolean)
    .join(' ');
  const section = new RegExp(`(?<=<!-- ${id} -->)[^]*?(?=<!-- end -->)`);
  if (!section.test(page)) fail(`docs/performance.md has no place marked "${id}" for ${file}.`);
  page = page.replace(section, () => `\n\n${report(results, WITH_ROWS.includes(id))}\n\n`);
  if (id === 'node') picture = chart(results);
}
writeFileSync(PAGE, await format(page, { filepath: PAGE }));
if (picture) writeFileSync(join(root, 'docs/performance.svg'), picture);
