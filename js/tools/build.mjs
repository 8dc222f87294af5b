// Builds the package into `dist`, first installing whatever that needs.
// `--skip-threads` and `--skip-types` leave those parts out, for a quicker turn.
import { installDependencies } from './dependencies.mjs';
import { buildWasm } from './toolchain.mjs';

const withThreads = !process.argv.includes('--skip-threads');
const withTypes = !process.argv.includes('--skip-types');

buildWasm('build/wasm', 'tensorwarp_wasm');
if (withThreads) buildWasm('build/wasm-threads', 'tensorwarp_wasm', ['-DTENSORWARP_THREADS=ON']);

installDependencies();
// Imported only now, since it needs the dependencies.
const { bundleEntries, bundleThreads, writeDeclarations } = await import('./bundle.mjs');
await bundleEntries('build/wasm');
if (withThreads) await bundleThreads('build/wasm-threads');
if (withTypes) writeDeclarations();
