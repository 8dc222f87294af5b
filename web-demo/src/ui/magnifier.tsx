import type { Point } from '../views/view.js';
import type { Rival } from '../worker/render.worker.js';
import { Pixels } from './pixels.js';

/** The pixels shown to each side of the middle one. */
const REACH = 7;

interface Props {
  image: ImageData;
  rival: Rival;
  names: [string, string];
  at: Point;
}

export function Magnifier({ image, rival, names, at }: Props) {
  const x = Math.min(image.width - 1, Math.floor(at.x * image.width));
  const y = Math.min(image.height - 1, Math.floor(at.y * image.height));
  const window = { left: x - REACH, top: y - REACH, side: 2 * REACH + 1 };
  const offset = 4 * (y * image.width + x);
  return (
    <section class="card magnifier" aria-label="Magnifier" style={{ '--side': window.side }}>
      <h2>
        Pixel {x}, {y}
      </h2>
      {[image, rival.image].map((each, i) => (
        <figure key={i}>
          <div>
            <Pixels image={each} window={window} label={`Magnified: ${names[i]}`} />
          </div>
          <figcaption>
            {names[i]} <samp>{each.data.subarray(offset, offset + 3).join(' ')}</samp>
          </figcaption>
        </figure>
      ))}
      <p>
        {rival.max === 0
          ? 'The two pictures are identical.'
          : `The two pictures differ by up to ${rival.max} of 255 levels, and by ${rival.mean.toFixed(1)} on average.`}
      </p>
    </section>
  );
}
