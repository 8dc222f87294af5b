// The rule of `partition: 'auto'`: which of the nodes that we could run are worth a cut.
import { isChannelsLast } from './cost.js';
import type { Facts } from './differences.js';
import type { Graph } from './graph.js';
import type { Node } from './onnx/decode.js';
import { modeOf, type Operation, resizes } from './operation.js';
import { foldableValues } from './stages.js';

/** A node that tensorwarp can run. */
export interface Candidate {
  operation: Operation;
  facts: Facts;
  difference: string | undefined;
}

type Verdict = [take: boolean, reason: string];
/** Judges a node, given which of the earlier nodes' results are ours. */
export type Judge = (
  node: Node,
  candidate: Candidate,
  isOurs: (name: string) => boolean,
) => Verdict;

/** Why no cut in this model can be trusted to leave its results and its speed alone. */
export function fragility({ model, types }: Graph): string | undefined {
  if (model.nodes.some(({ opType }) => opType.endsWith('QuantizeLinear'))) {
    return 'the model is quantised, and onnxruntime fuses its nodes across any cut';
  }
  const results = model.nodes.flatMap((node) => node.outputs);
  return results.some((name) => types.get(name)?.element === 'float16')
    ? 'the model computes in float16, which onnxruntime keeps as float32 until a cut'
    : undefined;
}

const isLinearResize = ({ opType, attributes }: Node) =>
  opType === 'Resize' && attributes.get('mode')?.value === 'linear';

/** The nodes after which onnxruntime has nothing left to do. */
function findTail(graph: Graph, harmless: (node: Node) => boolean): Set<Node> {
  const tail = new Set<Node>();
  for (const node of graph.model.nodes.toReversed()) {
    if (harmless(node) && graph.readersOf(node).every((next) => tail.has(next))) tail.add(node);
  }
  return tail;
}

/** Images of any size that were fed to the model, and what is made of them at that size. */
function findFullSizeImages(graph: Graph): Set<string> {
  const images = graph.model.inputs.filter(
    ({ type }) => (type?.dims?.filter((dim) => typeof dim !== 'number').length ?? 0) >= 2,
  );
  return graph.spread(
    images.map(({ name }) => name),
    ({ opType, inputs }, isImage) =>
      isImage(inputs[0]) && !/Conv|Gemm|MatMul|Pool|Resize|Upsample|Shape/.test(opType),
  );
}

/** The nodes that make the grids of GridSample from the shapes of the feeds alone. */
function findBaseGrids(graph: Graph): Set<Node> {
  const samplers = graph.model.nodes.filter(({ opType }) => opType === 'GridSample');
  const makers = graph.upstreamOf(samplers.map(({ inputs }) => inputs[1]));
  return new Set([...makers].filter(({ outputs }) => graph.fromShapes.has(outputs[0])));
}

/**
 * Judges by the structure of the graph whether our kernel saves more than the copies at a cut
 * cost. Sizes are seldom known yet, so the session checks the verdict against real ones.
 */
export function whereItPays(graph: Graph, harmless: (node: Node) => boolean): Judge {
  const foldable = foldableValues(graph, () => false);
  const tail = findTail(graph, harmless);
  const images = findFullSizeImages(graph);
  const baseGrids = findBaseGrids(graph);
  const isComputed = (name: string) => graph.producers.has(name) && !foldable.has(name);

  function judgeResize(node: Node, { operation, facts }: Candidate): Verdict {
    const mode = modeOf(operation);
    const growth = facts.scales?.reduce((a, b) => a * b, 1) ?? NaN;
    const [x] = operation.inputs;
    if (facts.scales?.every((scale) => scale === 1)) return [false, 'it changes no length'];
    if (mode === 'cubic' || operation.options.antialias) {
      return [true, "onnxruntime's cubic and antialiased kernels are slow enough to pay for a cut"];
    }
    if (growth <= 1) return [false, 'it shrinks, so moving its input would cost more than it does'];
    if (mode === 'nearest' || isChannelsLast(facts.scales)) {
      return [false, 'onnxruntime does this about as fast as tensorwarp'];
    }
    if (tail.has(node)) return [true, 'it ends the model, so only its input has to move'];
    const joinsSkip = (reader: Node) =>
      ['Add', 'Concat'].includes(reader.opType) &&
      reader.inputs.some((name) => name !== operation.output && isComputed(name));
    if (graph.readersOf(node).some(joinsSkip)) {
      return [false, 'its result joins a skip connection, which would have to move too'];
    }
    if (Number.isNaN(growth) && images.has(x) && isComputed(x)) {
      return [
        false,
        'it prepares an image of any size, which is likely to be larger than its result',
      ];
    }
    return [true, 'interpolating saves more than moving its input and its result costs'];
  }

  return (node, candidate, isOurs) => {
    const { opType, inputs, output } = candidate.operation;
    if (!harmless(node)) return [false, "onnxruntime's result may differ, and is kept"];
    if (foldable.has(output)) return [false, 'onnxruntime computes it once, from constants'];
    if (inputs.some(isOurs) && (tail.has(node) || inputs.filter(isComputed).every(isOurs))) {
      return [true, 'its input is made by tensorwarp already'];
    }
    if (opType === 'GridSample') return [true, 'sampling saves more than a cut costs'];
    if (resizes(candidate.operation)) return judgeResize(node, candidate);
    if (opType === 'Tile' && baseGrids.has(node)) {
      return [true, 'it spreads coordinates over a grid, which onnxruntime does one by one'];
    }
    const readers = graph.readersOf(node);
    const allAre = (wanted: (reader: Node) => boolean) =>
      readers.length > 0 && readers.every((reader) => wanted(reader) && harmless(reader));
    const mostlyOurs = 2 * inputs.filter(isOurs).length > inputs.length;
    if (opType === 'Concat' && mostlyOurs && allAre(isLinearResize)) {
      return [true, "it joins tensorwarp's results on their way to a Resize"];
    }
    if (opType === 'AffineGrid' && allAre((reader) => reader.opType === 'GridSample')) {
      return [true, 'its grid is sampled by tensorwarp, and so need not move'];
    }
    return [false, 'onnxruntime does this faster than its result could be moved'];
  };
}
