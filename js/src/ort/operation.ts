// Which nodes tensorwarp can run: each operator's versions, with the rules of each.
import type { GridSampleOptions, OnnxResizeOptions } from '../index.js';
import type { Graph } from './graph.js';
import { isNumeric } from './onnx/constant.js';
import type { Attribute, Node } from './onnx/decode.js';
import { describe } from './onnx/sort.js';

/** The attributes of a node, as the package's options. One that is absent has ONNX's default. */
type Options = Omit<OnnxResizeOptions, 'mode' | 'axes' | 'scales'> &
  Omit<GridSampleOptions, 'mode'> & {
    mode?: 'nearest' | 'linear' | 'cubic' | 'bilinear' | 'bicubic';
    axes?: number[];
    scales?: number[];
    axis?: number;
  };

/** A node that tensorwarp can run. It holds no view of the model's bytes. */
export interface Operation {
  opType: 'Resize' | 'Upsample' | 'GridSample' | 'AffineGrid' | 'Tile' | 'Concat' | 'Identity';
  /** The opset in which its operator last changed. */
  version: number;
  label: string;
  inputs: string[];
  output: string;
  options: Options;
}

/** A `flag` is an int that means true or false, and a list holds the strings allowed. */
type AttributeRule = Attribute['kind'] | 'flag' | readonly string[];

interface Version {
  since: number;
  inputs: [fewest: number, most: number];
  attributes: Record<string, AttributeRule>;
  required?: string;
}

const twoModes = ['nearest', 'linear'];
const threeModes = [...twoModes, 'cubic'];
// ONNX dropped tf_half_pixel_for_nn in opset 13, but onnxruntime still runs it.
const coordinateModes = [
  'half_pixel',
  'pytorch_half_pixel',
  'align_corners',
  'asymmetric',
  'tf_half_pixel_for_nn',
  'tf_crop_and_resize',
];
const resize11: Version['attributes'] = {
  mode: threeModes,
  coordinate_transformation_mode: coordinateModes,
  nearest_mode: ['round_prefer_floor', 'round_prefer_ceil', 'floor', 'ceil'],
  cubic_coeff_a: 'float',
  exclude_outside: 'flag',
  extrapolation_value: 'float',
};
const resize18: Version['attributes'] = {
  ...resize11,
  antialias: 'flag',
  axes: 'ints',
  keep_aspect_ratio_policy: ['stretch', 'not_larger', 'not_smaller'],
};
const resize19: Version['attributes'] = {
  ...resize18,
  coordinate_transformation_mode: [...coordinateModes, 'half_pixel_symmetric'],
};
const sampling: Version['attributes'] = {
  padding_mode: ['zeros', 'border', 'reflection'],
  align_corners: 'flag',
};

/** Versions that only add element types are left out. */
const operators: Record<Operation['opType'], Version[]> = {
  Resize: [
    { since: 10, inputs: [2, 2], attributes: { mode: twoModes } },
    { since: 11, inputs: [1, 4], attributes: resize11 },
    { since: 18, inputs: [1, 4], attributes: resize18 },
    { since: 19, inputs: [1, 4], attributes: resize19 },
  ],
  Upsample: [
    {
      since: 7,
      inputs: [1, 1],
      attributes: { mode: twoModes, scales: 'floats' },
      required: 'scales',
    },
    { since: 9, inputs: [2, 2], attributes: { mode: twoModes } },
  ],
  GridSample: [
    {
      since: 16,
      inputs: [2, 2],
      attributes: { ...sampling, mode: ['nearest', 'bilinear', 'bicubic'] },
    },
    { since: 20, inputs: [2, 2], attributes: { ...sampling, mode: threeModes } },
  ],
  AffineGrid: [{ since: 20, inputs: [2, 2], attributes: { align_corners: 'flag' } }],
  Tile: [{ since: 6, inputs: [2, 2], attributes: {} }],
  Concat: [
    { since: 1, inputs: [1, Infinity], attributes: { axis: 'int' } },
    { since: 4, inputs: [1, Infinity], attributes: { axis: 'int' }, required: 'axis' },
    { since: 11, inputs: [1, Infinity], attributes: { axis: 'int' }, required: 'axis' },
  ],
  Identity: [{ since: 1, inputs: [1, 1], attributes: {} }],
};

const MAX_RANK = 8;

const isOurOperator = (opType: string): opType is Operation['opType'] =>
  Object.hasOwn(operators, opType);

export const resizes = ({ opType }: Operation) => opType === 'Resize' || opType === 'Upsample';

/** The mode of a node that resizes or samples, in the words of the latest opset. */
export function modeOf({ opType, options }: Operation): 'nearest' | 'linear' | 'cubic' {
  const mode = options.mode ?? (opType === 'GridSample' ? 'linear' : 'nearest');
  return mode === 'bilinear' ? 'linear' : mode === 'bicubic' ? 'cubic' : mode;
}

/** The names of a resizing node's parameters, which moved in opset 11; '' for those left out. */
export function resizeInputs({ version, inputs }: Operation) {
  const [roi = '', scales = '', sizes = ''] = version < 11 ? ['', inputs[1]] : inputs.slice(1);
  return { roi, scales, sizes };
}

/** The node's attributes as options, or what is wrong with them. */
function readOptions(node: Node, { attributes, required }: Version): Options | string {
  if (required && !node.attributes.has(required)) return `needs the attribute ${required}`;
  const options: Record<string, unknown> = {};
  for (const [name, { kind, value }] of node.attributes) {
    if (!Object.hasOwn(attributes, name)) return `has no attribute ${name}`;
    const rule = attributes[name];
    if (typeof rule === 'string') {
      const wanted = rule === 'flag' ? 'int' : rule;
      if (kind !== wanted) return `needs ${name} to be of type ${wanted}`;
    } else if (kind !== 'string' || !rule.includes(value)) {
      return `allows ${name} to be ${rule.join(', ')}, but not ${kind === 'string' ? `'${value}'` : kind}`;
    }
    const option = name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
    options[option] = rule === 'flag' ? value !== 0 : value;
  }
  return options;
}

/** Why tensorwarp cannot take these tensors, if it cannot. */
function objectToTensors(operation: Operation, graph: Graph): string | undefined {
  const { opType, version, inputs, output, options } = operation;
  const type = graph.types.get(output);
  if (!type) return 'its result is not known to be a tensor of a type that JavaScript can hold';
  if (!isNumeric(type.element)) return `tensorwarp has no ${type.element} tensors`;
  const { constants } = graph.model;
  const opaque = inputs.find((name) => constants.has(name) && !constants.get(name)?.read);
  if (opaque) return `its input '${opaque}' is not a dense, numeric constant`;

  const rank = type.dims?.length;
  if (rank !== undefined && rank > MAX_RANK) return `its rank is ${rank}, above ${MAX_RANK}`;
  if (opType === 'GridSample' && version < 20 && rank !== undefined && rank !== 4) {
    return `GridSample needs rank 4 before opset 20, not ${rank}`;
  }
  if (opType === 'Concat' && version < 11 && (options.axis ?? 1) < 0) {
    return 'Concat has no negative axes before opset 11';
  }
  if (options.coordinateTransformationMode === 'tf_crop_and_resize') {
    const roi = graph.types.get(resizeInputs(operation).roi);
    if (roi?.element === 'float16') return 'its roi is float16';
  }
  return undefined;
}

/** Whether tensorwarp can run a node: the operation if so, and otherwise the reason. */
export function claim(node: Node, graph: Graph): Operation | string {
  const { opType, inputs, outputs } = node;
  const { opset } = graph.model;
  if (!isOurOperator(opType)) return `tensorwarp has no ${opType} operator`;
  if (opType === 'Upsample' && opset >= 10) return 'ONNX withdrew Upsample in opset 10';
  const versions = operators[opType];
  const version = versions.findLast(({ since }) => since <= opset);
  if (!version) return `tensorwarp has ${opType} from opset ${versions[0].since}, not ${opset}`;

  const [fewest, most] = version.inputs;
  const given = (opType === 'Concat' ? inputs : inputs.slice(0, fewest)).every(Boolean);
  if (!given || inputs.length < fewest || inputs.length > most || outputs.length !== 1) {
    return `it does not have the inputs and the one output of ${opType} in opset ${opset}`;
  }
  const options = readOptions(node, version);
  if (typeof options === 'string') return `${opType} in opset ${opset} ${options}`;

  const [output] = outputs;
  const operation = {
    opType,
    version: version.since,
    label: describe(node),
    inputs,
    output,
    options,
  };
  return objectToTensors(operation, graph) ?? operation;
}
