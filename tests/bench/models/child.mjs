// Does one task in a new Node process, and prints its result.
import { nodeHost } from '../../ort/hosts.js';
import * as tasks from './tasks.mjs';

const { task, runtime, ...request } = JSON.parse(process.argv[2]);
const result = await tasks[task](await nodeHost(runtime), request);
// onnxruntime's worker threads would keep the process alive.
process.stdout.write(JSON.stringify(result), () => process.exit());
