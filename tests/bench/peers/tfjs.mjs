import { setWasmPaths } from '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';

import { ARRAYS } from '../../js/conformance/tensors.js';
import { asImages, commonFilter, filterOf } from '../rows.mjs';

export async function start() {
  if (globalThis.document) setWasmPaths(import.meta.resolve('tfjs-wasm/'));
  tf.enableProdMode();
  tf.env().set('WASM_HAS_MULTITHREAD_SUPPORT', false);
  if (!(await tf.setBackend('wasm'))) throw new Error('TensorFlow.js has no wasm backend');
}

/** It has channels-last images only, so each plane of a planar tensor is an image of its own. */
function resizer(row) {
  const images = asImages(row);
  if (!images) return undefined;
  const { count, height, width, channels, toHeight, toWidth } = images;
  const { mode, coordinates, antialias } = filterOf(row);
  const call = (resize, alignCorners, halfPixelCenters) => (x) => {
    const batch = tf.reshape(x, [count, height, width, channels]);
    return resize(batch, [toHeight, toWidth], alignCorners, halfPixelCenters);
  };
  if (mode === 'nearest') {
    const filter = commonFilter(row);
    return filter && call(tf.image.resizeNearestNeighbor, false, filter === 'centre');
  }
  if (mode !== 'linear' || antialias) return undefined;
  if (!['half_pixel', 'align_corners', 'asymmetric'].includes(coordinates)) return undefined;
  return call(
    tf.image.resizeBilinear,
    coordinates === 'align_corners',
    coordinates === 'half_pixel',
  );
}

const OPERATORS = {
  resize: resizer,
  nearestUpsample: resizer,
  tile: (row) => (x) => tf.tile(x, row.options.repeats),
  concat:
    (row) =>
    (...xs) =>
      tf.concat(xs, row.options.axis),
};

export function* ways(row, inputs) {
  const operator = OPERATORS[row.op]?.(row);
  if (!operator || !['float32', 'int32', 'uint8'].includes(row.type)) return;
  // It computes on 32 bits, so bytes are widened on the way in and narrowed on the way out.
  const Wide = row.type === 'uint8' ? Float32Array : ARRAYS[row.type];
  const as = (Type, data) => (data instanceof Type ? data : new Type(data));
  const run = () => {
    // `tidy` would look through every element of an array returned from it.
    const y = tf.tidy(() =>
      operator(...inputs.map(({ data, dims }) => tf.tensor(as(Wide, data), dims))),
    );
    const result = as(ARRAYS[row.type], y.dataSync());
    y.dispose();
    return result;
  };
  yield { run };
}
