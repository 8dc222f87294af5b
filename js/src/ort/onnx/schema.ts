// The field numbers and enumerations of onnx.proto that the backend uses.

export const ModelProto = { irVersion: 1, graph: 7, opsetImport: 8, functions: 25 };
export const OperatorSetIdProto = { domain: 1, version: 2 };
export const GraphProto = {
  node: 1,
  name: 2,
  initializer: 5,
  input: 11,
  output: 12,
  valueInfo: 13,
  sparseInitializer: 15,
};
export const NodeProto = { input: 1, output: 2, name: 3, opType: 4, attribute: 5, domain: 7 };
export const AttributeProto = {
  name: 1,
  f: 2,
  i: 3,
  s: 4,
  t: 5,
  g: 6,
  floats: 7,
  ints: 8,
  strings: 9,
  type: 20,
  sparseTensor: 22,
};
export const AttributeType = { float: 1, int: 2, string: 3, floats: 6, ints: 7 };
export const TensorProto = {
  dims: 1,
  dataType: 2,
  floatData: 4,
  int32Data: 5,
  int64Data: 7,
  name: 8,
  rawData: 9,
  doubleData: 10,
  uint64Data: 11,
  externalData: 13,
  dataLocation: 14,
};
export const DataLocation = { external: 1 };
export const SparseTensorProto = { values: 1, dims: 3 };
export const StringStringEntryProto = { key: 1, value: 2 };
export const ValueInfoProto = { name: 1, type: 2 };
export const TypeProto = { tensorType: 1 };
export const TensorTypeProto = { elemType: 1, shape: 2 };
export const TensorShapeProto = { dim: 1 };
export const DimensionProto = { dimValue: 1, dimParam: 2 };

/** The `TensorProto.DataType` of each type that a JavaScript tensor of onnxruntime can have. */
export const DataType = {
  float32: 1,
  uint8: 2,
  int8: 3,
  uint16: 4,
  int16: 5,
  int32: 6,
  int64: 7,
  string: 8,
  bool: 9,
  float16: 10,
  float64: 11,
  uint32: 12,
  uint64: 13,
  uint4: 21,
  int4: 22,
};

export type Element = keyof typeof DataType;

const elements = new Map<number | undefined, Element>(
  Object.entries(DataType).map(([name, code]) => [code, name as Element]),
);

export const elementOf = (dataType: number | undefined) => elements.get(dataType);
