import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

import { root } from '../../js/tools/shell.mjs';
import { inConsumer, node, tool, write } from './consumer.js';

const tarball = process.env.TENSORWARP_TARBALL;
const installed = (...parts) => inConsumer('node_modules/tensorwarp', ...parts);

test('publint has nothing to say', async () => {
  expect((await node([tool('publint'), tarball, '--strict'])).stdout).toContain('All good');
});

test('the types are right under every module resolution', async () => {
  const args = [tarball, '--exclude-entrypoints', 'tensorwarp.wasm', 'threads.js'];
  expect((await node([tool('attw'), ...args])).stdout).toContain('No problems found');
});

test.each([
  ['mts', ['--lib', 'es2022,dom']],
  ['cts', ['--lib', 'es2022', '--types', 'node', '--typeRoots', join(root, 'node_modules/@types')]],
])("the declarations check a user's strict .%s file", async (extension, host) => {
  const file = write(
    `typed.${extension}`,
    `import { resize } from 'tensorwarp';
    const x = { data: new Float32Array(2), dims: [2] };
    export const y: Float32Array = resize(x, { sizes: [4], mode: 'linear' }).data;
    // @ts-expect-error
    resize(x, { sizes: [4], mode: 'lineer' });`,
  );
  const flags = ['--noEmit', '--strict', '--module', 'node16', '--skipDefaultLibCheck', ...host];
  expect((await node([tool('tsc'), ...flags, file])).stdout).toBe('');
});

test('installing it runs no script and brings no other package', () => {
  const { packages } = JSON.parse(readFileSync(inConsumer('package-lock.json')));
  expect(Object.keys(packages)).toEqual(['', 'node_modules/tensorwarp']);
  expect(packages['node_modules/tensorwarp']).not.toHaveProperty('hasInstallScript');
});

test('it carries its licence and notices', () => {
  expect(readdirSync(installed())).toEqual(
    expect.arrayContaining(['LICENSE', 'THIRD_PARTY_NOTICES.md']),
  );
});

// The browser tests show that `dist/index.js` is all that `import` and `init()` download.
test.each([
  ['index.js', 150_000],
  ['ort/index.js', 30_000],
])('dist/%s is at most %i bytes gzipped', (file, limit) => {
  expect(gzipSync(readFileSync(installed('dist', file))).length).toBeLessThanOrEqual(limit);
});
