import { useEffect, useRef, useState } from 'preact/hooks';

import type { ViewName } from '../views/index.js';
import { messageOf } from '../workers.js';
import { askRenderer } from './client.js';
import type { Frame } from './render.worker.js';

/** How long each call is repeated: briefly while things move, longer once they have come to rest. */
const MOVING_BUDGET_MS = 0;
const RESTING_BUDGET_MS = 40;
const REST_MS = 250;

interface Outcome {
  frame?: Frame;
  trouble?: string;
  /** What was asked for. */
  query?: string;
  picture?: object;
}

/** Renders a view in the worker. Requests made while it works are skipped, but for the last. */
export function useFrame(view: ViewName, query: string, picture: object | undefined) {
  const [outcome, setOutcome] = useState<Outcome>({});
  const queue = useRef(Promise.resolve());

  useEffect(() => {
    if (!picture) return;
    let superseded = false;
    const render = (budgetMs: number) =>
      (queue.current = queue.current.then(async () => {
        if (superseded) return;
        try {
          const frame = await askRenderer((renderer) => renderer.render(view, query, budgetMs));
          setOutcome({ frame, query, picture });
        } catch (error) {
          setOutcome({ trouble: messageOf(error), query, picture });
        }
      }));
    void render(MOVING_BUDGET_MS).then(() =>
      setTimeout(() => void render(RESTING_BUDGET_MS), REST_MS),
    );
    return () => {
      superseded = true;
    };
  }, [view, query, picture]);

  const { frame, trouble } = outcome;
  return { frame, trouble, busy: outcome.query !== query || outcome.picture !== picture };
}
