// The app that each bundler builds. A test calls `run` and `runInWorker`.
import { info, init, resize } from 'tensorwarp';

import { probe } from './probe.js';

globalThis.run = (options) => probe({ init, resize, info }, options);

globalThis.runInWorker = (options) =>
  new Promise((resolve, reject) => {
    const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.postMessage(options);
  });
