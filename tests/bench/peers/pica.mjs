import createPica from 'pica';

import { asImages, filterOf } from '../rows.mjs';

// It has no triangle and no cubic. These have the same widths, and so the same cost.
const FILTERS = { linear: 'hamming', cubic: 'lanczos2' };

const pica = createPica({ features: ['js', 'wasm'] });

export const start = () => pica.init();

/** It takes one RGBA image, and always antialiases. */
export function* ways(row, [x]) {
  const images = row.op === 'resize' && row.type === 'uint8' && asImages(row);
  if (!images || images.count !== 1 || images.channels !== 4 || x.dims.at(-1) !== 4) return;
  const { mode, coordinates, antialias } = filterOf(row);
  const enlarges = images.toWidth >= images.width && images.toHeight >= images.height;
  if (mode === 'nearest' || coordinates !== 'half_pixel' || !(antialias || enlarges)) return;
  const options = { ...images, src: x.data, filter: FILTERS[mode] };
  yield { run: () => pica.resizeBuffer(options), loose: true };
}
