import type { TypedArray } from './types.js';

/** The typed array that holds each element type, or its bits. */
export const arrayClasses = {
  float32: Float32Array,
  float64: Float64Array,
  float16: Uint16Array,
  bfloat16: Uint16Array,
  int8: Int8Array,
  uint8: Uint8Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  int64: BigInt64Array,
  uint64: BigUint64Array,
  bool: Uint8Array,
};

/** A `Float16Array` over the bits of float16 elements, in an engine that has the class. */
export function asFloat16(bits: ArrayBufferView): TypedArray {
  if (!('Float16Array' in globalThis)) return bits as TypedArray;
  return new Float16Array(bits.buffer, bits.byteOffset, bits.byteLength / 2);
}
