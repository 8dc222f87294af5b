/** A bounded cache of the engine's plans, by operator, shapes and options. */

import { countOf } from './arrays.js';
import type { EnginePlan } from './engine.js';
import type { Heap } from './heap.js';
import type { Operand } from './operand.js';

export interface Plan extends EnginePlan {
  /** Of the output's elements. */
  count: number;
  key: Key;
  lastUse: number;
}

const MAX_PLANS = 256;
const MAX_BYTES = 16 << 20;
// Anything longer or deeper is kept by identity, for the engine to refuse.
const MAX_LIST = 1 << 18;
const MAX_DEPTH = 3;
const END = Symbol('end');

/** A call's arguments as a flat list of primitives, which is far quicker to make than a string. */
class Key {
  readonly #tokens: unknown[] = [];
  hash = 0;

  add(value: unknown, depth: number): void {
    if (typeof value === 'object' && value !== null && depth < MAX_DEPTH) {
      const { length } = value as Partial<ArrayLike<unknown>>;
      if (typeof length === 'number') this.#addList(value as ArrayLike<unknown>, depth + 1);
      else this.addFields(value, depth + 1);
    } else {
      this.#push(typeof value === 'bigint' ? Number(value) : value);
    }
  }

  addFields(fields: object, depth: number): void {
    this.#push(END);
    for (const name in fields) {
      const value = (fields as Record<string, unknown>)[name];
      if (value === undefined || (depth === 0 && name === 'out')) continue;
      this.#push(name);
      this.add(value, depth);
    }
    this.#push(END);
  }

  equals(other: Key): boolean {
    const [a, b] = [this.#tokens, other.#tokens];
    if (a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) if (!Object.is(a[i], b[i])) return false;
    return true;
  }

  #addList(list: ArrayLike<unknown>, depth: number): void {
    this.#push(null);
    this.#push(list.length);
    if (list.length > MAX_LIST) return;
    for (let i = 0; i < list.length; i++) this.add(list[i], depth);
  }

  #push(token: unknown): void {
    this.#tokens.push(token);
    const number =
      typeof token === 'number' ? token * 1021 : typeof token === 'string' ? token.length : 1;
    this.hash = (Math.imul(this.hash, 31) + number) & 0x3fffffff;
  }
}

const buckets = new Map<number, Plan[]>();
const plans = new Set<Plan>();
let heldBytes = 0;
let clock = 0;

function evictOldest(heap: Heap): void {
  const oldest = [...plans].reduce((a, b) => (a.lastUse < b.lastUse ? a : b));
  const others = buckets.get(oldest.key.hash)?.filter((plan) => plan !== oldest) ?? [];
  if (others.length > 0) buckets.set(oldest.key.hash, others);
  else buckets.delete(oldest.key.hash);
  plans.delete(oldest);
  heldBytes -= oldest.bytes;
  heap.engine.free_plan(oldest.handle);
}

/** `options` is a plain object, whose `out` is ignored. `operator` is the engine's name for it. */
export function planFor(
  heap: Heap,
  caller: string,
  operator: string,
  inputs: readonly Operand[],
  options: object,
): Plan {
  const key = new Key();
  key.add(operator, 0);
  for (const { type, dims } of inputs) {
    key.add(type, 0);
    key.add(dims, 0);
  }
  key.addFields(options, 0);
  for (const plan of buckets.get(key.hash) ?? []) {
    if (!plan.key.equals(key)) continue;
    plan.lastUse = ++clock;
    return plan;
  }

  // First, so that the new plan can have the memory. It stays until the next, however large it is.
  while (plans.size >= MAX_PLANS || heldBytes > MAX_BYTES) evictOldest(heap);
  const made = heap.unwrap(
    caller,
    heap.engine.plan(operator, inputs, { ...options, out: undefined }),
  );
  const plan = { ...made, count: countOf(made.dims), key, lastUse: ++clock };
  buckets.set(key.hash, [...(buckets.get(key.hash) ?? []), plan]);
  plans.add(plan);
  heldBytes += plan.bytes;
  return plan;
}
