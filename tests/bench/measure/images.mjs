// The image functions against the same steps in the peers, from plain arrays to plain arrays.
import { chain, floats, integers, typeCode } from '../onnx.mjs';
import { workload } from '../rows.mjs';
import { picture } from '../tensors.mjs';
import { race, waysOf } from './operators.mjs';
import { overPeers } from './ratio.mjs';

const ORT = 'onnxruntime-web';
const PILLOW = { like: 'pillow', mode: 'bilinear' };
const FRAME = { width: 1920, height: 1080 };
const FRAME_DIMS = [1, FRAME.height, FRAME.width, 4];
const frame = () => ({ ...FRAME, data: picture('uint8', FRAME_DIMS).data });
// A pixel within rounding error of the threshold, or of a tie, may go either way.
const DECISIONS = { max: 255, mean: 0.01 };

/** Drops alpha, resizes, pads, splits into planes and scales, with every matrix made beforehand. */
function letterboxInOpenCv({ cv, matrix }, image, defer) {
  const rgba = matrix(defer, 'uint8', image.height, image.width, 4);
  const [small, padded, plane] = [0, 1, 2].map(() => matrix(defer, 'uint8', 1, 1));
  const planes = new cv.MatVector();
  defer(() => planes.delete());
  return () => {
    const y = new Float32Array(3 * 640 * 640);
    rgba.data.set(image.data);
    cv.resize(rgba, small, new cv.Size(640, 360), 0, 0, cv.INTER_LINEAR);
    cv.copyMakeBorder(
      small,
      padded,
      140,
      140,
      0,
      0,
      cv.BORDER_CONSTANT,
      new cv.Scalar(114, 114, 114, 114),
    );
    cv.split(padded, planes);
    for (let channel = 0; channel < 3; channel++) {
      const bytes = planes.get(channel);
      bytes.convertTo(plane, cv.CV_32F, 1 / 255);
      bytes.delete();
      y.set(plane.data32F, channel * 640 * 640);
    }
    return y;
  };
}

async function letterbox(context) {
  const image = frame();
  const options = { width: 640, height: 640, like: 'opencv', fit: 'letterbox', padValue: 114 };
  const ours = () => context.tw.imageToTensor(image, options);
  const run = letterboxInOpenCv(context.peers['OpenCV.js'], image, context.defer);
  const way = { peer: 'OpenCV.js', run, tolerance: { max: 1e-6, mean: 1e-6 } };
  return overPeers(await race(context, { ours }, [way], ours()));
}

/** The peers only resize, while our call also normalises and splits the channels into planes. */
async function likePillow(context) {
  const image = frame();
  const size = { width: 224, height: 224 };
  const row = workload('RGBA 1080p to 224 antialiased');
  const x = { type: 'uint8', dims: FRAME_DIMS, data: image.data };
  const resized = context.tw.resize(x, { sizes: [224, 224], axes: [1, 2], ...PILLOW });
  const ours = () => context.tw.imageToTensor(image, size);
  const planes = ours().data;
  const pixelAt = (i) => resized.data[4 * (i % (224 * 224)) + Math.floor(i / (224 * 224))];
  if (planes.some((value, i) => Math.round(255 * value) !== pixelAt(i))) {
    throw new Error('imageToTensor differs from resize');
  }
  return overPeers(await race(context, { ours }, await waysOf(context, row, [x]), resized));
}

/** `finish` takes the enlarged tensor to bytes, and `painted` does the same for our RGBA image. */
async function paint(context, x, options, finish, painted) {
  const ours = () => context.tw.maskToImage(x, options);
  const sizes = integers([options.height, options.width]);
  const enlarge = ['Resize', { mode: 'linear', axes: [2, 3] }, '', '', sizes];
  const model = chain([x], 'uint8', [enlarge, ...finish, ['Cast', { to: typeCode('uint8') }]]);
  const run = await context.peers[ORT].runner(model, [x], context.defer);
  const expected = { type: 'uint8', data: painted(ours().data) };
  return overPeers(
    await race(context, { ours }, [{ peer: ORT, run, tolerance: DECISIONS }], expected),
  );
}

function masks(context) {
  const x = picture('float32', [1, 3, 256, 256]);
  const area = FRAME.width * FRAME.height;
  // By default, the three masks are painted red, green and blue.
  const planes = (rgba) =>
    new Uint8Array(3 * area).map((_, i) => rgba[4 * (i % area) + Math.floor(i / area)] / 255);
  return paint(context, x, { ...FRAME, threshold: 0.5 }, [['Greater', {}, floats([0.5])]], planes);
}

function argmax(context) {
  const x = picture('float32', [1, 21, 65, 65]);
  const palette = Array.from({ length: 21 }, (_, label) => [label, 0, 0]);
  const labels = (rgba) => rgba.filter((_, i) => i % 4 === 0);
  return paint(context, x, { width: 513, height: 513, palette }, [['ArgMax', { axis: 1 }]], labels);
}

/** Only Node can count the bytes of a process's array buffers. */
function videoLoop({ tw }) {
  if (!globalThis.process) return undefined;
  const image = frame();
  const input = { width: 640, height: 640, fit: 'letterbox' };
  const mask = picture('float32', [1, 1, 256, 256]);
  const steps = [
    (more) => tw.imageToTensor(image, { ...input, ...more }),
    (more) => tw.maskToImage(mask, { ...FRAME, threshold: 0.5, ...more }),
    (more) => tw.resizeImage(image, { width: 320, height: 180, ...more }),
  ].map((step) => step.bind(null, { out: step() }));
  const used = () => process.memoryUsage().arrayBuffers + tw.info().heapBytesInUse;
  for (const step of steps) step();
  let allocated = 0;
  for (let count = 0; count < 30; count++) {
    for (const step of steps) {
      const before = used();
      step();
      allocated += Math.max(0, used() - before); // A collection frees only what was counted before.
    }
  }
  return { value: allocated };
}

const speedUp = (name, atLeast, measure) => ({
  name: `${name}, speed-up`,
  unit: 'x',
  atLeast,
  needsPeers: true,
  measure,
});

export default [
  speedUp('1080p to a 640 letterbox like OpenCV', 5, letterbox),
  speedUp('1080p to 224 like Pillow', 3, likePillow),
  speedUp('three 256 x 256 masks to thresholded 1080p', 5, masks),
  speedUp('21 x 65 x 65 logits to a 513 x 513 argmax', 5, argmax),
  {
    name: '30 video frames with `out`, buffers allocated',
    unit: 'B',
    atMost: 0,
    measure: videoLoop,
  },
];
