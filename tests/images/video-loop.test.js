import { imageToTensor, info, init, maskToImage, resizeImage } from 'tensorwarp';
import { noise, noiseImage } from './support.js';

beforeAll(() => init());

/** The most that one call adds to the bytes held by array buffers. */
function mostAllocated(call) {
  let most = 0;
  for (let frame = 0; frame < 20; frame++) {
    const before = process.memoryUsage().arrayBuffers;
    call();
    most = Math.max(most, process.memoryUsage().arrayBuffers - before);
  }
  return most;
}

test('with out, a frame allocates no buffer', () => {
  const frame = noiseImage(320, 180);
  const scores = noise([1, 1, 32, 32], 'float32');
  const format = { width: 128, height: 128, like: 'opencv', fit: 'letterbox' };
  const input = imageToTensor(frame, format);
  const [overlay, thumbnail] = [noiseImage(320, 180), noiseImage(64, 36)];
  const step = () => {
    const { placement } = imageToTensor(frame, { ...format, out: input });
    maskToImage(scores, { placement, threshold: 0.5, out: overlay });
    maskToImage(scores, { placement, alphaInto: frame });
    resizeImage(frame, { width: 64, height: 36, out: thumbnail });
  };
  step();
  const { heapBytesInUse } = info();

  expect(mostAllocated(step)).toBe(0);
  expect(info().heapBytesInUse).toBe(heapBytesInUse);
  // The measure does see a buffer.
  expect(mostAllocated(() => imageToTensor(frame, format))).toBe(input.data.byteLength);
});
