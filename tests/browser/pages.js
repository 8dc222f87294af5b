// Chromium pages for the tests of one file, closed after each test.
import { inConsumer } from '../package/consumer.js';
import { launchChromium, serve } from './harness.mjs';

export const policy = (rules) => ({ 'Content-Security-Policy': rules });
export const STRICT = policy("default-src 'self' 'wasm-unsafe-eval'");

let browser;
const opened = [];

beforeAll(async () => {
  browser = await launchChromium();
});
afterEach(async () => {
  while (opened.length > 0) await opened.pop().close();
});
afterAll(() => browser?.close());

export function closeAfterTest(resource) {
  opened.push(resource);
  return resource;
}

/** Opens a page, and records the scripts and binaries that it fetches and what it complains of. */
export async function visit(url) {
  const page = closeAfterTest(await browser.newPage());
  const downloads = [];
  const complaints = [];
  page.on('request', (request) => downloads.push(new URL(request.url()).pathname));
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => {
    if (['warning', 'error'].includes(message.type())) complaints.push(message.text());
  });
  await page.goto(url);
  return { page, downloads, complaints };
}

/** Serves a folder of the user's project, and opens its `index.html`. */
export async function visitFolder(folder, headers, path = '') {
  return visit(closeAfterTest(await serve(inConsumer(folder), headers)).url + path);
}
