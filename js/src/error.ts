export type ErrorCode =
  | 'invalid_argument'
  | 'unsupported'
  | 'too_large'
  | 'out_of_memory'
  | 'disposed'
  | 'detached'
  | 'not_initialized'
  | 'init_failed';

/** A refusal. Nothing has been written, and the module keeps working. */
export class TensorwarpError extends Error {
  override readonly name = 'TensorwarpError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
