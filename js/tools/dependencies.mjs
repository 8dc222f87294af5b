import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { root, run } from './shell.mjs';

/** @param {string} lockFile */
function packagesIn(lockFile) {
  if (!existsSync(lockFile)) return {};
  /** @type {{ packages: Record<string, { version?: string, optional?: boolean } | undefined> }} */
  const lock = JSON.parse(readFileSync(lockFile, 'utf8'));
  return lock.packages;
}

/**
 * Runs `npm ci` in a folder, unless what it has installed already matches its lock file.
 * @param {string} [folder]
 */
export function installDependencies(folder = root) {
  const installed = packagesIn(join(folder, 'node_modules/.package-lock.json'));
  const upToDate = Object.entries(packagesIn(join(folder, 'package-lock.json'))).every(
    ([path, wanted]) =>
      path === '' || wanted?.optional === true || installed[path]?.version === wanted?.version,
  );
  if (upToDate) return;
  // npm hands its flags down to scripts: these undo `--omit=dev`, `--dry-run` and `--global`.
  const flags = ['--include=dev', '--no-dry-run', '--no-global'];
  run('npm', ['ci', '--ignore-scripts', ...flags], { cwd: folder });
}
