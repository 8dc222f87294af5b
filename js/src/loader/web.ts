import type { Host } from './host.js';

// The built-in, where there is one, saves a tenth of the start-up time.
const { fromBase64 = decodeBase64 } = Uint8Array as { fromBase64?: typeof decodeBase64 };

function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

export const host: Host = {
  open: (address) => fetch(address),
  async compilePacked(packed) {
    // Three times slower, for jsdom and other hosts without streams.
    if (!('DecompressionStream' in globalThis)) {
      const { gunzipSync } = await import('./inflate.js');
      return WebAssembly.compile(gunzipSync(fromBase64(packed)));
    }
    const { readable, writable } = new DecompressionStream('gzip');
    const writer = writable.getWriter();
    void writer.write(fromBase64(packed));
    void writer.close();
    const headers = { 'Content-Type': 'application/wasm' };
    return WebAssembly.compileStreaming(new Response(readable, { headers }));
  },
  allocate: (bytes) => new ArrayBuffer(bytes),
  canShareMemory: () => globalThis.crossOriginIsolated,
  async importThreads() {
    // Vite and webpack copy a file that is named like this, and no bundler inlines it.
    const { href } = new URL('./threads.js', import.meta.url);
    return import(href) as ReturnType<Host['importThreads']>;
  },
};
