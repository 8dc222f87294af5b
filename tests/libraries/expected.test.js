import { fileURLToPath } from 'node:url';
import { crc32 } from 'node:zlib';
import { init } from 'tensorwarp';
import { hasTestData } from '../support/test-data.js';
import { largestDifference, readCases, resultOf } from './cases.js';

const PROBE_STRIDE = 1_000_003;
const cases = readCases(fileURLToPath(new URL('expected', import.meta.url)));

beforeAll(() => init());

async function check(expected) {
  const { dims, data } = await resultOf(expected);
  expect(dims).toEqual(expected.dims);
  if (expected.probes) {
    const probes = expected.probes.map((_, k) => data[(k * PROBE_STRIDE) % data.length]);
    expect(largestDifference(probes, expected.probes)).toBeLessThanOrEqual(expected.tolerance);
  } else {
    expect(crc32(data)).toBe(expected.crc32);
  }
}

describe.each([...new Set(cases.map(({ group }) => group))])('%s', (group) => {
  for (const expected of cases.filter((each) => each.group === group)) {
    const { photo, dims } = expected.input;
    const title = `${photo ?? dims.join(' x ')} with ${JSON.stringify(expected.options)}`;
    (photo && !hasTestData ? test.skip : test)(title, () => check(expected));
  }
});
