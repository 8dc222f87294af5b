/** The steps of every operator call: check, plan, find the output, run. */

import { asFloat16 } from './array-classes.js';
import { newArray } from './arrays.js';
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
import { plainOptions } from './plain-options.js';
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

const FIRST_ITEM_NAMES = Array.from({ length: 16 }, (_, i) => `xs[${i}]`);
const itemName = (i: number): string => FIRST_ITEM_NAMES[i] ?? `xs[${i}]`;

function checkOut(caller: string, out: Operand, plan: Plan, inputs: readonly Operand[]): void {
  let fits = out.type === plan.type && out.dims.length === plan.dims.length;
  for (let i = 0; fits && i < plan.dims.length; i++) {
    const length = out.dims[i];
    fits = (typeof length === 'bigint' ? Number(length) : length) === plan.dims[i];
  }
  if (!fits) {
    throw invalid(caller, `out has the type and dims ${specOf(out)}; it must be ${specOf(plan)}`);
  }
  if (out.count !== plan.count) checkCount(caller, 'out', out);
  for (const input of inputs) {
    if (overlap(input, out)) {
      throw invalid(caller, 'out overlaps an input; it must have memory of its own');
    }
  }
}

/** Runs `plan` on its inputs and then its output. */
export function run(heap: Heap, caller: string, plan: Plan, operands: readonly Operand[]): void {
  heap.bind(plan, operands);
  heap.unwrap(
    caller,
    heap.lend(operands, (engine) => engine.run(plan.handle)),
  );
}

export function call(operator: Operator, tensors: readonly unknown[], given: unknown): unknown {
  const { name: caller, inputNames } = operator;
  const heap = heapFor(caller);
  const options = plainOptions(caller, given);
  const out = options.out ?? undefined;
  if (typeof out === 'string' && out !== 'resident') {
    throw invalid(caller, `out is ${shown(out)}; it must be a tensor or 'resident'`);
  }
  const operands: Operand[] = [];
  for (let i = 0; i < tensors.length; i++)
    operands.push(operandOf(heap, caller, inputNames?.[i] ?? itemName(i), tensors[i]));
  const target =
    out === undefined || out === 'resident' ? undefined : operandOf(heap, caller, 'out', out);

  const plan = planFor(heap, caller, operator.engineName, operands, options);
  for (let i = 0; i < operands.length; i++) {
    checkCount(caller, inputNames?.[i] ?? itemName(i), operands[i]);
  }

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
