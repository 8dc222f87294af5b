import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { root } from './shell.mjs';
import { environment } from './toolchain.mjs';

/**
 * A build's binary, with an empty custom section whose name tells it from any other build's.
 * @param {string} folder
 */
export function stampedBinary(folder) {
  const wasm = readFileSync(join(root, folder, 'engine.wasm'));
  const stamp = `tensorwarp-${createHash('sha256').update(wasm).digest('hex').slice(0, 12)}`;
  const header = Buffer.of(0, stamp.length + 1, stamp.length);
  return { stamp, bytes: Buffer.concat([wasm, header, Buffer.from(stamp)]) };
}

/**
 * An esbuild plugin that supplies the modules of `js/src/emscripten.d.ts` from a build folder.
 * @param {string} folder
 * @returns {import('esbuild').Plugin}
 */
export function emscriptenPlugin(folder) {
  const { stamp, bytes } = stampedBinary(folder);
  const gzip = join(environment('libdeflate.yml'), 'bin/libdeflate-gzip');
  const packed = execFileSync(gzip, ['-12'], { input: bytes });
  /** @type {Record<string, string>} */
  const modules = {
    // The glue is handed its binary and its workers. Left in, these URLs would send a user's
    // bundler looking for files that the package does not have. The glue parses the stand-in, and
    // an invalid one would cost it a millisecond to throw.
    'emscripten:glue': readFileSync(join(root, folder, 'engine.js'), 'utf8').replaceAll(
      'import.meta.url',
      '"file:///"',
    ),
    // Inside the JavaScript, since no way to name a file works in every bundler. Gzipped first,
    // since a server's gzip finds few of the binary's repeats once they are in base64.
    'emscripten:binary': `export const stamp = '${stamp}';
      export default '${packed.toString('base64')}';`,
  };
  return {
    name: 'emscripten',
    setup(build) {
      const namespace = 'emscripten';
      build.onResolve({ filter: /^emscripten:/ }, ({ path }) => ({ path, namespace }));
      build.onLoad({ filter: /^/, namespace }, ({ path }) => ({ contents: modules[path] }));
    },
  };
}
