// The examples of the README and the docs, as programs.
//
// A page's `js` and `ts` blocks run in order, each seeing the names of those before it. They run in
// Node, but for those tagged `js browser`. What an example takes for granted, such as a picture, is
// set up in a comment that readers do not see: `<!-- given`, or `<!-- given browser`, code, `-->`.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { transformSync } from 'esbuild';
import { lexer } from 'marked';

import { root } from '../../js/tools/shell.mjs';

function blocksIn(tokens) {
  return tokens.flatMap(({ type, lang = '', text, items, tokens: inner }) => {
    const match =
      type === 'code'
        ? /^(?:js|ts|javascript|typescript)( browser)?\n(.*)/s.exec(`${lang}\n${text}`)
        : type === 'html' && /^<!-- given( browser)?\n(.*)-->/s.exec(text);
    if (!match) return blocksIn(items ?? inner ?? []);
    return { host: match[1] ? 'browser' : 'node', code: match[2] };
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

/** For each page that has examples for the host, its path and one ES module that runs them all. */
export function examplesFor(host) {
  const pages = readdirSync(join(root, 'docs')).filter((name) => name.endsWith('.md'));
  return ['README.md', ...pages.map((name) => `docs/${name}`)].flatMap((page) => {
    const blocks = blocksIn(lexer(readFileSync(join(root, page), 'utf8')));
    const source = blocks
      .filter((block) => block.host === host)
      .reduceRight((later, { code }) => `${withDynamicImports(code)}\n{\n${later}}`, '');
    return source ? [[page, transformSync(source, { loader: 'ts', target: 'es2022' }).code]] : [];
  });
}
