import loading from '@techstark/opencv-js';

import { ARRAYS, bytesOf, countOf } from '../../js/conformance/tensors.js';
import { asImages, commonFilter, outputDims } from '../rows.mjs';

export const cv = await loading;

const MOST_CHANNELS = 128;
const DEPTHS = { uint8: 0, int8: 1, uint16: 2, int16: 3, int32: 4, float32: 5, float64: 6 };
const FILTERS = {
  floor: 'INTER_NEAREST',
  centre: 'INTER_NEAREST_EXACT',
  linear: 'INTER_LINEAR',
  cubic: 'INTER_CUBIC',
};

/** A matrix that lasts for the whole row, so that no timed call allocates in the heap. */
export function matrix(defer, type, rows, columns, channels = 1) {
  const mat = new cv.Mat(rows, columns, DEPTHS[type] + 32 * (channels - 1));
  defer(() => mat.delete());
  return mat;
}

/** Puts the images of `x` through `step` one by one, which keeps each in cache. */
function eachImage(row, x, images, defer, step) {
  const { count, height, width, channels, toHeight, toWidth } = images;
  const from = matrix(defer, row.type, height, width, channels);
  const to = matrix(defer, row.type, toHeight, toWidth, channels);
  const source = bytesOf(x.data);
  const size = source.length / count;
  const length = countOf(outputDims(row));
  return () => {
    const y = new ARRAYS[row.type](length);
    const target = bytesOf(y);
    for (let i = 0; i < count; i++) {
      from.data.set(source.subarray(i * size, (i + 1) * size));
      step(from, to);
      target.set(to.data, (i * target.length) / count);
    }
    return y;
  };
}

function resize(row, [x], defer) {
  const images = asImages(row);
  const filter = commonFilter(row);
  if (!images || !filter || images.channels > MOST_CHANNELS) return undefined;
  const interpolates = filter === 'linear' || filter === 'cubic';
  if (interpolates && (row.type === 'int8' || row.type === 'int32')) return undefined;
  const size = new cv.Size(images.toWidth, images.toHeight);
  return eachImage(row, x, images, defer, (from, to) =>
    cv.resize(from, to, size, 0, 0, cv[FILTERS[filter]]),
  );
}

function tile(row, [x], defer) {
  const images = asImages(row);
  if (!images) return undefined;
  const { height, width, channels, toHeight, toWidth } = images;
  const flat = { ...images, width: width * channels, toWidth: toWidth * channels, channels: 1 };
  return eachImage(row, x, flat, defer, (from, to) =>
    cv.repeat(from, toHeight / height, toWidth / width, to),
  );
}

function concat(row, inputs, defer) {
  const rows = countOf(inputs[0].dims.slice(0, row.options.axis));
  const parts = inputs.map(({ data }) => matrix(defer, row.type, rows, data.length / rows));
  const to = matrix(defer, row.type, 1, 1);
  const list = new cv.MatVector();
  defer(() => list.delete());
  for (const part of parts) list.push_back(part);
  const join = parts.every((part) => part.cols === 1) ? cv.merge : cv.hconcat;
  return () => {
    parts.forEach((part, index) => part.data.set(bytesOf(inputs[index].data)));
    join(list, to);
    return new ARRAYS[row.type](to.data.slice().buffer);
  };
}

/** Nearest only: to interpolate, `remap` first rounds positions to a 32nd of a pixel. */
function gridSample(row, [x, grid], defer) {
  const { mode, paddingMode = 'zeros', alignCorners } = row.options;
  if (mode !== 'nearest' || x.dims.length !== 4 || x.dims[0] !== 1) return undefined;
  const [, count, height, width] = x.dims;
  const [, toHeight, toWidth] = grid.dims;
  const mirror = alignCorners ? cv.BORDER_REFLECT_101 : cv.BORDER_REFLECT;
  const border = { zeros: cv.BORDER_CONSTANT, border: cv.BORDER_REPLICATE, reflection: mirror };
  const map = matrix(defer, 'float32', toHeight, toWidth, 2);
  const none = matrix(defer, 'float32', 0, 0);
  const planes = { count, height, width, channels: 1, toHeight, toWidth };
  const sample = eachImage(row, x, planes, defer, (from, to) =>
    cv.remap(from, to, map, none, cv.INTER_NEAREST, border[paddingMode]),
  );
  const [across, down] = [width, height].map((length) => (alignCorners ? length - 1 : length) / 2);
  return () => {
    const [places, pixels] = [grid.data, map.data32F];
    for (let i = 0; i < places.length; i += 2) {
      pixels[i] = places[i] * across + (width - 1) / 2;
      pixels[i + 1] = places[i + 1] * down + (height - 1) / 2;
    }
    return sample();
  };
}

const OPERATORS = { resize, gridSample, nearestUpsample: resize, tile, concat };

export function* ways(row, inputs, defer) {
  const run = row.type in DEPTHS && OPERATORS[row.op]?.(row, inputs, defer);
  if (run) yield { run };
}
