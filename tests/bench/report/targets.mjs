// The project's speed targets, and how a run's rows measure up to them. A verdict has the form of
// a check's result: `{ name, value, unit, atLeast | atMost, note? }`.
import { familyOf } from '../rows.mjs';

export const FAMILIES = {
  resize: { label: 'resize', plain: 5, resident: 10 },
  gridSample: { label: 'gridSample', plain: 10, resident: 14 },
  copy: { label: 'nearestUpsample, tile and concat', plain: 3, resident: 10 },
};

// Milliseconds, from one run in Node 26 of stb_image_resize2 2.18 on SIMD128, with resident
// tensors, beside the fastest npm peer of each row. Only their ratio carries over to this machine.
const STB = {
  'decoder 2x linear': { stb: 2.6, peer: 5.5 },
  'matte to 1080p': { stb: 1.3, peer: 5.2 },
  'tiny pyramid level': { stb: 0.15, peer: 0.24 },
  'depth map cubic': { stb: 1.3, peer: 5.7 },
  'photo to 224 antialiased': { stb: 2.4, peer: 14.8 },
  'RGBA 1080p to 224 antialiased': { stb: 3.8, peer: 16.2 },
};

// A job is large, and threads should pay, when it takes this long on one.
const LARGE_MS = 0.5;
// A longer list of rows would swamp its table.
const MOST_NAMED = 12;

/** The row's fastest peer as `[name, ms]`, if it has any. */
export const fastest = ({ peers }) => Object.entries(peers).sort(([, a], [, b]) => a - b)[0];

export const speedUp = (row, form) => fastest(row)[1] / row.times[form];

export const isMet = ({ value, atLeast = -Infinity, atMost = Infinity }) =>
  value >= atLeast && value <= atMost;

/** Like `misses`, it gives a list, which is empty when there are no rows to judge. */
function mean(name, rows, ratioOf, atLeast) {
  if (rows.length === 0) return [];
  const logs = rows.reduce((total, row) => total + Math.log(ratioOf(row)), 0);
  const value = Math.exp(logs / rows.length);
  return [{ name, value, unit: 'x', atLeast, note: `mean of ${rows.length} rows` }];
}

function misses(name, rows, passes) {
  if (rows.length === 0) return [];
  const names = rows.filter((row) => !passes(row)).map((row) => row.name.replace(/(#\d+).*/, '$1'));
  const note = names.length > MOST_NAMED ? `of ${rows.length} rows` : names.join(', ');
  return [{ name, value: names.length, unit: '', atMost: 0, note }];
}

const plain = (row) => speedUp(row, 'plain');
const interpolates = (row) => familyOf(row) !== 'copy';

function againstStb(row) {
  const { stb, peer } = STB[row.name];
  const value = speedUp(row, 'resident') / (peer / stb);
  return { name: `${row.name}, resident, over stb_image_resize2`, value, unit: 'x', atLeast: 2 };
}

function oneThread(rows, raced) {
  return [
    ...Object.entries(FAMILIES).flatMap(([family, targets]) => {
      const members = raced.filter((row) => familyOf(row) === family);
      return ['plain', 'resident'].flatMap((form) =>
        mean(`${targets.label}, ${form}`, members, (row) => speedUp(row, form), targets[form]),
      );
    }),
    ...mean('all operators, plain', raced, plain, 2),
    ...misses('rows slower than a peer', raced, (row) => plain(row) >= 1),
    ...misses(
      'rows under 2x their peer and over 2x the floor',
      raced,
      (row) => plain(row) >= 2 || row.times.plain <= 2 * row.times.floor,
    ),
    ...misses(
      'first calls over 3x a warm one plus 2 ms',
      rows.filter(({ times }) => 'first' in times),
      ({ times }) => times.first <= 3 * times.plain + 2,
    ),
    ...raced.filter(({ name }) => name in STB).map(againstStb),
  ];
}

function threadGains(rows, single, shared) {
  return ['resize', 'gridSample'].flatMap((op) => {
    const large = rows.filter((row) => row.op === op && row.times[single] >= LARGE_MS);
    const gain = ({ times }) => times[single] / times[shared];
    return mean(`large ${op}, gain from threads`, large, gain, 1.7);
  });
}

function severalThreads(rows, raced) {
  return [
    ...threadGains(rows, 'one thread', 'resident'),
    ...mean('all operators, plain, over onnxruntime-web on as many threads', raced, plain, 2),
  ];
}

function native(rows, raced) {
  const copies = raced.filter((row) => !interpolates(row));
  return [
    ...mean('resize and gridSample', raced.filter(interpolates), plain, 2),
    ...mean(FAMILIES.copy.label, copies, plain, 1),
    ...misses('rows slower than a peer', raced, (row) => plain(row) >= 1),
    ...misses(
      'copies of long runs over 1.3x memcpy',
      rows.filter(({ longRuns }) => longRuns),
      ({ times }) => times.plain <= 1.3 * times.memcpy,
    ),
    ...threadGains(rows, 'plain', 'two threads'),
  ];
}

export function verdicts({ kind, threads, rows }) {
  const judge = kind === 'native' ? native : threads > 1 ? severalThreads : oneThread;
  return judge(rows, rows.filter(fastest));
}
