// What a cut saves and what it costs. Times are nanoseconds, measured with onnxruntime-web 1.31 in
// Node on x86-64; only their ratios matter. Where onnxruntime's time varies, it is the lower end.
import { refusal, type Scales } from './differences.js';
import type { Value } from './kernels.js';
import { countOf } from './onnx/constant.js';
import { modeOf, type Operation, resizes } from './operation.js';
import { IN_NODE } from './platform.js';

/** To call a session or an operator on tensors of no size. */
const CALL = 10_000;
/** For each element, to copy it into a wasm heap. */
const COPY_IN = 0.2;
/** To copy it out into a fresh array. Node reuses freed memory; a browser maps new pages. */
const COPY_OUT = IN_NODE ? 0.35 : 2.5;

/** For each element, on one thread. */
interface Rate {
  theirs: number;
  ours: number;
}

/** Whether a resize leaves the innermost axis alone, which onnxruntime does with vectors. */
export const isChannelsLast = (scales: Scales) =>
  scales?.length === 4 && scales[1] !== 1 && scales[3] === 1;

function rateOf(operation: Operation, scales: number[], x: Value): Rate {
  const mode = modeOf(operation);
  if (operation.opType === 'Tile') {
    // onnxruntime makes one call for each copy of the innermost part that repeats.
    const innermost = scales.findLastIndex((scale) => scale > 1);
    const run = countOf(x.dims.slice(Math.max(innermost, 0)));
    return { theirs: 0.15 + 6 / (run || 1), ours: 0.1 };
  }
  if (operation.opType === 'GridSample') {
    const { paddingMode = 'zeros', alignCorners } = operation.options;
    if (mode === 'cubic') return { theirs: 25, ours: 4 };
    // onnxruntime has one fast path, which is for the default attributes.
    const fast = mode === 'linear' && paddingMode === 'zeros' && !alignCorners;
    return { theirs: fast ? 3.5 : 9, ours: 1 };
  }
  // onnxruntime just copies a tensor that is resized to the shape it has.
  if (!resizes(operation) || scales.every((scale) => scale === 1))
    return { theirs: 0.15, ours: 0.1 };
  if (mode === 'nearest') return { theirs: 0.3, ours: 0.15 };
  if (operation.options.antialias) return { theirs: 0.9, ours: 0.3 };
  if (mode === 'cubic') return { theirs: 60, ours: 0.6 };
  return { theirs: isChannelsLast(scales) ? 0.3 + 2 / (x.dims[3] || 1) : 2, ours: 0.3 };
}

const sizeOf = (values: readonly Value[]) =>
  values.reduce((sum, { dims }) => sum + countOf(dims), 0);

/** The time spent on a call and on moving these tensors in and out. */
export const boundaryTime = (inputs: readonly Value[], outputs: readonly Value[]) =>
  CALL + COPY_IN * sizeOf(inputs) + COPY_OUT * sizeOf(outputs);

/** How much sooner our kernel makes `y` from `x` than theirs; infinite if theirs cannot. */
export function kernelSaving(operation: Operation, x: Value, y: Value, threads: number): number {
  const scales = y.dims.map((length, axis) => length / x.dims[axis]);
  if (refusal(operation, { element: 'float32', scales })) return Infinity;
  const { theirs, ours } = rateOf(operation, scales, x);
  const size = operation.options.antialias ? Math.max(sizeOf([x]), sizeOf([y])) : sizeOf([y]);
  return size * (theirs / threads - ours);
}
