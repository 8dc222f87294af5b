import { checkPlaced, placementsFor } from './placement.js';
import { invoke } from './check.js';
import { drawCall, LARGE, SMALL } from './random-calls.js';
import { Random } from './random.js';
import * as reference from './reference/index.js';
import { ALL_TYPES, FLOAT_TYPES, specOf } from './tensors.js';

/** How many small calls of each type an operator gets. */
const OPERATORS = [
  { op: 'resize', types: ALL_TYPES, calls: 60 },
  { op: 'resizeGrad', types: FLOAT_TYPES, calls: 40 },
  { op: 'gridSample', types: ALL_TYPES, calls: 30 },
  { op: 'affineGrid', types: FLOAT_TYPES, calls: 10 },
  { op: 'nearestUpsample', types: ALL_TYPES, calls: 15 },
  { op: 'tile', types: ALL_TYPES, calls: 15 },
  { op: 'concat', types: ALL_TYPES, calls: 15 },
];

/** These have kernels of their own, and most of the use. */
const COMMON_TYPES = ['float32', 'uint8'];

export function describeCall({ op, inputs, options }) {
  const spell = (_, value) => (typeof value === 'number' && !isFinite(value) ? `${value}` : value);
  return `${op}(${inputs.map(specOf).join(', ')}, ${JSON.stringify(options, spell)})`;
}

/** Compares a call with the reference, from plain arrays to a fresh one and in `more` mixes. */
function checkCall(library, call, random, more) {
  const expected = invoke(reference, call.op, call.inputs, call.options);
  const [usual, ...others] = placementsFor(call.inputs.length);
  for (const placement of [usual, ...random.sample(others, more)]) {
    try {
      checkPlaced(library, call, placement, expected);
    } catch (cause) {
      const where = `${placement.inputs.join(' and ')} in, ${placement.out} out`;
      throw new Error(`${describeCall(call)}, ${where}: ${cause.message}`, { cause });
    }
  }
}

/** Cases that compare random calls with the reference. Each seed gives other calls. */
export function randomCases(seed = 1) {
  const batches = OPERATORS.flatMap(({ op, types, calls }) =>
    types.flatMap((type) => {
      const count = COMMON_TYPES.includes(type) ? 5 * calls : calls;
      return [
        { op, type, label: 'small', size: SMALL, count },
        { op, type, label: 'large', size: LARGE, count: Math.ceil(count / 30) },
      ];
    }),
  );
  return batches.map(({ op, type, label, size, count }, k) => ({
    name: `${op} of ${label} random ${type} tensors`,
    run(library) {
      const random = new Random(seed * batches.length + k);
      for (let i = 0; i < count; i++) {
        checkCall(library, { op, ...drawCall[op](random, type, size) }, random, 2);
      }
    },
  }));
}
