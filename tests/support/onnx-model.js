// Writes small ONNX models, with an encoder that shares nothing with the backend's.
import { create, toBinary } from '@bufbuild/protobuf';
import { AttributeProto_AttributeType, ModelProtoSchema, TensorProto_DataType } from 'onnx-buf';

const FLOAT_ATTRIBUTES = /^(cubic_coeff_a|extrapolation_value|scales|value_floats?)$/;
const utf8 = new TextEncoder();

export const typeCode = (type) =>
  TensorProto_DataType[{ float32: 'FLOAT', float64: 'DOUBLE' }[type] ?? type.toUpperCase()];

/** A TensorProto of a `{ type, dims, data }`. */
export function stored({ type, dims, data }) {
  const rawData = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return { dataType: typeCode(type), dims, rawData };
}

export const integers = (values) => ({
  dataType: typeCode('int64'),
  dims: [values.length],
  int64Data: values,
});

export const floats = (values) => ({
  dataType: typeCode('float32'),
  dims: [values.length],
  floatData: values,
});

function attribute([key, value]) {
  const name = key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  const { STRING, FLOAT, FLOATS, INT, INTS, TENSOR, SPARSE_TENSOR, GRAPH } =
    AttributeProto_AttributeType;
  const real = FLOAT_ATTRIBUTES.test(name);
  if (typeof value === 'string') return { name, type: STRING, s: utf8.encode(value) };
  if (Array.isArray(value)) {
    return real ? { name, type: FLOATS, floats: value } : { name, type: INTS, ints: value };
  }
  if (value.dataType) return { name, type: TENSOR, t: value };
  if (value.indices) return { name, type: SPARSE_TENSOR, sparseTensor: value };
  if (value.node) return { name, type: GRAPH, g: value };
  return real ? { name, type: FLOAT, f: value } : { name, type: INT, i: Number(value) };
}

/**
 * `node('y = Resize(x, , scales)', { mode: 'linear' })`. An operator of another domain is spelt
 * `domain.Name`, and attributes may be in camelCase.
 */
export function node(text, attributes = {}) {
  const [, results, domain = '', opType, operands] = /^(.*) = (?:(.*)\.)?(\w+)\((.*)\)$/.exec(text);
  const names = (list) => (list ? list.split(',').map((name) => name.trim()) : []);
  const encoded = Object.entries(attributes).map(attribute);
  return { domain, opType, input: names(operands), output: names(results), attribute: encoded };
}

function valueInfo([name, { type, dims }]) {
  const dim = dims?.map((value) => ({
    value: { case: typeof value === 'string' ? 'dimParam' : 'dimValue', value },
  }));
  const value = type && { elemType: typeCode(type), shape: dim && { dim } };
  return { name, type: value && { value: { case: 'tensorType', value } } };
}

/**
 * `inputs` and `outputs` hold a `{ type?, dims? }` by name, or are lists of such entries.
 * `constants` holds TensorProtos by name. Anything else is a field of the GraphProto.
 */
export function graph({ nodes, inputs = {}, outputs = { y: {} }, constants = {}, ...fields }) {
  const declare = (values) =>
    (Array.isArray(values) ? values : Object.entries(values)).map(valueInfo);
  return {
    name: 'graph',
    node: nodes,
    input: declare(inputs),
    output: declare(outputs),
    initializer: Object.entries(constants).map(([name, tensor]) => ({ ...tensor, name })),
    ...fields,
  };
}

/** The bytes of a model. `domains` are imported at version 1, and the rest is as for `graph`. */
export function model({ opset = 20, irVersion = 9, domains = [], functions, ...rest }) {
  const opsetImport = [{ version: opset }, ...domains.map((domain) => ({ domain, version: 1 }))];
  const fields = { irVersion, opsetImport, functions, graph: graph(rest) };
  return toBinary(ModelProtoSchema, create(ModelProtoSchema, fields));
}
