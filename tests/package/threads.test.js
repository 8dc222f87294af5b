import { cpSync, rmSync } from 'node:fs';

import { evaluate, inConsumer, node, working, write } from './consumer.js';

// Every test here also shows that Node exits by itself: `node` rejects when it does not.

const digests = (threads) =>
  evaluate(`return (await import('./large-jobs.js')).digests(tensorwarp, ${threads})`);

test('results are bit-identical for any thread count, while the heap grows', async () => {
  const { results } = await digests(1);
  for (const threads of [2, 3, 8]) {
    expect(await digests(threads)).toEqual({ results, threads, heapGrew: true });
  }
});

test.each([
  [1, false],
  [2, true],
])('with %i threads, loading the threaded build is %s', async (threads, expected) => {
  const loaded = await evaluate(`
    await tensorwarp.init({ threads: ${threads} });
    return Object.keys((await import('node:module')).createRequire(import.meta.url).cache);`);
  expect(loaded.some((path) => path.endsWith('threads.js'))).toBe(expected);
});

test('idle workers sleep', async () => {
  // Three spinning workers would use the whole second, even on one core.
  const busyShare = await evaluate(`
    const { setTimeout } = await import('node:timers/promises');
    await (await import('./large-jobs.js')).digests(tensorwarp, 4);
    await setTimeout(1000); // For the compiler's and the collector's own threads to finish.
    const before = process.cpuUsage();
    await setTimeout(1000);
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1e6;`);
  expect(busyShare).toBeLessThan(0.1);
});

test('a plain result is not shared memory', async () => {
  const kind = await evaluate(`
    await tensorwarp.init({ threads: 2 });
    return tensorwarp.tile(tensorwarp.alloc('uint8', [2]), { repeats: [2] }).data.buffer.constructor.name;`);
  expect(kind).toBe('ArrayBuffer');
});

test("threads start inside a user's own worker", async () => {
  write(
    'node-worker.js',
    `import * as tensorwarp from 'tensorwarp';
    import { parentPort } from 'node:worker_threads';
    import { probe } from './probe.js';
    parentPort.postMessage(await probe(tensorwarp, { threads: 2 }));`,
  );
  const result = await evaluate(`
    const { Worker } = await import('node:worker_threads');
    const worker = new Worker('./node-worker.js', { execArgv: [] });
    return new Promise((resolve) => worker.on('message', resolve));`);
  expect(result).toEqual(working(2));
});

test('without its threads.js, the package warns and runs on one thread', async () => {
  cpSync(inConsumer('node_modules/tensorwarp/dist/cjs'), inConsumer('pruned'), { recursive: true });
  rmSync(inConsumer('pruned/threads.js'));
  const script = write(
    'pruned.js',
    `import tensorwarp from './pruned/index.js';
    import { probe } from './probe.js';
    console.log(JSON.stringify(await probe(tensorwarp, { threads: 2 })));`,
  );
  const { stdout, stderr } = await node([script]);
  expect(JSON.parse(stdout)).toEqual(working(1));
  expect(stderr).toMatch(/running on one thread.*threads\.js/);
});
