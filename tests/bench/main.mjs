// Starts the benchmark, first installing the libraries that it needs.
import { fileURLToPath } from 'node:url';

import { installDependencies } from '../../js/tools/dependencies.mjs';

installDependencies();
installDependencies(fileURLToPath(new URL('.', import.meta.url)));
await import(process.argv.includes('--models') ? './models/cli.mjs' : './cli.mjs');
