/** The one instance of the engine. */

import { invalid, shown, TensorwarpError } from './error.js';
import { Heap } from './heap.js';
import { loadEngine, type WasmSource } from './load.js';
import type { Info } from './types.js';

export interface InitOptions {
  wasm?: WasmSource | undefined;
  /** Takes effect in Node, and on pages that are cross-origin isolated. */
  threads?: number | undefined;
}

const MAX_THREADS = 64;

let started: { options: InitOptions; ready: Promise<void> } | undefined;
let loaded: { heap: Heap; threads: number } | undefined;

function checkOptions(options: unknown): void {
  if (typeof options !== 'object' || options === null) {
    throw invalid('init', `options is ${shown(options)}; it must be an object`);
  }
  const { wasm, threads = 1, ...others } = options as InitOptions;
  const unknown = Object.keys(others).at(0);
  if (unknown !== undefined) {
    throw invalid('init', `there is no option ${shown(unknown)}; the options are wasm, threads`);
  }
  if (!Number.isInteger(threads) || threads < 1 || threads > MAX_THREADS) {
    const rule = `it must be an integer from 1 to ${MAX_THREADS}`;
    throw invalid('init', `threads is ${shown(threads)}; ${rule}`);
  }
  if (!started) return;
  const first = { threads: 1, ...started.options };
  if ((options as InitOptions).threads !== undefined && threads !== first.threads) {
    throw invalid('init', `threads is ${threads}, but an earlier init asked for ${first.threads}`);
  }
  const identity = (source: unknown): unknown => (source instanceof URL ? source.href : source);
  if (wasm !== undefined && identity(wasm) !== identity(first.wasm)) {
    throw invalid('init', `wasm is ${shown(wasm)}, but an earlier init loaded another`);
  }
}

/** Loads the engine. A later call joins the first, unless their options conflict. */
export async function init(options: InitOptions = {}): Promise<void> {
  checkOptions(options);
  const request = { wasm: options.wasm, threads: options.threads ?? 1 };
  started ??= {
    options: request,
    ready: loadEngine(request).then(
      ({ engine, threads }) => {
        loaded = { heap: new Heap(engine), threads };
      },
      (error: unknown) => {
        started = undefined;
        throw error;
      },
    ),
  };
  return started.ready;
}

function instance(caller: string): NonNullable<typeof loaded> {
  if (loaded) return loaded;
  throw new TensorwarpError('not_initialized', `${caller}: call await init() first`);
}

export const heapFor = (caller: string): Heap => instance(caller).heap;

export function info(): Info {
  const { heap, threads } = instance('info');
  return {
    version: TENSORWARP_VERSION,
    target: heap.engine.target(),
    threads,
    heapBytes: heap.buffer.byteLength,
    heapBytesInUse: heap.engine.heap_bytes_in_use(),
    residentTensors: heap.residentTensors,
  };
}
