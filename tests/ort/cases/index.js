// The backend's cases, for Node and for browsers: this folder uses neither Node nor Jest. A case
// is a function of a `Lab` that throws on failure.
import * as files from './files.js';
import * as graphs from './graphs.js';
import * as operators from './operators.js';
import * as partition from './partition.js';
import * as realModels from './real-models.js';
import * as session from './session.js';

const list = (cases = {}, needsData) =>
  Object.entries(cases).map(([name, run]) => ({ name, run, needsData }));

export const cases = [operators, partition, graphs, session, files, realModels].flatMap((file) => [
  ...list(file.cases, false),
  ...list(file.casesWithData, true),
]);

export { Lab } from '../lab.js';
