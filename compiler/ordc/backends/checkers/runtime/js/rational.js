// Exact numbers. A float stands in for one only where that cannot change a result.

const magnitude = (whole) => (whole < 0n ? -whole : whole);
const floorDivide = (top, bottom) => top / bottom - (top % bottom < 0n ? 1n : 0n);

export class Rational {
  constructor(top, bottom = 1n) {
    if (bottom !== 1n) {
      let common = magnitude(bottom);
      for (let rest = magnitude(top); rest;) {
        const next = common % rest;
        common = rest;
        rest = next;
      }
      if (bottom < 0n) common = -common;
      top /= common;
      bottom /= common;
    }
    this.top = top;
    this.bottom = bottom;
    // The nearest float, where one division gives it. If two numbers' differ, the numbers differ in the same way.
    const [above, below] = [Number(top), Number(bottom)];
    this.nearest = Number.isSafeInteger(above) && Number.isSafeInteger(below) ? above / below : NaN;
  }

  /** From "3" or "-1/3". */
  static parse(text) {
    return new Rational(...text.split("/").map(BigInt));
  }

  plus(other) {
    return new Rational(this.top * other.bottom + other.top * this.bottom, this.bottom * other.bottom);
  }

  minus(other) {
    return this.plus(other.negated());
  }

  times(other) {
    return new Rational(this.top * other.top, this.bottom * other.bottom);
  }

  over(other) {
    return new Rational(this.top * other.bottom, this.bottom * other.top);
  }

  negated() {
    return new Rational(-this.top, this.bottom);
  }

  abs() {
    return this.top < 0n ? this.negated() : this;
  }

  floor() {
    return new Rational(floorDivide(this.top, this.bottom));
  }

  ceil() {
    return this.negated().floor().negated();
  }

  /** Below, at or above zero, as this is below, at or above the other. */
  compare(other) {
    const apart = this.nearest - other.nearest;
    return apart || Number(this.top * other.bottom - other.top * this.bottom);
  }

  reaches(bound) {
    return Number.isNaN(this.nearest) && (magnitude(this.top) >= bound || this.bottom >= bound);
  }

  /** How many places write it exactly, or null if no number of them does. */
  places() {
    if (this.bottom === 1n) return 0;
    let [rest, places] = [this.bottom, 0];
    for (const factor of [10n, 5n, 2n]) {
      for (; rest % factor === 0n; rest /= factor) places += 1;
    }
    return rest === 1n ? places : null;
  }

  /** The nearest float. */
  toNumber() {
    if (!Number.isNaN(this.nearest)) return this.nearest;
    const top = magnitude(this.top);
    if (this.bottom === 1n) return Number(this.top);
    // The quotient gets over 64 bits, and its last says whether any were cut off, so it is rounded only once.
    const shift = Math.max(0, 66 + this.bottom.toString(2).length - top.toString(2).length);
    const scaled = top << BigInt(shift);
    const quotient = Number((scaled / this.bottom) | (scaled % this.bottom ? 1n : 0n));
    return ((this.top < 0n ? -quotient : quotient) / 2 ** (shift >> 1)) * 2 ** ((shift >> 1) - shift);
  }

  toString() {
    return this.bottom === 1n ? `${this.top}` : `${this.top}/${this.bottom}`;
  }
}

export const ZERO = new Rational(0n);
export const ONE = new Rational(1n);
export const HALF = new Rational(1n, 2n);
export const rational = (count) => new Rational(BigInt(count));
export const powerOfTen = (exponent) => 10n ** BigInt(exponent);
