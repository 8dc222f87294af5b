import { transfer } from 'comlink';
import { useEffect, useRef, useState } from 'preact/hooks';

import { askRenderer } from '../worker/client.js';
import { messageOf } from '../workers.js';
import { openChart, openFile, type Source } from './sources.js';

export interface PictureState {
  /** What the worker holds. It is a new object for each frame of the camera. */
  loaded: Pick<Source, 'kind' | 'name'> | undefined;
  /** Why the last choice failed. The picture before it stays. */
  trouble: string | undefined;
  choose: (opening: Promise<Source>) => void;
}

/** Keeps the worker supplied with the chosen picture, and takes files dropped or pasted anywhere. */
export function usePicture(): PictureState {
  const [loaded, setLoaded] = useState<PictureState['loaded']>();
  const [trouble, setTrouble] = useState<string>();
  const wanted = useRef<Promise<Source> | undefined>(undefined);
  const playing = useRef<Source | undefined>(undefined);

  async function play(opening: Promise<Source>) {
    const source = await opening;
    if (opening !== wanted.current) return source.close?.();
    playing.current?.close?.();
    playing.current = source;
    for await (const bitmap of source.frames) {
      if (source !== playing.current) return;
      await askRenderer((renderer) => renderer.load(transfer(bitmap, [bitmap])));
      setLoaded({ kind: source.kind, name: source.name });
    }
  }

  function choose(opening: Promise<Source>) {
    wanted.current = opening;
    setTrouble(undefined);
    play(opening).catch((error: unknown) => {
      if (opening === wanted.current) setTrouble(messageOf(error));
    });
  }

  useEffect(() => {
    choose(openChart());
    const take = (event: Event, offer: DataTransfer | null) => {
      event.preventDefault();
      const file = offer?.files.item(0);
      if (file) choose(openFile(file));
      else setTrouble('That is not a picture. Drop or paste a picture file.');
    };
    addEventListener('dragover', (event) => {
      event.preventDefault();
    });
    addEventListener('drop', (event) => {
      take(event, event.dataTransfer);
    });
    addEventListener('paste', (event) => {
      take(event, event.clipboardData);
    });
  }, []);

  return { loaded, trouble, choose };
}
