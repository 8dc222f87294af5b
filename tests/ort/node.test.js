import { hasTestData, readOnnxNodeTests } from '../support/test-data.js';
import { cases, Lab } from './cases/index.js';
import { nodeHost, RUNTIMES } from './hosts.js';

describe.each(RUNTIMES)('with %s', (runtime) => {
  let lab;
  beforeAll(async () => {
    lab = new Lab({ ...(await nodeHost(runtime)), nodeTests: readOnnxNodeTests() });
  });
  for (const each of cases) {
    (each.needsData && !hasTestData ? test.skip : test)(each.name, () => lab.perform(each));
  }
});
