// Both ends of a web worker, on `worker_threads`. Emscripten's own version of this replaces the
// global `Worker`, and puts Node's imports into the glue that browsers load.
import { parentPort, Worker, workerData } from 'node:worker_threads';

import { type ThreadWorker, WORKER_NAME } from './host.js';

// Not Emscripten's name for it, which the workers of other packages have too.
const MARK = 'tensorwarp-thread';

export class NodeWorker extends Worker implements ThreadWorker {
  onmessage: ((event: MessageEvent) => void) | null = null;
  onerror: ThreadWorker['onerror'] = null;

  constructor(file: string) {
    // The parent's flags, such as `--input-type`, may not suit a worker.
    super(file, { workerData: MARK, execArgv: [] });
    this.on('message', (data: unknown) => this.onmessage?.({ data } as MessageEvent));
    this.on('error', ({ message }: Error) => this.onerror?.({ message } as ErrorEvent));
  }
}

if (workerData === MARK && parentPort) {
  const port = parentPort;
  Object.assign(globalThis, {
    self: globalThis,
    name: WORKER_NAME,
    WorkerGlobalScope: Object,
    postMessage: port.postMessage.bind(port),
  });
  port.on('message', (data: unknown) => {
    self.onmessage?.({ data } as MessageEvent);
  });
}
