/** The Embind module, as `bindings/module.cc` defines it. */

import type { ErrorCode } from './error.js';
import type { ElementType, TypedArray } from './types.js';

export interface Spec {
  type: ElementType;
  dims: number[];
}

/** What a function returns in place of its result when it refuses. */
export interface Refusal {
  code: ErrorCode;
  message: string;
}

export interface Engine {
  HEAPU8: Uint8Array;
  arrays: TypedArray[];
  target(): string;
  /** Starts `threads - 1` workers. Only the threaded build has it. */
  start_threads?(threads: number): void;
}
