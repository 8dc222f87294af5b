// A user's project, outside the checkout, with the packed tarball installed in it.
import { execFile, execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';

import { root } from '../../js/tools/shell.mjs';

/** Makes the project, without the package as yet. It lasts as long as this process. */
export function createConsumer() {
  const project = realpathSync(mkdtempSync(join(tmpdir(), 'tensorwarp-consumer-')));
  process.on('exit', () => rmSync(project, { recursive: true, force: true }));
  process.env.TENSORWARP_CONSUMER = project;
  cpSync(join(root, 'tests/package/app'), project, { recursive: true });
  write('package.json', JSON.stringify({ private: true, type: 'module' }));
}

/** A path in the project. */
export const inConsumer = (...parts) => join(process.env.TENSORWARP_CONSUMER, ...parts);

/** A program of the checkout's development dependencies. */
export const tool = (name) => join(root, 'node_modules/.bin', name);

export function write(path, content) {
  mkdirSync(dirname(inConsumer(path)), { recursive: true });
  writeFileSync(inConsumer(path), content);
  return inConsumer(path);
}

export const npm = (...args) => execFileSync('npm', args, { cwd: inConsumer(), encoding: 'utf8' });

/** Runs Node in the project. Rejects, with the output, unless it exits by itself and with 0. */
export async function node(args, options = {}) {
  try {
    return await promisify(execFile)(process.execPath, args, {
      cwd: inConsumer(),
      // As in a user's shell: Jest's NODE_ENV would change what bundlers do.
      env: { ...process.env, NODE_ENV: undefined },
      timeout: 100_000,
      ...options,
    });
  } catch (error) {
    error.message += error.stdout;
    throw error;
  }
}

/** Runs the body of an async function in a new process, and gives what it returns, as JSON. */
export async function evaluate(body, flags = []) {
  const source = `import * as tensorwarp from 'tensorwarp';
    import { probe, refusalOf } from './probe.js';
    console.log(JSON.stringify(await (async () => { ${body} })()));`;
  const { stdout } = await node([...flags, '--input-type=module', '--eval', source]);
  return JSON.parse(stdout);
}

/** What `probe` gives where the package works. The middle values lie a quarter of the way in. */
export const working = (threads = 1) => ({ resized: [0, 1, 3, 4], threads });
