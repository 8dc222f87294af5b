// Only this worker imports onnxruntime-web, so nothing of it is fetched until a race starts.
import { expose } from 'comlink';
import * as ort from 'onnxruntime-web/wasm';
import ortWasm from 'onnxruntime-web/ort-wasm-simd-threaded.wasm?url';
import {
  affineGrid,
  concat,
  gridSample,
  init,
  nearestUpsample,
  resize,
  tile,
  type TensorLike,
} from 'tensorwarp';

import { median } from '../time.js';
import { heats, type Heat } from './heats.js';
import { modelOf } from './model.js';

/** Each side runs in turn for `TURN_MS`. The first turns only let the browser optimise the code. */
const TURN_MS = 25;
const WARM_UP_TURNS = 3;
const TIMED_TURNS = 7;
/** For values from 0 to 1. onnxruntime rounds coordinates to float32, which costs about 1e-4. */
const TOLERANCE = 1e-3;

export interface HeatResult {
  oursMs: number;
  theirsMs: number;
  /** The largest between the two outputs. */
  difference: number;
  agree: boolean;
}

function inputsOf({ operator, inputs }: Heat): ort.Tensor[] {
  return inputs.map((dims, i) => {
    // Real grids are smooth. This one turns the picture a little.
    const theta = { data: Float32Array.of(0.98, 0.1, 0, -0.1, 0.98, 0), dims: [1, 2, 3] };
    const data =
      operator === 'gridSample' && i === 1
        ? affineGrid(theta, { size: inputs[0] }).data
        : new Float32Array(dims.reduce((a, b) => a * b)).map(Math.random);
    return new ort.Tensor('float32', data, dims);
  });
}

function runOurs(heat: Heat, inputs: TensorLike[]): TensorLike {
  switch (heat.operator) {
    case 'resize':
      return resize(inputs[0], heat.options);
    case 'gridSample':
      return gridSample(inputs[0], inputs[1], heat.options);
    case 'nearestUpsample':
      return nearestUpsample(inputs[0], heat.options);
    case 'tile':
      return tile(inputs[0], heat.options);
    case 'concat':
      return concat(inputs, heat.options);
  }
}

function largestDifference(a: TensorLike, b: TensorLike): number {
  if (Array.from(a.dims).join() !== Array.from(b.dims).join()) return Infinity;
  const other = b.data as Float32Array;
  return (a.data as Float32Array).reduce(
    (max, value, i) => Math.max(max, Math.abs(value - other[i])),
    0,
  );
}

/** The mean time of a call during one turn. Both sides are awaited alike. */
async function turn(run: () => unknown): Promise<number> {
  const start = performance.now();
  let runs = 0;
  for (; performance.now() - start < TURN_MS; runs++) await run();
  return (performance.now() - start) / runs;
}

type OnProgress = (bytes: number) => void;

async function download(url: string, onProgress: OnProgress): Promise<ArrayBuffer> {
  const { ok, status, body } = await fetch(url);
  if (!ok || !body) throw new Error(`onnxruntime-web did not load: HTTP ${status}.`);
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      onProgress((bytes += chunk.length));
      next.enqueue(chunk);
    },
  });
  return new Response(body.pipeThrough(counter)).arrayBuffer();
}

const racer = {
  /** Returns the version of onnxruntime-web. */
  async load(onProgress: OnProgress): Promise<string | undefined> {
    ort.env.wasm.wasmBinary = await download(ortWasm, onProgress);
    ort.env.wasm.numThreads = 1;
    await init();
    return ort.env.versions.web;
  },

  async run(index: number): Promise<HeatResult> {
    const heat = heats[index];
    const inputs = inputsOf(heat);
    const session = await ort.InferenceSession.create(modelOf(heat));
    const feeds = Object.fromEntries(session.inputNames.map((name, i) => [name, inputs[i]]));
    const ours = () => runOurs(heat, inputs);
    const theirs = () => session.run(feeds);

    const difference = largestDifference(ours(), (await theirs()).y);
    const times: [number[], number[]] = [[], []];
    for (let i = 0; i < WARM_UP_TURNS + TIMED_TURNS; i++) {
      times[0].push(await turn(ours));
      times[1].push(await turn(theirs));
    }
    await session.release();
    const [oursMs, theirsMs] = times.map((side) => median(side.slice(WARM_UP_TURNS)));
    return { oursMs, theirsMs, difference, agree: difference <= TOLERANCE };
  },
};

export type Racer = typeof racer;

expose(racer);
