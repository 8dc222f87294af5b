import { wrap, type Remote } from 'comlink';

/** Runs requests in a worker. If the worker cannot load, they fail instead of waiting for ever. */
export function connect<Api>(worker: Worker) {
  const remote = wrap<Api>(worker);
  const waiting = new Set<(error: Error) => void>();
  let failure: Error | undefined;
  worker.addEventListener('error', () => {
    failure = new Error('Part of this page did not load. Check the connection and reload.');
    for (const reject of waiting) reject(failure);
  });
  return <T>(request: (remote: Remote<Api>) => Promise<T>) =>
    new Promise<T>((resolve, reject) => {
      if (failure) throw failure;
      waiting.add(reject);
      void request(remote)
        .then(resolve, reject)
        .finally(() => waiting.delete(reject));
    });
}

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);
