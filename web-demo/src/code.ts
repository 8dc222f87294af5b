// Writes values as JavaScript source.
import { tidy } from './form.js';

const LINE_WIDTH = 88;

/** The variables that hold values, which are then written by name. */
export type Names = Map<unknown, string>;

function entriesOf(value: object, names: Names): string[] {
  return Object.entries(value).map(([key, entry]) => `${key}: ${literal(entry, names)}`);
}

function literal(value: unknown, names: Names): string {
  const name = names.get(value);
  if (name !== undefined) return name;
  if (typeof value === 'string') return `'${value}'`;
  if (Array.isArray(value)) return `[${value.map((entry) => literal(entry, names)).join(', ')}]`;
  if (value instanceof Float32Array)
    return `Float32Array.of(${Array.from(value, tidy).join(', ')})`;
  if (value instanceof Object) return `{ ${entriesOf(value, names).join(', ')} }`;
  return String(value);
}

/** A statement that calls `callee`. If it is long, its options go one to a line. */
export function statement(callee: string, args: unknown[], names: Names): string {
  const written = args.map((arg) => literal(arg, names));
  const line = `${callee}(${written.join(', ')});`;
  const options = args.at(-1);
  if (line.length <= LINE_WIDTH || !(options instanceof Object)) return line;
  const lines = entriesOf(options, names).map((entry) => `  ${entry},\n`);
  return `${callee}(${written.with(-1, `{\n${lines.join('')}}`).join(', ')});`;
}

/** The lines that make the given operators ready to call. */
export const preamble = (operators: string[]) =>
  `import { init, ${[...new Set(operators)].join(', ')} } from 'tensorwarp';\nawait init();`;
