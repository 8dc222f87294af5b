import type { Size } from 'tensorwarp';

import type { Changes, Form, Named } from '../form.js';
import type { Script } from '../worker/script.js';

/** A place on the result, from 0 to 1 each way. */
export interface Point {
  x: number;
  y: number;
}

export interface Picture {
  image: ImageData;
  /** The same pixels, for drawing. */
  canvas: OffscreenCanvas;
}

export interface Scene {
  image: ImageData;
  /** Another way to the same picture, to compare with. */
  rival?: ImageData;
}

export interface Comparison {
  /** The names of the result and of its rival. */
  names: [string, string];
  /** Where the rival begins, or nothing to show the difference. */
  split: number | undefined;
}

export interface Pointer {
  /** Where the marker is, if there is one. */
  at?: Point;
  /** Begins a drag, and returns what follows it. `aspect` is the result's width over its height. */
  drag(start: Point, aspect: number): (to: Point) => Changes;
}

/** A view with its settings read. */
export interface Setup {
  hint: string;
  /** Runs in the worker. Calls made through `script` are timed and shown. */
  render(picture: Picture, script: Script): Scene;
  pointer?: Pointer;
  comparison?: Comparison;
}

export type View = (form: Form) => Setup;

/** The size with the shape of `image` whose longer side is `side`. */
export function fit(image: Size, side: number): Size {
  const scale = side / Math.max(image.width, image.height);
  return {
    width: Math.max(1, Math.round(image.width * scale)),
    height: Math.max(1, Math.round(image.height * scale)),
  };
}

/** A marker that goes where it is dragged. */
export function marker(form: Form, name: Omit<Named, 'key'>, initial: Point): Required<Pointer> {
  const along = (key: keyof Point) =>
    form.number(
      { ...name, key, label: `${name.label} ${key}` },
      { min: 0, max: 1, step: 0.001 },
      initial[key],
    );
  return { at: { x: along('x'), y: along('y') }, drag: () => (to) => ({ ...to }) };
}
