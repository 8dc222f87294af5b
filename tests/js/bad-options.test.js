// A refusal names the operator, the argument, the value received and what is allowed.
import * as tensorwarp from 'tensorwarp';
import { invoke } from './conformance/check.js';
import {
  expectedOf,
  expectModuleWorks,
  expectRefusal,
  run,
  sample,
  sampleCalls,
} from './support/calls.js';

const { affineGrid, concat, gridSample, init, resize, resizeGrad } = tensorwarp;

beforeAll(() => init());
afterEach(expectModuleWorks);

const scaled = (scales) => ({ sizes: undefined, scales });
const cropped = (roi) => ({ coordinateTransformationMode: 'tf_crop_and_resize', roi });

/** For each operator: what to change in its sample call's options, and the parts of the message. */
const BAD_OPTIONS = {
  resize: [
    [{ antiAlias: true }, 'antiAlias', 'antialias'],
    [{ cubic_coeff_a: -0.5 }, 'cubic_coeff_a', 'cubicCoeffA'],
    [{ alignCorners: true }, 'alignCorners'],
    [{ inputDims: [1, 2, 3, 4] }, 'inputDims'],
    [{ mode: 'lineal' }, 'mode', "'lineal'", "'linear'", "'cubic'"],
    [{ mode: 'bilinear' }, 'mode', "'bilinear'", "'linear'"],
    [{ mode: 'línear 😀' }, 'mode', 'línear 😀'],
    [{ mode: '' }, 'mode', "''"],
    [{ mode: 1 }, 'mode', '1'],
    [{ mode: ['linear'] }, 'mode'],
    [{ mode: Symbol('linear') }, 'mode', 'Symbol'],
    [{ mode: Object.create(null) }, 'mode'],
    [{ like: 'keras' }, 'like', "'keras'", "'pillow'"],
    [
      { coordinateTransformationMode: 'alignCorners' },
      'coordinateTransformationMode',
      "'alignCorners'",
      "'align_corners'",
    ],
    [{ nearestMode: 'round' }, 'nearestMode', "'round'", "'round_prefer_ceil'"],
    [{ keepAspectRatioPolicy: 'fit' }, 'keepAspectRatioPolicy', "'fit'", "'not_larger'"],
    [{ antialias: 1 }, 'antialias', '1', /boolean|true/],
    [{ excludeOutside: 'false' }, 'excludeOutside', "'false'"],
    [{ antialias: true, mode: 'nearest' }, 'antialias', 'nearest'],
    [{ cubicCoeffA: '-0.5' }, 'cubicCoeffA', "'-0.5'", 'number'],
    [{ cubicCoeffA: NaN, mode: 'cubic' }, 'cubicCoeffA', 'NaN'],
    [{ extrapolationValue: [0] }, 'extrapolationValue'],
    [{ sizes: undefined }, 'sizes', 'scales'],
    [{ sizes: [] }, 'sizes', 'scales'],
    [{ scales: [2, 2] }, 'sizes', 'scales'],
    [{ sizes: 224 }, 'sizes', '224'],
    [{ sizes: '57' }, 'sizes', '57'],
    [{ sizes: { height: 5, width: 7 } }, 'sizes'],
    [{ sizes: [5] }, 'sizes', '2'],
    [{ sizes: [5, 7], axes: undefined }, 'sizes', '4'],
    [{ sizes: [5, -7] }, 'sizes', '-7'],
    [{ sizes: [5, 7.5] }, 'sizes', '7.5'],
    [{ sizes: [5, NaN] }, 'sizes', 'NaN'],
    [{ sizes: [5, Infinity] }, 'sizes', 'Infinity'],
    [{ sizes: [5, '7'] }, 'sizes', "'7'"],
    [{ sizes: [5, null] }, 'sizes', 'null'],
    [{ sizes: [5, [7]] }, 'sizes'],
    [{ sizes: Array(2) }, 'sizes', 'undefined'],
    [scaled([2, 0]), 'scales', '0'],
    [scaled([2, -1.5]), 'scales', '-1.5'],
    [scaled([2, NaN]), 'scales', 'NaN'],
    [scaled([2, Infinity]), 'scales', 'Infinity'],
    [scaled([2, 1e-60]), 'scales'],
    [{ axes: [2, 4] }, 'axes', '4', '-4', '3'],
    [{ axes: [2, -5] }, 'axes', '-5'],
    [{ axes: [2, -2] }, 'axes', '-2'],
    [{ axes: [2, 2.5] }, 'axes', '2.5'],
    [{ axes: [2, 2 ** 32 + 3] }, 'axes', '4294967299'],
    [cropped([0, 0, 1]), 'roi', '4'],
    [cropped([0, 0, 1, NaN]), 'roi', 'NaN'],
  ],
  resizeGrad: [
    [{ inputDims: undefined }, 'inputDims'],
    [{ inputDims: [1, 2, -6, 2] }, 'inputDims', '-6'],
    [{ sizes: [1, 2, 3, 5] }, 'dy', '[1, 2, 3, 4]', '[1, 2, 3, 5]'],
    [{ mode: 'area' }, 'mode', "'area'"],
  ],
  gridSample: [
    [{ padding: 'border' }, 'padding', 'paddingMode'],
    [{ mode: 'trilinear' }, 'mode', "'trilinear'", "'linear'"],
    [{ paddingMode: 'reflect' }, 'paddingMode', "'reflect'", "'reflection'"],
    [{ alignCorners: 0 }, 'alignCorners', '0'],
  ],
  affineGrid: [
    [{ size: undefined }, 'size'],
    [{ size: [3, 4] }, 'size', '[3, 4]'],
    [{ size: [1, 1, -3, 4] }, 'size', '-3'],
    [{ size: [2, 1, 3, 4] }, 'theta', '[1, 2, 3]', '[2, 2, 3]'],
    [{ size: [1, 1, 2, 3, 4] }, 'theta', '[1, 2, 3]', '[1, 3, 4]'],
  ],
  nearestUpsample: [
    [{ scales: undefined }, 'scales'],
    [{ scales: [2, 2] }, 'scales', '4'],
    [{ scales: [1, 1, 0, 2] }, 'scales', '0'],
    [{ scales: [1, 1, 1.5, 2] }, 'scales', '1.5'],
  ],
  tile: [
    [{ repeats: undefined }, 'repeats'],
    [{ repeats: [1, 1, 1, 1, 1] }, 'repeats', '4'],
    [{ repeats: [1, 1, -2, 1] }, 'repeats', '-2'],
    [{ repeats: [1, 1, 0.5, 1] }, 'repeats', '0.5'],
  ],
  concat: [
    [{ axis: undefined }, 'axis'],
    [{ axis: 4 }, 'axis', '4', '-4', '3'],
    [{ axis: -5 }, 'axis', '-5'],
    [{ axis: 1.5 }, 'axis', '1.5'],
    [{ axis: '1' }, 'axis', "'1'"],
    [{ axis: [1] }, 'axis'],
    [{ axis: 2 ** 32 + 1 }, 'axis', '4294967297'],
    [{ axis: 0 }, '[1, 2, 3, 4]', '[1, 1, 3, 4]'],
  ],
};

describe.each(sampleCalls())('$op', (call) => {
  const rows = [...BAD_OPTIONS[call.op], [{ otu: true }, 'otu'], [{ toString: 1 }, 'toString']];

  test.each(rows)('refuses %p, and leaves out alone', (change, ...parts) => {
    const { type, dims } = expectedOf(call);
    const out = sample(dims, type);
    // With the good call's plan in the cache, a key that overlooked the change would find it.
    run(call);
    expectRefusal(() => run(call, { ...change, out }), 'invalid_argument', call.op, ...parts);
    expect(out).toEqual(sample(dims, type));
  });

  test.each([['linear'], [2], [[2, 2]]])('refuses %p in place of options', (options) => {
    const action = () => invoke(tensorwarp, call.op, call.inputs, options);
    expectRefusal(action, 'invalid_argument', call.op, 'options');
  });
});

describe('tensors that do not suit the operator', () => {
  const x = sample([1, 2, 3, 4]);

  test.each([
    ['another batch', x, sample([2, 5, 5, 2]), '[2, 5, 5, 2]'],
    ['another rank', x, sample([1, 5, 2]), '[1, 5, 2]'],
    ['three components for two axes', x, sample([1, 5, 5, 3]), '[1, 5, 5, 3]'],
    ['an image without spatial axes', sample([1, 2]), sample([1, 0]), '[1, 2]'],
    ['an image with an empty axis', sample([1, 2, 0, 4]), sample([1, 5, 5, 2]), '[1, 2, 0, 4]'],
    ['a grid of integers', x, sample([1, 5, 5, 2], 'int32'), 'int32'],
    ['linear sampling of bool', sample(x.dims, 'bool'), sample([1, 5, 5, 2]), 'bool'],
  ])('gridSample refuses %s', (_, image, grid, part) => {
    expectRefusal(() => gridSample(image, grid), 'invalid_argument', 'gridSample', part);
  });

  test.each([
    ['another type', sample([1, 2, 3, 4], 'int32'), 'int32'],
    ['another rank', sample([2, 3, 4]), '[2, 3, 4]'],
    ['an empty input of other lengths', sample([1, 0, 3, 5]), '[1, 0, 3, 5]'],
    ['an empty input of another rank', sample([0]), '[0]'],
  ])('concat refuses %s', (_, other, part) => {
    expectRefusal(() => concat([x, other], { axis: 1 }), 'invalid_argument', 'concat', part);
  });

  test('resize cannot fill an axis from an empty one', () => {
    expectRefusal(() => resize(sample([2, 0]), { sizes: [2, 3] }), 'invalid_argument', 'empty');
  });

  test('resize takes bool only with nearest', () => {
    const action = () => resize(sample([2], 'bool'), { sizes: [3], mode: 'linear' });
    expectRefusal(action, 'invalid_argument', 'bool', 'nearest');
  });

  test('resizeGrad and affineGrid take floats only', () => {
    const options = { inputDims: [4], sizes: [2] };
    expectRefusal(() => resizeGrad(sample([2], 'int8'), options), 'invalid_argument', 'int8');
    const theta = sample([1, 2, 3], 'int32');
    expectRefusal(() => affineGrid(theta, { size: [1, 1, 2, 2] }), 'invalid_argument', 'int32');
  });
});
