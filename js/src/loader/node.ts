import type { Host } from './host.js';

// Bundlers follow neither `getBuiltinModule` nor `module.require`, so a web bundle may hold this.
export const host: Host = {
  open(address) {
    if (/^(https?|data|blob):/i.test(address)) return fetch(address);
    const { readFile } = process.getBuiltinModule('node:fs/promises');
    const { fileURLToPath } = process.getBuiltinModule('node:url');
    return readFile(address.startsWith('file:') ? fileURLToPath(address) : address);
  },
  compilePacked(packed) {
    const { gunzipSync } = process.getBuiltinModule('node:zlib');
    return WebAssembly.compile(gunzipSync(Buffer.from(packed, 'base64')));
  },
  allocate: (bytes) => Buffer.allocUnsafeSlow(bytes).buffer,
  canShareMemory: () => true,
  importThreads: () =>
    Promise.resolve(module.require('./threads.js') as ReturnType<Host['importThreads']>),
};
