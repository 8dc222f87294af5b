// Prints the largest error of each group over every element. The argument is the folder that
// `make_expected.py --whole` wrote.
import { init } from 'tensorwarp';
import { largestDifference, readCases, resultOf } from './cases.js';

await init();
const errors = {};
for (const expected of readCases(process.argv[2])) {
  const values = new Float32Array(Uint8Array.from(Buffer.from(expected.float32, 'base64')).buffer);
  const error = largestDifference((await resultOf(expected)).data, values);
  errors[expected.group] = Math.max(errors[expected.group] ?? 0, error);
}
console.table(errors);
