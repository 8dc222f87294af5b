// The controls of each warp, and what dragging does to them.
import type { Tensor } from 'tensorwarp';

import { listText, type Form } from '../form.js';
import { lens } from '../warps/lens.js';
import lensSource from '../warps/lens.js?raw';
import { push } from '../warps/push.js';
import pushSource from '../warps/push.js?raw';
import { swirl } from '../warps/swirl.js';
import swirlSource from '../warps/swirl.js?raw';
import type { Script } from '../worker/script.js';
import { marker, type Point, type Pointer } from './view.js';

const MAX_STROKES = 200;
/** A drag is cut into strokes this long, since a longer one would tear the picture. */
const STROKE_LENGTH = 0.03;

interface Tool extends Pointer {
  hint: string;
  /** In radians. */
  angle?: number;
  bend?(grid: Tensor<Float32Array>, script: Script, toGrid: (at: Point) => number[]): void;
}

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

const radius = (form: Form, initial: number) =>
  form.number({ key: 'radius', label: 'Radius' }, { min: 0.1, max: 1.5, step: 0.05 }, initial);

const moveCentre = (form: Form) => ({
  hint: 'Drag on the picture, or use the arrow keys, to move the centre.',
  ...marker(form, { label: 'Centre', hidden: true }, { x: 0.5, y: 0.5 }),
});

export const tools = {
  rotate(form: Form): Tool {
    const bounds = { min: -180, max: 180, step: 1, unit: '°' };
    const degrees = form.number({ key: 'angle', label: 'Angle' }, bounds, 15);
    return {
      hint: 'Drag around the middle, or use the left and right arrow keys, to turn the picture.',
      angle: (degrees * Math.PI) / 180,
      drag(start, aspect) {
        const bearing = ({ x, y }: Point) =>
          (Math.atan2(y - 0.5, (x - 0.5) * aspect) * 180) / Math.PI;
        return (to) => ({ angle: ((degrees + bearing(to) - bearing(start) + 900) % 360) - 180 });
      },
    };
  },
  swirl(form: Form): Tool {
    const twist = form.number(
      { key: 'twist', label: 'Twist' },
      { min: -6, max: 6, step: 0.1 },
      2.5,
    );
    const shape = { radius: radius(form, 1.3), twist };
    const centre = moveCentre(form);
    return {
      ...centre,
      bend(grid, script, toGrid) {
        script.apply(swirl, swirlSource, grid, { centre: toGrid(centre.at), ...shape });
      },
    };
  },
  lens(form: Form): Tool {
    const bounds = { min: -1, max: 0.9, step: 0.05 };
    const power = form.number({ key: 'power', label: 'Power' }, bounds, 0.7);
    const shape = { radius: radius(form, 0.8), power };
    const centre = moveCentre(form);
    return {
      ...centre,
      bend(grid, script, toGrid) {
        script.apply(lens, lensSource, grid, { centre: toGrid(centre.at), ...shape });
      },
    };
  },
  push(form: Form): Tool {
    const brush = radius(form, 0.35);
    const { at } = marker(form, { label: 'Brush', displayOnly: true }, { x: 0.5, y: 0.5 });
    // Four numbers to a stroke: where it began and where it ended.
    const list = form.list({ key: 'strokes', label: 'Clear the strokes' }, 4 * MAX_STROKES);
    const pointAt = (i: number) => ({ x: list[i], y: list[i + 1] });
    const count = Math.floor(list.length / 4);
    const full = count === MAX_STROKES;
    return {
      hint: full
        ? 'The address holds no more strokes. Clear them to go on.'
        : 'Drag on the picture, or use the arrow keys, to push it about.',
      at,
      drag(start) {
        const done = list.slice(0, 4 * count);
        let tip = start;
        return (to) => {
          while (distance(tip, to) > STROKE_LENGTH) {
            const share = STROKE_LENGTH / distance(tip, to);
            const next = { x: tip.x + share * (to.x - tip.x), y: tip.y + share * (to.y - tip.y) };
            done.push(tip.x, tip.y, next.x, next.y);
            tip = next;
          }
          const rest = distance(tip, to) > 0 ? [tip.x, tip.y, to.x, to.y] : [];
          return { ...to, strokes: listText([...done, ...rest]) };
        };
      },
      bend(grid, script, toGrid) {
        const strokes = Array.from({ length: count }, (_, i) =>
          [pointAt(4 * i), pointAt(4 * i + 2)].flatMap(toGrid),
        );
        script.apply(push, pushSource, grid, { radius: brush, strokes });
      },
    };
  },
};
