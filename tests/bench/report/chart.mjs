// A bar for each row's speed-up over its fastest peer, on a logarithmic scale.
import { familyOf } from '../rows.mjs';
import { FAMILIES, fastest, speedUp } from './targets.mjs';

const [WIDTH, LEFT, RIGHT, TOP, LINE] = [760, 220, 60, 64, 20];
const FORMS = { resident: 'resident, with out', plain: 'plain arrays in and out' };
const STYLE = `
  text { font: 12px system-ui, sans-serif; fill: #1f2328; dominant-baseline: middle }
  .page { fill: #fff } line { stroke: #d1d9e0 } .plain { fill: #0b5cad } .resident { fill: #8fc1f0 }
  @media (prefers-color-scheme: dark) {
    text { fill: #e6edf3 } .page { fill: #0d1117 } line { stroke: #3d444d }
    .plain { fill: #79b8ff } .resident { fill: #27598f }
  }`;

const text = (x, y, words, more = '') => `<text x="${x}" y="${y}" ${more}>${words}</text>`;
const bar = (x, y, width, height, form) =>
  `<rect class="${form}" x="${x}" y="${y}" width="${width}" height="${height}"/>`;

export function chart({ engine, rows }) {
  const raced = rows.filter(fastest);
  const ratios = raced.flatMap((row) => Object.keys(FORMS).map((form) => speedUp(row, form)));
  const low = Math.min(0, Math.floor(Math.log2(Math.min(...ratios))));
  const high = Math.ceil(Math.log2(Math.max(2, ...ratios)));
  const x = (ratio) =>
    Math.round(LEFT + ((Math.log2(ratio) - low) / (high - low)) * (WIDTH - LEFT - RIGHT));

  const marks = [];
  let y = TOP;
  for (const [family, { label }] of Object.entries(FAMILIES)) {
    marks.push(text(12, (y += LINE * 1.3), label, 'style="font-weight: 600"'));
    for (const row of raced.filter((other) => familyOf(other) === family)) {
      marks.push(text(LEFT - 8, (y += LINE), row.name, 'text-anchor="end"'));
      Object.keys(FORMS).forEach((form, index) => {
        const end = x(speedUp(row, form));
        marks.push(bar(Math.min(x(1), end), y - 7 * index, Math.abs(end - x(1)), 7, form));
      });
    }
  }

  const grid = Array.from({ length: high - low + 1 }, (_, i) => 2 ** (low + i)).flatMap((ratio) => [
    `<line x1="${x(ratio)}" x2="${x(ratio)}" y1="${TOP + 14}" y2="${y + LINE / 2}"/>`,
    text(x(ratio), TOP + 4, `${ratio}x`, 'text-anchor="middle"'),
  ]);
  const legend = Object.entries(FORMS)
    .reverse()
    .flatMap(([form, words], i) => [
      bar(LEFT + 190 * i, 38, 16, 7, form),
      text(LEFT + 190 * i + 22, 42, words),
    ]);
  const title = `Speed-up over the fastest npm peer of each row: ${engine}, one thread`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${y + LINE}" role="img">`,
    `<title>${title}</title><style>${STYLE}</style>`,
    '<rect class="page" width="100%" height="100%"/>',
    text(12, 18, title, 'style="font-size: 14px; font-weight: 600"'),
    ...legend,
    ...grid,
    ...marks,
    '</svg>\n',
  ].join('\n');
}
