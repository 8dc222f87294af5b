import { useRef } from 'preact/hooks';

import { openCamera, openChart, openFile } from '../picture/sources.js';
import type { PictureState } from '../picture/use-picture.js';

export function PicturePicker({ loaded, choose }: PictureState) {
  const input = useRef<HTMLInputElement>(null);
  const buttons = [
    {
      kind: 'chart',
      label: 'Test chart',
      press: () => {
        choose(openChart());
      },
    },
    { kind: 'file', label: 'Your file', press: () => input.current?.click() },
    {
      kind: 'camera',
      label: 'Camera',
      press: () => {
        choose(loaded?.kind === 'camera' ? openChart() : openCamera());
      },
    },
  ];
  return (
    <>
      <h2>Picture</h2>
      <div class="segments">
        {buttons.map(({ kind, label, press }) => (
          <button key={kind} aria-pressed={loaded?.kind === kind} onClick={press}>
            {label}
          </button>
        ))}
      </div>
      <p class="note">
        {loaded?.kind === 'file' ? loaded.name : 'You can also drop or paste a picture anywhere.'}
      </p>
      <input
        ref={input}
        type="file"
        accept="image/*"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.item(0);
          if (file) choose(openFile(file));
          // Lets the same file be chosen again.
          currentTarget.value = '';
        }}
      />
    </>
  );
}
