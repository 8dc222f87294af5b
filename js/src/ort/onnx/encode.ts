// Writes part of a model as a model of its own.
import type { Model, Node, ValueType } from './decode.js';
import {
  DataType,
  GraphProto,
  ModelProto,
  TensorShapeProto,
  TensorTypeProto,
  TypeProto,
  ValueInfoProto,
} from './schema.js';
import { integerField, join, messageField, type Pieces, stringField } from './wire.js';

export interface Part {
  nodes: Node[];
  constants: string[];
  inputs: string[];
  outputs: string[];
}

/** Declares no lengths: onnxruntime enforces an input's, and a model's notes are often stale. */
function encodeType({ element, dims }: ValueType): Pieces {
  const shape = dims?.flatMap(() => messageField(TensorShapeProto.dim, []));
  const tensor = [
    ...integerField(TensorTypeProto.elemType, DataType[element]),
    ...(shape ? messageField(TensorTypeProto.shape, shape) : []),
  ];
  return messageField(ValueInfoProto.type, messageField(TypeProto.tensorType, tensor));
}

/** `types` must have the part's inputs. onnxruntime infers the types of its outputs. */
export function encodePart(
  model: Model,
  part: Part,
  types: ReadonlyMap<string, ValueType>,
): Uint8Array {
  const declare = (field: number, name: string, declared: Model['inputs'], type?: ValueType) => {
    const info = declared.find((value) => value.name === name);
    const named = stringField(ValueInfoProto.name, name);
    return messageField(field, info ? [info.bytes] : [...named, ...(type ? encodeType(type) : [])]);
  };
  const inner = new Set(part.nodes.flatMap((node) => node.outputs));
  for (const name of part.outputs) inner.delete(name);

  const graph = [
    stringField(GraphProto.name, 'part'),
    ...part.constants
      .flatMap((name) => model.constants.get(name) ?? [])
      .map(({ field, bytes }) => messageField(field, [bytes])),
    ...part.nodes.map(({ bytes }) => messageField(GraphProto.node, [bytes])),
    ...part.inputs.map((name) => declare(GraphProto.input, name, model.inputs, types.get(name))),
    ...part.outputs.map((name) => declare(GraphProto.output, name, model.outputs)),
    ...model.valueInfos
      .filter(({ name }) => inner.has(name))
      .map(({ bytes }) => messageField(GraphProto.valueInfo, [bytes])),
  ];
  const copied = (field: number) =>
    model.message.values(field).flatMap((value) => messageField(field, [value]));
  return join([
    ...integerField(ModelProto.irVersion, model.message.integer(ModelProto.irVersion) ?? 0),
    ...messageField(ModelProto.graph, graph.flat()),
    ...copied(ModelProto.opsetImport),
    ...copied(ModelProto.functions),
  ]);
}
