// Jest's global setup: packs the built package and installs it in a new project.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { root } from '../../js/tools/shell.mjs';

export default function setup() {
  const project = realpathSync(mkdtempSync(join(tmpdir(), 'tensorwarp-consumer-')));
  process.on('exit', () => rmSync(project, { recursive: true, force: true }));
  const npm = (...args) => execFileSync('npm', args, { cwd: project, encoding: 'utf8' });

  cpSync(join(root, 'tests/package/app'), project, { recursive: true });
  writeFileSync(join(project, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
  const tarball = npm('pack', root, '--ignore-scripts', '--silent').trim();
  npm('install', '--offline', '--no-audit', `./${tarball}`);

  process.env.TENSORWARP_CONSUMER = project;
  process.env.TENSORWARP_TARBALL = join(project, tarball);
}
