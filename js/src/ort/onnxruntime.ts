// What the backend uses of onnxruntime. The types are spelt out so that the package's declarations
// stand without it, and fit every version of it.

export interface OrtTensor {
  readonly type: string;
  readonly dims: readonly number[];
  readonly data: ArrayBufferView | string[];
}

export type Values = Record<string, OrtTensor>;
export type Fetches = Record<string, OrtTensor | null>;

export type ValueMetadata =
  | { name: string; isTensor: false }
  | { name: string; isTensor: true; type: string; shape: readonly (number | string)[] };

export type FileSource = string | URL | Blob | Uint8Array | ArrayBufferLike;

/** Those of `InferenceSession.SessionOptions` that the backend reads. It passes on the others. */
export interface SessionOptions {
  executionProviders?: readonly (string | { readonly name: string })[];
  externalData?: readonly (string | { path: string; data: FileSource })[];
  freeDimensionOverrides?: Readonly<Record<string, number>>;
}

export interface Signature {
  readonly inputNames: readonly string[];
  readonly outputNames: readonly string[];
  /** Since onnxruntime 1.22. */
  readonly inputMetadata?: readonly ValueMetadata[] | undefined;
  readonly outputMetadata?: readonly ValueMetadata[] | undefined;
}

export interface WasmSession extends Signature {
  run(feeds: Values, fetches: readonly string[], options: object): Promise<Values>;
  release(): Promise<void>;
  startProfiling(): void;
  endProfiling(): void;
}

/** The module `onnxruntime-web`, or `onnxruntime-common` for models that need nothing more. */
export interface OnnxruntimeModule {
  registerBackend: (name: string, backend: never, priority: number) => void;
}

/** More of it, in narrower types than its own. */
export interface Onnxruntime extends OnnxruntimeModule {
  InferenceSession: { create(model: Uint8Array, options: SessionOptions): Promise<WasmSession> };
  Tensor: new (type: never, data: never, dims: readonly number[]) => OrtTensor;
  env: { versions: { web?: string }; wasm: { numThreads?: number; proxy?: boolean } };
}
