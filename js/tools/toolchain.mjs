// Pinned conda-forge programs and libraries, installed on first use and shared by all checkouts.
import { spawnSync } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, join, resolve } from 'node:path';

import { fail, root, run } from './shell.mjs';

const { CONDA_EXE, MAMBA_EXE, TENSORWARP_CACHE, XDG_CACHE_HOME } = process.env;
const cache = resolve(
  TENSORWARP_CACHE ?? join(XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'tensorwarp'),
);

function findConda() {
  // Their shell hooks define a function, which a child process cannot see, and these variables.
  const found = ['micromamba', MAMBA_EXE, 'conda', CONDA_EXE].find(
    (program) => program && spawnSync(program, ['--version']).status === 0,
  );
  return (
    found ?? fail('micromamba (or conda) is needed to fetch the toolchain, and is not on PATH.')
  );
}

/**
 * The prefix of a conda environment, created if this is its first use.
 *
 * `<cache>/<name>-<hash of the file>` is a link, made only once the prefix behind it is whole. An
 * interrupted run is thus never mistaken for a finished one, and concurrent runs need no lock.
 * @param {string} file An environment file: absolute, or a name in `js/tools/environments`.
 */
export function environment(file) {
  const path = resolve(root, 'js/tools/environments', file);
  const hash = createHash('sha256').update(readFileSync(path)).digest('hex').slice(0, 12);
  const link = join(cache, `${basename(path, '.yml')}-${hash}`);
  if (!existsSync(link)) {
    const conda = findConda();
    const prefix = `${link}.${randomUUID().slice(0, 8)}`;
    console.error(`Installing ${basename(path)} in ${cache}`);
    mkdirSync(cache, { recursive: true });
    run(conda, ['env', 'create', '--yes', '--quiet', '--prefix', prefix, '--file', path]);
    try {
      symlinkSync(prefix, link);
    } catch (error) {
      if (!existsSync(link)) throw error;
      rmSync(prefix, { recursive: true }); // Another run finished first.
    }
  }
  return realpathSync(link);
}

/**
 * The process's variables, with the programs of a prefix first on PATH.
 * @param {string} prefix
 * @returns {NodeJS.ProcessEnv}
 */
export function activated(prefix) {
  return { ...process.env, PATH: [join(prefix, 'bin'), process.env.PATH].join(delimiter) };
}

/** The variables under which `emcmake`, `cmake`, `ctest` and `ninja` are the pinned ones. */
export function emscriptenVariables() {
  // Embind runs CommonJS from here, which fails if a package above declares ES modules.
  const temporary = join(cache, 'tmp');
  mkdirSync(temporary, { recursive: true });
  const manifest = join(temporary, 'package.json');
  if (!existsSync(manifest)) writeFileSync(manifest, '{}');
  return {
    EMCC_TEMP_DIR: temporary,
    ...activated(environment('emscripten.yml')),
    EM_BINARYEN_ROOT: environment('binaryen.yml'),
  };
}

/**
 * Configures a WebAssembly build folder, unless that was done with the same tools and arguments.
 * @param {string} folder Relative to the top of the checkout.
 * @param {string[]} [definitions] CMake's `-D` arguments.
 */
export function configureWasm(folder, definitions = []) {
  const highway = `-DHWY_INCLUDE_DIR=${join(environment('libraries.yml'), 'include')}`;
  const args = ['-B', folder, '-G', 'Ninja', '-DCMAKE_BUILD_TYPE=Release', highway, ...definitions];
  const settings = JSON.stringify([root, environment('emscripten.yml'), args]);
  const record = resolve(root, folder, 'configured.json');
  if (existsSync(record) && readFileSync(record, 'utf8') === settings) return;
  run('emcmake', ['cmake', '--fresh', '--log-level=WARNING', '-S', '.', ...args], {
    env: emscriptenVariables(),
  });
  writeFileSync(record, settings);
}

/**
 * Brings one CMake target up to date for WebAssembly.
 * @param {string} folder Relative to the top of the checkout.
 * @param {string} target
 * @param {string[]} [definitions] CMake's `-D` arguments.
 */
export function buildWasm(folder, target, definitions = []) {
  configureWasm(folder, definitions);
  run('cmake', ['--build', folder, '--target', target], { env: emscriptenVariables() });
}
