import binary from 'emscripten:binary';
import { host } from 'tensorwarp:host';

import type { Engine } from '../engine.js';
import type { ThreadWorker } from './host.js';
import { instantiate } from './instantiate.js';

interface ThreadedEngine extends Engine {
  start_threads(threads: number): void;
  /** Emscripten's pool of workers, from which `std::thread` takes one. */
  PThread: {
    unusedWorkers: ThreadWorker[];
    loadWasmModuleToWorker(worker: ThreadWorker): Promise<unknown>;
  };
}

/**
 * Makes the threaded engine. Calls are synchronous and a worker cannot start while its parent is
 * busy, so every worker is loaded here, before any thread is made.
 */
export async function startEngine(threads: number, spawn: () => ThreadWorker): Promise<Engine> {
  const engine = (await instantiate(await host.compilePacked(binary))) as ThreadedEngine;
  const pool = engine.PThread;
  const load = (worker: ThreadWorker): Promise<unknown> =>
    new Promise((resolve, reject) => {
      pool.unusedWorkers.push(worker);
      pool.loadWasmModuleToWorker(worker).then(resolve, reject);
      worker.onerror = ({ message }) => {
        reject(new Error(message || 'a worker could not be started'));
      };
    });
  try {
    await Promise.all(Array.from({ length: threads - 1 }, async () => load(spawn())));
  } catch (error) {
    for (const worker of pool.unusedWorkers) worker.terminate();
    throw error;
  }
  engine.start_threads(threads);
  return engine;
}
