import sharp from 'sharp';

/**
 * Any picture that libvips reads, upright, as 8-bit sRGB on white.
 * @param {string} path
 * @returns {Promise<import('tensorwarp').ImageLike>}
 */
export async function readPicture(path) {
  const { data, info } = await sharp(path, { autoOrient: true, failOn: 'error' })
    .flatten({ background: 'white' })
    .toColourspace('srgb')
    .ensureAlpha()
    .raw({ depth: 'uchar' })
    .toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

/**
 * Writes `[height, width, 3]` bytes in the format that the file's extension names.
 * @param {string} path
 * @param {import('tensorwarp').Tensor<Uint8Array>} tensor
 */
export async function writePicture(path, { data, dims: [height, width] }) {
  await sharp(data, { raw: { width, height, channels: 3 } }).toFile(path);
}

/** A 1080p chart of colours under a grid, in which a warp is easy to see. */
export function generatePicture() {
  const [width, height, cell] = [1920, 1080, 60];
  const data = new Uint8ClampedArray(width * height * 4);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const onLine = x % cell < 4 || y % cell < 4;
      const colour = [(255 * x) / width, (255 * y) / height, 200, 255];
      data.set(onLine ? [255, 255, 255, 255] : colour, 4 * (y * width + x));
    }
  }
  return { data, width, height };
}
