// From a model and the session's options to a plan, for a session and for `explain` alike.
import { TensorwarpError } from '../index.js';
import { findIn, loadExternalData, loadFile } from './files.js';
import { Graph } from './graph.js';
import { isOrtFormat } from './onnx/decode.js';
import type { FileSource, SessionOptions } from './onnxruntime.js';
import { makePlan, type Partition } from './placement.js';

export const PROVIDER = 'tensorwarp';

/** An entry of `executionProviders`. The name alone stands for the defaults. */
export interface ProviderOptions {
  readonly name: typeof PROVIDER;
  readonly partition?: Partition | undefined;
}

/** Checks our provider's options, which are all of `options` but its name. */
export function readPartition(caller: string, options: object): Partition {
  const { partition = 'auto', ...others } = options as { partition?: unknown };
  const unknown = Object.keys(others).find((key) => key !== 'name');
  if (unknown !== undefined) {
    throw new TensorwarpError('invalid_argument', `${caller}: unknown option '${unknown}'`);
  }
  if (partition === 'auto' || partition === 'always' || partition === 'never') return partition;
  throw new TensorwarpError(
    'invalid_argument',
    `${caller}: partition must be 'auto', 'always' or 'never', not '${String(partition)}'`,
  );
}

/** There is no `graph` or `plan` for a model in onnxruntime's own format. */
export async function prepare(model: FileSource, partition: Partition, options: SessionOptions) {
  const [bytes, externalData] = await Promise.all([loadFile(model), loadExternalData(options)]);
  if (isOrtFormat(bytes)) return { bytes, externalData };
  const graph = new Graph(bytes, findIn(externalData));
  return { bytes, externalData, graph, plan: makePlan(graph, partition) };
}
