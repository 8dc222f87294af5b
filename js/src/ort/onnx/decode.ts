// Reads what the backend needs to know of an ONNX file. Every part keeps its bytes.
import { attributeConstant, type Constant, denseConstant, sparseConstant } from './constant.js';
import {
  AttributeProto,
  AttributeType,
  DimensionProto,
  type Element,
  elementOf,
  GraphProto,
  ModelProto,
  NodeProto,
  OperatorSetIdProto,
  SparseTensorProto,
  TensorProto,
  TensorShapeProto,
  TensorTypeProto,
  TypeProto,
  ValueInfoProto,
} from './schema.js';
import { Message } from './wire.js';

/** A length, the name of a free one, or nothing known. */
export type Dim = number | string | undefined;

export interface ValueType {
  element: Element;
  /** Absent where even the rank is unknown. */
  dims?: readonly Dim[] | undefined;
}

export interface ValueInfo {
  name: string;
  /** Absent unless the value is declared as a tensor. */
  type: ValueType | undefined;
  bytes: Uint8Array;
}

export type Attribute =
  | { kind: 'int' | 'float'; value: number }
  | { kind: 'ints' | 'floats'; value: number[] }
  | { kind: 'string'; value: string }
  | { kind: 'tensor'; value: Constant }
  | { kind: 'graph'; value: Graph }
  | { kind: 'other'; value?: undefined };

export interface Node {
  name: string;
  /** With its domain in front, unless that is ONNX's own. */
  opType: string;
  /** An optional input that is left out is ''. */
  inputs: string[];
  outputs: string[];
  /** Every value that it needs: its inputs, and what its subgraphs capture. */
  reads: string[];
  attributes: Map<string, Attribute>;
  bytes: Uint8Array;
}

/** A constant, with the field of the graph that holds it. */
export interface StoredConstant extends Constant {
  field: number;
  bytes: Uint8Array;
}

export interface Graph {
  /** Without the Constant nodes. */
  nodes: Node[];
  constants: Map<string, StoredConstant>;
  /** Without those that have an initializer, which onnxruntime-web does not let a caller feed. */
  inputs: ValueInfo[];
  outputs: ValueInfo[];
  valueInfos: ValueInfo[];
}

export interface Model extends Graph {
  /** The version of ONNX's own operator set; 0 if the model uses only other domains. */
  opset: number;
  message: Message;
}

const isOnnxDomain = (domain: string) => domain === '' || domain === 'ai.onnx';

function decodeDim(dim: Message): Dim {
  // Some exporters write -1 for a free length.
  const length = dim.integer(DimensionProto.dimValue) ?? -1;
  return length >= 0 ? length : dim.string(DimensionProto.dimParam) || undefined;
}

function decodeValueInfo(info: Message): ValueInfo {
  const tensor = info.message(ValueInfoProto.type)?.message(TypeProto.tensorType);
  const element = elementOf(tensor?.integer(TensorTypeProto.elemType));
  const dims = tensor?.message(TensorTypeProto.shape)?.messages(TensorShapeProto.dim);
  return {
    name: info.string(ValueInfoProto.name),
    type: element && { element, dims: dims?.map(decodeDim) },
    bytes: info.bytes,
  };
}

function decodeAttribute(attribute: Message): Attribute {
  const graph = attribute.message(AttributeProto.g);
  if (graph) return { kind: 'graph', value: decodeGraph(graph) };
  const tensor = attribute.message(AttributeProto.t);
  if (tensor) return { kind: 'tensor', value: denseConstant('', tensor) };
  // A writer may leave out a value of 0, so the declared type decides which field counts.
  switch (attribute.integer(AttributeProto.type)) {
    case AttributeType.int:
      return { kind: 'int', value: attribute.integer(AttributeProto.i) ?? 0 };
    case AttributeType.float:
      return { kind: 'float', value: attribute.floats(AttributeProto.f).at(-1) ?? 0 };
    case AttributeType.ints:
      return { kind: 'ints', value: attribute.integers(AttributeProto.ints) };
    case AttributeType.floats:
      return { kind: 'floats', value: attribute.floats(AttributeProto.floats) };
    case AttributeType.string:
      return { kind: 'string', value: attribute.string(AttributeProto.s) };
    default:
      return { kind: 'other' };
  }
}

/** The names that a subgraph takes from the scopes around it. */
function captures({ nodes, constants, inputs, outputs }: Graph): string[] {
  const own = new Set([...inputs.map(({ name }) => name), ...nodes.flatMap((n) => n.outputs)]);
  const used = [...nodes.flatMap((node) => node.reads), ...outputs.map(({ name }) => name)];
  return used.filter((name) => !own.has(name) && !constants.has(name));
}

function opTypeOf(node: Message): string {
  const domain = node.string(NodeProto.domain);
  return (isOnnxDomain(domain) ? '' : `${domain}.`) + node.string(NodeProto.opType);
}

function decodeNode(node: Message, opType: string): Node {
  const inputs = node.strings(NodeProto.input);
  const attributes = new Map(
    node
      .messages(NodeProto.attribute)
      .map((attribute) => [attribute.string(AttributeProto.name), decodeAttribute(attribute)]),
  );
  const captured = [...attributes.values()].flatMap((attribute) =>
    attribute.kind === 'graph' ? captures(attribute.value) : [],
  );
  return {
    name: node.string(NodeProto.name),
    opType,
    inputs,
    outputs: node.strings(NodeProto.output),
    reads: [...new Set([...inputs, ...captured])].filter(Boolean),
    attributes,
    bytes: node.bytes,
  };
}

function decodeGraph(graph: Message): Graph {
  const constants = new Map<string, StoredConstant>();
  const store = (name: string, constant: Constant, field: number, { bytes }: Message) =>
    constants.set(name, { ...constant, field, bytes });

  for (const tensor of graph.messages(GraphProto.initializer)) {
    const name = tensor.string(TensorProto.name);
    store(name, denseConstant(name, tensor), GraphProto.initializer, tensor);
  }
  for (const tensor of graph.messages(GraphProto.sparseInitializer)) {
    const name = tensor.message(SparseTensorProto.values)?.string(TensorProto.name) ?? '';
    store(name, sparseConstant(tensor), GraphProto.sparseInitializer, tensor);
  }
  const nodes: Node[] = [];
  for (const node of graph.messages(GraphProto.node)) {
    const opType = opTypeOf(node);
    if (opType === 'Constant') {
      const name = node.string(NodeProto.output);
      const attribute = node.message(NodeProto.attribute);
      if (!attribute) throw new Error(`the Constant '${name}' has no value`);
      store(name, attributeConstant(name, attribute), GraphProto.node, node);
    } else {
      nodes.push(decodeNode(node, opType));
    }
  }
  const infos = (field: number) => graph.messages(field).map(decodeValueInfo);
  return {
    nodes,
    constants,
    inputs: infos(GraphProto.input).filter(({ name }) => !constants.has(name)),
    outputs: infos(GraphProto.output),
    valueInfos: infos(GraphProto.valueInfo),
  };
}

/** Throws an Error that says what is wrong with the bytes. */
export function decodeModel(bytes: Uint8Array): Model {
  const message = new Message(bytes);
  const graph = message.message(ModelProto.graph);
  const imports = message.messages(ModelProto.opsetImport);
  if (!graph) throw new Error('it has no graph');
  if (imports.length === 0) throw new Error('it imports no operator set');
  const onnx = imports.findLast((entry) => isOnnxDomain(entry.string(OperatorSetIdProto.domain)));
  return { ...decodeGraph(graph), opset: onnx?.integer(OperatorSetIdProto.version) ?? 0, message };
}

/** Whether this is a file in onnxruntime's own format, which is a flatbuffer and not ONNX. */
export const isOrtFormat = (bytes: Uint8Array) =>
  String.fromCharCode(...bytes.subarray(4, 8)) === 'ORTM';
