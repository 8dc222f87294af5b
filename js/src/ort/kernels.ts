// Runs one operation, as a call of the package.
import {
  affineGrid,
  concat,
  gridSample,
  type OnnxResizeOptions,
  type ResidentTensor,
  resize,
  type Tensor,
  type TensorLike,
  TensorwarpError,
  tile,
} from '../index.js';
import { modeOf, type Operation, resizeInputs } from './operation.js';

/** A tensor of onnxruntime's, or a plain or resident one of ours. */
export interface Value extends TensorLike {
  readonly type: string;
  readonly dims: readonly number[];
}

export type Result = Tensor | ResidentTensor;
type Out = { out?: 'resident' };

const listOf = (value: Value) => Array.from(value.data as ArrayLike<number | bigint>, Number);

/** Before opset 11 ONNX gave only the lengths, so coordinates and rounding are onnxruntime's. */
function resizeBefore11(operation: Operation, x: Value, scales: number[], out: Out): Result {
  const shrinks = scales.some((scale) => scale < 1);
  if (shrinks && operation.opType === 'Upsample') {
    const message = `scales must be 1 or more, but they are [${scales.join(', ')}]`;
    throw new TensorwarpError('invalid_argument', message);
  }
  const mode = modeOf(operation);
  const pass = (from: Value, by: number[], nearestMode: 'floor' | 'ceil', to: Out): Result =>
    resize(from, {
      scales: by,
      mode,
      nearestMode,
      coordinateTransformationMode: 'asymmetric',
      ...to,
    });
  if (mode === 'linear' || !shrinks) return pass(x, scales, 'floor', out);
  if (scales.every((scale) => scale <= 1)) return pass(x, scales, 'ceil', out);

  // Nearest rounds up on the axes that shrink and down on the others, which takes two passes.
  const shrinking = scales.map((scale) => Math.min(scale, 1));
  const growing = scales.map((scale) => Math.max(scale, 1));
  const shrunk = pass(x, shrinking, 'ceil', { out: 'resident' }) as ResidentTensor;
  try {
    return pass(shrunk, growing, 'floor', out);
  } finally {
    shrunk.dispose();
  }
}

function resizeNode(operation: Operation, get: (name: string) => Value, out: Out): Result {
  const list = (name: string) => (name ? listOf(get(name)) : []);
  const names = resizeInputs(operation);
  const x = get(operation.inputs[0]);
  const scales = operation.options.scales ?? list(names.scales);
  if (operation.version < 11) return resizeBefore11(operation, x, scales, out);

  const { axes = [], ...attributes } = operation.options;
  const sizes = list(names.sizes);
  const options: OnnxResizeOptions = { ...attributes, mode: modeOf(operation), scales, sizes };
  if (axes.length > 0) options.axes = axes;
  if (options.coordinateTransformationMode === 'tf_crop_and_resize') options.roi = list(names.roi);

  // With scales, the specification aligns the corner to the unrounded length. onnxruntime and
  // PyTorch use the real one, as `sizes` does, and a model must give what it gave before.
  if (options.coordinateTransformationMode === 'align_corners' && sizes.length === 0) {
    const lengths = scales.map((scale, k) => (x.dims.at(axes[k] ?? k) ?? NaN) * scale);
    if (scales.every((scale) => scale > 0) && lengths.every(Number.isFinite)) {
      options.sizes = lengths.map((length) => Math.floor(Math.fround(length)));
      options.scales = [];
      options.keepAspectRatioPolicy = 'stretch';
    }
  }
  return resize(x, { ...options, ...out });
}

function dispatch(operation: Operation, get: (name: string) => Value, out: Out): Result {
  const { opType, version, inputs, options } = operation;
  const x = get(inputs[0]);
  switch (opType) {
    case 'Resize':
    case 'Upsample':
      return resizeNode(operation, get, out);
    case 'GridSample':
      if (version < 20 && x.dims.length !== 4) {
        const message = `the input needs rank 4 before opset 20, but it has rank ${x.dims.length}`;
        throw new TensorwarpError('invalid_argument', message);
      }
      return gridSample(x, get(inputs[1]), { ...options, ...out });
    case 'AffineGrid':
      return affineGrid(x, { ...options, size: listOf(get(inputs[1])), ...out });
    case 'Tile':
      return tile(x, { repeats: listOf(get(inputs[1])), ...out });
    case 'Concat':
      return concat(inputs.map(get), { axis: options.axis ?? 1, ...out });
    case 'Identity':
      return tile(x, { repeats: x.dims.map(() => 1), ...out });
  }
}

/** The result is new, and is the caller's to dispose if it is resident. */
export function execute(operation: Operation, get: (name: string) => Value, resident: boolean) {
  try {
    return dispatch(operation, get, resident ? { out: 'resident' } : {});
  } catch (cause) {
    if (!(cause instanceof TensorwarpError)) throw cause;
    throw new TensorwarpError(cause.code, `${operation.label}: ${cause.message}`, { cause });
  }
}
