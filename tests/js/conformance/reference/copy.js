// The operators that only move bits, one element at a time.
import { bitsOf, countOf, zeros } from '../tensors.js';

/** For each position of a tensor of `dims`, in order, the sum of `term(axis, index)` over axes. */
export function sumOverAxes(dims, term) {
  return dims.reduce((sums, length, axis) => {
    const terms = Float64Array.from({ length }, (_, index) => term(axis, index));
    return new Float64Array(sums.length * length).map(
      (_, i) => sums[(i - (i % length)) / length] + terms[i % length],
    );
  }, new Float64Array(1));
}

export const stridesOf = (dims) => dims.map((_, axis) => countOf(dims.slice(axis + 1)));

/** `y[i, j, …] = x[source(0, i), source(1, j), …]`, or the bits `fill` where a source is NaN. */
export function gather(x, dims, source, fill) {
  const strides = stridesOf(x.dims);
  const offsets = sumOverAxes(dims, (axis, index) => source(axis, index) * strides[axis]);
  const y = zeros(x.type, dims);
  const [from, to] = [bitsOf(x), bitsOf(y)];
  offsets.forEach((offset, i) => (to[i] = offset >= 0 ? from[offset] : fill));
  return y;
}

export function tile(x, { repeats }) {
  const dims = x.dims.map((length, axis) => length * repeats[axis]);
  return gather(x, dims, (axis, index) => index % x.dims[axis]);
}

export function nearestUpsample(x, { scales }) {
  const dims = x.dims.map((length, axis) => length * scales[axis]);
  return gather(x, dims, (axis, index) => Math.floor(index / scales[axis]));
}

export function concat(xs, { axis }) {
  const [{ type, dims }] = xs;
  const total = xs.reduce((length, x) => length + x.dims.at(axis), 0);
  const y = zeros(type, dims.with(axis, total));
  const [sources, to] = [xs.map(bitsOf), bitsOf(y)];
  const blocks = countOf(dims.slice(0, axis));
  for (let block = 0, at = 0; block < blocks; block++) {
    for (const from of sources) {
      const run = from.length / blocks;
      for (let i = 0; i < run; i++) to[at++] = from[block * run + i];
    }
  }
  return y;
}
