// Rows as ONNX models, for onnxruntime on the web and natively.
import { floats, integers, model, node, typeCode } from '../support/onnx-model.js';
import { asImages } from './rows.mjs';

export { floats, integers, typeCode };

/**
 * A model from inputs `x0`, `x1`... to `y`, through a chain of steps. A step is `[operator,
 * attributes, ...operands]`: it takes the last step's result (at first `x0`) and then its operands,
 * which are constants or the names of inputs.
 */
export function chain(inputs, outputType, steps) {
  const constants = {};
  const nameOf = (operand) => {
    if (typeof operand === 'string') return operand;
    const name = `constant${Object.keys(constants).length}`;
    constants[name] = operand;
    return name;
  };
  const nodes = steps.map(([opType, attributes, ...operands], index) => {
    const names = [index === 0 ? 'x0' : `step${index - 1}`, ...operands.map(nameOf)];
    const result = index === steps.length - 1 ? 'y' : `step${index}`;
    return node(`${result} = ${opType}(${names})`, attributes);
  });
  const named = inputs.map((input, index) => [`x${index}`, input]);
  return model({ inputs: named, outputs: { y: { type: outputType } }, constants, nodes });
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
