import { invalid, shown } from './error.js';

const isRoot = (level: unknown): boolean => level === null || Object.getPrototypeOf(level) === null;

/** Options as own properties, which the plan cache and the engine then see alike. */
export function plainOptions(caller: string, options: unknown): Record<string, unknown> {
  if (options === undefined || options === null) return {};
  if (typeof options !== 'object' || Array.isArray(options)) {
    throw invalid(caller, `options is ${shown(options)}; it must be an object`);
  }
  const fields = options as Record<string, unknown>;
  const parent: unknown = Object.getPrototypeOf(options);
  if (parent === Object.prototype || isRoot(parent)) return fields;
  const plain: Record<string, unknown> = {};
  for (let level: unknown = options; !isRoot(level); level = Object.getPrototypeOf(level)) {
    for (const name of Object.getOwnPropertyNames(level)) {
      if (typeof fields[name] !== 'function') plain[name] = fields[name];
    }
  }
  return plain;
}
