import { hasTestData, readOnnxNodeTests } from '../support/test-data.js';
import { cases } from './cases/index.js';
import { startChromium, RUNTIMES } from './hosts.js';

let chromium;
beforeAll(async () => {
  chromium = await startChromium('tests/ort/cases/index.js');
});
afterAll(() => chromium?.close());

async function openLab(runtime, flags = {}) {
  const page = await chromium.open(runtime);
  await page.evaluate(
    ([nodeTests, flags]) => {
      const { host, program } = globalThis;
      Object.assign(host.ort.env.wasm, flags);
      globalThis.lab = new program.Lab({ ...host, nodeTests });
    },
    [readOnnxNodeTests(), flags],
  );
  return page;
}

const perform = (page, name) =>
  page.evaluate((name) => {
    const { lab, program } = globalThis;
    return lab.perform(program.cases.find((each) => each.name === name));
  }, name);

describe.each(RUNTIMES)('with %s', (runtime) => {
  let page;
  beforeAll(async () => {
    page = await openLab(runtime);
  });
  afterAll(() => page?.close());
  for (const { name, needsData } of cases) {
    (needsData && !hasTestData ? test.skip : test)(name, () => perform(page, name));
  }

  test('a proxy worker, which takes the arrays it is given, serves a cut model', async () => {
    const proxied = await openLab(runtime, { proxy: true });
    await perform(proxied, 'values are used across several cuts');
    await perform(proxied, 'what is made from shapes is made again only when they change');
    expect(proxied.workers()).toHaveLength(1);
    await proxied.close();
  });
});

test.each([...RUNTIMES, 'onnxruntime-common'])(
  "with %s, a model that is all ours fetches none of onnxruntime's wasm",
  async (runtime) => {
    const page = await openLab(runtime);
    await perform(page, 'a node that tensorwarp runs rounds integers, where onnxruntime truncates');
    expect(page.fetched.filter((url) => url.includes('/dist/ort/'))).toHaveLength(1);
    expect(page.fetched.filter((url) => /ort-wasm|\.wasm/.test(url))).toEqual([]);
    await page.close();
  },
);
