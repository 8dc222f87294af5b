// A model's inputs and outputs, and the checks on the tensors that a caller gives for them.
import { TensorwarpError } from '../index.js';
import type { Graph } from './graph.js';
import { bytesOf } from './onnx/constant.js';
import type { Dim, ValueType } from './onnx/decode.js';
import type { OrtTensor, SessionOptions, Signature, ValueMetadata, Values } from './onnxruntime.js';

/** What onnxruntime-web reports for a free length that has no name: -1, read as unsigned. */
const UNNAMED_LENGTH = 2 ** 32 - 1;

const show = (dims: readonly Dim[]) => `[${dims.map((dim) => dim ?? '?').join(', ')}]`;

function refuse(problem: string): never {
  throw new TensorwarpError('invalid_argument', `InferenceSession.run: ${problem}`);
}

function metadataOf([name, type]: [string, ValueType | undefined]): ValueMetadata {
  if (!type) return { name, isTensor: false };
  const shape = type.dims?.map((dim) => dim ?? UNNAMED_LENGTH) ?? [];
  return { name, isTensor: true, type: type.element, shape };
}

export class DeclaredSignature implements Signature {
  readonly inputNames: string[];
  readonly outputNames: string[];
  readonly inputMetadata: ValueMetadata[];
  outputMetadata: ValueMetadata[];
  private readonly overrides: Map<Dim, number>;
  private readonly inputs: Map<string, ValueType | undefined>;

  constructor({ model, types }: Graph, { freeDimensionOverrides = {} }: SessionOptions) {
    this.overrides = new Map(Object.entries(freeDimensionOverrides));
    const fix = (name: string, type: ValueType | undefined): [string, ValueType | undefined] => [
      name,
      type && { ...type, dims: type.dims && this.fixed(type.dims) },
    ];
    const outputs = model.outputs.map(({ name, type }) =>
      fix(name, type?.dims ? type : types.get(name)),
    );
    this.inputs = new Map(model.inputs.map(({ name, type }) => fix(name, type)));
    this.inputNames = [...this.inputs.keys()];
    this.outputNames = outputs.map(([name]) => name);
    this.inputMetadata = [...this.inputs].map(metadataOf);
    this.outputMetadata = outputs.map(metadataOf);
  }

  /** Takes over what onnxruntime has inferred of the outputs that its sessions make. */
  refineWith(sessions: readonly Signature[]): void {
    const inferred = sessions.flatMap((session) => session.outputMetadata ?? []);
    this.outputMetadata = this.outputMetadata.map((declared) => {
      const found = inferred.find(({ name }) => name === declared.name) ?? declared;
      // A later part never saw the inputs that `freeDimensionOverrides` applies to.
      return found.isTensor ? { ...found, shape: this.fixed(found.shape) } : found;
    });
  }

  private fixed<Length extends Dim>(dims: readonly Length[]): (Length | number)[] {
    return dims.map((dim) => this.overrides.get(dim) ?? dim);
  }

  checkFeeds(feeds: Values): void {
    for (const [name, feed] of Object.entries(feeds)) {
      if (!this.inputs.has(name)) {
        refuse(`invalid input '${name}': the model's inputs are ${this.inputNames.join(', ')}`);
      }
      if (!Array.isArray((feed as Partial<OrtTensor> | null)?.dims)) {
        refuse(`input '${name}' must be a Tensor`);
      }
      const { element = feed.type, dims } = this.inputs.get(name) ?? {};
      if (feed.type !== element) refuse(`input '${name}' must be ${element}, not ${feed.type}`);
      // Like onnxruntime, take an empty shape to say nothing.
      if (!dims?.length) continue;
      const fits = (dim: Dim, axis: number) => typeof dim !== 'number' || dim === feed.dims[axis];
      if (dims.length !== feed.dims.length || !dims.every(fits)) {
        refuse(`input '${name}' must have dims ${show(dims)}, not ${show(feed.dims)}`);
      }
    }
  }
}

/** Copies a result into the tensor that the caller has preallocated for it. */
export function fillOutput(name: string, target: OrtTensor, result: OrtTensor): void {
  const [given, wanted] = [target, result].map(({ type, dims }) => `${type} ${show(dims)}`);
  if (given !== wanted) refuse(`the preallocated output '${name}' must be ${wanted}, not ${given}`);
  if (Array.isArray(target.data) || Array.isArray(result.data)) {
    Object.assign(target.data, result.data);
  } else {
    bytesOf(target.data).set(bytesOf(result.data));
  }
}
