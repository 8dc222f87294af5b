// The element type, and where it is easily had the rank, of the values inside a graph. Exporters
// seldom record them, but a value can enter an onnxruntime session only with its type declared.
// An operator that is not listed here gives no type, and so its results never cross a cut.
import type { Dim, Model, Node, ValueType } from './decode.js';
import { type Element, elementOf } from './schema.js';

const names = (list: string) => new Set(list.trim().split(/\s+/));

// Operators whose first result has the element type of their first input, by what else it shares.
const SAME_DIMS = names(`
  Abs Acos Acosh Asin Asinh Atan Atanh BatchNormalization BitwiseNot Ceil Celu Clip Cos Cosh CumSum
  Dropout Elu Erf Exp Floor Gelu GroupNormalization HardSigmoid HardSwish Hardmax Identity
  InstanceNormalization LRN LayerNormalization LeakyRelu Log LogSoftmax LpNormalization
  MeanVarianceNormalization Mish Neg Not PRelu Reciprocal Relu ReverseSequence Round Scatter
  ScatterElements ScatterND Selu Shrink Sigmoid Sign Sin Sinh Softmax Softplus Softsign Sqrt Swish
  Tan Tanh ThresholdedRelu Trilu`);
const SAME_RANK = names(`
  AveragePool CenterCropPad Concat Conv ConvTranspose DeformConv DepthToSpace GatherElements Gemm
  GlobalAveragePool GlobalLpPool GlobalMaxPool GridSample LpPool MaxPool MaxRoiPool MaxUnpool Pad
  Resize RoiAlign Slice SpaceToDepth Split Tile TopK Transpose Upsample`);
const BROADCAST = names(`
  Add And BitShift BitwiseAnd BitwiseOr BitwiseXor Div Max Mean Min Mod Mul Or Pow Sub Sum Xor`);
const ANY_RANK = names(`
  AffineGrid Attention Col2Im Compress DFT Det Einsum Expand Flatten GRU Gather GatherND LSTM MatMul
  RNN Range ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceMax ReduceMean ReduceMin
  ReduceProd ReduceSum ReduceSumSquare Reshape RotaryEmbedding STFT Squeeze Unique Unsqueeze`);

const MAKE_SEQUENCES = names('SequenceConstruct SequenceErase SequenceInsert SplitToSequence');
const READ_SEQUENCES = names('ConcatFromSequence SequenceAt');

const COMPARISONS = names('Equal Greater GreaterOrEqual IsInf IsNaN Less LessOrEqual');
const INDICES = names('ArgMax ArgMin NonMaxSuppression NonZero Size');
const RANDOM = names(`
  Bernoulli Dropout Multinomial RandomNormal RandomNormalLike RandomUniform RandomUniformLike`);

const keepsElement = (opType: string) =>
  [SAME_DIMS, SAME_RANK, BROADCAST, ANY_RANK].some((operators) => operators.has(opType));

/** Whether equal inputs may give different results, as far as can be seen from outside. */
export const mayBeRandom = ({ opType, attributes }: Node) =>
  RANDOM.has(opType) || [...attributes.values()].some(({ kind }) => kind === 'graph');

type Known = ValueType | undefined;

const ofRank = (rank: number | undefined): Dim[] | undefined =>
  rank === undefined ? undefined : new Array<Dim>(rank).fill(undefined);

const typed = (element: Element | undefined, dims?: readonly Dim[]): Known =>
  element && { element, dims };

function broadcast(inputs: Known[]): Dim[] | undefined {
  const ranks = inputs.map((input) => input?.dims?.length ?? NaN);
  const rank = ranks.reduce((a, b) => Math.max(a, b), 0);
  return Number.isNaN(rank) ? undefined : ofRank(rank);
}

/** The results of an operator for which `keepsElement` holds. */
function keptTypes({ opType, outputs }: Node, inputs: Known[]): Known[] {
  const [first, second] = inputs;
  // The operands of arithmetic have one type, except for an exponent.
  const operand = opType === 'Pow' ? first : inputs.find(Boolean);
  if (BROADCAST.has(opType)) return [typed(operand?.element, broadcast(inputs))];
  if (SAME_DIMS.has(opType)) return [first];
  if (ANY_RANK.has(opType)) {
    // A reshaped tensor has as many axes as its shape has entries.
    const rank = opType === 'Reshape' ? second?.dims?.[0] : undefined;
    return [
      typed(first?.element, typeof rank === 'number' && rank <= 64 ? ofRank(rank) : undefined),
    ];
  }
  // A convolution's weights have the type and rank of its input, and are known more often.
  const like = opType.startsWith('Conv') && second?.dims ? second : first;
  const result = typed(like?.element, ofRank(like?.dims?.length));
  if (opType === 'Split') return outputs.map(() => result);
  return opType === 'TopK' || opType === 'MaxPool' ? [result, typed('int64')] : [result];
}

function resultTypes(node: Node, inputs: Known[]): Known[] {
  const { opType, attributes } = node;
  if (keepsElement(opType)) return keptTypes(node, inputs);
  if (COMPARISONS.has(opType)) return [typed('bool', broadcast(inputs))];
  if (INDICES.has(opType)) return [typed('int64')];

  const [first, second, third] = inputs;
  const named = (name: string) => elementOf(Number(attributes.get(name)?.value));
  const bodyResults = (name: string) => {
    const body = attributes.get(name);
    return body?.kind === 'graph' ? body.value.outputs.map(({ type }) => typed(type?.element)) : [];
  };
  switch (opType) {
    case 'Shape':
      return [typed('int64', ofRank(1))];
    case 'Cast':
      return [typed(named('to'), first?.dims)];
    case 'CastLike':
      return [typed(second?.element, first?.dims)];
    case 'Where':
      return [typed(second?.element, broadcast(inputs))];
    case 'OneHot':
      return [typed(third?.element)];
    case 'ConstantOfShape': {
      const fill = attributes.get('value');
      return [typed(fill?.kind === 'tensor' ? fill.value.element : 'float32')];
    }
    case 'RandomNormal':
    case 'RandomUniform':
      return [typed(attributes.has('dtype') ? named('dtype') : 'float32')];
    case 'Bernoulli':
    case 'EyeLike':
    case 'RandomNormalLike':
    case 'RandomUniformLike':
      return [typed(attributes.has('dtype') ? named('dtype') : first?.element, first?.dims)];
    case 'QuantizeLinear':
      return [typed(node.inputs[2] ? third?.element : undefined, first?.dims)];
    case 'DequantizeLinear':
      return [typed(named('output_dtype') ?? second?.element, first?.dims)];
    case 'If':
      return bodyResults('then_branch');
    case 'Scan':
      return bodyResults('body');
    case 'Loop':
      return bodyResults('body').slice(1); // The first is the loop's condition.
    default:
      return [];
  }
}

/** The types of the tensors of a model whose nodes are sorted. */
export function inferTypes(model: Model): Map<string, ValueType> {
  const types = new Map<string, ValueType>();
  for (const { name, type } of [...model.valueInfos, ...model.outputs]) {
    // Hand-made models often declare an unknown shape as an empty one.
    if (type) types.set(name, { ...type, dims: ofRank(type.dims?.length || undefined) });
  }
  for (const { name, type } of model.inputs) if (type) types.set(name, type);
  for (const [name, { element, dims }] of model.constants) {
    if (element) types.set(name, { element, dims });
  }

  // The element type of each sequence, which is no tensor and so has no place in `types`.
  const items = new Map<string, Element | undefined>();
  const forward = () => {
    for (const node of model.nodes) {
      const inputs = node.inputs.map((name) => types.get(name));
      const item = items.get(node.inputs[0]);
      if (MAKE_SEQUENCES.has(node.opType)) items.set(node.outputs[0], item ?? inputs[0]?.element);
      const results = READ_SEQUENCES.has(node.opType) ? [typed(item)] : resultTypes(node, inputs);
      results.forEach((type, k) => {
        const name = node.outputs[k];
        if (type && name) types.set(name, { ...type, dims: type.dims ?? types.get(name)?.dims });
      });
    }
  };
  forward();
  // What a function, a custom operator or a sequence gives shows in what is made of it.
  const known = types.size;
  for (const { opType, inputs, outputs } of model.nodes.toReversed()) {
    const result = keepsElement(opType) ? types.get(outputs[0]) : undefined;
    if (result && inputs[0] && !types.has(inputs[0])) {
      types.set(inputs[0], { element: result.element });
    }
  }
  if (types.size > known) forward();
  return types;
}
