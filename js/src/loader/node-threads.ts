// The entry of `dist/cjs/threads.js`: required by the main thread, and run by each of its workers.
// The order matters, since the glue looks at the global scope as soon as it is imported.
import { NodeWorker } from './node-worker.js';
import { startEngine } from './threads.js';

import type { StartThreads } from './host.js';

export const startThreads: StartThreads = async (threads) => {
  const workers: NodeWorker[] = [];
  const engine = await startEngine(threads, () => {
    const worker = new NodeWorker(__filename);
    workers.push(worker);
    return worker;
  });
  // They kept the process alive while they loaded. From now on it may exit without them.
  for (const worker of workers) worker.unref();
  return engine;
};
