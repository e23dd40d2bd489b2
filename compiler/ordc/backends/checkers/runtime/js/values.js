// A value is a boolean, a Rational, a date (a number), a time of day (as "22:00"), a choice (a string), a Set of
// choices, or null for none.

import { isoDate, partsOf } from "./calendar.js";
import { showTime } from "./clock.js";
import { constants } from "./program.js";
import { HALF, ONE, powerOfTen, Rational } from "./rational.js";
import { listed } from "./words.js";

export const isDate = (value) => typeof value === "number";
export const members = (chosen, type) => type.choices.filter((choice) => chosen.has(choice));

/** Equal values, and only they, have equal marks. */
export function mark(value) {
  return value instanceof Set ? JSON.stringify([...value].sort()) : `${typeof value} ${value}`;
}

export function same(one, other) {
  if (one === other) return true;
  if (one instanceof Rational) return other instanceof Rational && one.top === other.top && one.bottom === other.bottom;
  return (
    one instanceof Set && other instanceof Set && one.size === other.size && [...one].every((each) => other.has(each))
  );
}

/** Of two numbers, dates or times. */
export const compare = (one, other) =>
  one instanceof Rational ? one.compare(other) : one < other ? -1 : one > other ? 1 : 0;
export const greatest = (values) => values.reduce((best, value) => (compare(value, best) > 0 ? value : best));
export const least = (values) => values.reduce((best, value) => (compare(value, best) < 0 ? value : best));

export function showNumber(number, leastPlaces = 0) {
  const [exact, size] = [number.places(), number.abs()];
  const leadingZeros = Math.max(0, `${size.bottom}`.length - `${size.top}`.length - 1);
  const places = Math.max(leastPlaces, exact ?? 4 + leadingZeros);
  const scaled = size.times(new Rational(powerOfTen(places)));
  const digits = `${scaled.plus(HALF).floor()}`.padStart(places + 1, "0");
  const whole = digits.slice(0, digits.length - places).replace(/\B(?=(\d{3})+$)/g, ",");
  const part = places ? `.${digits.slice(-places)}` : "";
  return `${exact === null ? "about " : ""}${number.top < 0n ? "-" : ""}${whole}${part}`;
}

export function showQuantity(number, unit) {
  if (unit.plural.startsWith("$")) {
    return showNumber(number, number.bottom === 1n ? 0 : 2).replace(/(?=\d)/, "$$") + unit.plural.slice(1);
  }
  const name = number.compare(ONE) ? unit.plural : unit.singular;
  return `${showNumber(number)}${name.startsWith("%") ? "" : " "}${name}`.trim();
}

/** A value as people read it. */
export function show(value, type) {
  if (value === null) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (value instanceof Rational) return showQuantity(value, type.unit);
  if (value instanceof Set) return listed(members(value, type)) || "none";
  if (!isDate(value)) return type.kind === "time" ? showTime(value) : value;
  const [year, month, day] = partsOf(value);
  return `${constants.get("MONTH_NAMES")[month - 1]} ${day}, ${year}`;
}

export function toJson(value, type) {
  if (value instanceof Rational) return value.toNumber();
  if (value instanceof Set) return members(value, type);
  return isDate(value) ? isoDate(value) : value;
}
