import createEngine from 'emscripten:glue';

import type { Engine } from '../engine.js';

/** Runs Emscripten's glue on a compiled module, so that the glue itself fetches nothing. */
export function instantiate(module: WebAssembly.Module): Promise<Engine> {
  return new Promise((resolve, reject) => {
    createEngine({
      instantiateWasm(
        imports: WebAssembly.Imports,
        receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
      ) {
        // The glue has no way to hear of a failure, and would wait for ever.
        WebAssembly.instantiate(module, imports)
          .then((instance) => {
            receive(instance, module);
          })
          .catch(reject);
      },
    }).then(resolve, reject);
  });
}
