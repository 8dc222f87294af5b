// Here a session is a Python process, which has the native peers and a shim over our C++ header.
// All that follows from a row is worked out on this side, so both benchmarks share their rules.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

import { root, run } from '../../../js/tools/shell.mjs';
import { activated, environment } from '../../../js/tools/toolchain.mjs';
import { bytesOf, widthOf } from '../../js/conformance/tensors.js';
import { modelsOf } from '../onnx.mjs';
import { asImages, commonFilter, familyOf, filterOf, outputDims, shortestRun } from '../rows.mjs';
import { inputsOf, toleranceOf } from '../tensors.mjs';

const SOURCE = join(root, 'tests/bench/native');
const BUILD = join(root, 'build/bench-native');
const LONG_RUN_BYTES = 1024;

const VARIABLES = {
  PYTHONPATH: BUILD,
  PYTHONDONTWRITEBYTECODE: '1',
  OMP_NUM_THREADS: '1',
  // Every call allocates its output. ONNX Runtime's arena spares it the page faults of fresh
  // memory, so glibc is told to keep freed memory too, and NumPy to ask for no special pages.
  MALLOC_MMAP_MAX_: '0',
  MALLOC_TRIM_THRESHOLD_: String(2 ** 32),
  NUMPY_MADVISE_HUGEPAGE: '0',
};

const base64 = (data) => Buffer.from(bytesOf(data)).toString('base64');

function explained(row) {
  const samples = row.op === 'resize' || row.op === 'nearestUpsample';
  return {
    ...row,
    family: familyOf(row),
    tensors: inputsOf(row).map((tensor) => ({ ...tensor, data: base64(tensor.data) })),
    outputDims: outputDims(row),
    images: (row.inputs.length === 1 && asImages(row)) || null,
    filter: samples ? { ...filterOf(row), common: commonFilter(row) ?? null } : null,
    models: modelsOf(row).map(({ inputs, model }) => ({ inputs, model: base64(model) })),
    tolerance: toleranceOf(row),
  };
}

const hasLongRuns = (row) =>
  familyOf(row) === 'copy' && shortestRun(row) * widthOf(row.type) >= LONG_RUN_BYTES;

function open(env) {
  const stdio = ['pipe', 'pipe', 'inherit'];
  const child = spawn('python', [join(SOURCE, 'session.py')], { env, stdio });
  child.on('exit', (code) => code === 0 || process.exit(1)); // It has printed why.
  const lines = createInterface(child.stdout);
  async function ask(task, argument) {
    child.stdin.write(`${JSON.stringify({ task, argument })}\n`);
    return JSON.parse((await once(lines, 'line'))[0]);
  }
  return {
    call: async (task, argument = null) =>
      task === 'timeRow'
        ? { ...(await ask(task, explained(argument))), longRuns: hasLongRuns(argument) }
        : ask(task, argument),
    async close() {
      child.stdin.end();
      await once(child, 'exit');
    },
  };
}

export function launch() {
  const python = environment(join(SOURCE, 'bench.yml'));
  const env = { ...activated(python), ...VARIABLES };
  const prefixes = `-DCMAKE_PREFIX_PATH=${environment('libraries.yml')};${python}`;
  const flags = ['-G', 'Ninja', '--log-level=WARNING', '-DCMAKE_BUILD_TYPE=Release', prefixes];
  run('cmake', ['-S', SOURCE, '-B', BUILD, ...flags], { env });
  run('cmake', ['--build', BUILD, '--target', 'shim'], { env });
  const name = execFileSync('python', ['-c', 'import shim; print(shim.describe())'], { env });
  return { name: String(name).trim(), open: () => open(env), close() {} };
}
