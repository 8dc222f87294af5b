// The examples of the README and the docs, as programs.
//
// A page's `js` and `ts` blocks run in order, each seeing the names of those before it. They run in
// Node, but for those tagged `js browser`. What an example takes for granted, such as a picture, is
// set up in a comment that readers do not see: `<!-- given`, or `<!-- given browser`, code, `-->`.
// A block tagged `js alone` is a program of its own, as one that calls `init` with options must be.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { transformSync } from 'esbuild';
import { lexer } from 'marked';

import { root } from '../../js/tools/shell.mjs';

function blocksIn(tokens) {
  return tokens.flatMap(({ type, lang = '', text, items, tokens: inner }) => {
    const match =
      type === 'code'
        ? /^(?:js|ts|javascript|typescript)( .*?)?\n(.*)/s.exec(`${lang}\n${text}`)
        : type === 'html' && /^<!-- given( .*?)?\n(.*)-->/s.exec(text);
    if (!match) return blocksIn(items ?? inner ?? []);
    return { tags: match[1]?.split(' ') ?? [], code: match[2] };
  });
}

/** Imports as expressions, which unlike statements may stand in a nested scope. */
function withDynamicImports(code) {
  return code.replace(/^import (\* as )?(\w+|\{[^}]*\}) from ('.+?');/gm, (_, all, names, from) => {
    const named = names.startsWith('{') ? names : `{ default as ${names} }`;
    const pattern = named.replace(/type \w+,?/g, '').replaceAll(' as ', ': ');
    return `const ${all ? names : pattern} = await import(${from});`;
  });
}

const pagesIn = (folder) =>
  readdirSync(join(root, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name));

/** One ES module in which each block sees the names of those before it, and may reuse them. */
function programOf(blocks) {
  const nest = (later, { code }) => `${withDynamicImports(code)}\n{\n${later}}`;
  return transformSync(blocks.reduceRight(nest, ''), { loader: 'ts', target: 'es2022' }).code;
}

/** The name and the source of each program for the host, `node` or `browser`. */
export function examplesFor(host) {
  return ['.', 'docs'].flatMap(pagesIn).flatMap((page) => {
    const blocks = blocksIn(lexer(readFileSync(join(root, page), 'utf8'))).filter(
      ({ tags }) => tags.includes('browser') === (host === 'browser'),
    );
    const alone = blocks.filter(({ tags }) => tags.includes('alone'));
    const together = blocks.filter((block) => !alone.includes(block));
    return [
      ...(together.length > 0 ? [[page, programOf(together)]] : []),
      ...alone.map((block, i) => [`${page}-alone-${i + 1}`, programOf([block])]),
    ];
  });
}
