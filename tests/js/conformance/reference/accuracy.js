// How far a result may lie from the exact one.
import { isFloat, saturator, widthOf } from '../tensors.js';

const { abs, max } = Math;
const { isFinite } = Number;

export const largestOf = (values) =>
  values.reduce((largest, value) => (isFinite(value) ? max(largest, abs(value)) : largest), 0);

export const allFinite = (values) => values.every(isFinite);

function errorBound(type, magnitude) {
  const single = 1e-5 * magnitude;
  const double = 1e-12 * magnitude;
  switch (type) {
    case 'float32':
      return () => single;
    case 'float64':
      return () => double;
    case 'float16':
      return (value) => single + max(abs(value) * 2 ** -11, 2 ** -25);
    case 'bfloat16':
      return (value) => single + abs(value) * 2 ** -8;
    default: {
      const bound = { 1: 0.6, 2: 0.5 + single }[widthOf(type)] ?? 0.5 + double;
      return () => bound;
    }
  }
}

/**
 * An expectation of `values`, each within its entry of `errors`. `magnitude` is the largest input.
 * Where `poisoned` has a NaN, the result may have one too.
 */
export function approximately({ type, dims, values, magnitude, poisoned }) {
  const stored = isFloat(type) ? values : values.map(saturator(type));
  return { type, dims, values: stored, errors: stored.map(errorBound(type, magnitude)), poisoned };
}
