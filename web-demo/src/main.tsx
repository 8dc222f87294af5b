import { render } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

import { Form } from './form.js';
import logo from './logo.svg';
import { openChart } from './picture/sources.js';
import { usePicture } from './picture/use-picture.js';
import { Race } from './race/race.js';
import { Studio } from './ui/studio.js';
import { hashOf, useAddress, useShownHash } from './use-address.js';
import { views } from './views/index.js';

const titles = { resize: 'Resize', warp: 'Warp', mosaic: 'Mosaic', race: 'Race' };
const pages = Object.keys(titles) as (keyof typeof titles)[];

function App() {
  const { address, change } = useAddress();
  const picture = usePicture();
  const page = pages.find((name) => name === address.page) ?? 'resize';
  const form = new Form(address.query);
  const view = page === 'race' ? undefined : { name: page, setup: views[page](form) };

  // Each tab leads back to the settings that it was left with.
  const links = useRef(new Map<string, string>()).current;
  const hash = hashOf(page, form.changed.toString());
  links.set(page, hash);
  useShownHash(hash, address);

  // A running camera would take processor time from the race.
  const cameraInRace = page === 'race' && picture.loaded?.kind === 'camera';
  useEffect(() => {
    if (cameraInRace) picture.choose(openChart());
  }, [cameraInRace]);

  return (
    <>
      <header>
        <h1>
          <img src={logo} alt="" width={28} height={28} />
          tensorwarp
        </h1>
        <p>Resize, warp and join tensors on WebAssembly SIMD. Match Pillow, OpenCV or PyTorch.</p>
        <nav aria-label="Views">
          {pages.map((name) => (
            <a
              key={name}
              href={links.get(name) ?? hashOf(name, '')}
              aria-current={name === page && 'page'}
            >
              {titles[name]}
            </a>
          ))}
        </nav>
      </header>
      {view ? (
        <Studio key={page} {...view} form={form} picture={picture} change={change} />
      ) : (
        <Race />
      )}
      <footer>Everything runs in this browser. Your pictures are never sent anywhere.</footer>
    </>
  );
}

render(<App />, document.body);
