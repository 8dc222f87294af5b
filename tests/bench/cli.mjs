import { writeFileSync } from 'node:fs';
import { cpus } from 'node:os';

import { InvalidArgumentError, Option, program } from 'commander';

import { CHECKS } from './measure/checks.mjs';
import { fastest } from './report/targets.mjs';
import { report } from './report/tables.mjs';
import { workloads } from './rows.mjs';
import { measure } from './run.mjs';
import { sweep } from './sweep.mjs';

const SUITES = ['operators', ...new Set(CHECKS.map(({ suite }) => suite))];

function positive(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a positive integer.');
  return Number(text);
}

const options = program
  .name('npm run bench --')
  .option('--filter <text...>', 'only rows whose name, operator or type has one of these')
  .option('--no-peers', 'time tensorwarp alone')
  .option('--no-first', 'skip first calls, which take a new process each')
  .option('--budget <ms>', 'time for each contender of each row', positive, 100)
  .option('--sweep <seed>', 'draw rows at random, in place of the fixed workloads', positive)
  .option('--count <rows>', 'the length of a sweep', positive, 64)
  .option('--threads <count>', 'time the gain from threads', positive, 1)
  .addOption(new Option('--suite <name...>', 'only these suites').choices(SUITES))
  .addOption(new Option('--browser <name>', 'run in a browser').choices(['chromium', 'firefox']))
  .addOption(new Option('--native', 'time the C++ library').conflicts(['browser', 'threads']))
  .option('--json <file>', 'save the results, for `npm run bench:publish`')
  .parse()
  .opts();

const { filter = [''], native, threads } = options;
const swept = options.sweep !== undefined;
const suites = options.suite ?? (swept || threads > 1 ? ['operators'] : SUITES);
const wanted = ({ suite = 'operators', name, op = '', type = '' }) =>
  suites.includes(suite) && filter.some((text) => `${name} ${op} ${type}`.includes(text));
const rows = (swept ? sweep(options.sweep, options.count) : workloads).filter(wanted);
const checks = CHECKS.filter(
  (check) => !native && wanted(check) && (options.peers || !check.needsPeers),
);
if (rows.length + checks.length === 0) program.error('Nothing matches these options.');

const kind = options.browser ?? (native ? 'native' : 'node');
const { launch } = await import(`./engines/${options.browser ? 'browser' : kind}.mjs`);
const engine = await launch(kind);
try {
  const results = {
    kind,
    engine: engine.name,
    machine: `${cpus()[0].model}, ${cpus().length} cores`,
    seed: options.sweep,
    threads,
    ...(await measure(engine, rows, checks, options)),
  };
  console.log(report(results));
  if (options.json) writeFileSync(options.json, `${JSON.stringify(results, null, 2)}\n`);
  // One peer that differs has a convention of its own. If all do, the fault may be ours.
  const wrong = results.rows.filter((row) => row.differing.length > 0 && !fastest(row));
  if (wrong.length > 0) process.exitCode = 1;
} finally {
  await engine.close();
}
