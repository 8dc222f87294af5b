// Installs the last commit with `npm install git+file://…` in a new project, and runs it there.
// That compiles everything afresh, which takes too long for the Jest suite.
import { deepStrictEqual } from 'node:assert';
import { pathToFileURL } from 'node:url';

import { root } from '../../js/tools/shell.mjs';
import { createConsumer, evaluate, npm, working } from './consumer.js';

createConsumer();
npm('install', '--no-audit', `git+${pathToFileURL(root).href}`);
for (const threads of [1, 2]) {
  deepStrictEqual(
    await evaluate(`return probe(tensorwarp, { threads: ${threads} })`),
    working(threads),
  );
}
console.log('The package installs from git, and runs on one thread and on two.');
