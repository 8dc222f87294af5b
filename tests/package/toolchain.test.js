// The toolchain script, against a stand-in for micromamba.
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

import { root } from '../../js/tools/shell.mjs';
import { inConsumer, node, write } from './consumer.js';

/** Asks for an environment where `micromamba env create` makes its prefix, and then runs `then`. */
function environmentIn(name, then) {
  const program = write(
    `${name}/${then ? 'micromamba' : 'nothing'}`,
    `#!/bin/sh
    [ "$1" = --version ] && exit
    PATH=/usr/bin:/bin
    while [ "$1" != --prefix ]; do shift; done
    mkdir "$2" && ${then}`,
  );
  chmodSync(program, 0o755);
  const script = `import { environment } from './js/tools/toolchain.mjs';
    console.log(environment('binaryen.yml'));`;
  const env = { PATH: dirname(program), TENSORWARP_CACHE: inConsumer(name, 'cache') };
  return () => node(['--input-type=module', '--eval', script], { cwd: root, env });
}

test('without micromamba or conda, it says so in one line', async () => {
  await expect(environmentIn('no-conda')()).rejects.toMatchObject({
    stderr: expect.stringMatching(/^tensorwarp: micromamba \(or conda\) is needed.*\n$/),
  });
});

test('on an old Node, it says so in one line', async () => {
  const old = "Object.defineProperty(process.versions, 'node', { value: '24.11.0' })";
  const build = node(['--import', `data:text/javascript,${old}`, join(root, 'js/tools/build.mjs')]);
  await expect(build).rejects.toMatchObject({
    stderr: expect.stringMatching(/^tensorwarp: Node 26 or later is needed.*\n$/),
  });
});

test('a half-made environment is not used, and a whole one is reused', async () => {
  await expect(environmentIn('interrupted', 'exit 1')()).rejects.toThrow(/micromamba failed/);
  const { stdout } = await environmentIn('interrupted', 'echo whole > "$2/state"')();
  expect(readFileSync(join(stdout.trim(), 'state'), 'utf8')).toBe('whole\n');
  expect((await environmentIn('interrupted', 'exit 1')()).stdout).toBe(stdout);
});

test('concurrent runs end with one environment', async () => {
  const ask = environmentIn('concurrent', 'sleep 1');
  const [first, second] = await Promise.all([ask(), ask()]);
  expect(second.stdout).toBe(first.stdout);
  expect(readdirSync(inConsumer('concurrent/cache'))).toHaveLength(2); // The prefix and its link.
});
