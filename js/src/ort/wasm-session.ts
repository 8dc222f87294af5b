// Sessions of onnxruntime-web's own wasm backend, and tensors in the form that it takes.
import { TensorwarpError } from '../index.js';
import type { Value } from './kernels.js';
import type { Onnxruntime, OrtTensor, SessionOptions, WasmSession } from './onnxruntime.js';

export async function createWasmSession(
  ort: Onnxruntime,
  model: Uint8Array,
  options: SessionOptions,
): Promise<WasmSession> {
  try {
    return await ort.InferenceSession.create(model, { ...options, executionProviders: ['wasm'] });
  } catch (cause) {
    // Older versions throw the address of a C++ exception.
    if (typeof cause !== 'number') throw cause;
    const message = 'InferenceSession: onnxruntime-web refused the model, and gave no reason';
    throw new TensorwarpError('invalid_argument', message, { cause });
  }
}

/** Wraps a plain tensor without copying it. */
export function toOrtTensor(ort: Onnxruntime, { type, data, dims }: Value): OrtTensor {
  // Where the engine has Float16Array, onnxruntime wants that and not the bits.
  const { Float16Array: Halves } = globalThis as { Float16Array?: Uint16ArrayConstructor };
  if (type === 'float16' && Halves) {
    const bits = data as Uint16Array;
    data = new Halves(bits.buffer, bits.byteOffset, bits.length);
  }
  return new ort.Tensor(type as never, data as never, dims);
}

export function copyToOrtTensor(ort: Onnxruntime, { type, data, dims }: Value): OrtTensor {
  return toOrtTensor(ort, { type, data: (data as { slice(): unknown }).slice(), dims: [...dims] });
}
