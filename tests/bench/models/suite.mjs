// The models that the backend is timed on. `target` is the least speed-up wanted on one thread.
import { tensorOf } from '../../js/conformance/tensors.js';
import { integers, model, node } from '../../support/onnx-model.js';
import { picture } from '../tensors.mjs';

const image = (height, width, seed) => picture('float32', [1, 3, height, width], seed);
const lengths = (...values) => tensorOf('int64', [values.length], values);

/** As Segment Anything ends: enlarge the masks to its square, crop the padding, fit the photo. */
const samMasks = model({
  opset: 17,
  inputs: {
    masks: { type: 'float32', dims: [1, 'count', 256, 256] },
    crop: { type: 'int64', dims: [2] },
    size: { type: 'int64', dims: [2] },
  },
  constants: { square: integers([1024, 1024]), origin: integers([0, 0]), axes: integers([2, 3]) },
  nodes: [
    node('front = Shape(masks)', { end: 2 }),
    node('padded_size = Concat(front, square)', { axis: 0 }),
    node('padded = Resize(masks, , , padded_size)', { mode: 'linear' }),
    node('cropped = Slice(padded, origin, crop, axes)'),
    node('photo_size = Concat(front, size)', { axis: 0 }),
    node('y = Resize(cropped, , , photo_size)', { mode: 'linear' }),
  ],
});

/** No model may be more than 3% slower, on any number of threads. */
export const FLOOR = 1 / 1.03;

export const MODELS = [
  {
    name: 'seg_upsample_dyn, 512 x 512',
    source: 'models/seg_upsample_dyn.onnx',
    feeds: () => ({ x: image(512, 512) }),
    target: 1.3,
  },
  {
    name: 'rife_like, 256 x 448',
    source: 'models/rife_like.onnx',
    feeds: () => ({ a: image(256, 448), b: image(256, 448, 1) }),
    target: 1.25,
  },
  {
    name: 'warp_dyn, 480 x 640',
    source: 'models/warp_dyn.onnx',
    feeds: () => ({ a: image(480, 640), f: picture('float32', [1, 2, 480, 640]) }),
    target: 2,
  },
  {
    name: 'SAM masks, 4 to 1080p',
    source: samMasks,
    feeds: () => ({
      masks: picture('float32', [1, 4, 256, 256]),
      crop: lengths(576, 1024),
      size: lengths(1080, 1920),
    }),
    target: 1.1,
  },
  {
    name: 'pre_letterbox_dyn, 1080p',
    source: 'models/pre_letterbox_dyn.onnx',
    feeds: () => ({ x: picture('uint8', [1080, 1920, 4]) }),
  },
  {
    name: 'PP-OCRv4 detector, 480 x 640',
    source: 'ocr/ch_PP-OCRv4_det_infer.onnx',
    feeds: () => ({ x: image(480, 640) }),
  },
];
