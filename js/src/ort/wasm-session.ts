// Sessions of onnxruntime-web's own wasm backend, and tensors in the form that it takes.
import { asFloat16 } from '../array-classes.js';
import { TensorwarpError } from '../index.js';
import type { Value } from './kernels.js';
import type { Onnxruntime, OrtTensor, SessionOptions, Values, WasmSession } from './onnxruntime.js';
import { IN_NODE } from './platform.js';
import { Turns } from './turns.js';

/** Older versions throw the address of a C++ exception, which becomes an error with `message`. */
const explained =
  (message: string) =>
  (cause: unknown): never => {
    if (typeof cause !== 'number') throw cause;
    throw new TensorwarpError('invalid_argument', `${message}, and gave no reason`, { cause });
  };

/** onnxruntime has one table of external data, which each creation empties when it ends. */
const creations = new Turns();

export function createWasmSession(
  ort: Onnxruntime,
  model: Uint8Array,
  options: SessionOptions,
): Promise<WasmSession> {
  return creations
    .take(() => ort.InferenceSession.create(model, { ...options, executionProviders: ['wasm'] }))
    .catch(explained('InferenceSession: onnxruntime-web refused the model'));
}

const runFailed = explained('InferenceSession.run: onnxruntime-web failed on these inputs');

export const runWasmSession = (
  session: WasmSession,
  feeds: Values,
  fetched: readonly string[],
  options: object,
) => session.run(feeds, fetched, options).catch(runFailed);

/** Wraps a tensor without copying it. */
export function toOrtTensor(ort: Onnxruntime, { type, data, dims }: Value): OrtTensor {
  // Where the engine has Float16Array, onnxruntime wants that and not the bits.
  if (type === 'float16') data = asFloat16(data as Uint16Array);
  return new ort.Tensor(type as never, data as never, dims);
}

/** Browsers unmap larger arrays when freed, which their collectors do on another thread. */
const LARGEST_REUSED = IN_NODE ? Infinity : 1e6;

/**
 * Frees a tensor's array now, where the engine can. The next one then gets the same memory, and
 * not new pages, which cost several times as much as the copy that fills them.
 */
export function discard({ data }: Pick<Value, 'data'>): void {
  const { buffer } = data as { buffer?: { byteLength: number; transfer?(bytes: number): unknown } };
  // One that went to a proxy worker is empty.
  if (buffer?.byteLength && buffer.byteLength < LARGEST_REUSED) buffer.transfer?.(0);
}

export function copyToOrtTensor(ort: Onnxruntime, { type, data, dims }: Value): OrtTensor {
  return toOrtTensor(ort, { type, data: (data as { slice(): unknown }).slice(), dims: [...dims] });
}
