export { type ErrorCode, TensorwarpError } from './error.js';
export * from './image.js';
export type * from './image-options.js';
export type { WasmSource } from './load.js';
export * from './operators.js';
export type * from './options.js';
export { alloc } from './resident.js';
export { info, init, type InitOptions } from './runtime.js';
export type * from './types.js';
