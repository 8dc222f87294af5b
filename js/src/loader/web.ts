import type { Host } from './host.js';

export const host: Host = {
  open: (address) => fetch(address),
  unpack(packed) {
    const text = atob(packed);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
    const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream('deflate'));
    return new Response(stream).arrayBuffer();
  },
  allocate: (bytes) => new ArrayBuffer(bytes),
  canShareMemory: () => globalThis.crossOriginIsolated,
  async importThreads() {
    // Vite and webpack copy a file that is named like this, and no bundler inlines it.
    const { href } = new URL('./threads.js', import.meta.url);
    return import(/* webpackIgnore: true */ /* @vite-ignore */ href) as ReturnType<
      Host['importThreads']
    >;
  },
};
