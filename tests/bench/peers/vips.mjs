import createVips from 'wasm-vips';

import { ARRAYS, countOf } from '../../js/conformance/tensors.js';
import { asImages, filterOf, outputDims } from '../rows.mjs';

const FORMATS = {
  uint8: 'uchar',
  int8: 'char',
  uint16: 'ushort',
  int16: 'short',
  uint32: 'uint',
  int32: 'int',
  float32: 'float',
  float64: 'double',
};

let vips;

export async function start() {
  vips = await createVips({ dynamicLibraries: [] });
  vips.concurrency(1);
  vips.Cache.max(0);
}

/** Its resize always antialiases, with edges and rounding of its own. */
function resize(row, { height, width, toHeight, toWidth }) {
  const { mode, coordinates, antialias } = filterOf(row);
  if (coordinates !== 'half_pixel' || !antialias) return undefined;
  return (image) => image.resize(toWidth / width, { vscale: toHeight / height, kernel: mode });
}

const byFactors = (method) => (_, images) => (image) =>
  image[method](images.toWidth / images.width, images.toHeight / images.height);

const OPERATORS = { resize, nearestUpsample: byFactors('zoom'), tile: byFactors('replicate') };

export function* ways(row, [x]) {
  const images = row.op in OPERATORS && row.type in FORMATS && asImages(row);
  const operator = images && OPERATORS[row.op](row, images);
  if (!operator) return;
  const { count, height, width, channels } = images;
  const size = x.data.length / count;
  const convert = (index) => {
    const pixels = x.data.subarray(index * size, (index + 1) * size);
    const from = vips.Image.newFromMemory(pixels, width, height, channels, FORMATS[row.type]);
    const to = operator(from);
    const result = to.writeToMemory();
    to.delete();
    from.delete();
    return result;
  };
  const length = countOf(outputDims(row));
  const run = () => {
    if (count === 1) return convert(0);
    const y = new ARRAYS[row.type](length);
    for (let i = 0; i < count; i++) y.set(convert(i), (i * length) / count);
    return y;
  };
  yield { run, loose: true };
}
