import sharp from 'sharp';

import { chooseFile, copiedCall, drag, pixels, runModule, settled, startDemo } from './page.mjs';

let demo;
let visitor;

async function visit(hash, options) {
  visitor = await demo.visit(hash, options);
  if (hash !== '#race') await settled(visitor.page);
  return visitor.page;
}

const fetchedOnnxruntime = () =>
  visitor.requests.some((request) => /ort-wasm|race/.test(request.url()));
const shownCode = (page) => page.locator('pre').innerText();
const pixelAt = ({ data, width }, x, y) => [...data.subarray(4 * (y * width + x)).subarray(0, 3)];

/** An opaque picture with detail everywhere, as RGBA bytes and as a file. */
async function speckles(width, height) {
  const data = Buffer.alloc(4 * width * height).map((_, i) => (i % 4 === 3 ? 255 : (i * i) % 251));
  return {
    data,
    png: await sharp(data, { raw: { width, height, channels: 4 } })
      .png()
      .toBuffer(),
  };
}

async function showFile(page, name, buffer) {
  await chooseFile(page, name, buffer);
  await page.getByText(name, { exact: true }).waitFor();
  await settled(page);
}

beforeAll(async () => {
  demo = await startDemo();
});

afterAll(() => demo.stop());

afterEach(async () => {
  await visitor.context.close();
  expect(visitor.errors).toEqual([]);
  // Nothing leaves the browser: all it ever does is fetch the site's own files.
  expect(visitor.requests.length).toBeGreaterThan(0);
  const others = visitor.requests.filter(
    (request) => request.method() !== 'GET' || !request.url().startsWith(demo.url),
  );
  expect(others.map((request) => request.url())).toEqual([]);
});

describe('the views', () => {
  test('open on the chart, with a time, a magnifier and a difference from the canvas', async () => {
    const page = await visit();
    expect(Number(await page.locator('.total strong').innerText())).toBeGreaterThan(0);
    const [ours, canvas] = [await pixels(page), await pixels(page, 'Compared result')];
    expect([ours.width, ours.height]).toEqual([400, 250]);

    await drag(page, [0.2, 0.2], [0.401, 0.402]);
    const magnifier = await page.getByRole('region', { name: 'Magnifier' }).innerText();
    const largest = ours.data.reduce((max, v, i) => Math.max(max, Math.abs(v - canvas.data[i])), 0);
    expect(magnifier).toContain('Pixel 160, 100');
    expect(magnifier).toContain(pixelAt(ours, 160, 100).join(' '));
    expect(magnifier).toContain(`up to ${largest} of 255`);
    expect(pixelAt(await pixels(page, 'Magnified: browser canvas, low'), 7, 7)).toEqual(
      pixelAt(canvas, 160, 100),
    );

    await drag(page, [0.5, 0.5], [0.8, 0.5]);
    expect(await page.getByRole('slider', { name: 'Split' }).inputValue()).toBe('0.8');
    expect(fetchedOnnxruntime()).toBe(false);
  });

  test('draw a flat heat map only for settings that agree', async () => {
    const page = await visit('#resize?against=another+setting&b.like=pillow&show=difference');
    const colours = async () => {
      const { data } = await pixels(page, 'Heat map of the difference');
      return new Set(data.toString('hex').match(/.{8}/g)).size;
    };
    expect(await colours()).toBe(1);
    await page.getByLabel('mode').last().selectOption('nearest');
    await settled(page);
    expect(await colours()).toBeGreaterThan(50);
  });

  test('run every mode of every library', async () => {
    const page = await visit('#resize?size=96');
    await showFile(page, 'small.png', (await speckles(48, 32)).png);
    const choose = (name, value) =>
      page.evaluate(
        ([name, value]) => {
          const settings = new URLSearchParams(location.hash.split('?')[1]);
          settings.set(name, value);
          location.hash = `resize?${settings}`;
          return new Promise((resolve) => addEventListener('hashchange', () => resolve()));
        },
        [name, value],
      );
    const offered = (name) =>
      page.locator(`#${name} option, label:has([name=${name}])`).allInnerTexts();
    let count = 0;
    for (const like of await offered('like')) {
      await choose('like', like);
      await settled(page);
      for (const mode of await offered('mode')) {
        await choose('mode', mode);
        await settled(page);
        const code = await shownCode(page);
        expect(code).toContain(`mode: '${mode}'`);
        expect(code.includes(`like: '${like}'`)).toBe(like !== 'onnx');
        count++;
      }
    }
    expect(count).toBe(29);
  });

  test.each(['rotate', 'swirl', 'lens', 'push'])(
    '%s follows a drag, and its link restores it',
    async (warp) => {
      const page = await visit(`#warp?warp=${warp}&paddingMode=zeros`);
      const before = await pixels(page);
      expect(pixelAt(before, 0, 0)).toEqual([0, 0, 0]);
      await drag(page, [0.6, 0.3], [0.7, 0.6]);
      const after = await pixels(page);
      expect(after.data.equals(before.data)).toBe(false);

      await page.waitForURL(/angle=|y=0\.6/);
      await page.reload();
      await settled(page);
      expect((await pixels(page)).data.equals(after.data)).toBe(true);
    },
  );

  test.each([
    '#resize?like=onnx&mode=cubic&coordinateTransformationMode=tf_crop_and_resize&size=200',
    '#warp?warp=rotate&mode=cubic&paddingMode=border',
    '#warp?warp=push&strokes=0.5_0.5_0.52_0.53',
    '#mosaic?rows=1&blockWidth=5',
  ])('the call copied from %s gives the same pixels in Node', async (hash) => {
    const page = await visit(hash);
    const picture = await speckles(120, 45);
    await showFile(page, 'speckles.png', picture.png);
    const withPicture = (await copiedCall(page)).replace(
      /^const image = .*$/m,
      "$& image.data.set((await import('node:fs')).readFileSync(0));",
    );
    const result = runModule(`${withPicture}\nprocess.stdout.write(y.data);`, picture.data);

    const { data, width, height } = await pixels(page);
    const area = width * height;
    const expected = hash.startsWith('#warp')
      ? Buffer.alloc(3 * area).map((_, i) => data[4 * (i % area) + Math.floor(i / area)])
      : data;
    expect(result.equals(expected)).toBe(true);
  });
});

describe('the picture', () => {
  test('may be a 12-megapixel photo that its EXIF data turns upright', async () => {
    // Stored on its side, with red at the left. Orientation 6 brings that to the top.
    const photo = await sharp({
      create: { width: 2000, height: 3000, channels: 3, background: 'red' },
    })
      .extend({ right: 2000, background: 'blue' })
      .withMetadata({ orientation: 6 })
      .jpeg()
      .toBuffer();
    const page = await visit();
    await showFile(page, 'photo.jpg', photo);
    expect(await page.locator('.job').innerText()).toContain('3000 × 4000 to 300 × 400');
    const result = await pixels(page);
    const hue = (x, y) => pixelAt(result, x, y).map((level) => Math.round(level / 255));
    expect([hue(290, 10), hue(10, 390)]).toEqual([
      [1, 0, 0],
      [0, 0, 1],
    ]);
  });

  test('may be dropped or pasted, and may be one pixel high', async () => {
    const page = await visit('#mosaic');
    for (const [type, width] of [
      ['drop', 900],
      ['paste', 1],
    ]) {
      await page.evaluate(
        ([type, bytes]) => {
          const offer = new DataTransfer();
          offer.items.add(new File([Uint8Array.from(bytes)], `${type}.png`));
          const init = { bubbles: true, dataTransfer: offer, clipboardData: offer };
          document.body.dispatchEvent(
            new (type === 'drop' ? DragEvent : ClipboardEvent)(type, init),
          );
        },
        [type, [...(await speckles(width, 1)).png]],
      );
      await page.locator('.job', { hasText: `${width} × 1 to` }).waitFor();
    }
  });

  test('stays when a file is no picture or too large, and the message says which', async () => {
    const page = await visit();
    const before = await pixels(page);
    const name = '<img src=x onerror=alert(1)>.jpg';
    await chooseFile(page, name, Buffer.from('Dear diary'));
    expect(await page.getByRole('alert').innerText()).toContain(`“${name}” is not a picture`);
    await chooseFile(page, 'long.png', (await speckles(20_000, 1)).png);
    await page.getByRole('alert').getByText('16384 pixels a side').waitFor();
    expect((await pixels(page)).data.equals(before.data)).toBe(true);

    await showFile(page, 'good.png', (await speckles(8, 8)).png);
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  test('may be the camera, live, which is released afterwards', async () => {
    const page = await visit();
    await page.evaluate(() => {
      const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
      navigator.mediaDevices.getUserMedia = async (wish) => (window.stream = await open(wish));
    });
    await page.getByRole('button', { name: 'Camera' }).click();
    await page.getByText('1280 × 720 to').waitFor();
    await page.waitForFunction(() => {
      window.seen ??= new Set();
      return window.seen.add(document.querySelector('canvas').toDataURL()).size > 3;
    });
    await page.getByRole('button', { name: 'Test chart' }).click();
    await page.getByText('1280 × 800 to').waitFor();
    expect(await page.evaluate(() => window.stream.active)).toBe(false);
  });

  test('stays when the camera is refused', async () => {
    const page = await visit('', { permissions: [] });
    await page.getByRole('button', { name: 'Camera' }).click();
    expect(await page.getByRole('alert').innerText()).toMatch(/camera/);
    expect((await pixels(page)).width).toBe(400);
  });
});

describe('the page', () => {
  test('replaces settings that are stale or malformed', async () => {
    const page = await visit();
    const markup = encodeURIComponent("'<img src=x onerror=alert(1)>");
    for (const [given, kept] of [
      [`#resize?like=opencv&mode=${markup}&size=-5&${markup}=1`, '#resize?size=16&like=opencv'],
      ['#constructor?like=__proto__&size=NaN&x=1e999&split=%', '#resize'],
      [`#warp?warp=push&strokes=0.1_${markup}_9&zoom=0`, '#warp?warp=push&zoom=0.3'],
      ['#mosaic?rows=1e9&columns=0.7&join=', '#mosaic?rows=6&columns=1'],
    ]) {
      await page.goto(demo.url + given);
      await page.waitForURL(demo.url + kept);
      await settled(page);
      expect(await page.content()).not.toContain('onerror');
    }
  });

  test('works by keyboard', async () => {
    const page = await visit();
    async function tabTo(target) {
      const focused = () => target.evaluate((element) => element === document.activeElement);
      for (let presses = 0; presses < 40 && !(await focused()); presses++)
        await page.keyboard.press('Tab');
      expect(await focused()).toBe(true);
    }
    await tabTo(page.getByRole('link', { name: 'Warp' }));
    await page.keyboard.press('Enter');
    await page.getByText('paddingMode', { exact: true }).waitFor();
    await tabTo(page.getByRole('application'));
    await page.keyboard.press('ArrowLeft');
    await tabTo(page.getByRole('radio', { name: 'swirl' }));
    await page.keyboard.press('ArrowRight');
    await tabTo(page.getByRole('slider', { name: 'Zoom' }));
    await page.keyboard.press('End');
    await tabTo(page.getByRole('checkbox'));
    await page.keyboard.press('Space');
    await page.waitForURL(`${demo.url}#warp?warp=lens&x=0.48&zoom=4&alignCorners=false`);
    await settled(page);
    expect(await shownCode(page)).toContain('alignCorners: false');
  });

  test('fits a small phone', async () => {
    const page = await visit('#resize?like=onnx', { viewport: { width: 320, height: 640 } });
    for (const name of ['Resize', 'Warp', 'Mosaic', 'Race']) {
      await page.getByRole('link', { name }).click();
      await page.getByRole('link', { name }).and(page.locator('[aria-current=page]')).waitFor();
      await page.locator('pre').waitFor();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    }
  });
});

describe('the race', () => {
  test('loads onnxruntime-web on request, survives a failed download, and agrees with it', async () => {
    const page = await visit('#race');
    const start = page.getByRole('button', { name: 'Start the race' });
    runModule(await copiedCall(page));
    expect(fetchedOnnxruntime()).toBe(false);

    await visitor.context.route('**/*.wasm', (route) => route.fulfill({ status: 404 }), {
      times: 1,
    });
    await start.click();
    expect(await page.getByRole('alert').innerText()).toContain('did not load');

    await start.click();
    await page.getByText(/Running job \d of 7/).waitFor();
    await page.getByRole('button', { name: 'Race again' }).waitFor({ timeout: 90_000 });
    expect(fetchedOnnxruntime()).toBe(true);
    expect(await page.locator('.start').innerText()).toContain('All results agree');
    expect(await page.getByText(/^[\d.]+ ms$/).count()).toBe(14);
  });
});
