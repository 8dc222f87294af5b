/** The loaded engine and its memory, and the copies between that memory and plain arrays. */

import { ARRAY_CLASSES, type Elements } from './arrays.js';
import type { Engine, EnginePlan, Extent, Refusal } from './engine.js';
import { TensorwarpError } from './error.js';
import type { ElementType } from './types.js';

/** A plain array, with the class that `ARRAY_CLASSES` gives for its type. */
export interface PlainArray {
  type: ElementType;
  elements: Elements | undefined;
}

const HEAP_SLOT = -1;
const NONE: readonly PlainArray[] = [];

export class Heap {
  residentTensors = 0;
  /** The operands of the call in progress, by slot. */
  #plain: readonly PlainArray[] = NONE;

  #bytes: Uint8Array;
  #words: Uint32Array;
  #views: Partial<Record<ElementType, Elements>> = {};
  #lastStrip: { type: ElementType; address: number; count: number; elements: Elements } | undefined;

  constructor(readonly engine: Engine) {
    this.#bytes = engine.HEAPU8;
    this.#words = new Uint32Array(this.#bytes.buffer);
    engine.copy = this.#copy.bind(this);
  }

  get buffer(): ArrayBufferLike {
    return this.engine.HEAPU8.buffer;
  }

  get words(): Uint32Array {
    this.#renewViews();
    return this.#words;
  }

  /** Tells a plan where its inputs and then its output are. */
  bind(plan: EnginePlan, operands: readonly Extent[]): void {
    const { words } = this;
    let at = plan.operands >>> 2;
    for (const { address, size, run, pitch } of operands) {
      words[at++] = address;
      words[at++] = size;
      words[at++] = run;
      words[at++] = pitch;
    }
  }

  /** The engine's result, or else its refusal thrown in `caller`'s name. */
  unwrap<T extends object | number | undefined>(caller: string, result: T | Refusal): T {
    if (typeof result !== 'object' || !('code' in result)) return result;
    const reason =
      result.code === 'out_of_memory'
        ? `out of memory, with a heap of ${this.buffer.byteLength} bytes and ` +
          `${this.residentTensors} resident tensors alive; dispose of those no longer needed`
        : result.message.slice(result.message.indexOf(': ') + 2);
    throw new TensorwarpError(result.code, `${caller}: ${reason}`);
  }

  /** Runs `action`, during which the engine may copy to and from `plain`. */
  lend<T>(plain: readonly PlainArray[], action: (engine: Engine) => T): T {
    this.#plain = plain;
    try {
      return action(this.engine);
    } finally {
      this.#plain = NONE;
    }
  }

  // Growing the heap replaces its buffer.
  #renewViews(): void {
    if (this.#bytes === this.engine.HEAPU8) return;
    this.#bytes = this.engine.HEAPU8;
    this.#words = new Uint32Array(this.#bytes.buffer);
    this.#views = {};
    this.#lastStrip = undefined;
  }

  #copy(fromSlot: number, from: number, toSlot: number, to: number, bytes: number): void {
    const { type, elements } = this.#plain[fromSlot === HEAP_SLOT ? toSlot : fromSlot];
    const plain = elements as Elements;
    const size = plain.BYTES_PER_ELEMENT;
    this.#renewViews();
    if (fromSlot === HEAP_SLOT) {
      plain.set(this.#strip(type, from, bytes / size), to / size);
      return;
    }
    const whole = bytes === plain.length * size;
    const target = toSlot === HEAP_SLOT ? this.#view(type) : this.#plain[toSlot]?.elements;
    target?.set(whole ? plain : plain.subarray(from / size, (from + bytes) / size), to / size);
  }

  /** The whole heap, as an array of `type`. */
  #view(type: ElementType): Elements {
    return (this.#views[type] ??= new ARRAY_CLASSES[type](this.#bytes.buffer));
  }

  /** Part of the heap. Results leave through the same strip again and again. */
  #strip(type: ElementType, address: number, count: number): Elements {
    const last = this.#lastStrip;
    if (last?.address === address && last.count === count && last.type === type)
      return last.elements;
    const elements = new ARRAY_CLASSES[type](this.#bytes.buffer, address, count);
    this.#lastStrip = { type, address, count, elements };
    return elements;
  }
}
