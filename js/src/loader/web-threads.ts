// The entry of `dist/threads.js`: imported by the page, and run by each of its workers.
import { type StartThreads, WORKER_NAME } from './host.js';
import { startEngine } from './threads.js';

export const startThreads: StartThreads = (threads) =>
  startEngine(threads, () => new Worker(import.meta.url, { type: 'module', name: WORKER_NAME }));
