// What an InferenceSession calls.
import { TensorwarpError } from '../index.js';
import type { Fetches, Onnxruntime, Signature, Values } from './onnxruntime.js';
import type { Runner } from './runners.js';
import { type DeclaredSignature, fillOutput } from './signature.js';
import { Turns } from './turns.js';
import { copyToOrtTensor, discard } from './wasm-session.js';

/** Runs of all wasm sessions keep their arguments on one stack, and corrupt it if they overlap. */
const wasmRuns = new Turns();

export class Handler implements Signature {
  readonly inputNames;
  readonly outputNames;
  readonly inputMetadata;
  readonly outputMetadata;
  private readonly turns: Turns;
  private released = false;

  /** @param declared Absent for a model in onnxruntime's own format. */
  constructor(
    private readonly ort: Onnxruntime,
    private readonly runner: Runner,
    signature: Signature,
    private readonly declared: DeclaredSignature | undefined,
  ) {
    this.inputNames = signature.inputNames;
    this.outputNames = signature.outputNames;
    this.inputMetadata = signature.inputMetadata;
    this.outputMetadata = signature.outputMetadata;
    this.turns = runner.sessions.length > 0 ? wasmRuns : new Turns();
  }

  async run(feeds: Values, fetches: Fetches, options: object): Promise<Values> {
    this.checkOpen('run');
    this.declared?.checkFeeds(feeds);
    const given = { ...feeds };
    // The caller may refill its arrays for another run while this one waits.
    if (this.turns.busy) {
      for (const name in given) given[name] = copyToOrtTensor(this.ort, given[name]);
    }
    const fetched = Object.keys(fetches);
    const outputs = await this.turns.take(() => this.runner.run(given, fetched, options));
    for (const name of fetched) {
      const target = fetches[name];
      if (!target) continue;
      fillOutput(name, target, outputs[name]);
      discard(outputs[name]);
      outputs[name] = target;
    }
    return outputs;
  }

  async dispose(): Promise<void> {
    this.checkOpen('release');
    this.released = true;
    await this.turns.take(() => this.runner.release());
  }

  startProfiling(): void {
    for (const session of this.runner.sessions) session.startProfiling();
  }

  endProfiling(): void {
    for (const session of this.runner.sessions) session.endProfiling();
  }

  private checkOpen(method: string): void {
    if (!this.released) return;
    throw new TensorwarpError('disposed', `InferenceSession.${method}: the session was released`);
  }
}
