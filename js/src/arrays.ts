/** Element types, and the typed arrays that hold them. */

import { host } from 'tensorwarp:host';

import { arrayClasses } from './array-classes.js';
import { TensorwarpError } from './error.js';
import type { ElementType } from './types.js';

/** What we use of a typed array. Both sides of a copy always have the same class. */
export interface Elements extends ArrayBufferView {
  readonly [Symbol.toStringTag]: string;
  readonly length: number;
  readonly BYTES_PER_ELEMENT: number;
  set(source: Elements, offset: number): void;
  subarray(begin: number, end: number): Elements;
}

export interface ArrayClass {
  new (length: number): Elements;
  new (buffer: ArrayBufferLike, byteOffset?: number, length?: number): Elements;
  readonly name: string;
  readonly BYTES_PER_ELEMENT: number;
}

export const ARRAY_CLASSES = arrayClasses as unknown as Record<ElementType, ArrayClass>;

/** The types that each class can hold, its own first. By name, which crosses realms. */
export const TYPES_BY_CLASS = new Map<unknown, readonly ElementType[]>([
  ['Float32Array', ['float32']],
  ['Float64Array', ['float64']],
  ['Float16Array', ['float16']],
  ['Int8Array', ['int8']],
  ['Uint8Array', ['uint8', 'bool']],
  ['Uint8ClampedArray', ['uint8', 'bool']],
  ['Int16Array', ['int16']],
  ['Uint16Array', ['uint16', 'float16', 'bfloat16']],
  ['Int32Array', ['int32']],
  ['Uint32Array', ['uint32']],
  ['BigInt64Array', ['int64']],
  ['BigUint64Array', ['uint64']],
]);

export function countOf(dims: ArrayLike<number | bigint>): number {
  let count = 1;
  for (let i = 0; i < dims.length; i++) count *= Number(dims[i]);
  return count;
}

// Below this, the engine's own zeroed arrays are as quick.
const LARGE_BYTES = 1 << 15;

/** An array whose every element the caller must write. */
export function newArray(caller: string, type: ElementType, count: number): Elements {
  try {
    const Class = ARRAY_CLASSES[type];
    const bytes = count * Class.BYTES_PER_ELEMENT;
    return bytes < LARGE_BYTES ? new Class(count) : new Class(host.allocate(bytes));
  } catch (cause) {
    const message = `${caller}: out of memory for an array of ${count} ${type} elements`;
    throw new TensorwarpError('out_of_memory', message, { cause });
  }
}
