// The files that Emscripten writes, which `js/tools/bundle.mjs` supplies under these names.

declare module 'emscripten:glue' {
  export default function createEngine(settings: object): Promise<import('./engine.js').Engine>;
}

declare module 'emscripten:binary' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

/** The version in `package.json`. */
declare const TENSORWARP_VERSION: string;
