// The installed files, served as they are.
import { copyFileSync } from 'node:fs';

import { inConsumer, working, write } from '../package/consumer.js';
import { isolation } from './harness.mjs';
import { policy, STRICT, visitFolder } from './pages.js';

const DIST = '/node_modules/tensorwarp/dist';

const open = (headers) => visitFolder('.', headers, 'bare/index.html');
const ofPackage = (downloads) => downloads.filter((path) => path.startsWith(DIST));

beforeAll(() => {
  write(
    'bare/main.js',
    `import * as tensorwarp from '${DIST}/index.js';
    import { probe, refusalOf } from '../probe.js';
    import { digests } from '../large-jobs.js';
    Object.assign(globalThis, { tensorwarp, probe, refusalOf, digests });`,
  );
  copyFileSync(inConsumer('index.html'), inConsumer('bare/index.html'));
});

test('a module script runs under a strict CSP, from one file', async () => {
  const { page, downloads, complaints } = await open(STRICT);
  expect(await page.evaluate('probe(tensorwarp)')).toEqual(working());
  expect(ofPackage(downloads)).toEqual([`${DIST}/index.js`]);
  expect(complaints).toEqual([]);
});

test('a CSP that forbids WebAssembly is named as the cause', async () => {
  const { page } = await open(policy("default-src 'self'"));
  expect(await page.evaluate('refusalOf(tensorwarp.init())')).toMatchObject({
    code: 'init_failed',
    message: expect.stringMatching(/Content Security Policy/i),
  });
});

test.each([
  ['a relative URL', `'..${DIST}/tensorwarp.wasm'`],
  ['a URL object', `new URL('${DIST}/tensorwarp.wasm', location)`],
  ['bytes', `await (await fetch('${DIST}/tensorwarp.wasm')).arrayBuffer()`],
  ['a compiled module', `await WebAssembly.compileStreaming(fetch('${DIST}/tensorwarp.wasm'))`],
])('init takes %s', async (_, wasm) => {
  const { page, downloads } = await open(STRICT);
  const result = await page.evaluate(`(async () => probe(tensorwarp, { wasm: ${wasm} }))()`);
  expect(result).toEqual(working());
  expect(downloads).toContain(`${DIST}/tensorwarp.wasm`);
});

describe('threads', () => {
  test('a page that is not isolated gets one, and downloads nothing more', async () => {
    const { page, downloads, complaints } = await open(STRICT);
    expect(await page.evaluate('probe(tensorwarp, { threads: 4 })')).toEqual(working(1));
    expect(ofPackage(downloads)).toEqual([`${DIST}/index.js`]);
    expect(complaints).toEqual([]);
  });

  test('a page that forbids workers gets one, and a warning', async () => {
    const { page, complaints } = await open({ ...isolation, ...policy("worker-src 'none'") });
    expect(await page.evaluate('probe(tensorwarp, { threads: 2 })')).toEqual(working(1));
    expect(complaints).toContainEqual(expect.stringContaining('running on one thread'));
  });

  test('results are those of one thread, while the heap grows', async () => {
    const digests = async (threads) => {
      const { page } = await open({ ...STRICT, ...isolation });
      return page.evaluate(`digests(tensorwarp, ${threads})`);
    };
    const { results } = await digests(1);
    expect(await digests(3)).toEqual({ results, threads: 3, heapGrew: true });
  });
});
