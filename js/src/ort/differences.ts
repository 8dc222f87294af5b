// Where onnxruntime-web refuses an operation, or answers otherwise than tensorwarp does.
import type { Graph } from './graph.js';
import type { Element } from './onnx/schema.js';
import { modeOf, type Operation, resizeInputs, resizes } from './operation.js';

/** By how much each axis grows: NaN where that is unknown, and undefined if the rank is too. */
export type Scales = readonly number[] | undefined;

/** What the model says of an operation's tensors before it runs. */
export interface Facts {
  element: Element | undefined;
  /** The grid's type, for GridSample. */
  grid?: Element | undefined;
  scales: Scales;
  /** Whether a resize is told its scales, rather than its sizes. */
  byScales?: boolean;
}

export function factsOf(operation: Operation, graph: Graph): Facts {
  const { inputs, output, options } = operation;
  const { element, dims } = graph.types.get(output) ?? {};
  const unknown = dims?.map(() => NaN);
  if (!resizes(operation)) {
    return { element, grid: graph.types.get(inputs[1])?.element, scales: unknown };
  }

  const list = (name: string) => {
    const data = name ? graph.constant(name)?.data : [];
    return data && Array.from(data as ArrayLike<number | bigint>, Number);
  };
  const names = resizeInputs(operation);
  const [factors, sizes] = [options.scales ?? list(names.scales), list(names.sizes)];
  const byScales = sizes?.length === 0;
  const listed = byScales ? factors : sizes;
  const { axes = [] } = options;
  const rank = dims?.length ?? (axes.length > 0 ? undefined : listed?.length);
  if (rank === undefined) return { element, scales: undefined, byScales };

  const lengths = graph.types.get(inputs[0])?.dims;
  const scales = Array.from({ length: rank }, (_, axis) => {
    const k = axes.length > 0 ? axes.findIndex((a) => a === axis || a + rank === axis) : axis;
    const length = lengths?.[axis];
    if (k < 0) return 1;
    return (listed?.[k] ?? NaN) / (byScales ? 1 : typeof length === 'number' ? length : NaN);
  });
  return { element, scales, byScales };
}

const isFloat = (element: Facts['element']) => element === 'float32' || element === 'float16';

function refusedResize(operation: Operation, { element, scales }: Facts): string | undefined {
  const mode = modeOf(operation);
  const { antialias, excludeOutside } = operation.options;
  const [batch, second, , fourth] = scales?.map((scale) => scale < 1 || scale > 1) ?? [];
  const channelsLast = scales?.length === 4 && second;
  if (!isFloat(element)) {
    if (element !== 'uint8' && element !== 'int8' && element !== 'int32') return element;
    if (mode === 'cubic' && !antialias && !channelsLast) return `cubic on ${element}`;
  }
  if (excludeOutside && mode !== 'cubic' && !antialias) return `exclude_outside with ${mode}`;
  if (mode === 'nearest' || !scales) return undefined;

  const rank = scales.length;
  const ranks = mode === 'linear' ? [2, 3, 4, 5] : [2, 4];
  if (!ranks.includes(rank)) return `${mode} at rank ${rank}`;
  if (rank >= 4 && (batch || (second && (rank === 5 || fourth)))) {
    return `${mode} along the batch or the channels`;
  }
  if (mode !== 'cubic' || antialias || !channelsLast) return undefined;
  if (scales.some((scale) => scale < 1)) return 'shrinking channels-last data with cubic';
  // Newer versions can enlarge it. For floats they agree with us, so taking it changes nothing.
  return element === 'float32' ? 'channels-last cubic in older versions' : undefined;
}

function refusedGridSample(operation: Operation, facts: Facts): string | undefined {
  const { element, grid = element, scales } = facts;
  const doubles = element === 'float64' && grid === 'float64' && operation.version >= 20;
  if (!doubles && !(isFloat(element) && isFloat(grid))) {
    return `${String(element)} with a ${String(grid)} grid`;
  }
  const rank = scales?.length ?? 4;
  const mode = modeOf(operation);
  return rank === 4 || (rank === 5 && mode !== 'cubic') ? undefined : `${mode} at rank ${rank}`;
}

/** What it is about the operation that onnxruntime-web cannot run, if anything is known to be. */
export function refusal(operation: Operation, facts: Facts): string | undefined {
  if (resizes(operation)) return refusedResize(operation, facts);
  if (operation.opType === 'GridSample') return refusedGridSample(operation, facts);
  return undefined;
}

/** Dividing by these in float32 never carries a coordinate across a whole or half number. */
const dividesExactly = (scale: number) =>
  Number.isInteger(scale) || Number.isInteger(Math.log2(scale));

function resizeDifference(operation: Operation, facts: Facts): string | undefined {
  const { scales = [NaN], byScales } = facts;
  const { antialias, keepAspectRatioPolicy: policy = 'stretch' } = operation.options;
  const coordinates = operation.options.coordinateTransformationMode ?? 'half_pixel';
  if (coordinates === 'tf_crop_and_resize') {
    return 'onnxruntime skips the crop on an axis at scale 1, and finds its edges in float32';
  }
  if (!byScales && policy !== 'stretch') {
    return 'onnxruntime works out an aspect ratio in float32, and ignores it with negative axes';
  }
  if (modeOf(operation) === 'nearest') {
    const plain = ['half_pixel', 'pytorch_half_pixel', 'asymmetric'].includes(coordinates);
    if (plain && scales.every(dividesExactly)) return undefined;
    return 'onnxruntime finds nearest indices in float32, and at some sizes picks a neighbour';
  }
  if (!byScales) return undefined;
  if (coordinates === 'align_corners') {
    return antialias && !scales.every((scale) => scale >= 1)
      ? 'onnxruntime widens the antialias filter by the scale, not by the ratio of the lengths'
      : undefined;
  }
  // From 1.5 up, only a length of 1 can stay as it is.
  return scales.every((scale) => scale <= 1 || scale >= 1.5)
    ? undefined
    : 'onnxruntime copies the input if the scales are too near 1 to change its shape';
}

/** How onnxruntime's result may differ from ours on finite data, beyond float32 rounding. */
export function difference(operation: Operation, facts: Facts): string | undefined {
  const { opType, options } = operation;
  if (refusal(operation, facts)) return undefined;
  if (opType === 'AffineGrid' && options.alignCorners) {
    return 'with align_corners, onnxruntime puts an axis of length 1 at +1, not at 0';
  }
  if (opType === 'AffineGrid' && facts.element === 'float16') {
    return 'onnxruntime rounds to float16 at each step of a grid';
  }
  if (opType !== 'GridSample' && !resizes(operation)) return undefined;

  const nearest = modeOf(operation) === 'nearest';
  if (!nearest && facts.element === 'float16') {
    return 'onnxruntime keeps float16 values as float32 between nodes';
  }
  if (opType === 'GridSample') {
    return nearest && options.paddingMode === 'reflection'
      ? 'onnxruntime rounds before it reflects, which moves ties'
      : undefined;
  }
  if (!nearest && facts.element !== 'float32') {
    return options.antialias || modeOf(operation) === 'cubic'
      ? 'onnxruntime rounds integers after each axis'
      : 'onnxruntime truncates integer results instead of rounding them';
  }
  return resizeDifference(operation, facts);
}
