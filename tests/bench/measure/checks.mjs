// Measurements with a limit of their own. Each is `{ suite, name, unit, atLeast | atMost, measure }`,
// where `measure` gives `{ value, times? }`. One marked `fresh` needs an engine to itself.
import family from './family.mjs';
import images from './images.mjs';
import scale from './scale.mjs';

export const CHECKS = Object.entries({ images, family, scale }).flatMap(([suite, checks]) =>
  checks.map((check) => ({ suite, ...check })),
);
