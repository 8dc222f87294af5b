// Exact rational numbers, so that no index or window of the reference depends on a rounding.

const integer = BigInt;
const double = Number;

class Fraction {
  constructor(top, bottom) {
    [this.top, this.bottom] = bottom < 0n ? [-top, -bottom] : [top, bottom];
  }

  plus(value) {
    const { top, bottom } = exact(value);
    return new Fraction(this.top * bottom + top * this.bottom, this.bottom * bottom);
  }

  minus(value) {
    return this.plus(exact(value).times(-1));
  }

  times(value) {
    const { top, bottom } = exact(value);
    return new Fraction(this.top * top, this.bottom * bottom);
  }

  over(value) {
    const { top, bottom } = exact(value);
    return this.times(new Fraction(bottom, top));
  }

  /** Negative, zero or positive, as this is below, at or above `value`. */
  compare(value) {
    return double(this.minus(value).top);
  }

  floor() {
    return double(this.top / this.bottom) - (this.top % this.bottom < 0n ? 1 : 0);
  }

  ceil() {
    return 0 - this.times(-1).floor();
  }

  toNumber() {
    return double(this.top) / double(this.bottom);
  }
}

/** The very value of a finite double. */
export function exact(value) {
  if (value instanceof Fraction) return value;
  let bottom = 1n;
  for (; value % 1 !== 0; value *= 2) bottom *= 2n;
  return new Fraction(integer(value), bottom);
}

/** What a float32 stands for: its first convergent that rounds back to it, so 3/5 for 0.6. */
export function meantBy(value) {
  const single = Math.fround(value);
  const terms = [];
  for (let rest = exact(single); ; rest = exact(1).over(rest.minus(terms.at(-1)))) {
    terms.push(rest.floor());
    const convergent = terms.map(exact).reduceRight((tail, term) => term.plus(exact(1).over(tail)));
    if (Math.fround(convergent.toNumber()) === single) return convergent;
  }
}
