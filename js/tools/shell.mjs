import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

/** The top of the checkout. */
export const root = fileURLToPath(new URL('../..', import.meta.url));

/**
 * Ends the process with one line and no stack trace.
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(`tensorwarp: ${message}`);
  process.exit(1);
}

/**
 * Runs a program, by default at the top of the checkout, and ends the process if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function run(program, args, options = {}) {
  const { error, status, signal } = spawnSync(program, args, {
    cwd: root,
    // Progress goes to standard error, so that `npm pack` prints only its result.
    stdio: ['inherit', process.stderr, process.stderr],
    ...options,
  });
  if (error) fail(`cannot run ${program}: ${error.message}`);
  if (status !== 0) fail(`${program} failed (${signal ?? `exit code ${String(status)}`})`);
}

if (parseInt(process.versions.node) < 26) {
  fail(`Node 26 or later is needed, and this is ${process.version}.`);
}
