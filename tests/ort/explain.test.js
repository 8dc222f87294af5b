// The reasons that `explain` gives, with no onnxruntime loaded.
import { explain } from 'tensorwarp/ort';

import { floats, integers, model, node } from '../support/onnx-model.js';

const x = { type: 'float32', dims: [1, 3, 8, 8] };
const linear = { mode: 'linear' };
const constants = {
  up: floats([1, 1, 2, 2]),
  down: floats([1, 1, 0.5, 0.5]),
  nhwc: floats([1, 2, 2, 1]),
  size: integers([1, 3, 224, 224]),
  same: floats([1, 1, 1, 1]),
  table: { ...floats([1, 2, 3, 4]), dims: [1, 1, 2, 2] },
};

test('it gives every node with its place, and sums up', async () => {
  const nodes = [{ ...node('a = Relu(x)'), name: 'first' }, node('y = Resize(a, , up)', linear)];
  const bytes = model({ inputs: { x }, constants, nodes });
  expect(await explain(bytes)).toEqual({
    runsOn: 'both',
    sessions: 1,
    onTrial: true,
    nodes: [
      {
        name: 'first',
        opType: 'Relu',
        runsOn: 'onnxruntime',
        reason: 'tensorwarp has no Relu operator',
      },
      {
        name: 'y',
        opType: 'Resize',
        runsOn: 'tensorwarp',
        reason: 'it ends the model, so only its input has to move',
      },
    ],
  });
  expect(await explain(bytes, { partition: 'never' })).toMatchObject({
    runsOn: 'onnxruntime',
    sessions: 1,
    onTrial: false,
  });
  const pure = model({ inputs: { x }, nodes: [node('y = Identity(x)')] });
  expect(await explain(pure)).toMatchObject({ runsOn: 'tensorwarp', sessions: 0, onTrial: false });
});

test('it refuses wrong options', async () => {
  const bytes = model({ inputs: { x }, nodes: [node('y = Identity(x)')] });
  await expect(explain(bytes, { partition: true })).rejects.toThrow(/partition must be/);
  await expect(explain(bytes, { partitoin: 'auto' })).rejects.toThrow(/unknown option/);
  await expect(explain(undefined)).rejects.toThrow(/URL, a path or bytes/);
});

test.each([
  [9, 'y = Resize(x, up)', {}, /Resize from opset 10, not 9/],
  [10, 'y = Upsample(x, up)', {}, /withdrew Upsample/],
  [7, 'y = Upsample(x)', {}, /needs the attribute scales/],
  [10, 'y = Resize(x, up)', { mode: 'cubic' }, /nearest, linear, but not 'cubic'/],
  [10, 'y = Resize(x, , up)', {}, /does not have the inputs/],
  [17, 'y = Resize(x, , up)', { antialias: true }, /opset 17 has no attribute antialias/],
  [18, 'y = Resize(x, , up)', { coordinateTransformationMode: 'half_pixel_symmetric' }, /but not/],
  [18, 'y = Resize(x, , up)', { axes: 2 }, /axes to be of type ints/],
  [16, 'y = GridSample(x, x)', linear, /but not 'linear'/],
  [20, 'y = GridSample(x, x)', { mode: 'bilinear' }, /but not 'bilinear'/],
  [16, 'y = GridSample(volume, x)', {}, /rank 4 before opset 20, not 5/],
  [19, 'y = AffineGrid(x, size)', {}, /from opset 20/],
  [5, 'y = Tile(x, size, size)', {}, /from opset 6/],
  [9, 'y = Concat(x, x)', { axis: -1 }, /no negative axes before opset 11/],
  [13, 'y = Concat(x, x)', {}, /needs the attribute axis/],
  [13, 'y = Concat(words)', { axis: 0 }, /no string tensors/],
  [13, 'y = Identity(deep)', {}, /rank is 9, above 8/],
  [13, 'y = Identity(brain)', {}, /not known to be a tensor/],
  [13, 'y = custom.Resize(x, , up)', {}, /no custom.Resize operator/],
])('in opset %i, %s with %j is declined', async (opset, text, attributes, reason) => {
  const inputs = {
    x,
    volume: { ...x, dims: [1, 1, 2, 2, 2] },
    deep: { ...x, dims: new Array(9).fill(1) },
    words: { type: 'string' },
    brain: { type: 'bfloat16' },
  };
  const { nodes } = await explain(
    model({ opset, inputs, constants, nodes: [node(text, attributes)] }),
  );
  expect(nodes).toMatchObject([{ runsOn: 'onnxruntime', reason: expect.stringMatching(reason) }]);
});

test.each([
  ['tensorwarp', /saves more/, 'b = Resize(a, , up)', linear],
  ['tensorwarp', /saves more/, 'b = GridSample(a, x)', {}],
  ['tensorwarp', /cubic/, 'b = Resize(a, , down)', { mode: 'cubic' }],
  ['onnxruntime', /shrinks/, 'b = Resize(a, , down)', linear],
  ['onnxruntime', /about as fast/, 'b = Resize(a, , up)', {}],
  ['onnxruntime', /about as fast/, 'b = Resize(a, , nhwc)', linear],
  ['onnxruntime', /no length/, 'b = Resize(a, , same)', { mode: 'cubic' }],
  ['onnxruntime', /about as fast/, 'y = Resize(a, , up)', {}, 'z = Abs(a)'],
  ['onnxruntime', /skip connection/, 'b = Resize(a, , up)', linear, 'y = Add(b, a)'],
  ['onnxruntime', /image of any size/, 'b = Resize(picture, , , size)', linear],
  ['onnxruntime', /once, from constants/, 'b = Resize(table, , up)', linear],
  ['onnxruntime', /faster than/, 'b = Concat(a, a)', { axis: 0 }],
])("'auto' chooses %s for the reason %s", async (runsOn, reason, text, attributes, ...last) => {
  const inputs = { x, photo: { ...x, dims: [1, 3, 'height', 'width'] } };
  const nodes = [
    node('a = Relu(x)'),
    node('picture = Neg(photo)'),
    node(text, attributes),
    node(last[0] ?? 'y = Abs(b)'),
  ];
  const explanation = await explain(model({ inputs, constants, nodes }));
  expect(explanation.nodes[2]).toMatchObject({ runsOn, reason: expect.stringMatching(reason) });
});

test('a graph of 20,000 nodes, in reverse order, is explained', async () => {
  const nodes = Array.from({ length: 20_000 }, (_, i) =>
    node(`v${i + 1} = ${i % 2 ? 'Neg' : 'Concat'}(v${i})`, i % 2 ? {} : { axis: 0 }),
  );
  const bytes = model({ inputs: { v0: x }, outputs: { v20000: {} }, nodes: nodes.reverse() });
  expect((await explain(bytes, { partition: 'always' })).sessions).toBe(10_000);
});
