// Builds the demo, serves it from a sub-folder, and opens it as a visitor would.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { launchChromium, serve } from '../browser/harness.mjs';

export async function startDemo() {
  const folder = mkdtempSync(join(tmpdir(), 'tensorwarp-demo-'));
  execFileSync(
    'npx',
    ['vite', 'build', 'web-demo', '--emptyOutDir', '--outDir', join(folder, 'some/where')],
    {
      // Jest sets this to `test`, which Vite takes as a request for a development build.
      env: { ...process.env, NODE_ENV: 'production' },
    },
  );
  const server = await serve(folder);
  const browser = await launchChromium(['--use-fake-device-for-media-stream']);
  const url = `${server.url}some/where/`;
  return {
    url,
    /** A new visitor. `requests` and `errors` go on growing, and cover the workers too. */
    async visit(hash = '', options = {}) {
      const context = await browser.newContext({
        permissions: ['camera', 'clipboard-read', 'clipboard-write'],
        ...options,
      });
      const requests = [];
      const errors = [];
      context.on('request', (request) => requests.push(request));
      context.on('weberror', (error) => errors.push(error.error().message));
      const page = await context.newPage();
      page.setDefaultTimeout(30_000);
      await page.goto(url + hash);
      return { page, context, requests, errors };
    },
    async stop() {
      await browser.close();
      server.close();
      rmSync(folder, { recursive: true });
    },
  };
}

/** Waits until the result on the page is that of its current settings. */
export async function settled(page) {
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  await page.locator('main[aria-busy=false] .picture').waitFor();
}

/** The pixels of the canvas with this label. */
export async function pixels(page, name = 'Result') {
  const { base64, ...size } = await page
    .getByRole('img', { name, exact: true })
    .evaluate((canvas) => {
      const { width, height } = canvas;
      const { data } = canvas.getContext('2d').getImageData(0, 0, width, height);
      return new Promise((resolve) => {
        const reader = new FileReader();
        reader.onload = () => resolve({ width, height, base64: reader.result.split(',')[1] });
        reader.readAsDataURL(new Blob([data]));
      });
    });
  return { ...size, data: Buffer.from(base64, 'base64') };
}

export function chooseFile(page, name, buffer) {
  return page.locator('input[type=file]').setInputFiles({ name, mimeType: 'image/jpeg', buffer });
}

/** Drags across the picture, between places given as fractions of it. */
export async function drag(page, from, to) {
  const box = await page.locator('.picture').boundingBox();
  const place = ([x, y]) => [box.x + x * box.width, box.y + y * box.height];
  await page.mouse.move(...place(from));
  await page.mouse.down();
  await page.mouse.move(...place(to), { steps: 3 });
  await page.mouse.up();
  await settled(page);
}

export async function copiedCall(page) {
  await page.getByRole('button', { name: 'Copy' }).click();
  await page.getByText('Copied').waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Runs a module in Node, where it imports the built package, and returns what it prints. */
export function runModule(source, input) {
  return execFileSync(process.execPath, ['--input-type=module', '--eval', source], {
    input,
    maxBuffer: 1 << 26,
  });
}
