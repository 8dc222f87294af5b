import binary from 'emscripten:binary';
import createEngine from 'emscripten:glue';

import type { Engine } from './engine.js';

/** Where the engine's binary comes from, in place of the copy inside the package. */
export type WasmSource = string | URL | Response | BufferSource | WebAssembly.Module;

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source === 'string' || source instanceof URL) return compile(await fetch(source));
  return WebAssembly.compile(
    'arrayBuffer' in source ? await (source as Response).arrayBuffer() : source,
  );
}

export async function loadEngine(options: {
  wasm?: WasmSource | undefined;
  threads: number;
}): Promise<{ engine: Engine; threads: number }> {
  const module = await compile(options.wasm ?? binary);
  const engine = await new Promise<Engine>((resolve, reject) => {
    createEngine({
      instantiateWasm(
        imports: WebAssembly.Imports,
        done: (instance: WebAssembly.Instance) => void,
      ) {
        WebAssembly.instantiate(module, imports).then(done, reject);
      },
    }).then(resolve, reject);
  });
  return { engine, threads: 1 };
}
