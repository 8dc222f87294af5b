// Checks the layout, the lint rules and the types of all code. `--fix` only mends the layout.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';

import { installDependencies } from './dependencies.mjs';
import { root, run } from './shell.mjs';
import { activated, emscriptenVariables, environment } from './toolchain.mjs';

const fix = process.argv.includes('--fix');
const tools = { env: activated(environment('lint.yml')) };

/** @param {string[]} patterns */
function filesLike(...patterns) {
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', ...patterns];
  return execFileSync('git', args, { cwd: root, encoding: 'utf8' })
    .split('\0')
    .filter((file) => file && existsSync(join(root, file)));
}

/** Sees the code as the WebAssembly build does, whose headers serve the tests too. */
function tidy() {
  const env = emscriptenVariables();
  /** @type {(program: string, argument: string) => string} */
  const ask = (program, argument) =>
    execFileSync(program, [argument], { env, encoding: 'utf8' }).trim();
  const sysroot = join(ask('em-config', 'CACHE'), 'sysroot');
  const flags = [
    ...['-std=c++23', '--target=wasm32-unknown-emscripten', '-msimd128', `--sysroot=${sysroot}`],
    ...['src', 'src/include', 'tests'].map((folder) => `-I${folder}`),
    `-resource-dir=${ask('clang', '-print-resource-dir')}`,
    `-isystem${join(sysroot, 'include/compat')}`,
    `-idirafter${join(environment('libraries.yml'), 'include')}`,
    '-isystemtests/native/cross',
    ...['-DTENSORWARP_TARGET=baseline', '-DHWY_COMPILE_ONLY_STATIC', '-DTENSORWARP_TESTS_DIR=""'],
  ];
  // Each folder is one unit, as in the build. The benchmark's shim needs Python's headers.
  const files = filesLike('*.cc', ':!tests/bench');
  const units = [...new Set(files.map(dirname))].map((folder) => {
    const members = files.filter((file) => dirname(file) === folder);
    return [members.pop(), '--', ...flags, ...members.map((file) => `-include${join(root, file)}`)];
  });
  const input = units.map((unit) => unit.map((word) => `'${word}'`).join(' ')).join('\n');
  run('xargs', ['-P', String(availableParallelism()), '-L1', 'clang-tidy', '--quiet'], {
    ...tools,
    input,
    stdio: ['pipe', 'inherit', 'inherit'],
  });
}

installDependencies();
const cppFiles = filesLike('*.cc', '*.h');
run('clang-format', [...(fix ? ['-i'] : ['--dry-run', '--Werror']), ...cppFiles], tools);
run('npx', ['prettier', fix ? '--write' : '--check', '--log-level=warn', '.']);
run(
  'ruff',
  ['format', '--quiet', '--no-cache', '--line-length=100', ...(fix ? [] : ['--check']), 'tests'],
  tools,
);
if (!fix) {
  run('ruff', ['check', '--quiet', '--no-cache', 'tests'], tools);
  run('shellcheck', ['.ci/run'], tools);
  run('npx', ['eslint', '.']);
  for (const project of filesLike('*tsconfig.json')) run('npx', ['tsc', '--noEmit', '-p', project]);
  tidy();
}
