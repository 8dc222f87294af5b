// The conformance cases, for any JavaScript engine: this folder uses neither Node nor Jest. Bundle
// it for an engine that cannot resolve npm packages.
//
//   await tensorwarp.init();
//   for (const { name, run } of cases) run(tensorwarp); // throws on failure
//
// To check a result of one's own: `checkResult(result, reference.resize(x, options))`.
import { edgeCases } from './edge-cases.js';
import { propertyCases } from './property-cases.js';
import { randomCases } from './random-cases.js';

export { checkResult } from './check.js';
export * as reference from './reference/index.js';

export const cases = [...edgeCases, ...propertyCases, ...randomCases()];
