// The operators in double precision, slow and plain, for valid arguments. Each takes what the real
// one takes, with `type` given and lists as arrays, and returns an expectation for `checkResult`.
export { concat, nearestUpsample, tile } from './copy.js';
export { affineGrid, gridSample } from './grid.js';
export { resize, resizeGrad } from './resize.js';
