// The gradient, the affine grid, appending and the 16-bit types, each against our own nearest kin.
import { bytesOf } from '../../js/conformance/tensors.js';
import { inputsOf, picture } from '../tensors.mjs';
import { chain, integers } from '../onnx.mjs';
import { workload } from '../rows.mjs';
import { timeInTurns } from '../timing.mjs';
import { callOf, race, resident, residentCall } from './operators.mjs';
import { overPeers, ratio } from './ratio.mjs';

const gradient = (name) => ({
  name: `resizeGrad of ${name}, over two forward passes and one write`,
  unit: 'x',
  atMost: 1,
  async measure(context) {
    const row = workload(name);
    const forward = residentCall(context, row);
    const dy = resident(context, forward());
    const [inputDims] = row.inputs;
    const dx = resident(context, { type: row.type, dims: inputDims });
    const options = { ...row.options, inputDims, out: dx };
    const backward = () => context.tw.resizeGrad(dy, options);
    const write = () => bytesOf(dx.data).fill(1);
    const times = await timeInTurns({ backward, forward, write }, context.budgetMs);
    return { value: times.backward / (2 * times.forward + times.write), times };
  },
});

const affineGrid = (size, matrix) => ({
  name: `affineGrid of ${size.slice(2).join(' x ')}, speed-up`,
  unit: 'x',
  atLeast: 2,
  needsPeers: true,
  async measure(context) {
    const rank = size.length - 2;
    const theta = { type: 'float32', dims: [1, rank, rank + 1], data: new Float32Array(matrix) };
    const ours = () => context.tw.affineGrid(theta, { size });
    const model = chain([theta], 'float32', [['AffineGrid', {}, integers(size)]]);
    const peer = 'onnxruntime-web';
    const run = await context.peers[peer].runner(model, [theta], context.defer);
    const way = { peer, run, tolerance: { max: 1e-5, mean: 1e-5 } };
    return overPeers(await race(context, { ours }, [way], ours()));
  },
});

const append = {
  name: '2,048 appends to an attention cache, speed-up over repeated concat',
  unit: 'x',
  atLeast: 50,
  measure(context) {
    const { tw } = context;
    const step = resident(context, picture('float32', [1, 12, 1, 64]));
    const grow = (extend) => () => {
      let cache = tw.alloc('float32', [1, 12, 0, 64]);
      for (let i = 0; i < 2048; i++) cache = extend(cache);
      cache.dispose();
    };
    return ratio(context, {
      concat: grow((cache) => {
        const longer = tw.concat([cache, step], { axis: 2, out: 'resident' });
        cache.dispose();
        return longer;
      }),
      append: grow((cache) => {
        cache.append(step, { axis: 2 });
        return cache;
      }),
    });
  },
};

const FORMS = {
  plain: ({ tw }, row) => callOf(tw, row, inputsOf(row)),
  resident: residentCall,
};

const narrowType = (name, type, form) => ({
  name: `${name} in ${type}, ${form}, over float32`,
  unit: 'x',
  atMost: 2,
  measure: (context) =>
    ratio(context, {
      [type]: FORMS[form](context, { ...workload(name), type }),
      float32: FORMS[form](context, workload(name)),
    }),
});

export default [
  ...['decoder 2x linear', 'depth map cubic', 'photo to 224 antialiased', 'channels-last 2x'].map(
    gradient,
  ),
  affineGrid([1, 3, 480, 640], [0.8, -0.6, 0.1, 0.6, 0.8, -0.1]),
  affineGrid([1, 1, 32, 64, 64], [0.8, -0.6, 0, 0.1, 0.6, 0.8, 0, -0.1, 0, 0, 1.2, 0]),
  append,
  ...['decoder 2x linear', 'frame to 640 linear', 'channels-last RGB', 'frame warp'].flatMap(
    (name) => [
      narrowType(name, 'float16', 'plain'),
      ...['float16', 'int16', 'uint16'].map((type) => narrowType(name, type, 'resident')),
    ],
  ),
];
