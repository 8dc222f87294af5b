import * as ort from 'onnxruntime-web';

import { modelsOf } from '../onnx.mjs';

const QUIET = { logSeverityLevel: 4 };

export function start(threads) {
  ort.env.wasm.numThreads = threads;
  ort.env.logLevel = 'fatal';
}

/** Makes a session, once, and gives a function that runs it on `inputs`. */
export async function runner(model, inputs, defer) {
  const session = await ort.InferenceSession.create(model, QUIET);
  defer(() => session.release());
  const feeds = Object.fromEntries(
    inputs.map(({ type, data, dims }, index) => [`x${index}`, new ort.Tensor(type, data, dims)]),
  );
  return async () => (await session.run(feeds, QUIET)).y.data;
}

export async function* ways(row, inputs, defer) {
  for (const { model, inputs: specs } of modelsOf(row)) {
    const tensors = specs.map((spec, index) => ({ ...spec, data: inputs[index].data }));
    try {
      const run = await runner(model, tensors, defer);
      await run();
      yield { run };
    } catch {
      // Only trying tells which types, ranks and modes it refuses.
    }
  }
}
