import { bitsOf, bytesOf, sameElements, specOf, valuesOf } from './tensors.js';

const { abs } = Math;
const { isFinite, isNaN } = Number;

export function check(condition, complaint) {
  if (!condition) throw new Error(complaint);
}

export const sameBytes = (a, b) => sameElements(bytesOf(a), bytesOf(b));

function checkBits(actual, expected) {
  const [got, wanted] = [bitsOf(actual), bitsOf(expected)];
  const i = got.findIndex((bits, k) => bits !== wanted[k]);
  check(i < 0, `element ${i} has the bits ${got[i]?.toString(16)}, not ${wanted[i]?.toString(16)}`);
}

function checkValues(actual, { values, errors, poisoned }) {
  const got = valuesOf(actual);
  const i = got.findIndex((value, k) => {
    if (isNaN(value)) return !(isNaN(values[k]) || isNaN(poisoned?.[k]));
    return !(isFinite(values[k]) ? abs(value - values[k]) <= errors[k] : value === values[k]);
  });
  check(i < 0, `element ${i} is ${got[i]}, not within ${errors[i]} of ${values[i]}`);
}

/**
 * Throws unless `actual` meets `expected`: either a tensor, to match bit for bit, or
 * `{ type, dims, values, errors }`, to match each value within its error.
 */
export function checkResult(actual, expected) {
  const [got, wanted] = [specOf(actual), specOf(expected)];
  check(got === wanted, `the result is ${got}, not ${wanted}`);
  const { length } = expected.values ?? expected.data;
  check(actual.data.length === length, `${got} has ${actual.data.length} elements`);
  if (expected.values) checkValues(actual, expected);
  else checkBits(actual, expected);
}

/** An expectation of `values`, each within `error(value)`. */
export function near({ type, dims }, values, error) {
  return { type, dims, values, errors: Array.from(values, error) };
}

/** The error that ONNX's own test runner allows. */
export const onnxTolerance = (value) => 1e-7 + 1e-3 * abs(value);

/** Calls an operator of the package, or of the reference, with a list of input tensors. */
export function invoke(library, op, inputs, options) {
  return op === 'concat' ? library.concat(inputs, options) : library[op](...inputs, options);
}
