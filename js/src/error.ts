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

export const invalid = (caller: string, reason: string): TensorwarpError =>
  new TensorwarpError('invalid_argument', `${caller}: ${reason}`);

/** A value as a message shows it. */
export function shown(value: unknown): string {
  if (typeof value === 'string') return `'${value.slice(0, 60)}'`;
  if (Object(value) !== value) return String(value);
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  return `${/^[AEIO]/.test(kind) ? 'an' : 'a'} ${kind}`;
}
