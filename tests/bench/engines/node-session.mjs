import * as tw from '../../../dist/node/index.js';
import { tasks } from '../measure/tasks.mjs';

const session = tasks(tw);

process.on('message', async ({ task, argument }) => {
  try {
    process.send({ result: await session[task](argument) });
  } catch (error) {
    console.error(error);
    process.exit(1);
  }
});
// The peers' worker threads would keep the process alive.
process.on('disconnect', () => process.exit(0));
