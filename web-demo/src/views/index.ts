import { mosaic } from './mosaic.js';
import { resize } from './resize.js';
import { warp } from './warp.js';

export const views = { resize, warp, mosaic };

export type ViewName = keyof typeof views;
