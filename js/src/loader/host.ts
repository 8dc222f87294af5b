import type { Engine } from '../engine.js';

/** As much of a web worker as Emscripten's threads use. */
export type ThreadWorker = Pick<Worker, 'onmessage' | 'terminate'> & {
  postMessage(message: unknown): void;
  onerror: ((error: ErrorEvent) => void) | null;
};

/** Makes the threaded engine, with its workers running. */
export type StartThreads = (threads: number) => Promise<Engine>;

/** What differs between browsers and Node. */
export interface Host {
  /** The bytes at an address, or a response that has them. */
  open(address: string): Promise<Response | BufferSource>;
  /** Compiles a binary that was gzipped and then written in base64. */
  compilePacked(packed: string): Promise<WebAssembly.Module>;
  /** A buffer of its own, which need not be zeroed. */
  allocate(bytes: number): ArrayBufferLike;
  canShareMemory(): boolean;
  /** Loads `threads.js`, which stays out of the main bundle. */
  importThreads(): Promise<{ startThreads: StartThreads }>;
}

/** The name by which Emscripten's glue knows that it runs in one of its own workers. */
export const WORKER_NAME = 'em-pthread';
