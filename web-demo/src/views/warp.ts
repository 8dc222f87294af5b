import type { Size } from 'tensorwarp';

import { tidy } from '../form.js';
import { fromPlanes } from '../pixels.js';
import { fit, type View } from './view.js';
import { tools } from './warp-tools.js';

const LONGER_SIDE = 800;
/** Warps are smooth, so JavaScript bends a coarse grid and `resize` fills in the rest. */
const COARSE_SIDE = 200;

export const warp: View = (form) => {
  form.heading('Grid');
  const toolNames = ['rotate', 'swirl', 'lens', 'push'] as const;
  const tool = tools[form.choice({ key: 'warp', label: 'Warp' }, toolNames, 'swirl')](form);
  const zoomBounds = { min: 0.3, max: 4, step: 0.05, unit: '×' };
  const zoom = form.number({ key: 'zoom', label: 'Zoom' }, zoomBounds, 0.85);

  form.heading('gridSample');
  const options = {
    mode: form.choice({ key: 'mode', label: 'mode' }, ['nearest', 'linear', 'cubic'], 'linear'),
    paddingMode: form.choice(
      { key: 'paddingMode', label: 'paddingMode' },
      ['zeros', 'border', 'reflection'],
      'reflection',
    ),
    alignCorners: form.flag({ key: 'alignCorners', label: 'alignCorners' }, true),
  };

  return {
    hint: tool.hint,
    pointer: tool,
    render({ image }, script) {
      const { width, height } = fit(image, LONGER_SIDE);
      const x = script.const('x').imageToTensor(image, { width, height, type: 'uint8' });

      // Grid coordinates span -1 to 1 both ways, so a true rotation must allow for the shape.
      const [cos, sin] = [Math.cos, Math.sin].map((of) => of(tool.angle ?? 0) / zoom);
      const matrix = [cos, (sin * height) / width, 0, (-sin * width) / height, cos, 0].map(tidy);
      const theta = { data: Float32Array.from(matrix), dims: [1, 2, 3] };
      const gridOf = (name: string, size: Size) =>
        script
          .const(name)
          .affineGrid(theta, { size: [1, 3, size.height, size.width], alignCorners: true });

      const bentGrid = () => {
        const coarse = gridOf('coarse', fit(image, COARSE_SIDE));
        tool.bend?.(coarse, script, (at) => [at.x, at.y].map((v) => tidy((2 * v - 1) / zoom)));
        return script.const('grid').resize(coarse, {
          sizes: [height, width],
          axes: [1, 2],
          mode: 'linear',
          coordinateTransformationMode: 'align_corners',
        });
      };
      const grid = tool.bend ? bentGrid() : gridOf('grid', { width, height });
      return { image: fromPlanes(script.const('y').gridSample(x, grid, options)) };
    },
  };
};
