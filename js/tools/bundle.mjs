// Turns `js/src` and the Emscripten output into the files of the package:
//
//   dist/*.js       ES modules, for browsers and bundlers
//   dist/cjs/*.js   CommonJS, for `require`
//   dist/node/*.js  ES modules that re-export the CommonJS ones, so that Node has one instance
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';

import { build } from 'esbuild';

import { root, run } from './shell.mjs';

const dist = join(root, 'dist');
/** @type {{ version: string }} */
const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const entries = ['index', 'ort/index'].filter((name) =>
  existsSync(join(root, `js/src/${name}.ts`)),
);

/** @type {import('esbuild').BuildOptions} */
const common = {
  absWorkingDir: root,
  entryPoints: entries.map((name) => `js/src/${name}.ts`),
  outbase: 'js/src',
  bundle: true,
  minify: true,
  target: 'es2022',
  external: ['../index.js', 'node:*'],
  alias: {
    'emscripten:glue': './build/wasm/engine.js',
    'emscripten:binary': './build/wasm/engine.wasm',
  },
  loader: { '.wasm': 'binary' },
  define: { TENSORWARP_VERSION: JSON.stringify(manifest.version) },
};

/**
 * @param {string} name Relative to `dist`.
 * @param {string} text
 */
function write(name, text) {
  mkdirSync(dirname(join(dist, name)), { recursive: true });
  writeFileSync(join(dist, name), `${text}\n`);
}

export async function bundle() {
  const { metafile } = await build({ ...common, format: 'esm', outdir: dist, metafile: true });
  await build({
    ...common,
    format: 'cjs',
    outdir: join(dist, 'cjs'),
    define: { ...common.define, 'import.meta.url': '""' },
  });
  write('cjs/package.json', JSON.stringify({ type: 'commonjs' }));
  for (const name of entries) {
    const { exports } = metafile.outputs[`dist/${name}.js`];
    const target = posix.relative(posix.dirname(`node/${name}`), `cjs/${name}.js`);
    write(
      `node/${name}.js`,
      `import shared from '${target}';\nexport const { ${exports.join(', ')} } = shared;`,
    );
  }
  cpSync(join(root, 'build/wasm/engine.wasm'), join(dist, 'tensorwarp.wasm'));
}

export function writeDeclarations() {
  run('npx', ['tsc', '--project', 'js/tsconfig.json']);
  for (const folder of [dist, join(dist, 'cjs')]) {
    cpSync(join(root, 'build/types'), folder, { recursive: true });
  }
}
