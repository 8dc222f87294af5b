import entries from '../../data/edge-cases.json' with { type: 'json' };
import { check, invoke, near } from './check.js';
import { checkPlaced, placementsFor } from './placement.js';
import { tensorOf } from './tensors.js';

// JSON has no NaN or infinity, so the file spells them as strings.
const numbers = ({ data }) => data.map(Number);

/** The corners of each operator, as calls; `expected` is undefined for one that is refused. */
export const edgeCalls = entries.map(({ name, op, inputs, options, expected, atol }) => ({
  name,
  op,
  inputs: inputs.map((x) => tensorOf(x.type, x.dims, numbers(x))),
  options,
  expected: expected && near(expected, numbers(expected), () => atol),
}));

function checkRefused(library, { op, inputs, options }) {
  try {
    invoke(library, op, inputs, options);
  } catch (error) {
    check(error instanceof library.TensorwarpError, `it threw ${error}`);
    check(error.code === 'invalid_argument', `it was refused as ${error.code}`);
    return;
  }
  throw new Error('it was not refused');
}

export const edgeCases = edgeCalls.map((call) => ({
  name: `edge case ${call.name}`,
  run(library) {
    if (!call.expected) return checkRefused(library, call);
    for (const placement of placementsFor(call.inputs.length)) {
      checkPlaced(library, call, placement, call.expected);
    }
  },
}));
