// Rows as ONNX models, for onnxruntime on the web and natively.
import { create, toBinary } from '@bufbuild/protobuf';
import { AttributeProto_AttributeType, ModelProtoSchema, TensorProto_DataType } from 'onnx-buf';

import { asImages } from './rows.mjs';

const OPSET = 20;
const FLOAT_ATTRIBUTES = ['cubicCoeffA'];

export const typeCode = (type) =>
  TensorProto_DataType[{ float32: 'FLOAT', float64: 'DOUBLE' }[type] ?? type.toUpperCase()];

function attribute([option, value]) {
  const name = option.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  const { STRING, INTS, FLOAT, INT } = AttributeProto_AttributeType;
  if (typeof value === 'string') return { name, type: STRING, s: new TextEncoder().encode(value) };
  if (Array.isArray(value)) return { name, type: INTS, ints: value };
  if (FLOAT_ATTRIBUTES.includes(option)) return { name, type: FLOAT, f: value };
  return { name, type: INT, i: Number(value) };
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

function valueInfo(name, type, dims) {
  const shape = dims && { dim: dims.map((value) => ({ value: { case: 'dimValue', value } })) };
  const value = { elemType: typeCode(type), shape };
  return { name, type: { value: { case: 'tensorType', value } } };
}

/**
 * A model from inputs `x0`, `x1`... to `y`, through a chain of steps. A step is `[operator,
 * attributes, ...operands]`: it takes the last step's result (at first `x0`) and then its operands,
 * which are constants or the names of inputs.
 */
export function chain(inputs, outputType, steps) {
  const initializer = [];
  const nameOf = (operand) => {
    if (typeof operand === 'string') return operand;
    initializer.push({ ...operand, name: `constant${initializer.length}` });
    return initializer.at(-1).name;
  };
  const node = steps.map(([opType, attributes = {}, ...operands], index) => ({
    opType,
    attribute: Object.entries(attributes).map(attribute),
    input: [index === 0 ? 'x0' : `step${index - 1}`, ...operands.map(nameOf)],
    output: [index === steps.length - 1 ? 'y' : `step${index}`],
  }));
  const input = inputs.map(({ type, dims }, index) => valueInfo(`x${index}`, type, dims));
  const output = [valueInfo('y', outputType)];
  const graph = { name: 'bench', node, initializer, input, output };
  const model = { irVersion: 9, opsetImport: [{ version: OPSET }], graph };
  return toBinary(ModelProtoSchema, create(ModelProtoSchema, model));
}

function stepOf({ op, inputs, options }) {
  switch (op) {
    case 'resize': {
      const { sizes, roi, ...attributes } = options;
      return ['Resize', attributes, roi ? floats(roi) : '', '', integers(sizes)];
    }
    case 'nearestUpsample': {
      const attributes = { coordinateTransformationMode: 'asymmetric', nearestMode: 'floor' };
      return ['Resize', attributes, '', floats(options.scales)];
    }
    case 'gridSample':
      return ['GridSample', options, 'x1'];
    case 'tile':
      return ['Tile', {}, integers(options.repeats)];
    default:
      return ['Concat', options, ...inputs.slice(1).map((_, index) => `x${index + 1}`)];
  }
}

/** onnxruntime refuses many ranks, and has its best kernels for 4-D tensors. */
function inFourDimensions(row) {
  if (row.op !== 'resize' || row.inputs[0].length === 4 || row.options.roi) return undefined;
  const images = asImages(row);
  if (!images) return undefined;
  const { count, height, width, channels, toHeight, toWidth } = images;
  const dims = channels === 1 ? [count, 1, height, width] : [count, height, width, channels];
  const axes = channels === 1 ? [2, 3] : [1, 2];
  return { ...row, inputs: [dims], options: { ...row.options, sizes: [toHeight, toWidth], axes } };
}

/** For the types that onnxruntime's kernels lack. */
function throughFloat32(step, type) {
  return [
    ['Cast', { to: typeCode('float32') }],
    step,
    ...(type.startsWith('uint') ? [['Relu']] : []),
    ...(type.includes('int') ? [['Round']] : []),
    ['Cast', { to: typeCode(type) }],
  ];
}

/** Each way to put a row to onnxruntime: a model, and the `{ type, dims }` of its inputs. */
export function modelsOf(row) {
  return [row, inFourDimensions(row)].filter(Boolean).flatMap((form) => {
    const { op, type } = form;
    const inputs = form.inputs.map((dims, index) => ({
      type: op === 'gridSample' && index === 1 ? 'float32' : type,
      dims,
    }));
    const step = stepOf(form);
    const mayCast = type !== 'float32' && op !== 'tile' && op !== 'concat';
    const chains = mayCast ? [[step], throughFloat32(step, type)] : [[step]];
    return chains.map((steps) => ({ inputs, model: chain(inputs, type, steps) }));
  });
}
