// Builds and runs the C++ suite, each variant in its own folder under `build`.
// node tests/native/run.mjs <variant> [arguments for the fuzzer]
import { mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';

import { fail, root, run } from '../../js/tools/shell.mjs';
import { buildWasm, environment } from '../../js/tools/toolchain.mjs';
import { build, configure, pinned, withPinnedLibraries } from './cmake.mjs';
import { checkInstalledLibrary, checkSubdirectory } from './consumers.mjs';

/** @param {string} folder */
function ctest(folder) {
  const jobs = String(availableParallelism());
  const flags = ['--output-on-failure', '--no-tests=error', '--parallel', jobs];
  run(pinned('ctest'), ['--test-dir', folder, ...flags], { stdio: 'inherit' });
}

/**
 * @param {string} folder
 * @param {string} sanitizers
 */
function configureSanitized(folder, sanitizers) {
  const flags = `-O1 -gline-tables-only -fsanitize=${sanitizers} -fno-sanitize-recover=all`;
  configure(root, folder, [
    withPinnedLibraries(),
    `-DCMAKE_CXX_COMPILER=${pinned('clang++')}`,
    '-DCMAKE_BUILD_TYPE=Sanitized',
    `-DCMAKE_CXX_FLAGS=${flags} -D_GLIBCXX_ASSERTIONS`,
    '-DTENSORWARP_BUILD_FUZZER=ON',
  ]);
}

/** @type {Record<string, (args: string[]) => void>} */
const variants = {
  // With no flags, as a C++ developer would build it.
  native() {
    configure(root, 'build/native');
    build('build/native');
    ctest('build/native');
  },

  // In the package's own build folder, so on the very objects that it ships.
  wasm() {
    buildWasm('build/wasm', 'tensorwarp_tests', [
      '-DTENSORWARP_BUILD_TESTS=ON',
      `-DJSON_INCLUDE_DIR=${join(environment('libraries.yml'), 'include')}`,
      `-DCMAKE_CROSSCOMPILING_EMULATOR=${process.execPath}`,
    ]);
    ctest('build/wasm');
  },

  neon() {
    const prefix = environment('aarch64.yml');
    const sysroot = join(prefix, 'aarch64-conda-linux-gnu/sysroot');
    configure(root, 'build/neon', [
      withPinnedLibraries(),
      '-DCMAKE_SYSTEM_NAME=Linux',
      '-DCMAKE_SYSTEM_PROCESSOR=aarch64',
      `-DCMAKE_CXX_COMPILER=${join(prefix, 'bin/aarch64-conda-linux-gnu-g++')}`,
      '-DCMAKE_EXE_LINKER_FLAGS=-static-libstdc++ -static-libgcc',
      `-DCMAKE_CROSSCOMPILING_EMULATOR=${join(prefix, 'bin/qemu-execve-aarch64')};-L;${sysroot}`,
    ]);
    build('build/neon');
    ctest('build/neon');
  },

  asan() {
    configureSanitized('build/asan', 'address,undefined');
    build('build/asan');
    ctest('build/asan');
  },

  tsan() {
    configureSanitized('build/tsan', 'thread');
    build('build/tsan', 'tensorwarp_tests');
    run('build/tsan/tests/native/tensorwarp_tests', ['--gtest_filter=Threads.*']);
  },

  consumers() {
    configure(root, 'build/native');
    build('build/native', 'tensorwarp');
    checkInstalledLibrary('build/native');
    checkSubdirectory();
  },

  fuzz(args) {
    configureSanitized('build/fuzz', 'address,undefined,fuzzer-no-link');
    build('build/fuzz', 'tensorwarp_fuzz');
    const cwd = join(root, 'build/fuzz');
    mkdirSync(join(cwd, 'corpus'), { recursive: true });
    run('tests/native/tensorwarp_fuzz', ['-max_len=256', '-len_control=0', 'corpus', ...args], {
      cwd,
    });
  },
};

const [name = '', ...args] = process.argv.slice(2);
if (!Object.hasOwn(variants, name)) fail(`name one of ${Object.keys(variants).join(', ')}.`);
variants[name](args);
