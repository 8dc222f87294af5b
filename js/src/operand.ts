/** Checks the JavaScript side of a tensor, and says where its elements are. */

import { ARRAY_CLASSES, countOf, type Elements, TYPES_BY_CLASS } from './arrays.js';
import type { Extent } from './engine.js';
import { invalid, shown, TensorwarpError } from './error.js';
import type { Heap, PlainArray } from './heap.js';
import type { ElementType, List, TensorLike } from './types.js';

export interface Operand extends Extent, PlainArray {
  dims: List;
  /** How many elements there are, whatever `dims` says. */
  count: number;
  /** Whether the caller sees float16 elements as numbers, and not as bits. */
  isFloat16Array: boolean;
}

/** The method by which a resident tensor gives its operand. */
export const OPERAND = Symbol('operand');

export interface HasOperand {
  [OPERAND](caller: string, name: string): Operand;
}

export function plainOperand(type: ElementType, dims: List, elements: Elements): Operand {
  const count = elements.length;
  return {
    type,
    dims,
    count,
    elements,
    isFloat16Array: false,
    address: 0,
    size: 0,
    run: 0,
    pitch: 0,
  };
}

function isDetached(buffer: ArrayBufferLike): boolean {
  try {
    new Uint8Array(buffer, 0, 0);
    return false;
  } catch {
    return true;
  }
}

/** Call it before anything that could grow the heap, which would empty a view of it. */
export function operandOf(heap: Heap, caller: string, name: string, tensor: unknown): Operand {
  if (typeof tensor !== 'object' || tensor === null || Array.isArray(tensor)) {
    throw invalid(caller, `${name} is ${shown(tensor)}; it must be a tensor: { data, dims }`);
  }
  if (OPERAND in tensor) return (tensor as HasOperand)[OPERAND](caller, name);

  const { data, dims, type: declared } = tensor as TensorLike<Elements>;
  const className = ArrayBuffer.isView(data) && data[Symbol.toStringTag];
  const types = TYPES_BY_CLASS.get(className);
  if (!types) {
    const kind = declared === undefined ? '' : ` of type ${shown(declared)}`;
    throw invalid(caller, `${name}.data${kind} is ${shown(data)}; it must be a typed array`);
  }
  const type = (declared ?? types[0]) as ElementType;
  if (!types.includes(type)) {
    const allowed = `${shown(data)} holds ${types.map(shown).join(' or ')}`;
    throw invalid(caller, `${name}.type is ${shown(type)}, but ${allowed}`);
  }
  if (typeof dims !== 'object' || typeof (dims as Partial<List> | null)?.length !== 'number') {
    throw invalid(caller, `${name}.dims is ${shown(dims)}; it must be a list of lengths`);
  }
  if (data.length === 0 && isDetached(data.buffer)) {
    throw new TensorwarpError(
      'detached',
      `${caller}: ${name}.data is detached. It was transferred, or it is a view of a resident ` +
        'tensor that was emptied when the heap grew: pass the tensor, or read its data again',
    );
  }

  // Copies between arrays of one class are the quick ones.
  const isFloat16Array = className === 'Float16Array';
  const elements =
    isFloat16Array || className === 'Uint8ClampedArray'
      ? new ARRAY_CLASSES[type](data.buffer, data.byteOffset, data.length)
      : data;
  const operand = plainOperand(type, dims, elements);
  operand.isFloat16Array = isFloat16Array;
  // Asking a small array for its buffer is slow, and nothing in the heap is at offset 0.
  if (data.byteOffset > 0 && data.buffer === heap.buffer) {
    operand.elements = undefined;
    operand.address = data.byteOffset;
    operand.size = data.byteLength;
  }
  return operand;
}

export const specOf = ({ type, dims }: { type: string; dims: List }): string =>
  `${type} [${Array.from(dims, (n) => (typeof n === 'bigint' ? n : shown(n))).join(', ')}]`;

/** For an operand whose dims are numbers. */
export function checkCount(caller: string, name: string, operand: Operand): void {
  const needed = countOf(operand.dims);
  if (operand.count === needed) return;
  throw invalid(
    caller,
    `${name}.data has ${operand.count} elements; ${specOf(operand)} needs ${needed}`,
  );
}

/** For plain arrays. The engine judges what is in its heap. */
export function overlap({ elements: a }: Operand, { elements: b }: Operand): boolean {
  if (!a || a.buffer !== b?.buffer) return false;
  const end = Math.min(a.byteOffset + a.byteLength, b.byteOffset + b.byteLength);
  return Math.max(a.byteOffset, b.byteOffset) < end;
}
