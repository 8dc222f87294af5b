// Models as files: where they come from, their external data, and damage.
import { assert } from 'chai';
import { TensorProto_DataLocation } from 'onnx-buf';

import { bytesOf, zeros } from '../../js/conformance/tensors.js';
import { floats, model, node, typeCode } from '../../support/onnx-model.js';
import { checkClose, checkRejects, noise } from '../lab.js';

const x = noise([1, 2, 6, 10]);
const resize = node('b = Resize(a, , s)', { mode: 'linear' });
const nodes = [node('a = Mul(x, w)'), resize, node('y = Add(b, w)')];
const constants = { w: floats([3]), s: floats([1, 1, 2, 2]) };
const bytes = model({ inputs: { x }, constants, nodes });

const weights = bytesOf(Float32Array.of(0, 3, 1, 1, 2, 2));
const external = (offset, count) => ({
  dataType: typeCode('float32'),
  dims: [count],
  dataLocation: TensorProto_DataLocation.EXTERNAL,
  externalData: Object.entries({
    location: 'weights.bin',
    offset: 4 * offset,
    length: 4 * count,
  }).map(([key, value]) => ({ key, value: String(value) })),
});
const withExternalData = model({
  inputs: { x },
  constants: { w: external(1, 1), s: external(2, 4) },
  nodes,
});

export const cases = {
  async 'a model is bytes, part of a buffer, or a URL'(lab) {
    const expected = await lab.run(bytes, { x }, 'plain');
    const padded = Uint8Array.of(9, 9, 9, ...bytes, 9);
    const url = URL.createObjectURL(new Blob([bytes]));
    for (const source of [bytes.slice().buffer, padded.subarray(3, -1), url]) {
      assert.equal(await lab.ours(source), 'Resize');
      checkClose((await lab.run(source, { x })).y, expected.y);
    }
    assert.equal(await lab.ours(new URL(url)), 'Resize');
    URL.revokeObjectURL(url);
  },

  async 'a model that is not there is named'(lab) {
    await checkRejects(lab.create(lab.locate('ocr/absent.onnx')), /absent.onnx.*(ENOENT|404)/);
  },

  async 'external data serves both onnxruntime and tensorwarp'(lab) {
    const expected = await lab.run(bytes, { x }, 'plain');
    const url = URL.createObjectURL(new Blob([weights]));
    for (const data of [weights, weights.buffer, new Blob([weights]), url]) {
      const options = { externalData: [{ path: './weights.bin', data }] };
      assert.equal(await lab.ours(withExternalData, 'always', options), 'Resize');
      checkClose((await lab.run(withExternalData, { x }, 'always', options)).y, expected.y);
    }
    URL.revokeObjectURL(url);
  },

  async 'sessions that are created at the same time keep their own external data'(lab) {
    const open = (w) => {
      const data = bytesOf(Float32Array.of(0, w, 1, 1, 2, 2));
      return lab.open(withExternalData, 'auto', { externalData: [{ path: 'weights.bin', data }] });
    };
    const feeds = lab.feeds({ x: zeros('float32', x.dims) });
    const levels = [];
    for (const session of await Promise.all([1, 2, 3].map(open))) {
      levels.push((await session.run(feeds)).y.data[0]);
    }
    assert.deepEqual(levels, [1, 2, 3]);
  },

  async 'external data that is missing or short is named'(lab) {
    await checkRejects(lab.create(withExternalData), /'weights.bin'.*externalData/);
    const externalData = [{ path: 'weights.bin', data: weights.subarray(0, 12) }];
    await checkRejects(
      lab.create(withExternalData, 'auto', { externalData }),
      /'s' has 4 bytes.*need 16/,
    );
  },

  async 'a model that is cut short anywhere is refused'(lab) {
    for (let length = 0; length < bytes.length; length++) {
      await checkRejects(lab.create(bytes.subarray(0, length)), /truncated or is not valid ONNX/);
    }
  },

  async 'a file of another kind is refused'(lab) {
    for (const text of ['<!doctype html><title>Not found</title>', 'version https://git-lfs']) {
      await checkRejects(
        lab.create(Uint8Array.from(text, (c) => c.charCodeAt(0))),
        /not valid ONNX/,
      );
    }
  },

  async 'a graph that makes no sense is refused, with the cause'(lab) {
    const refuses = (pattern, texts, s = constants.s) =>
      checkRejects(
        lab.create(
          model({ inputs: { x }, constants: { s }, nodes: texts.map((text) => node(text)) }),
        ),
        pattern,
      );
    await refuses(/Neg 'y' reads 'z', which nothing defines/, ['y = Neg(z)']);
    await refuses(/nothing defines its output 'y'/, ['z = Neg(x)']);
    await refuses(/defines 'y' twice/, ['y = Neg(x)', 'y = Abs(x)']);
    await refuses(/depends on its own result/, ['y = Add(x, z)', 'z = Identity(y)']);
    await refuses(/Constant 'y' has no value/, ['y = Constant()']);
    await refuses(/'s' has 16 bytes/, ['y = Resize(x, , s)'], { ...constants.s, dims: [2 ** 40] });
  },

  // neg.ort is `y = Neg(x)`, saved by onnxruntime 1.24 through `optimized_model_filepath`.
  async "a model in onnxruntime's own format goes to onnxruntime"(lab) {
    const path = lab.locate('data/neg.ort');
    const session = await lab.open(path, 'always');
    assert.deepEqual(session.inputNames, ['x']);
    checkClose((await session.run(lab.feeds({ x }))).y, { ...x, data: x.data.map((v) => -v) }, 0);
    await checkRejects(lab.backend.explain(path), /own format/, 'unsupported');
  },
};
