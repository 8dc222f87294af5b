import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';

import { root } from '../../js/tools/shell.mjs';
import { inConsumer, node, write } from './consumer.js';
import { examplesFor } from './documentation.js';

beforeAll(() => {
  // The examples' own dependencies, beside the installed package.
  mkdirSync(inConsumer('examples'));
  symlinkSync(join(root, 'node_modules'), inConsumer('examples/node_modules'));
});

test.each(examplesFor('node'))('the examples of %s run in Node', async (page, program) => {
  const { stderr } = await node([write(`examples/${page}.js`, program)], {
    cwd: inConsumer('examples'),
  });
  expect(stderr).toBe('');
});
