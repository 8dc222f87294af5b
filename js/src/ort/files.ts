// Loads a model and its external data, from wherever onnxruntime-web would.
import { TensorwarpError } from '../index.js';
import { bytesOf, type ExternalFiles } from './onnx/constant.js';
import type { FileSource, SessionOptions } from './onnxruntime.js';
import { IN_NODE } from './platform.js';

async function download(location: string): Promise<Uint8Array> {
  // Asked for at run time, so that bundlers for the browser meet no import of a Node module.
  const files = IN_NODE && process.getBuiltinModule('node:fs/promises');
  if (files && !/^(https?|blob|data):/i.test(location)) {
    return bytesOf(
      await files.readFile(location.startsWith('file:') ? new URL(location) : location),
    );
  }
  const response = await fetch(location);
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

export async function loadFile(source: FileSource): Promise<Uint8Array> {
  if (source instanceof URL) source = source.href;
  if (typeof source === 'string') {
    return download(source).catch((cause: unknown) => {
      const message = `InferenceSession: cannot load '${source}': ${String(cause)}`;
      throw new TensorwarpError('invalid_argument', message, { cause });
    });
  }
  if (ArrayBuffer.isView(source)) return bytesOf(source);
  const members = Object(source) as object;
  if ('arrayBuffer' in members) return new Uint8Array(await (source as Blob).arrayBuffer());
  if ('byteLength' in members) return new Uint8Array(source as ArrayBuffer);
  throw new TensorwarpError('invalid_argument', 'a file must be given as a URL, a path or bytes');
}

export interface LoadedFile {
  path: string;
  data: Uint8Array;
}

/** Loads each file once, however many sessions are then given it. */
export function loadExternalData({ externalData = [] }: SessionOptions): Promise<LoadedFile[]> {
  return Promise.all(
    externalData.map(async (file) => {
      const { path, data } = typeof file === 'string' ? { path: file, data: file } : file;
      return { path, data: await loadFile(data) };
    }),
  );
}

/** Finds files as onnxruntime-web does: by their paths as written, less a leading `./`. */
export function findIn(files: readonly LoadedFile[]): ExternalFiles {
  const bare = (path: string) => path.replace(/^\.\//, '');
  return (location) => {
    const file = files.find(({ path }) => bare(path) === bare(location));
    if (file) return file.data;
    throw new TensorwarpError(
      'invalid_argument',
      `InferenceSession: the model keeps data in '${location}', ` +
        'which the session option externalData does not list',
    );
  };
}
