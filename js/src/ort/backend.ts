// The backend that onnxruntime asks for a session's handler.
import { TensorwarpError } from '../index.js';
import { Handler } from './handler.js';
import { describe } from './onnx/sort.js';
import type { Onnxruntime, OnnxruntimeModule, SessionOptions } from './onnxruntime.js';
import { Pipeline } from './pipeline.js';
import type { Plan } from './placement.js';
import { prepare, PROVIDER, readPartition } from './prepare.js';
import { PipelineRunner, wholeRunner } from './runners.js';
import { DeclaredSignature } from './signature.js';
import { createWasmSession } from './wasm-session.js';

function needsWasm(plan: Plan | undefined): TensorwarpError {
  const theirs = [...(plan?.placements ?? [])].find(([, { claimed }]) => !claimed);
  const cause = theirs ? ` for ${describe(theirs[0])} (${theirs[1].reason})` : '';
  return new TensorwarpError(
    'unsupported',
    `InferenceSession: this model needs onnxruntime-web${cause}; pass that module to register()`,
  );
}

/** A function of its own, so that the closure keeps nothing else of the model alive. */
const creatorOf = (ort: Onnxruntime, bytes: Uint8Array, options: SessionOptions) => () =>
  createWasmSession(ort, bytes, options);

async function createHandler(ort: Onnxruntime, model: string | Uint8Array, given: SessionOptions) {
  const provider = given.executionProviders?.find((entry) => typeof entry !== 'string');
  const partition = readPartition('InferenceSession', provider ?? {});
  const { bytes, externalData, graph, plan } = await prepare(model, partition, given);
  const options = { ...given, externalData };
  const allOurs = plan?.stages?.every((stage) => 'operation' in stage);
  if (!allOurs && !ort.env.versions.web) throw needsWasm(plan);

  const declared = graph && new DeclaredSignature(graph, options);
  if (!declared || !plan.stages) {
    const session = await createWasmSession(ort, bytes, options);
    return new Handler(ort, wholeRunner(session), session, declared);
  }
  // The caller is free to reuse its own bytes once the session exists.
  const kept = plan.onTrial && (typeof model === 'string' ? bytes : bytes.slice());
  const pipeline = await Pipeline.create(ort, graph, plan.stages, options);
  const createWhole = kept ? creatorOf(ort, kept, options) : undefined;
  declared.refineWith(pipeline.sessions);
  return new Handler(ort, new PipelineRunner(pipeline, createWhole), declared, declared);
}

/** By `registerBackend`, which the namespace and the default export of a module share. */
const registered = new WeakSet<object>();

/**
 * Makes `executionProviders: ['tensorwarp']` available. Pass the very module that creates the
 * sessions, since each browser bundle of onnxruntime-web has its own list of backends.
 */
export function register(ort: OnnxruntimeModule): void {
  const registerBackend = (ort as OnnxruntimeModule | undefined)?.registerBackend;
  if (typeof registerBackend !== 'function') {
    const message = 'register: expected the module onnxruntime-web or onnxruntime-common';
    throw new TensorwarpError('invalid_argument', message);
  }
  if (registered.has(registerBackend)) return;
  const backend = {
    // Our kernels are loaded by the first session that has a use for them.
    init: () => Promise.resolve(),
    createInferenceSessionHandler: (model: string | Uint8Array, options: SessionOptions = {}) =>
      createHandler(ort as Onnxruntime, model, options),
  };
  // With a negative priority, only sessions that name the backend get it.
  registerBackend(PROVIDER, backend as never, -1);
  registered.add(registerBackend);
}
