import type { Placement, PlacementData, Rectangle, Size } from './image-options.js';
import { heapFor } from './runtime.js';
import type { List } from './types.js';

/** Frozen, because every call that shares a plan shares its placement. */
export class FrozenPlacement implements Placement {
  readonly image: Size;
  readonly tensor: Size;
  readonly crop: Rectangle;
  readonly content: Rectangle;

  constructor({ image, tensor, crop, content }: PlacementData) {
    this.image = Object.freeze(image);
    this.tensor = Object.freeze(tensor);
    this.crop = Object.freeze(crop);
    this.content = Object.freeze(content);
    Object.freeze(this);
  }

  pointsToImage(points: List): number[] {
    return this.#map('pointsToImage', points, true, false);
  }

  boxesToImage(boxes: List): number[] {
    return this.#map('boxesToImage', boxes, true, true);
  }

  pointsToTensor(points: List): number[] {
    return this.#map('pointsToTensor', points, false, false);
  }

  #map(caller: string, coordinates: List, toImage: boolean, boxes: boolean): number[] {
    const heap = heapFor(caller);
    // A copy, since the list may be a view of the heap, which the engine may grow.
    const list = ArrayBuffer.isView(coordinates) ? Array.from(coordinates) : coordinates;
    return heap.unwrap(caller, heap.engine.map_coordinates(this, list, toImage, boxes));
  }
}
