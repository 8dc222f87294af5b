import type { Changes, Form } from '../form.js';
import type { PictureState } from '../picture/use-picture.js';
import type { ViewName } from '../views/index.js';
import type { Setup } from '../views/view.js';
import { useFrame } from '../worker/use-frame.js';
import { Call } from './call.js';
import { Controls } from './controls.js';
import { Magnifier } from './magnifier.js';
import { PicturePicker } from './picture-picker.js';
import { Stage } from './stage.js';
import { Timing } from './timing.js';

const ALIASING = 'The chart has one set of rings, around its centre. Any others are aliasing.';

interface Props {
  name: ViewName;
  setup: Setup;
  form: Form;
  picture: PictureState;
  change: (changes: Changes) => void;
}

/** The page of any view: its result, time, controls and code. */
export function Studio({ name, setup, form, picture, change }: Props) {
  const { frame, trouble, busy } = useFrame(name, form.effective.toString(), picture.loaded);
  const { comparison, pointer } = setup;
  const showsAliasing = comparison?.split !== undefined && picture.loaded?.kind === 'chart';
  const message = picture.trouble ?? trouble;
  return (
    <main class="studio" aria-busy={busy && picture.loaded?.kind !== 'camera'}>
      <div class="bench">
        <section class="card result" aria-label="Result">
          {message && <p role="alert">{message}</p>}
          <Timing frame={frame} remark={showsAliasing ? ALIASING : undefined} />
          <div class="stage">{frame && <Stage frame={frame} setup={setup} change={change} />}</div>
          <p class="note" id="hint">
            {setup.hint}
          </p>
        </section>
        <aside>
          <section class="card settings" aria-label="Settings">
            <PicturePicker {...picture} />
            <Controls fields={form.fields} change={change} />
          </section>
          {frame?.rival && comparison && pointer?.at && (
            <Magnifier
              image={frame.image}
              rival={frame.rival}
              names={comparison.names}
              at={pointer.at}
            />
          )}
        </aside>
      </div>
      {frame && <Call code={frame.code} />}
    </main>
  );
}
