// onnxruntime-common alone, which has no backend of its own.
import { hasTestData, readOnnxNodeTests } from '../support/test-data.js';
import { floats, model, node } from '../support/onnx-model.js';
import { nodeHost } from './hosts.js';
import { checkRejects, Lab, noise } from './lab.js';

const lab = new Lab(await nodeHost('onnxruntime-common'));
const x = { type: 'float32', dims: [1, 2], data: Float32Array.of(1, 2) };

test('a model made of our nodes runs', async () => {
  const nodes = [
    node('s = Constant()', { value: floats([1, 2]) }),
    node('a = Resize(x, , s)'),
    node('b = Identity(a)'),
    node('y = Concat(b, x)', { axis: 1 }),
  ];
  const { y } = await lab.run(model({ inputs: { x }, nodes }), { x });
  expect(y).toBeInstanceOf(lab.ort.Tensor);
  expect([y.dims, [...y.data]]).toEqual([
    [1, 6],
    [1, 1, 2, 2, 1, 2],
  ]);
});

(hasTestData ? test : test.skip)('every ONNX node test runs', async () => {
  for (const { modelPath, feeds, outputName, expected } of readOnnxNodeTests()) {
    expect((await lab.run(modelPath, feeds))[outputName].dims).toEqual(expected.dims);
  }
});

test('any other model is refused, with the node that needs onnxruntime-web', async () => {
  const nodes = [node('a = Identity(x)'), node('y = Relu(a)')];
  const bytes = model({ inputs: { x: noise([2]) }, nodes });
  await checkRejects(lab.create(bytes), /needs onnxruntime-web for Relu 'y'/, 'unsupported');
});

test('register refuses what is not onnxruntime', () => {
  for (const wrong of [undefined, null, {}, lab.ort.InferenceSession]) {
    expect(() => lab.backend.register(wrong)).toThrow(/expected the module onnxruntime-web/);
  }
});
