// Serves a folder and starts browsers, for the tests and the benchmark.
import { once } from 'node:events';
import { createServer } from 'node:http';

import { chromium } from 'playwright-core';
import puppeteer from 'puppeteer-core';
import sirv from 'sirv';
import which from 'which';

/** The headers that make a page cross-origin isolated, as threads need. */
export const isolation = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/**
 * Serves a folder on a free loopback port.
 * @param {string} folder
 * @param {Record<string, string>} [headers] Added to every response.
 * @returns {Promise<{ url: string, close: () => void }>} `url` ends with a slash.
 */
export async function serve(folder, headers = {}) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    response.setHeaders(new Map(Object.entries(headers)));
    files(request, response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${port}/`,
    close: () => server.close().closeAllConnections(),
  };
}

/**
 * The program that a variable names, or else the first of `names` on PATH.
 * @param {string} variable
 * @param {string[]} names
 */
export function findProgram(variable, names) {
  const path =
    process.env[variable] ?? names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!path) throw new Error(`Install ${names[0]}, or set ${variable} to its path.`);
  return path;
}

/**
 * Starts the machine's own Chromium, headless, as a Playwright browser.
 * @param {string[]} [args] More command-line flags.
 */
export function launchChromium(args = []) {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  return chromium.launch({ executablePath: findProgram('TENSORWARP_CHROMIUM', names), args });
}

/** Starts the machine's own Firefox through Puppeteer, since Playwright needs a patched build. */
export function launchFirefox() {
  const executablePath = findProgram('TENSORWARP_FIREFOX', ['firefox-esr', 'firefox']);
  return puppeteer.launch({ browser: 'firefox', executablePath, protocolTimeout: 0 });
}

/** Both kinds of browser have `newPage` and `close`, and their pages `goto`, `evaluate` and `on`. */
export const browsers = { chromium: launchChromium, firefox: launchFirefox };
