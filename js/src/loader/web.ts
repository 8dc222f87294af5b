import type { Host } from './host.js';

export const host: Host = {
  open: (address) => fetch(address),
  canShareMemory: () => globalThis.crossOriginIsolated,
  async importThreads() {
    // Vite and webpack copy a file that is named like this, and no bundler inlines it.
    const { href } = new URL('./threads.js', import.meta.url);
    return import(/* webpackIgnore: true */ /* @vite-ignore */ href) as ReturnType<
      Host['importThreads']
    >;
  },
};
