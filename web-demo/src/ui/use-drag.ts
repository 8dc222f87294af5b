import type { TargetedPointerEvent } from 'preact';
import { useRef } from 'preact/hooks';

import { clamp, type Changes } from '../form.js';
import type { Point, Pointer } from '../views/view.js';

const ARROWS = new Map([
  ['ArrowLeft', [-1, 0]],
  ['ArrowRight', [1, 0]],
  ['ArrowUp', [0, -1]],
  ['ArrowDown', [0, 1]],
]);
const KEY_STEP = 0.02;
const FINE_KEY_STEP = 0.002;
/** Where the keys take hold of a picture that has no marker. */
const TOP: Point = { x: 0.5, y: 0 };

const inside = (x: number, y: number): Point => ({ x: clamp(x, 0, 1), y: clamp(y, 0, 1) });

function pointOf({ currentTarget, clientX, clientY }: TargetedPointerEvent<HTMLElement>): Point {
  const box = currentTarget.getBoundingClientRect();
  return inside((clientX - box.x) / box.width, (clientY - box.y) / box.height);
}

/** Attributes that turn a drag, by pointer or by arrow keys, into changes of the settings. */
export function useDrag(
  pointer: Pointer | undefined,
  aspect: number,
  change: (changes: Changes) => void,
) {
  const follow = useRef<ReturnType<Pointer['drag']> | undefined>(undefined);
  if (!pointer) return {};
  return {
    tabIndex: 0,
    role: 'application' as const,
    'aria-label': 'Picture',
    onPointerDown(event: TargetedPointerEvent<HTMLElement>) {
      if (event.button !== 0 || !event.isPrimary) return;
      const start = pointOf(event);
      const onDivider = (event.target as Element).matches('.divider');
      follow.current = onDivider ? (to) => ({ split: to.x }) : pointer.drag(start, aspect);
      event.currentTarget.setPointerCapture(event.pointerId);
      change(follow.current(start));
    },
    onPointerMove(event: TargetedPointerEvent<HTMLElement>) {
      if (follow.current && event.isPrimary) change(follow.current(pointOf(event)));
    },
    onLostPointerCapture() {
      follow.current = undefined;
    },
    onKeyDown(event: KeyboardEvent) {
      const arrow = ARROWS.get(event.key);
      if (!arrow || event.altKey || event.metaKey) return;
      event.preventDefault();
      const [dx, dy] = arrow.map((sign) => sign * (event.shiftKey ? FINE_KEY_STEP : KEY_STEP));
      const start = pointer.at ?? TOP;
      change(pointer.drag(start, aspect)(inside(start.x + dx, start.y + dy)));
    },
  };
}
