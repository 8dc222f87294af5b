import type { ResizeOptions, Size } from 'tensorwarp';

import type { Form } from '../form.js';
import { fromRgba, offscreen } from '../pixels.js';
import type { Script } from '../worker/script.js';
import { convention } from './conventions.js';
import { fit, marker, type Picture, type View } from './view.js';

/** One of the two sides of the comparison. */
interface Method {
  name: string;
  /** Core ML's nearest mode can only multiply a size by a whole number. */
  wholeFactors?: boolean;
  scale(picture: Picture, size: Size, script: Script): ImageData;
}

function withTensorwarp(options: ResizeOptions): Method {
  return {
    name: `${options.like ?? 'onnx'} ${options.mode ?? ''}`,
    wholeFactors: options.like === 'coreml' && options.mode === 'nearest',
    scale({ image }, { width, height }, script) {
      const x = script.tensor('x', image);
      return fromRgba(
        script.const('y').resize(x, { sizes: [height, width], axes: [0, 1], ...options }),
      );
    },
  };
}

function withCanvas(form: Form): Method {
  const quality = form.choice({ key: 'quality', label: 'Smoothing' }, ['low', 'medium', 'high']);
  return {
    name: `browser canvas, ${quality}`,
    scale({ canvas }, { width, height }) {
      const context = offscreen(width, height);
      context.imageSmoothingQuality = quality;
      context.drawImage(canvas, 0, 0, width, height);
      return context.getImageData(0, 0, width, height);
    },
  };
}

export const resize: View = (form) => {
  form.heading('resize');
  const side = form.number(
    { key: 'size', label: 'Longer side' },
    { min: 16, max: 2560, step: 4, unit: ' px' },
    400,
  );
  const ours = withTensorwarp(convention(form, '', 'pillow'));

  form.heading('Compare');
  const against = form.choice({ key: 'against', label: 'With' }, ['canvas', 'another setting']);
  const rival =
    against === 'canvas' ? withCanvas(form) : withTensorwarp(convention(form, 'b.', 'opencv'));
  const show = form.choice({ key: 'show', label: 'As', displayOnly: true }, [
    'split',
    'difference',
  ]);
  const splitName = { key: 'split', label: 'Split', displayOnly: true };
  const split =
    show === 'split' ? form.number(splitName, { min: 0, max: 1, step: 0.01 }, 0.5) : undefined;
  const magnifier = { label: 'Magnifier', displayOnly: true, hidden: true };

  const wholeFactors = ours.wholeFactors === true || rival.wholeFactors === true;
  return {
    hint: wholeFactors
      ? 'Core ML’s nearest only enlarges, by whole factors, so the size is rounded to one.'
      : 'Drag on the picture, or use the arrow keys, to move the magnifier.',
    pointer: marker(form, magnifier, { x: 0.14, y: 0.78 }),
    comparison: { names: [ours.name, rival.name], split },
    render(picture, script) {
      const longer = Math.max(picture.image.width, picture.image.height);
      const size = fit(
        picture.image,
        wholeFactors ? longer * Math.max(1, Math.round(side / longer)) : side,
      );
      return {
        image: ours.scale(picture, size, script),
        rival: rival.scale(picture, size, script.aside()),
      };
    },
  };
};
