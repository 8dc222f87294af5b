// Runs the stages of a cut model, one after another.
import { alloc, init, type ResidentTensor } from '../index.js';
import { boundaryTime, kernelSaving } from './cost.js';
import type { Graph } from './graph.js';
import { execute, type Value } from './kernels.js';
import { bytesOf, countOf } from './onnx/constant.js';
import { encodePart } from './onnx/encode.js';
import type { Onnxruntime, OrtTensor, SessionOptions, Values, WasmSession } from './onnxruntime.js';
import type { Operation } from './operation.js';
import type { Stage } from './stages.js';
import {
  copyToOrtTensor,
  createWasmSession,
  discard,
  runWasmSession,
  toOrtTensor,
} from './wasm-session.js';

type Step = { inputs: string[]; outputs: string[] } & (
  { operation: Operation } | { session: WasmSession }
);

/** A step of one run: which results are wanted of it, and which inputs it is the last to read. */
interface Task {
  step: Step;
  outputs: string[];
  spent: string[];
}

const isResident = (value: Value): value is ResidentTensor => 'reserve' in value;
const isPlain = (value: Value) => !isResident(value);
const free = (value: Value) => {
  if (isResident(value)) value.dispose();
  else discard(value);
};
const isEmptied = ({ data, dims }: OrtTensor) =>
  (data as ArrayBufferView).byteLength === 0 && countOf(dims) > 0;

/** The values made from shapes that steps on data read, and which are not handed to the caller. */
function findLasting(steps: readonly Step[], { fromShapes, model }: Graph): Set<string> {
  const onData = steps.filter(({ outputs }) => !outputs.every((name) => fromShapes.has(name)));
  const read = onData.flatMap(({ inputs }) => inputs);
  const lasting = new Set(
    read.filter((name) => fromShapes.has(name) && !model.constants.has(name)),
  );
  for (const { name } of model.outputs) lasting.delete(name);
  return lasting;
}

/** The steps that `fetched` depends on, apart from those whose results are `kept`. */
function schedule(
  steps: readonly Step[],
  fetched: readonly string[],
  kept: ReadonlyMap<string, Value>,
): Task[] {
  const needed = new Set(fetched);
  const tasks: Task[] = [];
  for (const step of steps.toReversed()) {
    const outputs = step.outputs.filter((name) => needed.has(name) && !kept.has(name));
    if (outputs.length === 0) continue;
    tasks.push({ step, outputs, spent: step.inputs.filter((name) => !needed.has(name)) });
    for (const name of step.inputs) needed.add(name);
  }
  return tasks.reverse();
}

export class Pipeline {
  private readonly steps: Step[] = [];
  private readonly constants = new Map<string, ResidentTensor>();
  /** Such values as a grid of coordinates are kept for as long as the feeds keep their shapes. */
  private lasting = new Set<string>();
  private readonly kept = new Map<string, Value>();
  private shapes = '';

  private constructor(private readonly ort: Onnxruntime) {}

  static async create(ort: Onnxruntime, graph: Graph, stages: Stage[], options: SessionOptions) {
    await init();
    const pipeline = new Pipeline(ort);
    try {
      for (const stage of stages) await pipeline.add(stage, graph, options);
      for (const { name } of graph.model.outputs) pipeline.keepIfConstant(name, graph);
      pipeline.lasting = findLasting(pipeline.steps, graph);
    } catch (error) {
      await pipeline.release();
      throw error;
    }
    return pipeline;
  }

  private async add(stage: Stage, graph: Graph, options: SessionOptions): Promise<void> {
    if ('operation' in stage) {
      const { operation } = stage;
      const inputs = [...new Set(operation.inputs)].filter(Boolean);
      for (const name of inputs) this.keepIfConstant(name, graph);
      this.steps.push({ operation, inputs, outputs: [operation.output] });
    } else {
      const { inputs, outputs } = stage.part;
      const model = encodePart(graph.model, stage.part, graph.types);
      const session = await createWasmSession(this.ort, model, options);
      this.steps.push({ session, inputs, outputs });
    }
  }

  private keepIfConstant(name: string, graph: Graph): void {
    const constant = this.constants.has(name) ? undefined : graph.constant(name);
    if (!constant) return;
    const resident = alloc(constant.type, constant.dims);
    this.constants.set(name, resident);
    bytesOf(resident.data).set(bytesOf(constant.data));
  }

  get sessions(): WasmSession[] {
    return this.steps.flatMap((step) => ('session' in step ? step.session : []));
  }

  /** `saving` estimates how many nanoseconds sooner than the uncut model this run has ended. */
  async run(feeds: Values, fetched: readonly string[], options: object) {
    if (this.lasting.size > 0) this.keepFor(feeds);
    const { kept, lasting, constants } = this;
    const values = new Map<string, Value>(Object.entries(feeds));
    const get = (name: string) =>
      (values.get(name) ?? kept.get(name) ?? constants.get(name)) as Value;
    const put = (name: string, value: Value) =>
      (lasting.has(name) ? kept : values).set(name, value);
    const drop = (name: string) => {
      const value = values.get(name);
      if (value && !Object.hasOwn(feeds, name) && !fetched.includes(name)) free(value);
      values.delete(name);
    };

    let saving = 0;
    try {
      for (const task of schedule(this.steps, fetched, kept)) {
        const { step, outputs, spent } = task;
        const inputs = step.inputs.map(get);
        if ('operation' in step) {
          const { operation } = step;
          const result = execute(operation, get, !fetched.includes(operation.output));
          put(operation.output, result);
          saving += kernelSaving(operation, inputs[0], result, this.ort.env.wasm.numThreads || 1);
          saving -= boundaryTime(inputs.filter(isPlain), [result].filter(isPlain));
        } else {
          const results = await this.runPart(step.session, task, get, options);
          for (const name of outputs) put(name, results[name]);
          saving -= boundaryTime(inputs, outputs.map(get));
        }
        spent.forEach(drop);
      }
      const results = fetched.map((name) => {
        const made = values.has(name) && !Object.hasOwn(feeds, name);
        return [name, (made ? toOrtTensor : copyToOrtTensor)(this.ort, get(name))] as const;
      });
      saving += boundaryTime(Object.values(feeds), fetched.map(get));
      return { outputs: Object.fromEntries(results), saving };
    } finally {
      [...values.keys()].forEach(drop);
    }
  }

  /** Frees what was kept for feeds of other shapes. */
  private keepFor(feeds: Values): void {
    const shapes = JSON.stringify(Object.entries(feeds).map(([name, { dims }]) => [name, dims]));
    if (shapes !== this.shapes) this.forget();
    this.shapes = shapes;
  }

  private forget(): void {
    this.kept.forEach(free);
    this.kept.clear();
  }

  /** onnxruntime copies its inputs into its own heap, so it is lent views of ours. */
  private async runPart(
    session: WasmSession,
    task: Task,
    get: (name: string) => Value,
    options: object,
  ): Promise<Values> {
    const { proxy } = this.ort.env.wasm;
    const feeds: Values = {};
    const views: OrtTensor[] = [];
    for (const name of task.step.inputs) {
      const value = get(name);
      // A proxy worker takes the buffer away.
      const isSpent = task.spent.includes(name) && !this.kept.has(name);
      const copy = proxy && (isResident(value) || !isSpent);
      feeds[name] = (copy ? copyToOrtTensor : toOrtTensor)(this.ort, value);
      if (!copy && isResident(value)) views.push(feeds[name]);
    }
    try {
      return await runWasmSession(session, feeds, task.outputs, options);
    } catch (error) {
      // onnxruntime awaits before it reads them, and the app may have grown our heap meanwhile.
      if (!views.some(isEmptied)) throw error;
      return this.runPart(session, task, get, options);
    }
  }

  async release(): Promise<void> {
    this.forget();
    for (const constant of this.constants.values()) constant.dispose();
    await Promise.all(this.sessions.map((session) => session.release()));
  }
}
