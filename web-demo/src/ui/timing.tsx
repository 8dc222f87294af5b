import type { Size } from 'tensorwarp';

import { formatMs } from '../time.js';
import type { Frame } from '../worker/render.worker.js';

const sizeText = ({ width, height }: Size) => `${width} × ${height}`;

export function Timing({ frame, remark }: { frame?: Frame; remark?: string }) {
  if (!frame) return <div class="timing" />;
  const total = frame.steps.reduce((sum, step) => sum + step.ms, 0);
  return (
    <div class="timing">
      <p class="total">
        <strong>{formatMs(total)}</strong> ms
      </p>
      <p class="job">
        <b>
          {sizeText(frame.input)} to {sizeText(frame.image)}
        </b>
        on one thread, copies included
      </p>
      {remark && <p class="remark">{remark}</p>}
      {frame.steps.length > 1 && (
        <dl>
          {frame.steps.map(({ name, ms }, i) => (
            <div key={i}>
              <dt>{name}</dt>
              <dd>{formatMs(ms)} ms</dd>
            </div>
          ))}
        </dl>
      )}
    </div>
  );
}
