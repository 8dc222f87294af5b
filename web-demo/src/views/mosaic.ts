import { fromRgba } from '../pixels.js';
import { fit, type View } from './view.js';

const PANEL_SIDE = 256;

export const mosaic: View = (form) => {
  const count = (key: string, label: string, max: number, initial: number) =>
    form.number({ key, label }, { min: 1, max, step: 1 }, initial);

  form.heading('nearestUpsample');
  const scales = [
    count('blockHeight', 'Block height', 32, 8),
    count('blockWidth', 'Block width', 32, 8),
  ];
  form.heading('concat');
  const join = form.choice(
    { key: 'join', label: 'Join' },
    ['across', 'down', 'checker'],
    'checker',
  );
  form.heading('tile');
  const repeats = [count('rows', 'Rows', 6, 2), count('columns', 'Columns', 6, 2)];

  return {
    hint: 'A thumbnail is joined to a blocky copy of itself, and the pair is repeated.',
    render({ image }, script) {
      // The thumbnail holds a whole number of blocks, so that the two can be joined.
      const panel = fit(image, PANEL_SIDE);
      const sizes = [panel.height, panel.width].map((length, i) => Math.ceil(length / scales[i]));
      const [height, width] = sizes.map((length, i) => length * scales[i]);

      const thumbnail = script.const('thumbnail').resizeImage(image, { width, height });
      const fine = script.tensor('fine', thumbnail);
      const coarse = script.const('coarse').resize(fine, { sizes, like: 'pillow', mode: 'box' });
      const blocks = script.const('blocks').nearestUpsample(coarse, { scales: [...scales, 1] });

      let unit = script.const('pair').concat([fine, blocks], { axis: join === 'down' ? 0 : 1 });
      if (join === 'checker') {
        const swapped = script.const('swapped').concat([blocks, fine], { axis: 1 });
        unit = script.const('checker').concat([unit, swapped], { axis: 0 });
      }
      return { image: fromRgba(script.const('y').tile(unit, { repeats: [...repeats, 1] })) };
    },
  };
};
