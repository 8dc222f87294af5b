// A run's results as Markdown, for the terminal and for the docs alike.
import { markdownTable } from 'markdown-table';

import { fastest, isMet, speedUp, verdicts } from './targets.mjs';

const FIGURES = new Intl.NumberFormat('en', { maximumSignificantDigits: 3, useGrouping: false });
const figure = (value) => FIGURES.format(value);

const withUnit = (value, unit) => `${figure(value)}${unit.length > 1 ? ' ' : ''}${unit}`;

function rowsTable({ rows }) {
  const forms = [...new Set(rows.flatMap(({ times }) => Object.keys(times)))];
  const compared = ['plain', 'resident'].filter((form) => forms.includes(form));
  const columns = forms.map((form) => [form, ({ times }) => times[form] && figure(times[form])]);
  if (rows.some(fastest)) {
    const ifRaced = (cell) => (row) => fastest(row) && cell(row);
    columns.push(
      ['fastest peer', ifRaced((row) => fastest(row)[0])],
      ['its time', ifRaced((row) => figure(fastest(row)[1]))],
      ...compared.map((form) => [`x ${form}`, ifRaced((row) => speedUp(row, form).toFixed(1))]),
    );
  }
  const lines = rows.map((row) => [row.name, ...columns.map(([, cell]) => cell(row))]);
  return markdownTable([['Times in ms', ...columns.map(([heading]) => heading)], ...lines], {
    align: ['l', ...columns.map(() => 'r')],
  });
}

function checkLine(check) {
  const { name, value, unit, atLeast, atMost, note, times = {} } = check;
  const target = atLeast ? `≥ ${withUnit(atLeast, unit)}` : `≤ ${withUnit(atMost, unit)}`;
  const detail =
    note ??
    Object.entries(times)
      .map(([who, ms]) => `${who} ${figure(ms)} ms`)
      .join(', ');
  return [name, withUnit(value, unit), target, isMet(check) ? 'yes' : '**no**', detail];
}

const checksTable = (checks) =>
  markdownTable([['Measure', 'Result', 'Target', 'Met', 'From'], ...checks.map(checkLine)], {
    align: ['l', 'r', 'r'],
  });

function conditions({ engine, machine, threads, seed, rows, versions }) {
  const facts = [
    `${engine} on ${machine}`,
    threads > 1 && `${threads} threads`,
    seed !== undefined && `a sweep of ${rows.length} rows with seed ${seed}`,
    versions.length > 0 && `beside ${versions.join(', ')}`,
  ];
  return `${facts.filter(Boolean).join('; ')}.`;
}

/** What the means leave out. */
function exclusions({ rows, versions }) {
  const alone = rows.filter((row) => versions.length > 0 && !fastest(row) && !row.differing.length);
  return [
    ...rows.flatMap(({ name, differing }) =>
      differing.map((peer) => `- ${peer} gives another result on ${name}, and does not count.`),
    ),
    ...alone.map(({ name }) => `- No peer can do ${name}.`),
  ].join('\n');
}

export function report(results, withRows = true) {
  const checks = [...verdicts(results), ...results.checks];
  return [
    conditions(results),
    withRows && results.rows.length > 0 && rowsTable(results),
    checks.length > 0 && checksTable(checks),
    exclusions(results),
  ]
    .filter(Boolean)
    .join('\n\n');
}
