// What `js/tools/bundle.mjs` supplies. Each bundle gets the files of its own Emscripten build.

declare module 'emscripten:glue' {
  export default function createEngine(settings: object): Promise<import('./engine.js').Engine>;
}

declare module 'emscripten:binary' {
  /** Gzipped, in base64. */
  const packed: string;
  export default packed;
  /** The name of a custom section that only this very build of the binary has. */
  export const stamp: string;
}

/** `loader/web.ts` in the ES modules, and `loader/node.ts` in CommonJS. */
declare module 'tensorwarp:host' {
  export const host: import('./loader/host.js').Host;
}

/** The version in `package.json`. */
declare const TENSORWARP_VERSION: string;
