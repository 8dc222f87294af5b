// Times one row: tensorwarp in its three forms, the floor, and every peer that can do it.
import { bytesOf } from '../../js/conformance/tensors.js';
import { outputDims } from '../rows.mjs';
import { agree, inputsOf, toleranceOf } from '../tensors.mjs';
import { timeInTurns } from '../timing.mjs';

/** The row's call, with its arguments put together beforehand. */
export function callOf(tw, { op, options }, inputs, out) {
  const operator = tw[op];
  const all = out ? { ...options, out } : options;
  if (op === 'gridSample') return () => operator(inputs[0], inputs[1], all);
  const x = op === 'concat' ? inputs : inputs[0];
  return () => operator(x, all);
}

export function resident({ tw, defer }, source) {
  const tensor = tw.alloc(source.type, source.dims);
  defer(() => tensor.dispose());
  if (source.data) bytesOf(tensor.data).set(bytesOf(source.data));
  return tensor;
}

/** The row's call on resident inputs, with a resident `out`. */
export function residentCall(context, row, inputs = inputsOf(row)) {
  const residents = inputs.map((input) => resident(context, input));
  const out = resident(context, { type: row.type, dims: outputDims(row) });
  return callOf(context.tw, row, residents, out);
}

/** Every peer's ways to do a row, as `{ peer, run, tolerance }`. */
export async function waysOf({ peers, defer }, row, inputs) {
  const ways = [];
  for (const [peer, library] of Object.entries(peers)) {
    for await (const { run, loose } of library.ways(row, inputs, defer)) {
      ways.push({ peer, run, tolerance: toleranceOf(row, loose) });
    }
  }
  return ways;
}

/**
 * Times our functions in turns with the peers' ways. A way whose result is not `expected` does not
 * count, and each peer is credited with its best time.
 */
export async function race({ budgetMs }, ours, ways, expected) {
  const sound = [];
  for (const way of ways) {
    if (agree(expected.data, await way.run(), expected.type, way.tolerance)) sound.push(way);
  }
  const all = await timeInTurns({ ...ours, ...sound.map(({ run }) => run) }, budgetMs);
  const peers = {};
  sound.forEach(({ peer }, index) => (peers[peer] = Math.min(peers[peer] ?? Infinity, all[index])));
  return {
    times: Object.fromEntries(Object.keys(ours).map((name) => [name, all[name]])),
    peers,
    differing: [...new Set(ways.map(({ peer }) => peer))].filter((peer) => !(peer in peers)),
  };
}

export async function timeRow(context, row) {
  const { tw } = context;
  const inputs = inputsOf(row);
  const plain = callOf(tw, row, inputs);
  const expected = plain();
  const { type, dims, data } = expected;
  const withOut = {
    out: callOf(tw, row, inputs, { type, dims, data: new data.constructor(data.length) }),
    resident: residentCall(context, row, inputs),
  };
  for (const [form, call] of Object.entries(withOut)) {
    if (!agree(data, call().data, type)) throw new Error(`${row.name}: "${form}" differs`);
  }
  const floor = () => new Uint8Array(data.byteLength).fill(1);
  const ways = await waysOf(context, row, inputs);
  return race(context, { plain, ...withOut, floor }, ways, expected);
}

/** For an engine in which nothing has run since `init`. */
export function timeFirstCall({ tw }, row) {
  const call = callOf(tw, row, inputsOf(row));
  const start = performance.now();
  call();
  return performance.now() - start;
}
