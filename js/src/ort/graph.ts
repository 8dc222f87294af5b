// A model's graph, checked and indexed for the questions that partitioning asks.
import { TensorwarpError } from '../index.js';
import type { ExternalFiles, NumericTensor } from './onnx/constant.js';
import { decodeModel, type Model, type Node, type ValueType } from './onnx/decode.js';
import { inferTypes, mayBeRandom } from './onnx/infer.js';
import { findProducers, sortNodes } from './onnx/sort.js';

/** Runs `read`, and turns its complaint about the model's bytes into a refusal. */
function reading<T>(read: () => T): T {
  try {
    return read();
  } catch (cause) {
    if (cause instanceof TensorwarpError || !(cause instanceof Error)) throw cause;
    const message = `InferenceSession: the model is truncated or is not valid ONNX: ${cause.message}`;
    throw new TensorwarpError('invalid_argument', message, { cause });
  }
}

export class Graph {
  /** Its nodes are sorted. */
  readonly model: Model;
  readonly producers: ReadonlyMap<string, Node>;
  readonly types: ReadonlyMap<string, ValueType>;
  /** The values that follow from constants and the shapes of the feeds, whatever those hold. */
  readonly fromShapes: ReadonlySet<string>;
  private readonly readers = new Map<string, Node[]>();

  constructor(
    bytes: Uint8Array,
    private readonly files: ExternalFiles,
  ) {
    const model = reading(() => decodeModel(bytes));
    this.producers = reading(() => findProducers(model));
    this.model = { ...model, nodes: reading(() => sortNodes(model.nodes, this.producers)) };
    this.types = inferTypes(this.model);
    this.fromShapes = this.findFromShapes();
    for (const node of this.model.nodes) {
      for (const name of node.reads) {
        const readers = this.readers.get(name) ?? [];
        readers.push(node);
        this.readers.set(name, readers);
      }
    }
  }

  /** The nodes that read a result of `node`. */
  readersOf(node: Node): Node[] {
    return node.outputs.flatMap((name) => this.readers.get(name) ?? []);
  }

  /** The nodes that give `results`, starting from the values that are `given`. */
  upstreamOf(results: Iterable<string>, given?: (name: string) => boolean): Set<Node> {
    const nodes = new Set<Node>();
    const needed = new Set(results);
    // A set's iterator also visits what is added on the way.
    for (const name of needed) {
      const producer = this.producers.get(name);
      if (!producer || nodes.has(producer) || given?.(name)) continue;
      nodes.add(producer);
      for (const read of producer.reads) needed.add(read);
    }
    return nodes;
  }

  /** The value of a dense, numeric constant; undefined for anything else. */
  constant(name: string): NumericTensor | undefined {
    return reading(() => this.model.constants.get(name)?.read?.(this.files));
  }

  /** `roots`, and the results of every node that `passes` when given the values found so far. */
  spread(
    roots: Iterable<string>,
    passes: (node: Node, found: (name: string) => boolean) => boolean,
  ): Set<string> {
    const values = new Set(roots);
    const found = (name: string) => values.has(name);
    for (const node of this.model.nodes) {
      if (passes(node, found)) for (const name of node.outputs.filter(Boolean)) values.add(name);
    }
    return values;
  }

  private findFromShapes(): Set<string> {
    const feeds = new Set(this.model.inputs.map(({ name }) => name));
    return this.spread(this.model.constants.keys(), (node, found) => {
      if (node.opType === 'Shape' && feeds.has(node.inputs[0])) return true;
      // An operator of another domain, such as a function, may draw random numbers inside.
      return !node.opType.includes('.') && !mayBeRandom(node) && node.reads.every(found);
    });
  }
}
