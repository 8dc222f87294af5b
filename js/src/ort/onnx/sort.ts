import type { Graph, Node } from './decode.js';

/** How messages name a node. Many have no name, but each has a result with one. */
export const describe = ({ opType, name, outputs }: Node) => `${opType} '${name || outputs[0]}'`;

/** The node that makes each value. Throws if a value has two sources, or is read and has none. */
export function findProducers({ nodes, constants, inputs, outputs }: Graph): Map<string, Node> {
  const given = new Set([...constants.keys(), ...inputs.map(({ name }) => name)]);
  const producers = new Map<string, Node>();
  const exists = (name: string) => given.has(name) || producers.has(name);
  for (const node of nodes) {
    for (const name of node.outputs.filter(Boolean)) {
      if (exists(name)) throw new Error(`it defines '${name}' twice`);
      producers.set(name, node);
    }
  }
  for (const node of nodes) {
    const missing = node.reads.find((name) => !exists(name));
    if (missing) throw new Error(`${describe(node)} reads '${missing}', which nothing defines`);
  }
  const missing = outputs.find(({ name }) => !exists(name));
  if (missing) throw new Error(`nothing defines its output '${missing.name}'`);
  return producers;
}

/** Puts each node after those that it reads from, as ONNX asks and onnxruntime does not insist. */
export function sortNodes(nodes: readonly Node[], producers: ReadonlyMap<string, Node>): Node[] {
  const sorted = new Set<Node>();
  const entered = new Set<Node>();
  const stack = nodes.toReversed();
  for (let node = stack.at(-1); node; node = stack.at(-1)) {
    const waiting = node.reads
      .flatMap((name) => producers.get(name) ?? [])
      .filter((producer) => !sorted.has(producer));
    if (waiting.length === 0) {
      sorted.add(node);
      stack.pop();
    } else if (entered.has(node)) {
      throw new Error(`${describe(node)} depends on its own result`);
    } else {
      entered.add(node);
      for (const producer of waiting) stack.push(producer);
    }
  }
  return [...sorted];
}
