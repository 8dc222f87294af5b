import binary, { stamp } from 'emscripten:binary';
import { host } from 'tensorwarp:host';

import type { Engine } from './engine.js';
import { TensorwarpError } from './error.js';
import { instantiate } from './loader/instantiate.js';

/** A `WebAssembly.Module`, which has no members, and no name in Node's own declarations. */
type CompiledModule = object;

/** `tensorwarp.wasm`, to use in place of the copy inside the package's JavaScript. */
export type WasmSource = string | URL | Response | ArrayBuffer | ArrayBufferView | CompiledModule;

// (module (type (func (param v128))))
const SIMD_PROBE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 1, 0x7b, 0];

const reasonOf = (error: unknown): string => (error as Partial<Error>).message ?? String(error);

// Not `instanceof`, which is false for an object from another realm, as inside Jest.
const classOf = (value: unknown): string => Object.prototype.toString.call(value).slice(8, -1);

async function compile(source: unknown): Promise<WebAssembly.Module> {
  const kind = ArrayBuffer.isView(source) ? 'ArrayBuffer' : classOf(source);
  switch (kind) {
    case 'WebAssembly.Module':
      return source as WebAssembly.Module;
    case 'ArrayBuffer':
      return WebAssembly.compile(source as BufferSource);
    case 'String':
    case 'URL':
      return compile(await host.open(String(source)));
    case 'Response': {
      const response = source as Response;
      if (!response.ok) throw new Error(`${response.url} answered with status ${response.status}`);
      return WebAssembly.compile(await response.arrayBuffer());
    }
    default:
      throw new TensorwarpError(
        'invalid_argument',
        `init: wasm must be a URL, a Response, bytes or a WebAssembly.Module; got ${kind}`,
      );
  }
}

async function loadOneThread(source: WasmSource | undefined): Promise<Engine> {
  try {
    const module = await compile(source ?? (await host.compilePacked(binary)));
    // The glue calls the binary's functions by minified names, so only its own binary will do.
    if (WebAssembly.Module.customSections(module, stamp).length === 0) {
      throw new Error(`it is not the tensorwarp.wasm of this package (${TENSORWARP_VERSION})`);
    }
    return await instantiate(module);
  } catch (cause) {
    if (cause instanceof TensorwarpError) throw cause;
    const what = ['String', 'URL'].includes(classOf(source)) ? (source as string) : 'the wasm';
    throw new TensorwarpError('init_failed', `init: cannot load ${what}: ${reasonOf(cause)}`, {
      cause,
    });
  }
}

/** Loads the engine, and says how many threads it got: as many as were asked for, or one. */
export async function loadEngine(options: {
  wasm?: WasmSource | undefined;
  threads: number;
}): Promise<{ engine: Engine; threads: number }> {
  if (typeof WebAssembly !== 'object' || !WebAssembly.validate(new Uint8Array(SIMD_PROBE))) {
    throw new TensorwarpError(
      'unsupported',
      'init: this JavaScript engine has no WebAssembly SIMD, or has it switched off; ' +
        'tensorwarp needs Chrome 95, Firefox 100, Safari 16.4, Node 26 or later',
    );
  }
  const { wasm, threads } = options;
  if (threads > 1 && host.canShareMemory()) {
    try {
      const { startThreads } = await host.importThreads();
      return { engine: await startThreads(threads), threads };
    } catch (error) {
      // One thread gives the same results, so a missing file or a refused worker is not fatal.
      console.warn(`tensorwarp: running on one thread, as threads.js failed: ${reasonOf(error)}`);
    }
  }
  return { engine: await loadOneThread(wasm), threads: 1 };
}
