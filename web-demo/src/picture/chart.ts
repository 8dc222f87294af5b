// A test chart whose fine detail turns into false patterns under a careless resize.
import { offscreen } from '../pixels.js';

type Context = OffscreenCanvasRenderingContext2D;

const WIDTH = 1280;
const HEIGHT = 800;
const INK = '#16151c';
const PAPER = '#f7f3ea';
const RULING = '#cfc8b8';
const COLOURS = ['#e8501e', '#f5a623', '#f3d84b', '#3fae74', '#1f9bb8', '#3558d4', '#8a4bc9'];
/** The size of the patches at the sides, and their distance from the edge. */
const PATCH = 240;
const MARGIN = 40;

const font = (size: number) => `600 ${size}px 'Geist Variable', sans-serif`;

/** Adds slice `index` of `count` of the circle that touches the top and left edges. */
function sector(context: Context, radius: number, index: number, count: number): void {
  const angle = (2 * Math.PI) / count;
  context.moveTo(radius, radius);
  context.arc(radius, radius, radius, index * angle, (index + 1) * angle);
}

/** Rings that grow finer outwards. */
function zonePlate(context: Context, radius: number): void {
  const plate = offscreen(2 * radius, 2 * radius);
  const image = plate.createImageData(2 * radius, 2 * radius);
  for (let y = 0, i = 0; y < 2 * radius; y++) {
    for (let x = 0; x < 2 * radius; x++, i += 4) {
      const r = Math.hypot(x + 0.5 - radius, y + 0.5 - radius);
      const level = 134 + 112 * Math.cos((0.4 * Math.PI * r * r) / radius);
      image.data[i] = image.data[i + 1] = image.data[i + 2] = level;
      image.data[i + 3] = 255 * (radius - r);
    }
  }
  plate.putImageData(image, 0, 0);
  // Rings alone would look the same however they were turned.
  plate.globalCompositeOperation = 'source-atop';
  plate.globalAlpha = 0.42;
  [...COLOURS, ...COLOURS].forEach((colour, i, { length }) => {
    plate.fillStyle = colour;
    plate.beginPath();
    sector(plate, radius, i, length);
    plate.fill();
  });
  context.drawImage(plate.canvas, WIDTH / 2 - radius, HEIGHT / 2 - radius);
}

function star(context: Context): void {
  const count = 120;
  for (let i = 0; i < count; i += 2) sector(context, PATCH / 2, i, count);
  context.fill();
}

function gratings(context: Context): void {
  [2, 3, 4, 6, 10].forEach((period, row) => {
    for (let x = 0; x < PATCH; x += period) context.fillRect(x, row * 50, period >> 1, 40);
  });
}

function lettering(context: Context): void {
  let y = 0;
  for (const size of [42, 34, 27, 21, 17, 13, 10, 8]) {
    context.font = font(size);
    y += size + 7;
    context.fillText('tensorwarp', 0, y);
  }
}

/** The patches that come in pairs, so that each half of a split view has one. */
function side(context: Context, left: number): void {
  [star, gratings, lettering].forEach((draw, row) => {
    context.save();
    context.translate(left, MARGIN + row * (PATCH + 10));
    context.beginPath();
    draw(context);
    context.restore();
  });
}

export async function drawChart(): Promise<ImageBitmap> {
  const context = offscreen(WIDTH, HEIGHT);
  context.fillStyle = PAPER;
  context.fillRect(0, 0, WIDTH, HEIGHT);
  context.fillStyle = RULING;
  for (let at = 0; at < WIDTH; at += MARGIN) {
    context.fillRect(at, 0, 1, HEIGHT);
    context.fillRect(0, at, WIDTH, 1);
  }
  zonePlate(context, 330);
  context.fillStyle = INK;
  await document.fonts.load(font(10));
  side(context, MARGIN);
  side(context, WIDTH - MARGIN - PATCH);
  return context.canvas.transferToImageBitmap();
}
