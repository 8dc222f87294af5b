// Native builds with the pinned CMake and Ninja.
import { delimiter, join } from 'node:path';

import { run } from '../../js/tools/shell.mjs';
import { environment } from '../../js/tools/toolchain.mjs';

/**
 * A program that comes with Emscripten, which includes a native Clang.
 * @param {string} program
 */
export function pinned(program) {
  return join(environment('emscripten.yml'), 'bin', program);
}

/** The argument that spares a build folder its own copy of Highway and the test libraries. */
export function withPinnedLibraries() {
  return `-DCMAKE_PREFIX_PATH=${environment('libraries.yml')}`;
}

/** @param {string[]} args */
export function cmake(args) {
  // Last on PATH, so that the pinned Clang serves only where the machine has no compiler.
  const PATH = [process.env.PATH, pinned('')].join(delimiter);
  run(pinned('cmake'), args, { env: { ...process.env, PATH } });
}

/**
 * @param {string} source
 * @param {string} folder
 * @param {string[]} [definitions] CMake's `-D` arguments.
 */
export function configure(source, folder, definitions = []) {
  cmake(['-S', source, '-B', folder, '-G', 'Ninja', '--log-level=WARNING', ...definitions]);
}

/**
 * @param {string} folder
 * @param {string} [target]
 */
export function build(folder, target = 'all') {
  cmake(['--build', folder, '--target', target]);
}
