import { copyFileSync } from 'node:fs';
import { join } from 'node:path';

import { buildSync } from 'esbuild';

import { root } from '../../js/tools/shell.mjs';
import { inConsumer, write } from '../package/consumer.js';
import { examplesFor } from '../package/documentation.js';
import { visitFolder } from './pages.js';

test.each(examplesFor('browser'))('the examples of %s run in Chromium', async (name, program) => {
  const folder = `browser-examples/${name}`;
  buildSync({
    entryPoints: [write(`${folder}/source.js`, program)],
    outfile: inConsumer(folder, 'examples.js'),
    bundle: true,
    format: 'esm',
    nodePaths: [join(root, 'node_modules')],
  });
  write(`${folder}/index.html`, '<link rel="icon" href="data:,">');
  const wasm = inConsumer('node_modules/tensorwarp/dist/tensorwarp.wasm');
  copyFileSync(wasm, inConsumer(folder, 'tensorwarp.wasm'));
  const { page, complaints } = await visitFolder(folder);
  await page.evaluate("import('./examples.js')");
  expect(complaints).toEqual([]);
});
