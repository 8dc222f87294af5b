// Here a session is a page, cross-origin isolated for the sake of threads and of a finer clock.
import { build } from 'esbuild';

import { root } from '../../../js/tools/shell.mjs';
import { browsers, isolation, serve } from '../../browser/harness.mjs';

/** @param {'chromium' | 'firefox'} kind */
export async function launch(kind) {
  await build({
    absWorkingDir: root,
    entryPoints: ['tests/bench/measure/tasks.mjs'],
    outdir: 'build/bench',
    bundle: true,
    splitting: true,
    format: 'esm',
    // The page's import map has the first two. OpenCV.js asks for the others only in Node.
    external: ['onnxruntime-web', 'wasm-vips', 'fs', 'crypto'],
    logLevel: 'error',
  });
  const server = await serve(root, isolation);
  const browser = await browsers[kind]();
  const [version] = /\d+/.exec(await browser.version());
  return {
    name: `${kind[0].toUpperCase()}${kind.slice(1)} ${version}`,
    async open() {
      const page = await browser.newPage();
      await page.goto(`${server.url}tests/bench/engines/page.html`);
      return {
        call: (task, argument) =>
          page.evaluate(([name, value]) => globalThis.session[name](value), [task, argument]),
        close: () => page.close(),
      };
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
