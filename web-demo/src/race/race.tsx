import { proxy } from 'comlink';
import { useEffect, useRef, useState } from 'preact/hooks';

import { preamble, statement } from '../code.js';
import { formatMs } from '../time.js';
import { Call } from '../ui/call.js';
import { connect, messageOf } from '../workers.js';
import { heats, type Heat } from './heats.js';
import type { HeatResult, Racer } from './race.worker.js';

interface Progress {
  phase: 'idle' | 'loading' | 'running' | 'done';
  results: HeatResult[];
  downloaded?: number;
  version?: string;
  trouble?: string;
}

function useRace() {
  const [progress, setProgress] = useState<Progress>({ phase: 'idle', results: [] });
  const worker = useRef<Worker | undefined>(undefined);
  useEffect(() => () => worker.current?.terminate(), []);

  async function start() {
    worker.current?.terminate();
    worker.current = new Worker(new URL('./race.worker.ts', import.meta.url), { type: 'module' });
    const ask = connect<Racer>(worker.current);
    setProgress({ phase: 'loading', results: [] });
    try {
      const onDownload = proxy((downloaded: number) => {
        setProgress((latest) => ({ ...latest, downloaded }));
      });
      const version = await ask((racer) => racer.load(onDownload));
      let results: HeatResult[] = [];
      for (const index of heats.keys()) {
        setProgress({ phase: 'running', results, version });
        results = [...results, await ask((racer) => racer.run(index))];
      }
      setProgress({ phase: 'done', results, version });
    } catch (error) {
      setProgress({ phase: 'idle', results: [], trouble: `The race stopped. ${messageOf(error)}` });
    }
    worker.current.terminate();
  }
  return { ...progress, start };
}

const speedUp = ({ oursMs, theirsMs }: HeatResult) => theirsMs / oursMs;

const verdict = (ratio: number) =>
  ratio >= 1 ? `${ratio.toFixed(1)}× faster` : `${(1 / ratio).toFixed(1)}× slower`;

function statusOf({ phase, results, downloaded = 0, version = '' }: Progress): string {
  switch (phase) {
    case 'idle':
      return 'This downloads onnxruntime-web from this site, about 15 MB.';
    case 'loading':
      return `Downloading onnxruntime-web: ${(downloaded / 1e6).toFixed(0)} MB so far…`;
    case 'running':
      return `Running job ${results.length + 1} of ${heats.length}…`;
    case 'done': {
      if (!results.every(({ agree }) => agree))
        return 'Some results differ, so there is no verdict.';
      const product = results.reduce((total, result) => total * speedUp(result), 1);
      return `tensorwarp is ${verdict(product ** (1 / results.length))} than onnxruntime-web ${version} here, by geometric mean. All results agree.`;
    }
  }
}

function callOf({ operator, inputs, options }: Heat): string {
  const names = new Map<unknown, string>(inputs.map((dims) => [dims, `zeros(${dims.join(', ')})`]));
  return statement(operator, [...(operator === 'concat' ? [inputs] : inputs), options], names);
}

const code = [
  preamble(heats.map((heat) => heat.operator)),
  '// The race itself uses random numbers, and a smooth grid.\n' +
    'const zeros = (...dims) => ({ dims, data: new Float32Array(dims.reduce((a, b) => a * b)) });',
  heats.map(callOf).join('\n'),
].join('\n\n');

function Row({ heat, result }: { heat: Heat; result?: HeatResult }) {
  const slower = result ? Math.max(result.oursMs, result.theirsMs) : 1;
  const bars = [
    { name: 'tensorwarp', ms: result?.oursMs },
    { name: 'onnxruntime-web', ms: result?.theirsMs },
  ];
  return (
    <li>
      <div>
        <h3>{heat.title}</h3>
        <code>
          {heat.operator} of {heat.inputs[0].join('×')}
        </code>
      </div>
      <dl>
        {bars.map(({ name, ms }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd style={{ '--share': (ms ?? 0) / slower }}>
              {ms !== undefined && `${formatMs(ms)} ms`}
            </dd>
          </div>
        ))}
      </dl>
      {result && (
        <p>
          <strong>{result.agree ? verdict(speedUp(result)) : 'Results differ'}</strong>
          {result.difference === 0
            ? 'same result'
            : `differ by ${result.difference.toExponential(0)}`}
        </p>
      )}
    </li>
  );
}

export function Race() {
  const race = useRace();
  const { phase, results, trouble, start } = race;
  const underWay = phase === 'loading' || phase === 'running';
  return (
    <main>
      <section class="card race" data-phase={phase}>
        <h2>Race onnxruntime-web on this machine</h2>
        <p>
          Both get one thread and the same float32 arrays, and return a new array. They warm up,
          then take turns, and the median counts. Creating onnxruntime’s session is not timed.
        </p>
        <div class="start">
          <button
            class="primary"
            aria-disabled={underWay}
            onClick={() => void (underWay || start())}
          >
            {phase === 'done' ? 'Race again' : 'Start the race'}
          </button>
          <p role="status">{statusOf(race)}</p>
        </div>
        {trouble && <p role="alert">{trouble}</p>}
        <progress aria-label="Jobs done" max={heats.length} value={results.length} />
        <ol>
          {heats.map((heat, i) => (
            <Row key={heat.title} heat={heat} result={results.at(i)} />
          ))}
        </ol>
      </section>
      <Call code={code} />
    </main>
  );
}
