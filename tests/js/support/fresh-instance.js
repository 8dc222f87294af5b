import { createRequire } from 'node:module';
import { jest } from '@jest/globals';

const require = createRequire(import.meta.url);

/** The package as a new program finds it: not initialised, with a heap that has never grown. */
export function freshPackage() {
  jest.resetModules();
  return require('tensorwarp');
}

export async function freshInstance() {
  const tensorwarp = freshPackage();
  await tensorwarp.init();
  return tensorwarp;
}
