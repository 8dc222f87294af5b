/** Runs tasks one at a time, in the order given. A task that need not wait starts at once. */
export class Turns {
  private unfinished = 0;
  private last: Promise<unknown> = Promise.resolve();

  get busy(): boolean {
    return this.unfinished > 0;
  }

  take<T>(task: () => Promise<T>): Promise<T> {
    const started = this.busy ? this.last.then(task) : task();
    this.unfinished++;
    const finished = started.finally(() => this.unfinished--);
    // Keeps neither the result nor the error.
    this.last = finished.then(
      () => undefined,
      () => undefined,
    );
    return finished;
  }
}
