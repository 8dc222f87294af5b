import type { Tensor } from 'tensorwarp';

/** Shows a uint8 tensor of `[height, width, 4]`, without a copy. */
export function fromRgba({ data, dims: [height, width] }: Tensor): ImageData {
  return new ImageData(new Uint8ClampedArray(data.buffer as ArrayBuffer), width, height);
}

/** Shows a uint8 tensor of `[1, 3, height, width]`. */
export function fromPlanes({ data, dims: [, , height, width] }: Tensor): ImageData {
  const planes = data as Uint8Array;
  const image = new ImageData(width, height);
  const rgba = image.data.fill(255);
  const area = width * height;
  for (let channel = 0; channel < 3; channel++) {
    for (let i = 0; i < area; i++) rgba[4 * i + channel] = planes[channel * area + i];
  }
  return image;
}

/** A 2D context on a new canvas that is not in the page. */
export function offscreen(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext('2d');
  if (!context) throw new Error(`This browser cannot make a canvas of ${width} × ${height}.`);
  return context;
}
