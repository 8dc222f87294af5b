import { call, type Operator } from './call.js';
import { invalid, shown } from './error.js';
import type {
  AffineGridOptions,
  ConcatOptions,
  GridSampleOptions,
  NearestUpsampleOptions,
  ResizeGradOptions,
  ResizeOptions,
  TileOptions,
} from './options.js';
import type { Out, Output, TensorLike } from './types.js';

type Unary<Options> = <Data, To extends Out | undefined = undefined>(
  x: TensorLike<Data>,
  options: Options & { out?: To },
) => Output<Data, To>;

function unary<Options>(name: string, engineName: string, input = 'x'): Unary<Options> {
  const operator = { name, engineName, inputNames: [input] };
  return (x, options) => call(operator, [x], options) as never;
}

/** ONNX Resize, or with `like` another library's resize. */
export const resize: Unary<ResizeOptions> = unary('resize', 'resize');

/** The gradient of `resize` with respect to its input, which had `inputDims`. */
export const resizeGrad: Unary<ResizeGradOptions> = unary('resizeGrad', 'resize_grad', 'dy');

/** ONNX AffineGrid: the grid with which `gridSample` applies the matrices in `theta`. */
export const affineGrid: Unary<AffineGridOptions> = unary('affineGrid', 'affine_grid', 'theta');

/** Repeats each element `scales[axis]` times along each axis. */
export const nearestUpsample: Unary<NearestUpsampleOptions> = unary(
  'nearestUpsample',
  'nearest_upsample',
);

/** Repeats the whole tensor `repeats[axis]` times along each axis. */
export const tile: Unary<TileOptions> = unary('tile', 'tile');

const GRID_SAMPLE: Operator = {
  name: 'gridSample',
  engineName: 'grid_sample',
  inputNames: ['x', 'grid'],
};

/** ONNX GridSample: reads `x` at the points of `grid`, which run from -1 to 1 along each axis. */
export function gridSample<Data, To extends Out | undefined = undefined>(
  x: TensorLike<Data>,
  grid: TensorLike,
  options?: GridSampleOptions & { out?: To },
): Output<Data, To> {
  return call(GRID_SAMPLE, [x, grid], options) as never;
}

const CONCAT: Operator = { name: 'concat', engineName: 'concat' };

/** Joins tensors along `axis`. */
export function concat<Item extends TensorLike, To extends Out | undefined = undefined>(
  xs: readonly Item[],
  options: ConcatOptions & { out?: To },
): Output<Item['data'], To> {
  if (!Array.isArray(xs)) {
    throw invalid('concat', `xs is ${shown(xs)}; it must be an array of tensors`);
  }
  return call(CONCAT, xs, options) as never;
}
