// Decides where each node runs, and says why.
import { type Candidate, fragility, type Judge, whereItPays } from './auto.js';
import { difference, factsOf, refusal } from './differences.js';
import type { Graph } from './graph.js';
import type { Node } from './onnx/decode.js';
import { claim, type Operation } from './operation.js';
import { split, type Stage } from './stages.js';

/** Where a model that also has other operators is cut. */
export type Partition = 'auto' | 'always' | 'never';

interface Placement {
  /** Whether tensorwarp could run the node. */
  claimed: boolean;
  /** Present if it does. */
  operation?: Operation | undefined;
  reason: string;
  /** How onnxruntime's result may differ from ours. */
  difference?: string | undefined;
}

export interface Plan {
  placements: Map<Node, Placement>;
  /** Absent if onnxruntime runs the model whole. */
  stages: Stage[] | undefined;
  /** Whether the model is cut for speed alone, so that the cuts may be undone. */
  onTrial: boolean;
}

/** For each node, what we would run, or the reason why we cannot. */
type Claims = Map<Node, Candidate | string>;

function claimAll(graph: Graph): Claims {
  const claims: Claims = new Map();
  for (const node of graph.model.nodes) {
    const operation = claim(node, graph);
    if (typeof operation === 'string') {
      claims.set(node, operation);
    } else {
      const facts = factsOf(operation, graph);
      claims.set(node, { operation, facts, difference: difference(operation, facts) });
    }
  }
  return claims;
}

function planWith(graph: Graph, claims: Claims, judge: Judge): Plan {
  const placements = new Map<Node, Placement>();
  const ours = new Set<string>();
  for (const [node, candidate] of claims) {
    if (typeof candidate === 'string') {
      placements.set(node, { claimed: false, reason: candidate });
    } else {
      const [take, reason] = judge(node, candidate, (name) => ours.has(name));
      const operation = take ? candidate.operation : undefined;
      if (operation) ours.add(operation.output);
      placements.set(node, { claimed: true, operation, reason, difference: candidate.difference });
    }
  }
  const whole = ours.size === 0 && claims.size > 0;
  const stages = whole ? undefined : split(graph, (node) => placements.get(node)?.operation);
  return { placements, stages, onTrial: false };
}

const always: Judge = (_, { operation }, isOurs) =>
  operation.opType === 'Identity'
    ? [isOurs(operation.inputs[0]), 'an Identity runs where its input is made']
    : [true, "partition is 'always'"];

/** Takes what onnxruntime cannot run, and leaves the rest to another judge. */
const orIfRefused =
  (judge: Judge): Judge =>
  (node, candidate, isOurs) => {
    const refused = refusal(candidate.operation, candidate.facts);
    return refused ? [true, `onnxruntime refuses ${refused}`] : judge(node, candidate, isOurs);
  };

function planAuto(graph: Graph, claims: Claims, candidates: Candidate[]): Plan {
  const fewestCuts = (reason: string) =>
    planWith(
      graph,
      claims,
      orIfRefused(() => [false, reason]),
    );
  const fragile = fragility(graph);
  if (fragile) return fewestCuts(fragile);

  const harmless = (node: Node) => {
    const candidate = claims.get(node);
    return typeof candidate === 'object' && !candidate.difference;
  };
  const plan = planWith(graph, claims, orIfRefused(whereItPays(graph, harmless)));
  if (plan.stages?.some((stage) => 'part' in stage && stage.repeats)) {
    return fewestCuts('a value that cannot cross a cut would have to be computed twice');
  }
  const mustCut = candidates.some(({ operation, facts }) => refusal(operation, facts));
  return { ...plan, onTrial: plan.stages !== undefined && !mustCut };
}

export function makePlan(graph: Graph, partition: Partition): Plan {
  const claims = claimAll(graph);
  const candidates = [...claims.values()].filter((candidate) => typeof candidate !== 'string');
  if (candidates.length === claims.size) {
    return planWith(graph, claims, () => [true, 'tensorwarp can run every node of the model']);
  }
  if (partition === 'auto') return planAuto(graph, claims, candidates);
  if (partition === 'always') return planWith(graph, claims, always);
  return planWith(graph, claims, () => [false, "partition is 'never'"]);
}
