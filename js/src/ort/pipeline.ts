// Runs the stages of a cut model, one after another.
import { alloc, init, type ResidentTensor } from '../index.js';
import { boundaryTime, kernelSaving } from './cost.js';
import type { Graph } from './graph.js';
import { execute, type Value } from './kernels.js';
import { bytesOf } from './onnx/constant.js';
import { encodePart } from './onnx/encode.js';
import type { Onnxruntime, OrtTensor, SessionOptions, Values, WasmSession } from './onnxruntime.js';
import type { Operation } from './operation.js';
import type { Stage } from './stages.js';
import { createWasmSession, copyToOrtTensor, toOrtTensor } from './wasm-session.js';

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

/** The steps that `fetched` depends on. */
function schedule(steps: readonly Step[], fetched: readonly string[]): Task[] {
  const needed = new Set(fetched);
  const tasks: Task[] = [];
  for (const step of steps.toReversed()) {
    const outputs = step.outputs.filter((name) => needed.has(name));
    if (outputs.length === 0) continue;
    tasks.push({ step, outputs, spent: step.inputs.filter((name) => !needed.has(name)) });
    for (const name of step.inputs) needed.add(name);
  }
  return tasks.reverse();
}

export class Pipeline {
  private readonly steps: Step[] = [];
  private readonly constants = new Map<string, ResidentTensor>();
  /** The values that onnxruntime or the caller may get, which cannot be views of our heap. */
  private readonly leaving = new Set<string>();

  private constructor(private readonly ort: Onnxruntime) {}

  static async create(ort: Onnxruntime, graph: Graph, stages: Stage[], options: SessionOptions) {
    await init();
    const pipeline = new Pipeline(ort);
    try {
      for (const stage of stages) await pipeline.add(stage, graph, options);
      for (const { name } of graph.model.outputs) {
        pipeline.leaving.add(name);
        pipeline.keepIfConstant(name, graph);
      }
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
      this.steps.push({
        session: await createWasmSession(this.ort, model, options),
        inputs,
        outputs,
      });
      for (const name of inputs) this.leaving.add(name);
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
    const values = new Map<string, Value>(Object.entries(feeds));
    const get = (name: string) => values.get(name) ?? (this.constants.get(name) as Value);
    const drop = (name: string) => {
      const value = values.get(name);
      if (value && !Object.hasOwn(feeds, name) && isResident(value)) value.dispose();
      values.delete(name);
    };
    const plain = (tensors: Value[]) => tensors.filter((value) => !isResident(value));

    let saving = 0;
    try {
      for (const { step, outputs, spent } of schedule(this.steps, fetched)) {
        const inputs = step.inputs.map(get);
        if ('operation' in step) {
          const { operation } = step;
          const result = execute(operation, get, !this.leaving.has(operation.output));
          values.set(operation.output, result);
          saving += kernelSaving(operation, inputs[0], result, this.ort.env.wasm.numThreads || 1);
        } else {
          const given = step.inputs.map((name) => [
            name,
            this.lend(get(name), spent.includes(name)),
          ]);
          const results = await step.session.run(
            Object.fromEntries(given) as Values,
            outputs,
            options,
          );
          for (const name of outputs) values.set(name, results[name]);
        }
        saving -= boundaryTime(plain(inputs), plain(outputs.map(get)));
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

  /** A tensor for a session. Its proxy worker, if it has one, takes the buffer away. */
  private lend(value: Value, lastUse: boolean): OrtTensor {
    return (this.ort.env.wasm.proxy && !lastUse ? copyToOrtTensor : toOrtTensor)(this.ort, value);
  }

  async release(): Promise<void> {
    for (const constant of this.constants.values()) constant.dispose();
    await Promise.all(this.sessions.map((session) => session.release()));
  }
}
