// One fact's value, from whatever a program gives.

import { dateOf } from "./calendar.js";
import { parseTime } from "./clock.js";
import { describe, dimensionOf, latinDigits, parseDate, parseNumber, plain, readUnit } from "./literals.js";
import { constants } from "./program.js";
import { Rational, rational } from "./rational.js";
import { show } from "./values.js";
import { didYouMean, folded, listed, Unreadable } from "./words.js";

const QUANTITY = /^([-+]?)(\$?) ?([-+]?)((?:\d+[ -])?\d+\/\d+|[\d.,]*\d\.?(?:[eE][-+]?\d+)?) ?(\D.*)?$/;

export const isAbsent = (given) =>
  given === null || given === undefined || (typeof given === "string" && !given.trim());
export const isList = (given) => Array.isArray(given) || given instanceof Set;
export const isTable = (given) => given instanceof Map || Object.prototype.toString.call(given) === "[object Object]";
export const entriesOf = (table) => (table instanceof Map ? [...table] : Object.entries(table));

export const keyOf = (name) =>
  (
    folded(name)
      .replaceAll("'", "")
      .match(/[\p{L}\p{N}]+/gu) ?? []
  ).join("_");

function quoted(given) {
  return isList(given) ? "a list" : isTable(given) ? "a table" : `"${String(given).slice(0, 60)}"`;
}

export function readAnswer(given) {
  const answer = constants.get("ANSWERS").get(folded(quoted(given).replace(/^"+|"+$/g, "")));
  if (answer === undefined) throw new Unreadable(`${quoted(given)} is not yes or no`);
  return answer;
}

function readChoice(given, type) {
  if (type.choices.includes(given)) return given;
  const words = typeof given === "string" ? plain(given) : quoted(given).replaceAll('"', "");
  const found = type.choices.find((choice) => folded(choice) === folded(words));
  if (found !== undefined) return found;
  const options = type.choices.map((choice) => `"${choice}"`);
  const help = didYouMean(words, type.choices) || `write ${listed(options, "or")}`;
  throw new Unreadable(`${quoted(given)} is not one of its choices`, help);
}

function readSet(given, type) {
  const items = typeof given === "string" ? given.split(";") : given;
  if (!isList(items)) throw new Unreadable(`${quoted(given)} is not a list of choices`);
  return new Set([...items].filter((item) => !isAbsent(item)).map((item) => readChoice(item, type)));
}

export function readDate(given) {
  const iso = typeof given === "string" && /^(\d{4})-(\d\d)-(\d\d)$/.exec(given);
  if (typeof given === "string") return (iso && dateOf(+iso[1], +iso[2], +iso[3])) || parseDate(given);
  const cause =
    given instanceof Date ? "a Date is a different day in different places" : `${quoted(given)} is not a date`;
  throw new Unreadable(cause, "write it as 2025-07-01");
}

function readTime(given) {
  if (typeof given === "string") return parseTime(given);
  throw new Unreadable(`${quoted(given)} is not a time of day`, 'write it in quotes, as "22:00" or "10 p.m."');
}

function readQuantity(given, unit) {
  if (Number.isSafeInteger(given)) return rational(given);
  // No two decimals of 15 digits have the same float.
  const millionths = typeof given === "number" && Math.abs(given) < 1e9 && Math.round(given * 1e6);
  if (millionths && millionths / 1e6 === given) return new Rational(BigInt(millionths), 1_000_000n);
  // A float means the decimal that it prints as.
  const text = ["string", "number", "bigint"].includes(typeof given) ? String(given) : "";
  const found = QUANTITY.exec(latinDigits(text.slice(0, constants.get("MAX_DIGITS") * 5)));
  if (!found || (found[1] && found[3])) throw new Unreadable(`${quoted(given)} is not a number`);
  const [, before, dollar, after, digits, name = ""] = found;
  const number = before + after === "-" ? parseNumber(digits).negated() : parseNumber(digits);
  const words = `${dollar} ${name}`.trim();
  const written = words ? readUnit(words) : unit;
  const names = [written.plural, unit.plural];
  if (dimensionOf(written) !== dimensionOf(unit) || (names.includes("") && names.includes("%"))) {
    throw new Unreadable(`${quoted(given)} is ${describe(written)}, but this fact is ${describe(unit)}`);
  }
  return number.times(written.size).over(unit.size);
}

/** Why the fact cannot be this number, if it cannot. */
function refusal({ low, high, type }, number) {
  if (low && number.compare(low) < 0) return low.top ? `it is at least ${show(low, type)}` : "it cannot be negative";
  if (high && number.compare(high) > 0) return `it is at most ${show(high, type)}`;
  return type.whole && number.bottom !== 1n ? "it is a whole number" : "";
}

export function readValue(fact, raw) {
  const { type } = fact;
  if (type.kind === "boolean" ? typeof raw === "boolean" : type.kind === "choice" && type.choices.includes(raw))
    return raw;
  const given = typeof raw === "string" ? plain(raw) : raw;
  if (
    typeof given === "string" &&
    given.length === 4 &&
    folded(given) === "none" &&
    !type.choices.map(folded).includes("none")
  ) {
    if (type.optional || type.kind === "set") return type.optional ? null : new Set();
    throw new Unreadable("it cannot be none", "if it is not known, leave it out");
  }
  if (type.kind !== "number") {
    return { boolean: readAnswer, choice: readChoice, set: readSet, date: readDate, time: readTime }[type.kind](
      given,
      type,
    );
  }
  const number = readQuantity(given, type.unit);
  const cause = refusal(fact, number);
  if (cause) throw new Unreadable(`${show(number, type)} is impossible, since ${cause}`);
  return number;
}
