// Seeded numbers, shapes and data.
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { bytesOf, countOf, isFloat, rangeOf, tensorOf, zeros } from './tensors.js';

const { floor } = Math;

/** Below, at and above one, two and four vectors of each element width. */
const WIDTHS = [1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65];

export class Random {
  #generator;

  constructor(seed) {
    this.#generator = xoroshiro128plus(seed);
    // Neighbouring seeds start with nearly the same numbers.
    this.#generator.jump();
  }

  real(low, high) {
    return low + (high - low) * uniformFloat64(this.#generator);
  }

  /** From `low` to `high`, both included. */
  integer(low, high) {
    return floor(this.real(low, high + 1));
  }

  chance(probability) {
    return this.real(0, 1) < probability;
  }

  pick(choices) {
    return choices[this.integer(0, choices.length - 1)];
  }

  list(length, draw) {
    return Array.from({ length }, (_, i) => draw(i));
  }

  /** `count` of the items, in any order. */
  sample(items, count) {
    const rest = [...items];
    return this.list(count, () => rest.splice(this.integer(0, rest.length - 1), 1)[0]);
  }

  /** One of each option's choices, or now and then none, which leaves it at its default. */
  options(choices) {
    const present = Object.entries(choices).filter(() => this.chance(0.8));
    return Object.fromEntries(present.map(([name, values]) => [name, this.pick(values)]));
  }

  /** The same axis, counted from either end. */
  spelling(axis, rank) {
    return this.chance(0.3) ? axis - rank : axis;
  }

  width() {
    return this.pick(WIDTHS);
  }

  /** A few thousand elements at most, and now and then none. */
  smallDims(rank = this.pick([1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 6, 8])) {
    const length = () => (this.chance(1.5 / rank) ? this.width() : this.integer(1, 4));
    const dims = until(
      () => this.list(rank, length),
      (drawn) => countOf(drawn) <= 3000,
    );
    return rank > 0 && this.chance(0.03) ? dims.with(this.integer(0, rank - 1), 0) : dims;
  }

  /** Several strips' worth, even of bytes. */
  largeDims() {
    const between = (low) => this.integer(low, floor(1.3 * low));
    return this.pick([
      () => [1, 2, between(180), between(200)],
      () => [between(140), between(160), this.integer(3, 4)],
      () => [1, between(40), between(40), between(44)],
      () => [between(1500), 7, 7],
      () => [2, between(30), between(30), between(40)],
      () => [between(24000), 3],
      () => [2, between(40000)],
      () => [between(70000)],
    ])();
  }

  /** Any bits at all, signalling NaNs included. */
  bits(type, dims) {
    const tensor = zeros(type, dims);
    const bytes = bytesOf(tensor.data);
    const top = type === 'bool' ? 1 : 255;
    bytes.forEach((_, i) => (bytes[i] = this.integer(0, top)));
    return tensor;
  }

  /** Noise, flat runs, or steps between the extremes, on which a cubic overshoots. */
  finite(type, dims) {
    const magnitude = this.pick([1, 255, 4000]);
    const [low, high] = isFloat(type) ? [-magnitude, magnitude] : rangeOf(type);
    const noise = () => this.real(low, high);
    let level = noise();
    const draw = this.pick([
      noise,
      noise,
      () => this.real(0, 100),
      () => (level = this.chance(0.02) ? noise() : level),
      () => (level = this.chance(0.3) ? this.pick([low, high]) : level),
    ]);
    return tensorOf(type, dims, new Float64Array(countOf(dims)).map(draw));
  }

  /** Finite data, or for floats at times noise with a few NaNs and infinities. */
  data(type, dims) {
    if (!isFloat(type) || this.chance(0.7)) return this.finite(type, dims);
    const specials = this.pick([[NaN], [Infinity], [NaN, Infinity, -Infinity]]);
    const draw = () => (this.chance(0.02) ? this.pick(specials) : this.real(-1, 1));
    return tensorOf(type, dims, new Float64Array(countOf(dims)).map(draw));
  }
}

/** The first result of `draw` that is `acceptable`. */
export function until(draw, acceptable) {
  for (;;) {
    const drawn = draw();
    if (acceptable(drawn)) return drawn;
  }
}
