import { TensorwarpError } from '../index.js';
import type { FileSource, SessionOptions } from './onnxruntime.js';
import type { Partition } from './placement.js';
import { prepare, readPartition } from './prepare.js';

export interface ExplainOptions extends Pick<SessionOptions, 'externalData'> {
  partition?: Partition | undefined;
}

export interface NodeExplanation {
  /** The node's name, or that of its first output if it has none. */
  name: string;
  opType: string;
  runsOn: 'tensorwarp' | 'onnxruntime';
  reason: string;
  /** How onnxruntime's result for this node may differ from tensorwarp's. */
  difference?: string;
}

export interface Explanation {
  /** `'both'` if the model is cut. */
  runsOn: 'tensorwarp' | 'onnxruntime' | 'both';
  /** How many wasm sessions onnxruntime creates. */
  sessions: number;
  /** Whether the session undoes its cuts if they do not pay at the sizes that it is fed. */
  onTrial: boolean;
  /** In running order, without Constant nodes and those inside subgraphs or functions. */
  nodes: NodeExplanation[];
}

/** Says where each node of a model would run, and why. It needs neither runtime to be loaded. */
export async function explain(
  model: FileSource,
  { externalData = [], ...provider }: ExplainOptions = {},
): Promise<Explanation> {
  const { plan } = await prepare(model, readPartition('explain', provider), { externalData });
  if (!plan) {
    const message = "explain: the model is in onnxruntime's own format, which it runs whole";
    throw new TensorwarpError('unsupported', message);
  }
  const nodes = [...plan.placements].map(
    ([{ name, opType, outputs }, { operation, reason, difference }]): NodeExplanation => ({
      name: name || outputs[0],
      opType,
      runsOn: operation ? 'tensorwarp' : 'onnxruntime',
      reason,
      ...(difference && { difference }),
    }),
  );
  const sessions = plan.stages?.filter((stage) => 'part' in stage).length ?? 1;
  const runsOn = sessions === 0 ? 'tensorwarp' : plan.stages ? 'both' : 'onnxruntime';
  return { runsOn, sessions, onTrial: plan.onTrial, nodes };
}
