// The two ways to run a model: whole in onnxruntime, or through a pipeline of stages.
import type { Onnxruntime, Values, WasmSession } from './onnxruntime.js';
import type { Pipeline } from './pipeline.js';
import type { DeclaredSignature } from './signature.js';
import { copyToOrtTensor } from './wasm-session.js';

export interface Runner {
  readonly sessions: readonly WasmSession[];
  run(feeds: Values, fetched: readonly string[], options: object): Promise<Values>;
  release(): Promise<void>;
}

export function wholeRunner(session: WasmSession, signature?: DeclaredSignature): Runner {
  return {
    sessions: [session],
    run: (feeds, fetched, options) =>
      session.run(feeds, fetched, options).catch((error: unknown) => {
        // Older versions give no reason, and a wrong feed is the likely one.
        signature?.checkFeeds(feeds);
        throw error;
      }),
    release: () => session.release(),
  };
}

// The estimated saving so far, in nanoseconds, at which a trial ends. The small allowance for loss
// keeps a warm-up on a tiny input from undoing a cut that pays at real sizes.
const TRIAL_LOST = -0.5e6;
const TRIAL_WON = 500e6;

export class PipelineRunner implements Runner {
  private whole: WasmSession | undefined;
  private saving = 0;
  private waiting = 0;
  private lastTurn: Promise<unknown> = Promise.resolve();

  /** @param createWhole Given while the cuts are on trial. It holds on to the model's bytes. */
  constructor(
    private readonly ort: Onnxruntime,
    private readonly pipeline: Pipeline,
    private readonly signature: DeclaredSignature,
    private createWhole?: () => Promise<WasmSession>,
  ) {}

  get sessions(): WasmSession[] {
    return this.whole ? [this.whole] : this.pipeline.sessions;
  }

  run(feeds: Values, fetched: readonly string[], options: object): Promise<Values> {
    this.signature.checkFeeds(feeds);
    // The caller may refill its arrays for another run while this one waits.
    const entries = Object.entries(feeds).map(
      ([name, feed]) => [name, this.waiting > 0 ? copyToOrtTensor(this.ort, feed) : feed] as const,
    );
    const given = Object.fromEntries(entries);
    return this.inTurn(async () => {
      if (this.whole) return this.whole.run(given, fetched, options);
      const { outputs, saving } = await this.pipeline.run(given, fetched, options);
      await this.account(saving);
      return outputs;
    });
  }

  release(): Promise<void> {
    return this.inTurn(() => {
      this.createWhole = undefined;
      return (this.whole ?? this.pipeline).release();
    });
  }

  /** Puts the model together again once its cuts have cost more than they saved. */
  private async account(saving: number): Promise<void> {
    const { createWhole } = this;
    this.saving += saving;
    if (!createWhole || (this.saving > TRIAL_LOST && this.saving < TRIAL_WON)) return;
    this.createWhole = undefined;
    if (this.saving > 0) return;
    // If onnxruntime has no room for a second copy, a slower session is better than none.
    this.whole = await createWhole().catch(() => undefined);
    if (this.whole) await this.pipeline.release();
  }

  /** One task at a time: onnxruntime's runs share a stack, which they must leave in order. */
  private inTurn<T>(task: () => Promise<T>): Promise<T> {
    const started = this.waiting++ === 0 ? task() : this.lastTurn.then(task);
    const finished = started.finally(() => this.waiting--);
    this.lastTurn = finished.then(
      () => undefined,
      () => undefined,
    );
    return finished;
  }
}
