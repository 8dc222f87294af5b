// Jest's global setup: packs the built package and installs it in a new project.
import { root } from '../../js/tools/shell.mjs';
import { createConsumer, inConsumer, npm } from './consumer.js';

export default function setup() {
  createConsumer();
  const tarball = inConsumer(npm('pack', root, '--ignore-scripts', '--silent').trim());
  npm('install', '--offline', '--no-audit', tarball);
  process.env.TENSORWARP_TARBALL = tarball;
}
