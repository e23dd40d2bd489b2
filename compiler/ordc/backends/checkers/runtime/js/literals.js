// Numbers, units and dates as people write them.

import { dateOf } from "./calendar.js";
import { constants, program } from "./program.js";
import { ONE, powerOfTen, Rational } from "./rational.js";
import { showNumber } from "./values.js";
import { didYouMean, folded, Unreadable } from "./words.js";

const MAX_DIGITS = constants.get("MAX_DIGITS");
const DECIMAL = /^(?:(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d*)?|\.\d+|\d+(?:\.\d*)?[eE][-+]?\d+)$/;
const FRACTION = /^(?:(\d+)[ -])?(\d+)\/(\d+)$/;
const TIME_OF_DAY = /[ T]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AaPp][Mm])?(?:Z|[-+]\d\d:?\d\d)?$/;

/** Straight quotes, hyphens and single spaces in place of a word processor's. */
export function plain(text) {
  if (/^[!-~]*$/.test(text)) return text;
  const simple = text.replace(/[^ -~]/g, (character) => constants.get("PLAIN").get(character) ?? character);
  return simple.replace(/\s+/g, " ").trim();
}

/** Every script's digits stand in Unicode in runs of ten, from zero. */
export function latinDigits(text) {
  return text.replace(/\p{Nd}/gu, (digit) => {
    let first = digit.codePointAt(0);
    while (/\p{Nd}/u.test(String.fromCodePoint(first - 1))) first -= 1;
    return (digit.codePointAt(0) - first) % 10;
  });
}

export function parseNumber(text) {
  const [digits, exponent = "0"] = text.replaceAll(",", "").split(/[eE]/);
  if (text.replace(/\D/g, "").length > MAX_DIGITS || Math.abs(Number(exponent)) > MAX_DIGITS) {
    throw new Unreadable(`a number may have at most ${MAX_DIGITS} digits`);
  }
  if (DECIMAL.test(text)) {
    const [whole, part = ""] = digits.split(".");
    const shift = Number(exponent) - part.length;
    return new Rational(BigInt(whole + part) * powerOfTen(Math.max(shift, 0)), powerOfTen(Math.max(-shift, 0)));
  }
  const [, whole = "0", top, bottom = "0"] = FRACTION.exec(text) ?? [];
  if (BigInt(bottom)) return Rational.parse(whole).plus(Rational.parse(`${top}/${bottom}`));
  if (!text.includes(",")) throw new Unreadable(`"${text}" is not a number`);
  throw new Unreadable(`in "${text}", the comma does not set off thousands`, "write decimals with a point, as in 1.5");
}

function monthNumber(word) {
  const spells = (name) => [3, 4, 9].some((size) => name.slice(0, size).toLowerCase() === word.toLowerCase());
  return constants.get("MONTH_NAMES").findIndex(spells) + 1;
}

/** A date in any spelling that has one meaning. */
export function parseDate(text) {
  const bare = latinDigits(text.slice(0, 80)).replace(TIME_OF_DAY, "");
  const parts = bare.replace(/(\d)(?:st|nd|rd|th)\b/g, "$1").match(/[^\s,./-]+/g) ?? [];
  if (parts.length === 4 && /day$/i.test(parts[0])) parts.shift();
  const named = parts.map(monthNumber).filter(Boolean);
  const numbers = parts.filter((part) => /^\d+$/.test(part));
  if (parts.length !== 3 || named.length > 1 || named.length + numbers.length !== 3) {
    throw new Unreadable(`"${text}" is not a date`, "write it as 2025-07-01 or July 1, 2025");
  }
  const yearFirst = numbers[0].length === 4;
  if (!yearFirst && numbers.at(-1).length !== 4) {
    throw new Unreadable(`"${text}" needs a year of four digits, as in 2025-07-01`);
  }
  const year = Number(yearFirst ? numbers.shift() : numbers.pop());
  const rest = numbers.map(Number);
  if (!yearFirst && rest.length === 2 && rest[0] !== rest[1] && rest.every((part) => part >= 1 && part <= 12)) {
    const [one, other] = [0, 1].map((at) => `${constants.get("MONTH_NAMES")[rest[at] - 1]} ${rest[1 - at]}`);
    throw new Unreadable(`"${text}" could be ${one} or ${other}`, "write the year first, as in 2025-07-01");
  }
  const day = dateOf(year, ...named, ...(yearFirst ? rest : rest.sort((one, other) => one - other)));
  if (day === null) throw new Unreadable(`there is no such day as "${text}"`);
  return day;
}

function unitSpelled(words) {
  const spelling = plain(words.replaceAll(".", " "));
  const found = program.units.get(spelling) ?? program.units.get(constants.get("SHORT_UNITS").get(spelling) ?? "");
  if (!found)
    throw new Unreadable(`"${spelling.slice(0, 60)}" is not a unit`, didYouMean(spelling, program.units.keys()));
  return found;
}

function per(above, below, count = ONE) {
  const powers = new Map(above.dimension);
  for (const [name, power] of below.dimension) powers.set(name, (powers.get(name) ?? 0) - power);
  const tail = count.compare(ONE) ? `${showNumber(count)} ${below.plural}` : below.singular;
  return {
    plural: `${above.plural} per ${tail}`.trim(),
    size: above.size.over(below.size.times(count)),
    dimension: [...powers].filter(([, power]) => power),
  };
}

/** A unit such as `sq. ft.`, `in/hr` or `$ per 1,000 gallons`. */
export function readUnit(words) {
  const [above, ...below] = folded(words).split(/\bper\b|\//);
  const divided = (unit, part) => {
    const [first, ...rest] = part.trim().split(" ");
    const count = /^\d/.test(first) && parseNumber(first);
    return count?.top ? per(unit, unitSpelled(rest.join(" ")), count) : per(unit, unitSpelled(part));
  };
  return below.reduce(divided, above.trim() ? unitSpelled(above) : constants.get("NUMBER"));
}

export const dimensionOf = (unit) => unit.dimension.map(String).sort().join(" ");

/** What a unit measures, for a message: "an area", "money". */
export function describe(unit) {
  if (!unit.dimension.length) return unit.plural === "%" ? "a percent" : "a plain number";
  const known = [...constants.get("MEASURES")].find(([dimension]) => dimensionOf({ dimension }) === dimensionOf(unit));
  return known?.[1] ?? `a quantity in ${unit.plural}`;
}
