import { connect } from '../workers.js';
import type { Renderer } from './render.worker.js';

export const askRenderer = connect<Renderer>(
  new Worker(new URL('./render.worker.ts', import.meta.url), { type: 'module' }),
);
