/** The image functions. To the engine an image is a uint8 tensor of [height, width, 4]. */

import { countOf } from './arrays.js';
import { call, type Operator, run } from './call.js';
import { plainOptions } from './plain-options.js';
import { invalid, shown } from './error.js';
import type {
  ImageLike,
  ImageOut,
  ImageOutput,
  ImageToTensorOptions,
  MaskToImageOptions,
  Placement,
  ResizeImageOptions,
  TensorOutput,
  TensorType,
} from './image-options.js';
import { FrozenPlacement } from './image-placement.js';
import {
  checkCount,
  type HasOperand,
  OPERAND,
  type Operand,
  operandOf,
  overlap,
  specOf,
} from './operand.js';
import { type Plan, planFor } from './plans.js';
import { heapFor } from './runtime.js';
import type { Out, Tensor, TensorLike } from './types.js';

const operator = (name: string, engineName: string, input: string): Operator => ({
  name,
  engineName,
  inputNames: [input],
});
const IMAGE_TO_TENSOR = operator('imageToTensor', 'image_to_tensor', 'image');
const RESIZE_IMAGE = operator('resizeImage', 'resize_image', 'image');
const MASK_TO_IMAGE = operator('maskToImage', 'mask_to_image', 'x');

const placements = new WeakMap<Plan, Placement>();

const asTensor = (operand: Operand): HasOperand => ({ [OPERAND]: () => operand });

/** Takes an image, or a tensor that stands for one. */
function imageOperand(caller: string, name: string, image: unknown): Operand {
  const heap = heapFor(caller);
  const fields = (image ?? {}) as Partial<ImageLike & TensorLike>;
  if (fields.dims !== undefined) return operandOf(heap, caller, name, image);
  const { data, width, height } = fields;
  if (!data) {
    const rule = 'it must be { data, width, height }, like an ImageData';
    throw invalid(caller, `${name} is ${shown(image)}; ${rule}`);
  }
  if (!Number.isInteger(width) || !Number.isInteger(height)) {
    const side = Number.isInteger(width) ? 'height' : 'width';
    throw invalid(caller, `${name}.${side} is ${shown(fields[side])}; it must be an integer`);
  }
  return operandOf(heap, caller, name, { data, dims: [height, width, 4] });
}

function imageOptions(caller: string, given: unknown): Record<string, unknown> {
  const options = plainOptions(caller, given);
  const { crop } = options;
  if (typeof crop !== 'object' || Array.isArray(crop)) return options;
  // A rectangle may be a class with getters, which the plan cache would not see.
  return { ...options, crop: crop && plainOptions(caller, crop) };
}

/** Calls an operator whose output is an image. */
function callForImage(operator: Operator, x: unknown, options: Record<string, unknown>): unknown {
  const { out = null } = options;
  if (out === 'resident') return call(operator, [x], options);
  if (out !== null) {
    call(operator, [x], { ...options, out: asTensor(imageOperand(operator.name, 'out', out)) });
    return out;
  }
  const { data, dims } = call(operator, [x], options) as Tensor<Uint8Array>;
  return { data: new Uint8ClampedArray(data.buffer), width: dims[1], height: dims[0] };
}

/** Item `index` of `batch`, as a batch of one. */
function slotOf(caller: string, batch: unknown, index: unknown): Operand {
  if (typeof batch !== 'object' || batch === null) {
    throw invalid(caller, `batchIndex needs a tensor as out; out is ${shown(batch)}`);
  }
  const whole = operandOf(heapFor(caller), caller, 'out', batch);
  checkCount(caller, 'out', whole);
  const [slots = 0, ...item] = Array.from(whole.dims, Number);
  if (typeof index !== 'number' || !Number.isInteger(index) || index < 0 || index >= slots) {
    const rule = `it must be an index on the first axis of out, which is ${specOf(whole)}`;
    throw invalid(caller, `batchIndex is ${shown(index)}; ${rule}`);
  }
  if (whole.run !== whole.pitch) throw invalid(caller, 'out has spare capacity inside its slots');
  const count = countOf(item);
  const size = whole.size / slots;
  return {
    ...whole,
    dims: [1, ...item],
    count,
    elements: whole.elements?.subarray(index * count, (index + 1) * count),
    address: whole.address + index * size,
    size,
  };
}

function placementOf(image: Operand, options: Record<string, unknown>): Placement {
  const { name: caller, engineName } = IMAGE_TO_TENSOR;
  const heap = heapFor(caller);
  const plan = planFor(heap, caller, engineName, [image], options);
  let placement = placements.get(plan);
  if (!placement) {
    const data = heap.engine.place_image(image, { ...options, out: undefined });
    placement = new FrozenPlacement(heap.unwrap(caller, data));
    placements.set(plan, placement);
  }
  return placement;
}

/** Crops, resizes, pads, normalises and reorders an image into a model's input, in one pass. */
export function imageToTensor<
  Type extends TensorType = 'float32',
  To extends Out | undefined = undefined,
>(
  image: ImageLike | TensorLike,
  options: ImageToTensorOptions & { type?: Type; out?: To },
): TensorOutput<Type, To> {
  const caller = IMAGE_TO_TENSOR.name;
  const input = imageOperand(caller, 'image', image);
  const { batchIndex = null, ...rest } = imageOptions(caller, options);
  const batch = rest.out as TensorLike;
  if (batchIndex !== null) rest.out = asTensor(slotOf(caller, batch, batchIndex));
  else if (Object(batch) === batch && !Object.isExtensible(batch)) {
    throw invalid(caller, 'out is frozen or sealed; it must be able to take a placement');
  }

  const result = call(IMAGE_TO_TENSOR, [asTensor(input)], rest) as object;
  const placement = placementOf(input, rest);
  if (batchIndex === null) return Object.assign(result, { placement }) as never;
  // Each slot has a placement of its own, so the batch itself cannot carry it.
  return {
    type: (result as HasOperand)[OPERAND](caller, 'out').type,
    dims: batch.dims,
    get data() {
      return batch.data;
    },
    placement,
  } as never;
}

/** RGBA to RGBA, with no dark fringe at transparent edges. */
export function resizeImage<To extends ImageOut | undefined = undefined>(
  image: ImageLike | TensorLike,
  options: ResizeImageOptions & { out?: To },
): ImageOutput<To> {
  const caller = RESIZE_IMAGE.name;
  const input = asTensor(imageOperand(caller, 'image', image));
  return callForImage(RESIZE_IMAGE, input, imageOptions(caller, options)) as never;
}

function writeAlpha(x: unknown, image: unknown, options: Record<string, unknown>): void {
  const caller = MASK_TO_IMAGE.name;
  if (options.out != null) throw invalid(caller, 'alphaInto is the output; there can be no out');
  const heap = heapFor(caller);
  const mask = operandOf(heap, caller, 'x', x);
  const pixels = imageOperand(caller, 'alphaInto', image);
  const plan = planFor(heap, caller, 'mask_to_alpha', [mask, pixels], options);
  checkCount(caller, 'x', mask);
  checkCount(caller, 'alphaInto', pixels);
  if (overlap(mask, pixels)) throw invalid(caller, 'alphaInto overlaps x');
  // Each pixel is read before it is written. A size of 0 exempts it from the check for overlap.
  run(heap, caller, plan, [mask, { ...pixels, size: 0 }, pixels]);
}

/** Enlarges a model's output and paints it as RGBA, in one pass. */
export function maskToImage<Image extends ImageLike | TensorLike>(
  x: TensorLike,
  options: MaskToImageOptions & { alphaInto: Image },
): Image;
export function maskToImage<To extends ImageOut | undefined = undefined>(
  x: TensorLike,
  options: MaskToImageOptions & { out?: To },
): ImageOutput<To>;
export function maskToImage(x: TensorLike, options: MaskToImageOptions): unknown {
  const { alphaInto = null, ...rest } = plainOptions(MASK_TO_IMAGE.name, options);
  if (alphaInto === null) return callForImage(MASK_TO_IMAGE, x, rest);
  writeAlpha(x, alphaInto, rest);
  return alphaInto;
}
