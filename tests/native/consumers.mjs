// Builds and runs the example of docs/cpp.md as a project outside the checkout.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { root } from '../../js/tools/shell.mjs';
import { build, cmake, configure, withPinnedLibraries } from './cmake.mjs';

/**
 * The page's first code block in a language.
 * @param {string} language
 */
function block(language) {
  const page = readFileSync(join(root, 'docs/cpp.md'), 'utf8');
  return page.split('```' + language + '\n')[1].split('```')[0];
}

/** @param {(project: string) => void} check */
function inNewProject(check) {
  const project = mkdtempSync(join(tmpdir(), 'tensorwarp-consumer-'));
  process.on('exit', () => rmSync(project, { recursive: true }));
  check(project);
}

/**
 * @param {string} project
 * @param {string} listFile
 * @param {string[]} definitions
 */
function runExample(project, listFile, definitions) {
  writeFileSync(join(project, 'CMakeLists.txt'), listFile);
  writeFileSync(join(project, 'example.cc'), block('cpp'));
  configure(project, join(project, 'build'), definitions);
  build(join(project, 'build'));
  assert.equal(execFileSync(join(project, 'build/example'), { encoding: 'utf8' }), block('text'));
}

/** @param {string} folder A build folder that holds the library. */
export function checkInstalledLibrary(folder) {
  inNewProject((project) => {
    // Moved, because an installation must not depend on where it was made.
    cmake(['--install', folder, '--prefix', join(project, 'installed')]);
    renameSync(join(project, 'installed'), join(project, 'moved'));
    runExample(project, block('cmake'), [`-DCMAKE_PREFIX_PATH=${join(project, 'moved')}`]);
  });
}

export function checkSubdirectory() {
  inNewProject((project) => {
    const listFile = block('cmake').replace(
      /find_package\(.*\)/,
      `add_subdirectory("${root}" tensorwarp)`,
    );
    runExample(project, listFile, [
      withPinnedLibraries(),
      '-DCMAKE_EXPORT_COMPILE_COMMANDS=ON',
      '-DCMAKE_CXX_SCAN_FOR_MODULES=OFF',
    ]);

    /** @type {{ file: string, command: string }[]} */
    const commands = JSON.parse(readFileSync(join(project, 'build/compile_commands.json'), 'utf8'));
    const outsideLibrary = commands.filter(({ file }) => !file.includes('/src/'));
    assert.equal(outsideLibrary.length, 1, 'only the example is built beside the library');
    assert.doesNotMatch(outsideLibrary[0].command, / -[DOWf]| -m|hwy/, 'no flag reaches it');
  });
}
