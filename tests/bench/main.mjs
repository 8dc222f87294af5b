// Starts the benchmark, first installing the libraries that it needs.

import { installDependencies } from '../../js/tools/dependencies.mjs';

installDependencies();
installDependencies(import.meta.dirname);
await import(process.argv.includes('--models') ? './models/cli.mjs' : './cli.mjs');
