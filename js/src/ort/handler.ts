// What an InferenceSession calls.
import { TensorwarpError } from '../index.js';
import type { Fetches, Signature, Values } from './onnxruntime.js';
import type { Runner } from './runners.js';
import { fillOutput } from './signature.js';

export class Handler implements Signature {
  readonly inputNames;
  readonly outputNames;
  readonly inputMetadata;
  readonly outputMetadata;
  private released = false;

  constructor(
    signature: Signature,
    private readonly runner: Runner,
  ) {
    this.inputNames = signature.inputNames;
    this.outputNames = signature.outputNames;
    this.inputMetadata = signature.inputMetadata;
    this.outputMetadata = signature.outputMetadata;
  }

  async run(feeds: Values, fetches: Fetches, options: object): Promise<Values> {
    this.checkOpen('run');
    const fetched = Object.keys(fetches);
    const outputs = await this.runner.run(feeds, fetched, options);
    for (const name of fetched) {
      const target = fetches[name];
      if (!target) continue;
      fillOutput(name, target, outputs[name]);
      outputs[name] = target;
    }
    return outputs;
  }

  async dispose(): Promise<void> {
    this.checkOpen('release');
    this.released = true;
    await this.runner.release();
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
