// Holds the picture and runs the views on it, so that the page's own thread only draws.
import { expose, transfer } from 'comlink';
import { init, type Size } from 'tensorwarp';

import { Form } from '../form.js';
import { offscreen } from '../pixels.js';
import { views, type ViewName } from '../views/index.js';
import type { Picture } from '../views/view.js';
import { difference, type Difference } from './difference.js';
import { Script, type Step } from './script.js';

export type Rival = { image: ImageData } & Difference;

export interface Frame {
  input: Size;
  image: ImageData;
  rival?: Rival;
  steps: Step[];
  code: string;
}

let picture: Picture | undefined;

const renderer = {
  load(bitmap: ImageBitmap): void {
    const { width, height } = bitmap;
    const context = offscreen(width, height);
    // The views treat all channels alike, which suits only an opaque picture.
    context.fillStyle = 'white';
    context.fillRect(0, 0, width, height);
    context.drawImage(bitmap, 0, 0);
    bitmap.close();
    picture = { canvas: context.canvas, image: context.getImageData(0, 0, width, height) };
  },

  async render(view: ViewName, query: string, budgetMs: number): Promise<Frame> {
    await init();
    if (!picture) throw new Error('There is no picture yet.');
    const script = new Script(picture.image, budgetMs);
    const { image, rival } = views[view](new Form(query)).render(picture, script);
    const frame: Frame = {
      input: { width: picture.image.width, height: picture.image.height },
      image,
      rival: rival && { image: rival, ...difference(image, rival) },
      steps: script.steps,
      code: script.code,
    };
    const images = [image, frame.rival?.image, frame.rival?.heatMap];
    return transfer(
      frame,
      images.flatMap((each) => each?.data.buffer ?? []),
    );
  },
};

export type Renderer = typeof renderer;

expose(renderer);
