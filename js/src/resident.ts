/** Tensors that live in the wasm heap. */

import { asFloat16 } from './array-classes.js';
import { ARRAY_CLASSES, countOf, type Elements, newArray } from './arrays.js';
import type { Spec } from './engine.js';
import { TensorwarpError } from './error.js';
import type { Heap } from './heap.js';
import { checkCount, type HasOperand, OPERAND, type Operand, operandOf } from './operand.js';
import { plainOptions } from './plain-options.js';
import { planFor } from './plans.js';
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
  readonly #handle: number;
  readonly #type: ElementType;
  #operand!: Operand & { dims: number[] };
  /** The caller's copy. The engines are slow to read a frozen array. */
  #dims: readonly number[] | undefined;
  #axis: number | undefined;
  #capacity = 0;
  #disposed = false;

  constructor(heap: Heap, caller: string, spec: Spec, zeroed: boolean) {
    this.#heap = heap;
    this.#handle = heap.unwrap(caller, heap.engine.alloc(spec, zeroed));
    this.#type = spec.type as ElementType;
    this.#readLayout();
    heap.residentTensors++;
  }

  get type(): ElementType {
    return this.#type;
  }

  get dims(): readonly number[] {
    return (this.#dims ??= Object.freeze([...this.#operand.dims]));
  }

  get capacity(): number | undefined {
    return this.#axis === undefined ? undefined : this.#capacity;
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
    this.#heap.unwrap(caller, this.#heap.engine.reserve(this.#handle, room));
    this.#readLayout();
    this.#axis = room.axis;
  }

  append(x: TensorLike, options: { axis?: number } = {}): void {
    const heap = this.#heap;
    this[OPERAND]('append', 'the tensor');
    const operand = operandOf(heap, 'append', 'x', x);
    const operands = [operand];
    const given = plainOptions('append', options);
    const along = { ...given, axis: given.axis ?? this.#axis };
    // The plan that joins `x` to nothing judges it and the options, and is cached.
    const plan = planFor(heap, 'append', 'concat', operands, along);
    checkCount('append', 'x', operand);
    const axis = Number(along.axis);
    heap.bind(plan, operands);
    heap.unwrap(
      'append',
      heap.lend(operands, (engine) => engine.append(this.#handle, plan.handle, axis)),
    );
    this.#readLayout();
    this.#axis = axis;
  }

  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    this.#heap.engine.dispose(this.#handle);
    this.#heap.residentTensors--;
  }

  [DISPOSE](): void {
    this.dispose();
  }

  [OPERAND](caller: string, name: string): Operand {
    if (!this.#disposed) return this.#operand;
    throw new TensorwarpError('disposed', `${caller}: ${name} has been disposed`);
  }

  #readLayout(): void {
    const { words } = this.#heap;
    let at = this.#handle >>> 2;
    const next = (): number => words[at++];
    const [address, size, run, pitch] = [next(), next(), next(), next()];
    this.#capacity = next();
    const dims: number[] = [];
    for (let rank = next(); rank > 0; rank--) dims.push(next());
    const type = this.#type;
    const isFloat16Array = type === 'float16';
    const count = countOf(dims);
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
    this.#dims = undefined;
  }

  #packed(count: number): Elements {
    const type = this.#type;
    const elements = newArray('data', type, count);
    const refusal = this.#heap.lend([{ type, elements }], (engine) =>
      engine.read_packed(this.#handle),
    );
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
