/** The steps of every operator call: check, plan, find the output, run. */

import { asFloat16, newArray } from './arrays.js';
import { invalid, shown } from './error.js';
import type { Heap } from './heap.js';
import {
  checkCount,
  OPERAND,
  type Operand,
  operandOf,
  overlap,
  plainOperand,
  specOf,
} from './operand.js';
import { type Plan, planFor } from './plans.js';
import { Resident } from './resident.js';
import { heapFor } from './runtime.js';

export interface Operator {
  /** As JavaScript spells it. */
  name: string;
  /** As the engine does. */
  engineName: string;
  /** What messages call the inputs. Without it, they are the items of `xs`. */
  inputNames?: readonly string[];
}

/** Options as own properties, which the plan cache and the engine then see alike. */
export function plainOptions(caller: string, options: unknown): Record<string, unknown> {
  if (options === undefined || options === null) return {};
  if (typeof options !== 'object' || Array.isArray(options)) {
    throw invalid(caller, `options is ${shown(options)}; it must be an object`);
  }
  const fields = options as Record<string, unknown>;
  const isRoot = (level: unknown): boolean =>
    level === null || Object.getPrototypeOf(level) === null;
  if (isRoot(Object.getPrototypeOf(options))) return fields;
  const plain: Record<string, unknown> = {};
  for (let level: unknown = options; !isRoot(level); level = Object.getPrototypeOf(level)) {
    for (const name of Object.getOwnPropertyNames(level)) {
      if (typeof fields[name] !== 'function') plain[name] = fields[name];
    }
  }
  return plain;
}

function checkOut(caller: string, out: Operand, plan: Plan, inputs: readonly Operand[]): void {
  let fits = out.type === plan.type && out.dims.length === plan.dims.length;
  for (let i = 0; fits && i < plan.dims.length; i++) fits = Number(out.dims[i]) === plan.dims[i];
  if (!fits) throw invalid(caller, `out is ${specOf(out)}; it must be ${specOf(plan)}`);
  checkCount(caller, 'out', out);
  for (const input of inputs) {
    if (overlap(input, out)) {
      throw invalid(caller, 'out overlaps an input; it must have memory of its own');
    }
  }
}

/** Runs `plan` on its inputs and then its output. */
export function run(heap: Heap, caller: string, plan: Plan, operands: readonly Operand[]): void {
  operands.forEach((operand, i) => {
    heap.setOperand(plan.operands, i, operand);
  });
  heap.unwrap(
    caller,
    heap.lend(operands, (engine) => engine.run(plan.handle)),
  );
}

export function call(operator: Operator, tensors: readonly unknown[], given: unknown): unknown {
  const { name: caller, inputNames } = operator;
  const heap = heapFor(caller);
  const options = plainOptions(caller, given);
  const { out = null } = options;
  const nameOf = (i: number): string => inputNames?.[i] ?? `xs[${i}]`;
  const operands: Operand[] = [];
  for (let i = 0; i < tensors.length; i++)
    operands.push(operandOf(heap, caller, nameOf(i), tensors[i]));
  const target =
    out === null || out === 'resident' ? undefined : operandOf(heap, caller, 'out', out);

  const plan = planFor(heap, caller, operator.engineName, operands, options);
  operands.forEach((operand, i) => {
    checkCount(caller, nameOf(i), operand);
  });

  if (target) {
    checkOut(caller, target, plan, operands);
    operands.push(target);
    run(heap, caller, plan, operands);
    return out;
  }
  if (out === 'resident') {
    const resident = new Resident(heap, caller, plan, false);
    try {
      run(heap, caller, plan, [...operands, resident[OPERAND](caller, 'out')]);
    } catch (error) {
      resident.dispose();
      throw error;
    }
    return resident;
  }
  const { type } = plan;
  const dims = plan.dims.slice();
  const elements = newArray(caller, type, plan.count);
  operands.push(plainOperand(type, dims, elements));
  run(heap, caller, plan, operands);
  return { type, dims, data: operands[0]?.isFloat16Array ? asFloat16(elements) : elements };
}
