// Cuts a graph into our operations and as few onnxruntime sessions as their order allows.
import type { Graph } from './graph.js';
import type { Node } from './onnx/decode.js';
import type { Part } from './onnx/encode.js';
import { mayBeRandom } from './onnx/infer.js';
import type { Operation } from './operation.js';

export type Stage =
  | { operation: Operation }
  | {
      part: Part;
      /** Whether it does work at each run that a later part does again. */
      repeats: boolean;
    };

/** The values that onnxruntime computes once, when a session is created. */
export function foldableValues(graph: Graph, isOurs: (node: Node) => boolean): Set<string> {
  return graph.spread(
    graph.model.constants.keys(),
    (node, found) => !isOurs(node) && !mayBeRandom(node) && node.reads.every(found),
  );
}

/**
 * Our nodes get even levels and onnxruntime's odd ones, each as early as its inputs allow. But
 * onnxruntime starts on the data only after what we make from shapes, which then cuts none of it.
 */
function assignLevels(graph: Graph, isOurs: (node: Node) => boolean): Map<string, number> {
  const ourResults = graph.model.nodes.filter(isOurs).flatMap((node) => node.outputs);
  const prelude = graph.upstreamOf(ourResults.filter((name) => graph.fromShapes.has(name)));
  const start = [...prelude].every(isOurs) ? 0 : 2;
  const levels = new Map<string, number>();
  for (const node of graph.model.nodes) {
    const earliest = prelude.has(node) ? 0 : start;
    const ready = node.reads.reduce((at, name) => Math.max(at, levels.get(name) ?? 0), earliest);
    const level = ready % 2 === (isOurs(node) ? 0 : 1) ? ready : ready + 1;
    for (const name of node.outputs.filter(Boolean)) levels.set(name, level);
  }
  return levels;
}

/** The nodes and constants that give `outputs`, starting from the values that are `given`. */
function collect(graph: Graph, outputs: string[], given: (name: string) => boolean): Part {
  const { model } = graph;
  const included = graph.upstreamOf(outputs, given);
  const needed = new Set([...outputs, ...[...included].flatMap((node) => node.reads)]);
  const made = new Set([...included].flatMap((node) => node.outputs));
  const outside = [...needed].filter((name) => !made.has(name));
  return {
    nodes: model.nodes.filter((node) => included.has(node)),
    constants: outside.filter((name) => model.constants.has(name)),
    inputs: outside.filter((name) => !model.constants.has(name)),
    outputs,
  };
}

/**
 * The stages in running order, without nodes that no output depends on. A tensor passes straight
 * from the stage that makes it to those that read it. What cannot pass (a sequence, or a value of
 * unknown type) and what need not (a foldable value) is computed in each part that reads it.
 */
export function split(graph: Graph, operationOf: (node: Node) => Operation | undefined): Stage[] {
  const { model, types } = graph;
  const isOurs = (node: Node) => operationOf(node) !== undefined;
  const foldable = foldableValues(graph, isOurs);
  const levels = assignLevels(graph, isOurs);
  const operations = new Map(
    model.nodes.flatMap((node) => operationOf(node) ?? []).map((each) => [each.output, each]),
  );

  // From the outputs backwards, each level learns what the later ones want of it.
  const wanted: (Set<string> | undefined)[] = [];
  const want = (name: string) => {
    const constant = model.constants.get(name);
    const level = constant && !constant.read ? 1 : levels.get(name);
    if (level !== undefined) (wanted[level] ??= new Set()).add(name);
  };
  for (const { name } of model.outputs) want(name);

  const backwards = [...operations.values()].reverse();
  const stages: Stage[] = [];
  const computed = new Set<Node>();
  for (let level = wanted.length - 1; level >= 0; level--) {
    const names = wanted[level];
    if (!names) continue;
    if (level % 2 === 0) {
      for (const operation of backwards) {
        if (!names.has(operation.output)) continue;
        operation.inputs.forEach(want);
        stages.push({ operation });
      }
    } else {
      const crosses = (name: string) =>
        (levels.get(name) ?? 0) < level && types.has(name) && !foldable.has(name);
      const part = collect(graph, [...names], crosses);
      const work = part.nodes.filter((node) => !node.outputs.some((name) => foldable.has(name)));
      stages.push({ part, repeats: work.some((node) => computed.has(node)) });
      for (const node of work) computed.add(node);
      part.inputs.forEach(want);
    }
  }
  return stages.reverse();
}
