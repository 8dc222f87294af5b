// What each browser runs of `conformance.test.js`.
import { checkResult, invoke } from '../js/conformance/check.js';
import { cases } from '../js/conformance/index.js';
import { tensorOf } from '../js/conformance/tensors.js';

const onnxCase = ({ name, op, inputs, options, expected }) => ({
  name,
  run(library) {
    const tensors = inputs.map(({ type, dims, data }) => tensorOf(type, dims, data));
    checkResult(invoke(library, op, tensors, options), expected);
  },
});

/** Runs the cases whose names contain `only`. `onnxCalls` are ONNX's node tests, as JSON. */
export async function conform(library, onnxCalls, { threads, only = '' }) {
  await library.init({ threads });
  const report = { passed: [], failures: [], threads: library.info().threads };
  for (const { name, run } of [...cases, ...onnxCalls.map(onnxCase)]) {
    if (!name.includes(only)) continue;
    try {
      run(library);
      report.passed.push(name);
    } catch (error) {
      report.failures.push(`${name}: ${error.message}`);
    }
  }
  return report;
}
