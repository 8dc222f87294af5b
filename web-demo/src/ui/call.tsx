import { useState } from 'preact/hooks';

/** Splitting on this puts comments, strings and keywords at the odd places. */
const TOKENS =
  /(\/\/.*|\/\*[^]*?\*\/|'[^'\n]*'|\b(?:import|from|await|const|let|new|function|for|of(?= )|if|continue)\b)/;

const classOf = (token: string) =>
  token.startsWith('/') ? 'comment' : token.startsWith("'") ? 'string' : 'keyword';

export function Call({ code }: { code: string }) {
  const [copy, setCopy] = useState<{ code: string; outcome: string }>();
  async function copyCode() {
    try {
      await navigator.clipboard.writeText(code);
      setCopy({ code, outcome: 'Copied' });
    } catch {
      setCopy({ code, outcome: 'The browser refused. Select the code to copy it.' });
    }
  }
  return (
    <section class="card call" aria-label="The call">
      <h2>The call</h2>
      <span role="status">{copy?.code === code && copy.outcome}</span>
      <button onClick={() => void copyCode()}>Copy</button>
      <pre tabIndex={0}>
        <code>
          {code
            .split(TOKENS)
            .map((text, i) => (i % 2 ? <span class={classOf(text)}>{text}</span> : text))}
        </code>
      </pre>
    </section>
  );
}
