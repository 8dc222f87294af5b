// Where a call's tensors live. Plain arrays cross into the heap strip by strip, resident ones do
// not cross, and spaced ones have spare capacity between their elements: three paths to one result.
import { check, checkResult, invoke, sameBytes } from './check.js';
import { ARRAYS, bytesOf, countOf, widthOf } from './tensors.js';

const JUNK = 0xa5;
const MARGIN = 24;

export function residentCopy(library, { type, dims, data }) {
  const tensor = library.alloc(type, dims);
  bytesOf(tensor.data).set(bytesOf(data));
  return tensor;
}

export function spacedCopy(library, x, axis = x.dims.length >> 1) {
  const tensor = residentCopy(library, x);
  if (x.dims.length > 0) tensor.reserve({ axis, capacity: x.dims[axis] + 3 });
  return tensor;
}

/** A tensor of junk, in the middle of a larger buffer of junk. */
function junkLike({ type, dims }) {
  const { buffer } = new Uint8Array(countOf(dims) * widthOf(type) + 2 * MARGIN).fill(JUNK);
  return { type, dims, data: new ARRAYS[type](buffer, MARGIN, countOf(dims)) };
}

function marginsAreIntact({ buffer }) {
  const bytes = new Uint8Array(buffer);
  return [...bytes.subarray(0, MARGIN), ...bytes.subarray(-MARGIN)].every((byte) => byte === JUNK);
}

const INPUTS = {
  plain(library, x) {
    const tensor = junkLike(x);
    bytesOf(tensor.data).set(bytesOf(x.data));
    return tensor;
  },
  resident: residentCopy,
  spaced: spacedCopy,
};

const OUTS = {
  fresh: () => undefined,
  'fresh resident': () => 'resident',
  plain: (library, spec) => junkLike(spec),
  resident: (library, spec) => residentCopy(library, junkLike(spec)),
  spaced: (library, spec) => spacedCopy(library, junkLike(spec)),
};

/** Every mix of places: `inputs[0]` for the first input, and `inputs.at(-1)` for any others. */
export function placementsFor(inputCount) {
  const places = Object.keys(INPUTS);
  const mixes = places.flatMap((first) =>
    inputCount === 1 ? [[first]] : places.map((others) => [first, others]),
  );
  return mixes.flatMap((inputs) => Object.keys(OUTS).map((out) => ({ inputs, out })));
}

/** Runs `call` with its tensors placed so, and checks the result and all that must not change. */
export function checkPlaced(library, { op, inputs, options }, placement, expected) {
  const placed = inputs.map((x, k) => INPUTS[placement.inputs.at(k ? -1 : 0)](library, x));
  const out = OUTS[placement.out](library, expected);
  let result;
  try {
    result = invoke(library, op, placed, out ? { ...options, out } : options);
    checkResult(result, expected);
    check(typeof out !== 'object' || result === out, 'the result is not out');
    check(placement.out !== 'plain' || marginsAreIntact(out.data), 'it wrote outside out');
    placed.forEach((x, k) => check(sameBytes(x.data, inputs[k].data), `input ${k} changed`));
  } finally {
    for (const tensor of new Set([...placed, out, result])) tensor?.dispose?.();
  }
}
