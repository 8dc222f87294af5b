// Turns `js/src` and the Emscripten output into the files of the package:
//
//   dist/*.js       ES modules, for browsers and bundlers
//   dist/cjs/*.js   CommonJS, for Node and Jest
//   dist/node/*.js  ES modules that re-export the CommonJS ones, so that Node has one instance
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';

import { build } from 'esbuild';

import { emscriptenPlugin, stampedBinary } from './emscripten-plugin.mjs';
import { root, run } from './shell.mjs';

const ENTRIES = ['index', 'ort/index'].filter((name) =>
  existsSync(join(root, `js/src/${name}.ts`)),
);
const FLAVOURS = /** @type {const} */ ({
  web: { format: 'esm', outdir: 'dist' },
  node: { format: 'cjs', outdir: 'dist/cjs' },
});

/** @type {{ version: string }} */
const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

/**
 * @param {keyof typeof FLAVOURS} host
 * @param {string} folder An Emscripten build.
 * @param {Record<string, string>} entryPoints
 */
function bundle(host, folder, entryPoints) {
  return build({
    ...FLAVOURS[host],
    absWorkingDir: root,
    entryPoints,
    bundle: true,
    target: 'es2022',
    metafile: true,
    // `../index.js` is how a second entry reaches the one instance.
    external: ['../index.js', 'node:*'],
    alias: { 'tensorwarp:host': `./js/src/loader/${host}.ts` },
    define: { TENSORWARP_VERSION: JSON.stringify(version) },
    plugins: [emscriptenPlugin(folder)],
    minifyIdentifiers: true,
    minifySyntax: true,
    // Node prints the whole line of an uncaught error.
    minifyWhitespace: host === 'web',
  });
}

/**
 * @param {string} path Relative to `dist`.
 * @param {string | Uint8Array} content
 */
function write(path, content) {
  const file = join(root, 'dist', path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}

/**
 * Adds the comments that browsers and bundlers obey, which minifying would have dropped.
 * @param {string} path Relative to `dist`.
 */
function annotate(path) {
  const code = readFileSync(join(root, 'dist', path), 'utf8');
  // Chromium then compiles while it downloads, and parses each function once.
  const eager = '//# allFunctionsCalledOnLoad\n';
  // `threads.js` is found at run time.
  const ignored = 'import(/* webpackIgnore: true */ /* @vite-ignore */';
  write(path, eager + code.replace('import(', ignored));
}

/**
 * Starts `dist` afresh, with the package's entry points.
 * @param {string} folder The single-threaded build.
 */
export async function bundleEntries(folder) {
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  const entryPoints = Object.fromEntries(ENTRIES.map((name) => [name, `js/src/${name}.ts`]));
  const { metafile } = await bundle('web', folder, entryPoints);
  annotate('index.js');
  await bundle('node', folder, entryPoints);
  write('cjs/package.json', JSON.stringify({ type: 'commonjs' }));
  for (const name of ENTRIES) {
    const names = metafile.outputs[`dist/${name}.js`].exports.join(', ');
    const target = posix.relative(posix.dirname(`node/${name}`), `cjs/${name}.js`);
    write(`node/${name}.js`, `import cjs from '${target}';\nexport const { ${names} } = cjs;\n`);
  }
  write('tensorwarp.wasm', stampedBinary(folder).bytes);
}

/** @param {string} folder The threaded build. */
export async function bundleThreads(folder) {
  await bundle('web', folder, { threads: 'js/src/loader/web-threads.ts' });
  await bundle('node', folder, { threads: 'js/src/loader/node-threads.ts' });
}

export function writeDeclarations() {
  run('npx', ['tsc', '--project', 'js/tsconfig.json']);
  cpSync(join(root, 'dist/types'), join(root, 'dist/cjs/types'), { recursive: true });
}
