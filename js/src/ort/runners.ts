// The two ways to run a model: whole in onnxruntime, or through a pipeline of stages.
import type { Values, WasmSession } from './onnxruntime.js';
import type { Pipeline } from './pipeline.js';
import { runWasmSession } from './wasm-session.js';

/** It is given one call at a time. */
export interface Runner {
  readonly sessions: readonly WasmSession[];
  run(feeds: Values, fetched: readonly string[], options: object): Promise<Values>;
  release(): Promise<void>;
}

export const wholeRunner = (session: WasmSession): Runner => ({
  sessions: [session],
  run: (feeds, fetched, options) => runWasmSession(session, feeds, fetched, options),
  release: () => session.release(),
});

// The estimated saving so far, in nanoseconds, at which a trial ends. The small allowance for loss
// keeps a warm-up on a tiny input from undoing a cut that pays at real sizes.
const TRIAL_LOST = -0.5e6;
const TRIAL_WON = 500e6;

export class PipelineRunner implements Runner {
  private whole: Runner | undefined;
  private saving = 0;

  /** @param createWhole Given while the cuts are on trial. It holds on to the model's bytes. */
  constructor(
    private readonly pipeline: Pipeline,
    private createWhole?: () => Promise<WasmSession>,
  ) {}

  get sessions(): readonly WasmSession[] {
    return (this.whole ?? this.pipeline).sessions;
  }

  async run(feeds: Values, fetched: readonly string[], options: object): Promise<Values> {
    if (this.whole) return this.whole.run(feeds, fetched, options);
    const { outputs, saving } = await this.pipeline.run(feeds, fetched, options);
    await this.account(saving);
    return outputs;
  }

  release(): Promise<void> {
    this.createWhole = undefined;
    return (this.whole ?? this.pipeline).release();
  }

  /** Puts the model together again once its cuts have cost more than they saved. */
  private async account(saving: number): Promise<void> {
    const { createWhole } = this;
    this.saving += saving;
    if (!createWhole || (this.saving > TRIAL_LOST && this.saving < TRIAL_WON)) return;
    this.createWhole = undefined;
    if (this.saving > 0) return;
    // If onnxruntime has no room for a second copy, a slower session is better than none.
    this.whole = await createWhole().then(wholeRunner, () => undefined);
    if (this.whole) await this.pipeline.release();
  }
}
