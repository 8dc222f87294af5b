// Resizes the float32 image on standard input with TensorFlow.js's wasm backend.
import { createRequire } from 'node:module';
import { arrayBuffer } from 'node:stream/consumers';

// The benchmark's package has TensorFlow.js.
const require = createRequire(new URL('../../bench/', import.meta.url));
const tf = require('@tensorflow/tfjs-core');
require('@tensorflow/tfjs-backend-wasm');
await tf.setBackend('wasm');

const { dims, sizes, mode, alignCorners, halfPixelCenters } = JSON.parse(process.argv[2]);
const x = tf.tensor(new Float32Array(await arrayBuffer(process.stdin)), dims);
const resize = mode === 'nearest' ? tf.image.resizeNearestNeighbor : tf.image.resizeBilinear;
const y = resize(x, sizes, alignCorners, halfPixelCenters).dataSync();
process.stdout.write(new Uint8Array(y.buffer, y.byteOffset, y.byteLength));
