/** The Embind module, as `bindings` defines it. */

import type { ErrorCode } from './error.js';
import type { PlacementData } from './image-options.js';
import type { ElementType, List, Reservation } from './types.js';

/** What a function returns in place of its result when it refuses. */
export interface Refusal {
  code: ErrorCode;
  /** Starts with the function's C++ name and a colon, unless memory was too short for that. */
  message: string;
}

/** Unchecked: the engine judges it. */
export interface Spec {
  type: string;
  dims: List;
}

/** Where a tensor lies in the heap: `run` bytes every `pitch`, or packed if those are equal. */
export interface Extent {
  /** 0 for a plain array. */
  address: number;
  size: number;
  run: number;
  pitch: number;
}

export interface EnginePlan {
  handle: number;
  /** The address of an `Extent`, in four words, for each input and then for the output. */
  operands: number;
  /** The memory that the plan holds. */
  bytes: number;
  type: ElementType;
  dims: number[];
}

export interface Engine {
  HEAPU8: Uint8Array;
  /** Set by us. Copies bytes between the heap (slot -1) and the plain arrays of the current call. */
  copy(fromSlot: number, from: number, toSlot: number, to: number, bytes: number): void;

  plan(operator: string, inputs: readonly Spec[], options: unknown): EnginePlan | Refusal;
  run(plan: number): Refusal | undefined;
  free_plan(plan: number): void;

  /** The handle is the address of words: an `Extent`, the capacity, the rank and the dims. */
  alloc(spec: Spec, zeroed: boolean): number | Refusal;
  reserve(tensor: number, room: Reservation): Refusal | undefined;
  /** Appends the first operand of `plan`. */
  append(tensor: number, plan: number, axis: number): Refusal | undefined;
  read_packed(tensor: number): Refusal | undefined;
  dispose(tensor: number): void;

  place_image(image: Spec, options: unknown): PlacementData | Refusal;
  map_coordinates(
    placement: PlacementData,
    coordinates: List,
    toImage: boolean,
    boxes: boolean,
  ): number[] | Refusal;

  target(): string;
  heap_bytes_in_use(): number;
}
