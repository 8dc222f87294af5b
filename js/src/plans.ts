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
  /** The plan that was used after this one. Programs run in loops, so it is likely to be again. */
  next: Plan | undefined;
}

const MAX_PLANS = 256;
const MAX_BYTES = 16 << 20;
// Anything longer or deeper is kept by identity, for the engine to refuse.
const MAX_LIST = 1 << 18;
const MAX_DEPTH = 3;
const END = Symbol('end');
const LAST = Symbol('last');

const same = (a: unknown, b: unknown): boolean => (a === b && a !== 0) || Object.is(a, b);

/**
 * A call's arguments as a flat list of primitives, which is far quicker to make than a string.
 * For as long as they match those of a likely key, it has no list of its own.
 */
class Key {
  #tokens: unknown[];
  #length = 0;
  #borrowed: boolean;

  constructor(likely: Key | undefined) {
    this.#tokens = likely ? likely.#tokens : [];
    this.#borrowed = likely !== undefined;
  }

  /** Ends the key, and tells whether it is the likely one. */
  close(): boolean {
    this.#push(LAST);
    return this.#borrowed;
  }

  hash(): number {
    let hash = 0;
    for (const token of this.#tokens) {
      const number =
        typeof token === 'number' ? token * 1021 : typeof token === 'string' ? token.length : 1;
      hash = (Math.imul(hash, 31) + number) & 0x3fffffff;
    }
    return hash;
  }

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
    for (let i = 0; i < a.length; i++) if (!same(a[i], b[i])) return false;
    return true;
  }

  #addList(list: ArrayLike<unknown>, depth: number): void {
    this.#push(null);
    this.#push(list.length);
    if (list.length > MAX_LIST) return;
    for (let i = 0; i < list.length; i++) {
      const item = list[i];
      if (typeof item === 'number') this.#push(item);
      else this.add(item, depth);
    }
  }

  #push(token: unknown): void {
    const at = this.#length++;
    if (this.#borrowed) {
      if (at < this.#tokens.length && same(this.#tokens[at], token)) return;
      this.#tokens = this.#tokens.slice(0, at);
      this.#borrowed = false;
    }
    this.#tokens.push(token);
  }
}

const buckets = new Map<number, Plan[]>();
const plans = new Set<Plan>();
let heldBytes = 0;
let clock = 0;
let latest: Plan | undefined;

function evictOldest(heap: Heap): void {
  const oldest = [...plans].reduce((a, b) => (a.lastUse < b.lastUse ? a : b));
  const hash = oldest.key.hash();
  const others = buckets.get(hash)?.filter((plan) => plan !== oldest) ?? [];
  if (others.length > 0) buckets.set(hash, others);
  else buckets.delete(hash);
  for (const plan of plans) if (plan.next === oldest) plan.next = undefined;
  if (latest === oldest) latest = undefined;
  plans.delete(oldest);
  heldBytes -= oldest.bytes;
  heap.engine.free_plan(oldest.handle);
}

function hold(heap: Heap, key: Key, make: () => EnginePlan): Plan {
  // First, so that the new plan can have the memory. It stays until the next, however large it is.
  while (plans.size >= MAX_PLANS || heldBytes > MAX_BYTES) evictOldest(heap);
  const { handle, operands, bytes, type, dims } = make();
  const count = countOf(dims);
  const plan = { handle, operands, bytes, type, dims, count, key, lastUse: 0, next: undefined };
  const hash = key.hash();
  buckets.set(hash, [...(buckets.get(hash) ?? []), plan]);
  plans.add(plan);
  heldBytes += bytes;
  return plan;
}

/** `options` is a plain object, whose `out` is ignored. `operator` is the engine's name for it. */
export function planFor(
  heap: Heap,
  caller: string,
  operator: string,
  inputs: readonly Operand[],
  options: object,
): Plan {
  const likely = latest?.next;
  const key = new Key(likely?.key);
  key.add(operator, 0);
  for (const { type, dims } of inputs) {
    key.add(type, 0);
    key.add(dims, 0);
  }
  key.addFields(options, 0);
  const plan =
    (key.close() ? likely : buckets.get(key.hash())?.find((held) => held.key.equals(key))) ??
    hold(heap, key, () =>
      heap.unwrap(caller, heap.engine.plan(operator, inputs, { ...options, out: undefined })),
    );
  plan.lastUse = ++clock;
  if (latest) latest.next = plan;
  return (latest = plan);
}
