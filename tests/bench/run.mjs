// Decides what is measured in which session of an engine.
import { CHECKS } from './measure/checks.mjs';
import { median } from './timing.mjs';

const FIRST_CALLS = 3;

function progress(text) {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text.slice(0, 78)}`);
}

export async function measure(engine, rows, checks, { peers, first, budget, threads, native }) {
  async function open(settings) {
    const session = await engine.open();
    await session.call('start', { threads: 1, withPeers: false, budgetMs: budget, ...settings });
    return session;
  }

  async function callFresh(task, argument) {
    const session = await open();
    const result = await session.call(task, argument);
    await session.close();
    return result;
  }

  async function timeFirstCall(row) {
    const times = [];
    while (times.length < FIRST_CALLS) times.push(await callFresh('timeFirstCall', row));
    return median(times);
  }

  const main = await open({ threads, withPeers: peers });
  // The package takes its thread count once, so the one-thread times need a session of their own.
  const single = threads > 1 && (await open());
  const results = { versions: await main.call('versions'), rows: [], checks: [] };

  for (const row of rows) {
    progress(row.name);
    const result = await main.call('timeRow', row);
    if (single) result.times['one thread'] = (await single.call('timeRow', row)).times.resident;
    else if (first && !native) result.times.first = await timeFirstCall(row);
    results.rows.push({ name: row.name, op: row.op, ...result });
  }
  for (const check of checks) {
    progress(check.name);
    const result = await (check.fresh ? callFresh : main.call)('check', CHECKS.indexOf(check));
    const { suite, name, unit, atLeast, atMost } = check;
    if (result) results.checks.push({ suite, name, unit, atLeast, atMost, ...result });
  }
  progress('');
  await main.close();
  if (single) await single.close();
  return results;
}
