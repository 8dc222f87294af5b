// What is measured of one model, in a new process or page. Arguments and results are JSON.
import { checkClose } from '../../ort/lab.js';
import { timeInTurns } from '../timing.mjs';
import { MODELS } from './suite.mjs';

function prepare({ ort, backend, locate }, { index, threads }) {
  const { source, feeds } = MODELS[index];
  ort.env.wasm.numThreads = threads;
  backend.register(ort);
  const tensors = Object.entries(feeds()).map(([name, { type, data, dims }]) => [
    name,
    new ort.Tensor(type, data, dims),
  ]);
  const model = typeof source === 'string' ? locate(source) : source;
  return {
    feeds: Object.fromEntries(tensors),
    create: (provider) => ort.InferenceSession.create(model, { executionProviders: [provider] }),
  };
}

/** The median times of a run and of creating a session, for plain onnxruntime-web and for us. */
export async function time(host, request) {
  const { feeds, create } = prepare(host, request);
  const [plain, ours] = [await create('wasm'), await create('tensorwarp')];
  const [expected, actual] = [await plain.run(feeds), await ours.run(feeds)];
  for (const name in expected) checkClose(actual[name], expected[name]);

  const run = await timeInTurns(
    { plain: () => plain.run(feeds), ours: () => ours.run(feeds) },
    request.budgetMs,
  );
  const cycle = (provider) => async () => (await create(provider)).release();
  const creation = await timeInTurns(
    { plain: cycle('wasm'), ours: cycle('tensorwarp') },
    request.budgetMs / 4,
  );
  return { run, creation, version: host.ort.env.versions.web };
}

/** The peak resident memory, in MB, of a Node process that makes one session and runs it. */
export async function peakMemory(host, request) {
  const { feeds, create } = prepare(host, request);
  const session = await create(request.provider);
  for (let i = 0; i < 10; i++) await session.run(feeds);
  return process.resourceUsage().maxRSS / 1024;
}
