// A site's facts, checked against what the ordinance asks for.

import { today } from "./calendar.js";
import { describe, dimensionOf, latinDigits, parseDate, parseNumber, plain, readUnit } from "./literals.js";
import { constants, factNamed, program } from "./program.js";
import { show } from "./values.js";
import { didYouMean, FactError, folded, listed, Unreadable } from "./words.js";

const MAX_ERRORS = 50;
const QUANTITY = /^([-+]?)(\$?) ?([-+]?)((?:\d+[ -])?\d+\/\d+|[\d.,]*\d\.?(?:[eE][-+]?\d+)?) ?(\D.*)?$/;

const isAbsent = (given) => given === null || given === undefined || (typeof given === "string" && !given.trim());
const isList = (given) => Array.isArray(given) || given instanceof Set;
const isTable = (given) => given instanceof Map || Object.prototype.toString.call(given) === "[object Object]";
const orEmpty = (table) => (!table || (Array.isArray(table) && !table.length) ? {} : table);
const entriesOf = (table) => (table instanceof Map ? [...table] : Object.entries(table));

export const keyOf = (name) =>
  (
    folded(name)
      .replaceAll("'", "")
      .match(/[\p{L}\p{N}]+/gu) ?? []
  ).join("_");

function quoted(given) {
  return isList(given) ? "a list" : isTable(given) ? "a table" : `"${String(given).slice(0, 60)}"`;
}

function readAnswer(given) {
  const answer = constants.get("ANSWERS").get(folded(quoted(given).replace(/^"+|"+$/g, "")));
  if (answer === undefined) throw new Unreadable(`${quoted(given)} is not yes or no`);
  return answer;
}

function readChoice(given, type) {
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

function readDate(given) {
  if (typeof given === "string") return parseDate(given);
  const cause =
    given instanceof Date ? "a Date is a different day in different places" : `${quoted(given)} is not a date`;
  throw new Unreadable(cause, "write it as 2025-07-01");
}

function readQuantity(given, unit) {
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

function readValue(fact, raw) {
  const { type } = fact;
  const given = typeof raw === "string" ? plain(raw) : raw;
  if (typeof given === "string" && folded(given) === "none" && !type.choices.map(folded).includes("none")) {
    if (type.optional || type.kind === "set") return type.optional ? null : new Set();
    throw new Unreadable("it cannot be none", "if it is not known, leave it out");
  }
  if (type.kind !== "number") {
    return { boolean: readAnswer, choice: readChoice, set: readSet, date: readDate }[type.kind](given, type);
  }
  const number = readQuantity(given, type.unit);
  const cause = refusal(fact, number);
  if (cause) throw new Unreadable(`${show(number, type)} is impossible, since ${cause}`);
  return number;
}

function helpForUnknown(key) {
  if (program.outcomes.has(key) || program.definitions.has(key)) {
    return "the ordinance works it out from other facts; leave it out";
  }
  return didYouMean(key, program.facts.keys()) || "the export `facts` lists every fact that the ordinance asks for";
}

function readFacts(entries, where, faults) {
  const read = new Map();
  for (const [name, given] of entries) {
    if (faults.length >= MAX_ERRORS) break;
    const key = program.facts.has(name) ? name : keyOf(String(name));
    const report = (code, rest, help) => faults.push({ code, fact: key, message: `"${name}"${where}${rest}`, help });
    if (!program.facts.has(key)) {
      report("unknown-fact", ` is not a fact of ${program.id}`, helpForUnknown(key));
    } else if (read.has(key) && !isAbsent(given)) {
      report("repeated-fact", " is given twice", "keep one of them");
    } else if (!isAbsent(given)) {
      try {
        read.set(key, readValue(factNamed(key), given));
      } catch (cause) {
        if (!(cause instanceof Unreadable)) throw cause;
        report("bad-value", `: ${cause.message}`, cause.help);
      }
    }
  }
  return read;
}

export const badFacts = (message, help = "") => new FactError([{ code: "bad-facts", message, help }]);

/** The checked facts of the whole site, and all those of each named part. */
export function readSite(given) {
  if (!isTable(given)) throw badFacts("facts are names with values, such as { lot_area: 5000 }");
  const own = new Map(entriesOf(given));
  const divided = orEmpty(own.get("parts"));
  own.delete("parts");
  const faults = [];
  const whole = readFacts(own, "", faults);
  if (!isTable(divided) || entriesOf(divided).some(([name, part]) => name === "" || !isTable(orEmpty(part)))) {
    throw badFacts('"parts" holds named parts, each with its own facts');
  }
  const readPart = (name, part) =>
    new Map([...whole, ...readFacts(entriesOf(orEmpty(part)), ` of part "${name}"`, faults)]);
  const parts = entriesOf(divided).map(([name, part]) => [name, readPart(name, part)]);
  if (faults.length) throw new FactError(faults);
  return { whole, parts };
}

export function dayAsked(options = {}) {
  if (!isTable(options) || Object.keys(options).some((name) => name !== "asOf")) {
    throw badFacts('the only option is asOf, as in { asOf: "2025-07-01" }');
  }
  try {
    return options.asOf === undefined || options.asOf === null ? today() : readDate(options.asOf);
  } catch (cause) {
    if (!(cause instanceof Unreadable)) throw cause;
    throw new FactError([
      { code: "bad-value", message: `as of: ${[cause.message, cause.help].filter(Boolean).join("; ")}`, help: "" },
    ]);
  }
}
