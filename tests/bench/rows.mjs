// What follows from a row's description alone. A row is an entry of workloads.json or of a sweep:
// { name, op, type, inputs: the dims of each, grid?: 'smooth' | 'random', options }.
import { countOf } from '../js/conformance/tensors.js';
import workloads from './workloads.json' with { type: 'json' };

export { workloads };

export const workload = (name) => workloads.find((row) => row.name === name);

export const familyOf = ({ op }) => (op === 'resize' || op === 'gridSample' ? op : 'copy');

export function outputDims({ op, inputs, options }) {
  const [x, grid] = inputs;
  switch (op) {
    case 'resize':
      return x.map((length, axis) => options.sizes[options.axes.indexOf(axis)] ?? length);
    case 'gridSample':
      return [x[0], x[1], ...grid.slice(1, -1)];
    case 'concat':
      return x.with(
        options.axis,
        inputs.reduce((total, dims) => total + dims[options.axis], 0),
      );
    default:
      return x.map((length, axis) => length * (options.scales ?? options.repeats)[axis]);
  }
}

/** The fewest elements that a copy row moves in one piece. */
export function shortestRun(row) {
  const { op, inputs, options } = row;
  const last = options.axis ?? (options.scales ?? options.repeats).findLastIndex((n) => n > 1);
  const start = op === 'nearestUpsample' ? last + 1 : last;
  return Math.min(...inputs.map((dims) => countOf(dims.slice(start))));
}

/**
 * A row with one input as image libraries see it: `count` images of interleaved `channels`.
 * Undefined if the axes that change are not one, or two neighbours.
 */
export function asImages(row) {
  const [from] = row.inputs;
  const to = outputDims(row);
  const first = from.findIndex((length, axis) => length !== to[axis]);
  const last = from.findLastIndex((length, axis) => length !== to[axis]);
  if (first < 0 || last - first > 1) return undefined;
  const count = first === last ? 1 : countOf(from.slice(0, first));
  return {
    count,
    height: countOf(from.slice(0, last)) / count,
    width: from[last],
    channels: countOf(from.slice(last + 1)),
    toHeight: countOf(to.slice(0, last)) / count,
    toWidth: to[last],
  };
}

/** How a resize or nearestUpsample row samples, with defaults filled in and idle options dropped. */
export function filterOf(row) {
  if (row.op === 'nearestUpsample') {
    return { mode: 'nearest', coordinates: 'asymmetric', rounding: 'floor', antialias: false };
  }
  const { mode, coordinateTransformationMode, nearestMode, cubicCoeffA, antialias } = row.options;
  const shrinks = outputDims(row).some((length, axis) => length < row.inputs[0][axis]);
  return {
    mode,
    // The two differ only where an output has length 1, or comes from `scales`.
    coordinates: (coordinateTransformationMode ?? 'half_pixel').replace(
      /pytorch_half_pixel|half_pixel_symmetric/,
      'half_pixel',
    ),
    rounding: nearestMode ?? 'round_prefer_floor',
    cubicCoeffA: cubicCoeffA ?? -0.75,
    antialias: Boolean(antialias) && shrinks,
  };
}

/**
 * The row's filter in the words that most libraries share, or undefined if it has no such name:
 * 'floor' or 'centre' for the two usual kinds of nearest, else 'linear' or 'cubic' on half-pixel
 * centres without antialiasing.
 */
export function commonFilter(row) {
  const { mode, coordinates, rounding, cubicCoeffA, antialias } = filterOf(row);
  if (mode === 'nearest') {
    if (coordinates === 'asymmetric' && rounding === 'floor') return 'floor';
    return coordinates === 'half_pixel' && rounding.startsWith('round') ? 'centre' : undefined;
  }
  const usual = coordinates === 'half_pixel' && (mode === 'linear' || cubicCoeffA === -0.75);
  return usual && !antialias ? mode : undefined;
}
