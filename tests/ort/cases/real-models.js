// Exported models agree with plain onnxruntime-web within 1e-4 of their largest output.
import { assert } from 'chai';

import { tensorOf } from '../../js/conformance/tensors.js';
import { noise } from '../lab.js';

const agrees = (file, feeds, cuts) => (lab) => lab.agree(lab.locate(file), feeds(), cuts);

/** Rows of dark strokes on white, which a text detector takes for print. */
function page(height, width) {
  const { data } = noise([height, width]);
  const values = new Float32Array(3 * height * width).map((_, i) => {
    const [row, column] = [Math.floor(i / width) % height, i % width];
    const inLine = row % 32 >= 10 && row % 32 < 22 && column > 12 && column < width - 12;
    return inLine && data[(row >> 2) * width + (column >> 1)] > 0.1 ? -2 : 2;
  });
  return tensorOf('float32', [1, 3, height, width], values);
}

export const cases = {
  async 'the PP-OCRv4 detector agrees, and is cut only if asked'(lab) {
    const [path, feeds] = [lab.locate('ocr/ch_PP-OCRv4_det_infer.onnx'), { x: page(96, 160) }];
    const [{ data }] = Object.values(await lab.run(path, feeds, 'plain'));
    assert.isTrue(
      data.some((score) => score > 0.9),
      'it finds text',
    );
    await lab.agree(path, feeds, { auto: '', always: `${'Resize '.repeat(6)}Concat` });
  },
};

export const casesWithData = {
  'seg_upsample_dyn agrees': agrees(
    'models/seg_upsample_dyn.onnx',
    () => ({ x: noise([1, 3, 96, 136]) }),
    { auto: 'Resize', always: /Resize Concat.* Resize$/ },
  ),
  'warp_dyn agrees': agrees(
    'models/warp_dyn.onnx',
    () => ({ a: noise([1, 3, 48, 65]), f: noise([1, 2, 48, 65]) }),
    { auto: 'Tile Tile Concat GridSample', always: /Tile.*GridSample$/ },
  ),
  'rife_like agrees': agrees(
    'models/rife_like.onnx',
    () => ({ a: noise([1, 3, 256, 448]), b: page(256, 448) }),
    {
      auto: /^Resize GridSample GridSample Concat (.*GridSample){4}$/,
      always: /^Concat Resize.*(GridSample.*){6}/,
    },
  ),
  'pre_letterbox_dyn agrees': agrees(
    'models/pre_letterbox_dyn.onnx',
    () => ({ x: noise([300, 420, 4], 'uint8') }),
    { auto: '', always: /Resize/ },
  ),
};
