// The declarations name `Symbol.dispose`, which a user's own `lib` setting may lack.
/// <reference lib="esnext.disposable" preserve="true" />

/** The array that holds each element type. `float16` may also be a `Float16Array`. */
export interface TypedArrays {
  float32: Float32Array;
  float64: Float64Array;
  float16: OrFloat16Array<Uint16Array>;
  bfloat16: Uint16Array;
  int8: Int8Array;
  uint8: Uint8Array;
  int16: Int16Array;
  uint16: Uint16Array;
  int32: Int32Array;
  uint32: Uint32Array;
  int64: BigInt64Array;
  uint64: BigUint64Array;
  bool: Uint8Array;
}

type OrFloat16Array<Bits> = typeof globalThis extends { Float16Array: { prototype: infer A } }
  ? Bits | A
  : Bits;

export type ElementType = keyof TypedArrays;
export type TypedArray = TypedArrays[ElementType] | Uint8ClampedArray;

/** A list of numbers, in any form that a model or a program may have it. */
export type List = ArrayLike<number | bigint>;

/** Any tensor, such as onnxruntime-web's. Without `type`, the array's class decides. */
export interface TensorLike<Data = unknown> {
  readonly data: Data;
  readonly dims: List;
  readonly type?: string | undefined;
}

export interface Tensor<Data = TypedArray> {
  readonly type: ElementType;
  readonly dims: number[];
  readonly data: Data;
}

/** Room to grow along one axis. */
export interface Reservation {
  axis: number;
  capacity: number;
}

/** A tensor in the wasm heap, which operators read and write without copying. */
export interface ResidentTensor<Data = TypedArray> {
  readonly type: ElementType;
  readonly dims: readonly number[];
  /**
   * A view of the heap: read it anew after any other call. Where spare capacity lies between the
   * elements, it is a packed copy instead.
   */
  readonly data: Data;
  /** The length that the reserved axis can reach without moving; undefined if none is reserved. */
  readonly capacity: number | undefined;
  reserve(room: Reservation): void;
  /** Joins `x` on at the end of `axis`, by default the reserved one. */
  append(x: TensorLike, options?: { axis?: number }): void;
  dispose(): void;
  [Symbol.dispose](): void;
}

/** A tensor to fill and return, or `'resident'` for a new resident one. */
export type Out = TensorLike | 'resident';

/** The class of a result whose input was a `Data`. */
type ResultArray<Data> = Data extends Uint8ClampedArray
  ? Uint8Array
  : Data extends { readonly [Symbol.toStringTag]: infer Name }
    ? Extract<TypedArray, { readonly [Symbol.toStringTag]: Name }>
    : TypedArray;

/** What an operator returns. Only its `out` may decide that, not where the result is assigned. */
export type Output<Data, To> = To extends 'resident'
  ? ResidentTensor<ResultArray<Data>>
  : To extends TensorLike
    ? NoInfer<To>
    : Tensor<ResultArray<Data>>;

export interface Info {
  version: string;
  target: string;
  threads: number;
  heapBytes: number;
  heapBytesInUse: number;
  residentTensors: number;
}
