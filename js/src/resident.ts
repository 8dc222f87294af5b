/** Tensors that live in the wasm heap. */

import { ARRAY_CLASSES, asFloat16, countOf, type Elements, newArray } from './arrays.js';
import type { Layout, Spec } from './engine.js';
import { invalid, shown, TensorwarpError } from './error.js';
import type { Heap } from './heap.js';
import { checkCount, type HasOperand, OPERAND, type Operand, operandOf } from './operand.js';
import { heapFor } from './runtime.js';
import type {
  ElementType,
  List,
  Reservation,
  ResidentTensor,
  TensorLike,
  TypedArray,
  TypedArrays,
} from './types.js';

// Where `using` is not built in, the compilers that provide it look for the registered symbol.
const DISPOSE: typeof Symbol.dispose =
  (Symbol as Partial<SymbolConstructor>).dispose ?? (Symbol.for('Symbol.dispose') as never);

export class Resident implements HasOperand {
  readonly #heap: Heap;
  #layout!: Layout;
  #operand: Operand | undefined;
  #axis: number | undefined;

  constructor(heap: Heap, caller: string, spec: Spec, zeroed: boolean) {
    this.#heap = heap;
    this.#adopt(heap.unwrap(caller, heap.engine.alloc(spec, zeroed)));
    heap.residentTensors++;
  }

  get type(): ElementType {
    return this.#layout.type;
  }

  get dims(): readonly number[] {
    return this.#layout.dims;
  }

  get capacity(): number | undefined {
    return this.#axis === undefined ? undefined : this.#layout.capacity;
  }

  get data(): TypedArray {
    const { type, count, address, run, pitch } = this[OPERAND]('data', 'the tensor');
    const elements =
      run === pitch
        ? new ARRAY_CLASSES[type](this.#heap.buffer, address, count)
        : this.#packed(count);
    return type === 'float16' ? asFloat16(elements) : (elements as unknown as TypedArray);
  }

  reserve(room: Reservation, caller = 'reserve'): void {
    this[OPERAND](caller, 'the tensor');
    this.#adopt(this.#heap.unwrap(caller, this.#heap.engine.reserve(this.#layout.handle, room)));
    this.#axis = room.axis;
  }

  append(x: TensorLike, options: { axis?: number } = {}): void {
    const heap = this.#heap;
    this[OPERAND]('append', 'the tensor');
    const operand = operandOf(heap, 'append', 'x', x);
    checkCount('append', 'x', operand);
    if (Object(options) !== options) {
      throw invalid('append', `options is ${shown(options)}; it must be an object`);
    }
    const along = { ...options, axis: options.axis ?? this.#axis };
    const layout = heap.lend([operand], (engine) =>
      engine.append(this.#layout.handle, operand, along),
    );
    this.#adopt(heap.unwrap('append', layout));
    this.#axis = along.axis;
  }

  dispose(): void {
    if (!this.#operand) return;
    this.#operand = undefined;
    this.#heap.engine.dispose(this.#layout.handle);
    this.#heap.residentTensors--;
  }

  [DISPOSE](): void {
    this.dispose();
  }

  [OPERAND](caller: string, name: string): Operand {
    if (this.#operand) return this.#operand;
    throw new TensorwarpError('disposed', `${caller}: ${name} has been disposed`);
  }

  #adopt(layout: Layout): void {
    const { type, dims, address, size, run, pitch } = layout;
    this.#layout = { ...layout, dims: Object.freeze([...dims]) as number[] };
    const count = countOf(dims);
    const isFloat16Array = type === 'float16';
    this.#operand = {
      type,
      dims,
      count,
      elements: undefined,
      isFloat16Array,
      address,
      size,
      run,
      pitch,
    };
  }

  #packed(count: number): Elements {
    const { type, handle } = this.#layout;
    const elements = newArray('data', type, count);
    const refusal = this.#heap.lend([{ type, elements }], (engine) => engine.read_packed(handle));
    this.#heap.unwrap('data', refusal);
    return elements;
  }
}

/** A zeroed tensor in the wasm heap, with `room` to be appended to. Only `dispose` frees it. */
export function alloc<Type extends ElementType>(
  type: Type,
  dims: List,
  room?: Reservation,
): ResidentTensor<TypedArrays[Type]> {
  const tensor = new Resident(heapFor('alloc'), 'alloc', { type, dims }, true);
  try {
    if (room !== undefined) tensor.reserve(room, 'alloc');
  } catch (error) {
    tensor.dispose();
    throw error;
  }
  return tensor as unknown as ResidentTensor<TypedArrays[Type]>;
}
