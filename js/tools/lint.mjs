// Checks the layout, the lint rules and the types of all code. `--fix` only mends the layout.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

import { installDependencies } from './dependencies.mjs';
import { root, run } from './shell.mjs';
import { activated, environment } from './toolchain.mjs';

const fix = process.argv.includes('--fix');
const clang = { env: activated(environment('lint.yml')) };

/** @param {string[]} patterns */
function filesLike(...patterns) {
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', ...patterns];
  return execFileSync('git', args, { cwd: root, encoding: 'utf8' })
    .split('\0')
    .filter((file) => file && existsSync(join(root, file)));
}

installDependencies();
const cppFiles = filesLike('*.cc', '*.h');
run('clang-format', [...(fix ? ['-i'] : ['--dry-run', '--Werror']), ...cppFiles], clang);
run('npx', ['prettier', fix ? '--write' : '--check', '--log-level=warn', '.']);
if (!fix) {
  run('npx', ['eslint', '.']);
  for (const project of filesLike('*tsconfig.json')) run('npx', ['tsc', '--noEmit', '-p', project]);
}
