import { bitsOf, countOf, tensorOf, valuesOf } from '../tensors.js';
import { allFinite, approximately, largestOf } from './accuracy.js';
import { gather, sumOverAxes } from './copy.js';
import { resizedDims, tablesOf } from './resize-rows.js';
import { essential } from './taps.js';

function applyAlong(axis, rows, { dims, values }) {
  const [outer, inner] = [countOf(dims.slice(0, axis)), countOf(dims.slice(axis + 1))];
  const sums = new Float64Array(outer * rows.length * inner);
  for (let block = 0; block < outer; block++) {
    rows.forEach((taps, i) => {
      const to = (block * rows.length + i) * inner;
      for (const [index, weight] of taps) {
        const from = (block * dims[axis] + index) * inner;
        for (let k = 0; k < inner; k++) sums[to + k] += weight * values[from + k];
      }
    });
  }
  return { dims: dims.with(axis, rows.length), values: sums };
}

/** Multiplies by each axis's table, those that shrink the most first. */
function applyTables(tables, dims, values) {
  const growth = (axis) => tables[axis].length / dims[axis];
  return [...tables.keys()]
    .filter((axis) => tables[axis])
    .sort((a, b) => growth(a) - growth(b))
    .reduce((tensor, axis) => applyAlong(axis, tables[axis], tensor), { dims, values }).values;
}

export function resize(x, options) {
  const { mode = 'nearest', extrapolationValue = 0 } = options;
  const tables = tablesOf(x.dims, options);
  const dims = resizedDims(x.dims, options);
  const fill = tensorOf(x.type, [], [Math.fround(extrapolationValue)]);
  const firstSource = (axis, i) => (tables[axis] ? (tables[axis][i][0]?.[0] ?? NaN) : i);
  if (mode === 'nearest' || !tables.some(Boolean)) {
    return gather(x, dims, firstSource, bitsOf(fill)[0]);
  }

  const samples = valuesOf(x);
  const essentialTables = tables.map((rows) => rows?.map(essential));
  const expected = approximately({
    type: x.type,
    dims,
    values: applyTables(essentialTables, x.dims, samples),
    magnitude: largestOf(samples),
    poisoned: allFinite(samples) ? undefined : applyTables(tables, x.dims, samples),
  });
  const [fillValue] = valuesOf(fill);
  sumOverAxes(dims, firstSource).forEach((source, i) => {
    if (source >= 0) return;
    expected.values[i] = fillValue;
    expected.errors[i] = 0;
  });
  return expected;
}

function transpose(rows, length) {
  const columns = Array.from({ length }, () => []);
  rows.forEach((taps, i) => taps.forEach(([index, weight]) => columns[index].push([i, weight])));
  return columns;
}

/** The most that a table can multiply a value by. */
const gainOf = (rows = []) =>
  largestOf([1, ...rows.map((taps) => taps.reduce((sum, tap) => sum + Math.abs(tap[1]), 0))]);

export function resizeGrad(dy, { inputDims, ...options }) {
  const tables = tablesOf(inputDims, options).map(
    (rows, axis) => rows && transpose(rows, inputDims[axis]),
  );
  const samples = valuesOf(dy);
  return approximately({
    type: dy.type,
    dims: inputDims,
    values: applyTables(tables, dy.dims, samples),
    // Unlike a resize's, these weights do not sum to 1.
    magnitude: tables.reduce((magnitude, rows) => magnitude * gainOf(rows), largestOf(samples)),
  });
}
