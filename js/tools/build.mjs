// Builds the package into `dist`, first installing whatever that needs.
import { parseArgs } from 'node:util';

import { installDependencies } from './dependencies.mjs';
import { buildWasm } from './toolchain.mjs';

const { values } = parseArgs({ options: { 'skip-types': { type: 'boolean', default: false } } });

buildWasm('build/wasm', 'tensorwarp_wasm');

installDependencies();
// Imported only now, since it needs the dependencies.
const { bundle, writeDeclarations } = await import('./bundle.mjs');
await bundle();
if (!values['skip-types']) writeDeclarations();
