import { symlinkSync } from 'node:fs';
import { join } from 'node:path';

import { root } from '../../js/tools/shell.mjs';
import * as onnx from '../support/onnx-model.js';
import { inConsumer, node, write } from './consumer.js';
import { examplesFor } from './documentation.js';

beforeAll(() => {
  write(
    'examples/model.onnx',
    onnx.model({
      nodes: [onnx.node('y = Resize(x, , scales)', { mode: 'linear' })],
      inputs: { x: { type: 'float32', dims: [1, 3, 'height', 'width'] } },
      outputs: { y: { type: 'float32' } },
      constants: { scales: onnx.floats([1, 1, 2, 2]) },
    }),
  );
  // The examples' own dependencies, beside the installed package.
  symlinkSync(join(root, 'node_modules'), inConsumer('examples/node_modules'));
});

test.each(examplesFor('node'))('the examples of %s run in Node', async (page, program) => {
  const { stderr } = await node([write(`examples/${page}.js`, program)], {
    cwd: inConsumer('examples'),
  });
  expect(stderr).toBe('');
});
