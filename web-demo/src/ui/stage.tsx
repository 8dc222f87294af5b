import type { Changes } from '../form.js';
import type { Comparison, Setup } from '../views/view.js';
import { HEAT } from '../worker/difference.js';
import type { Frame, Rival } from '../worker/render.worker.js';
import { Pixels } from './pixels.js';
import { useDrag } from './use-drag.js';

/** Up to this size a result is shown as sharp squares. Beyond it, uneven squares would add moiré. */
const MAX_BLOCKY_SIDE = 200;

const percent = (fraction: number) => `${100 * fraction}%`;

interface Props {
  frame: Frame;
  setup: Setup;
  change: (changes: Changes) => void;
}

function Overlay({ rival, names, split }: { rival: Rival } & Comparison) {
  if (split === undefined) {
    const colours = HEAT.map((colour) => `rgb(${colour.join()})`).join();
    return (
      <>
        <Pixels image={rival.heatMap} label="Heat map of the difference" />
        <span class="tag">
          0 <i style={{ background: `linear-gradient(90deg, ${colours})` }} /> 255 levels
        </span>
      </>
    );
  }
  return (
    <>
      <Pixels
        image={rival.image}
        label="Compared result"
        style={{ clipPath: `inset(0 0 0 ${percent(split)})` }}
      />
      <span class="tag">tensorwarp: {names[0]}</span>
      <span class="tag">{names[1]}</span>
      <div class="divider" style={{ left: percent(split) }} />
    </>
  );
}

export function Stage({ frame: { image, rival }, setup: { pointer, comparison }, change }: Props) {
  const aspect = image.width / image.height;
  const drag = useDrag(pointer, aspect, change);
  const blocky = Math.max(image.width, image.height) <= MAX_BLOCKY_SIDE;
  return (
    <div
      class="picture"
      style={{ '--aspect': aspect, imageRendering: blocky ? 'pixelated' : 'auto' }}
      aria-describedby="hint"
      {...drag}
    >
      <Pixels image={image} label="Result" />
      {rival && comparison && <Overlay rival={rival} {...comparison} />}
      {pointer?.at && (
        <div class="marker" style={{ left: percent(pointer.at.x), top: percent(pointer.at.y) }} />
      )}
    </div>
  );
}
