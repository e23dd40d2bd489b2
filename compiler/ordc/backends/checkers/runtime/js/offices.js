// What an office adds to a site's facts: its rulings, and its own closed days. It follows `ordc.run.facts.offices`.

import { entriesOf, isAbsent, isTable, keyOf, readAnswer, readDate } from "./facts.js";
import { contents, nesting, requirements } from "./levels.js";
import { decisionNamed, listNamed, program } from "./program.js";
import { didYouMean, Unreadable } from "./words.js";

const RULING_FIELDS = ["granted", "by", "date"];

export function readClosedDays(given) {
  const days = typeof given === "string" ? given.split(";") : Array.isArray(given) ? given : [given];
  return { form: "Calendar", dates: new Set(days.filter((day) => !isAbsent(day)).map(readDate)) };
}

/** The key of a requirement and the ruling on it, given for the site or for an item of the list `level`. */
export function readRuling(/** @type {string} */ level, /** @type {string} */ name, given) {
  const key = keyOf(name);
  if (!requirements.includes(key))
    throw new Unreadable(`"${name}" is not a requirement of ${program.id}`, didYouMean(key, requirements));
  if (!decisionNamed(key).rules.some((rule) => rule.judge)) {
    throw new Unreadable(`nobody may excuse "${name}"`, 'the ordinance gives it no "unless excused by:"');
  }
  if (!contents(level).decisions.includes(decisionNamed(key))) {
    throw new Unreadable(`"${name}" is not for each ${listNamed(level).singular}`, "record it further out");
  }
  const fields = new Map(isTable(given) ? entriesOf(given).map(([field, value]) => [keyOf(String(field)), value]) : []);
  const help = "a ruling has granted, by and date, and may have reasons";
  const stray = [...fields.keys()].find((field) => field !== "reasons" && !RULING_FIELDS.includes(field));
  if (stray !== undefined) throw new Unreadable(`the ruling on "${name}" has "${stray}"`, help);
  const absent = RULING_FIELDS.find((field) => isAbsent(fields.get(field)));
  if (absent) throw new Unreadable(`the ruling on "${name}" lacks "${absent}"`, help);
  const [by, reasons] = ["by", "reasons"].map((field) => String(fields.get(field) ?? "").trim());
  return {
    key,
    ruling: {
      form: "Ruling",
      granted: readAnswer(fields.get("granted")),
      by,
      date: readDate(fields.get("date")),
      reasons,
    },
  };
}

/** The items of the last of some nested lists. A list that is left out counts as one item. @returns {number} */
function itemCount(/** @type {Map<string, any>} */ given, /** @type {string[]} */ [first, ...inner]) {
  if (!first) return 1;
  if (!given.has(first)) return itemCount(given, inner);
  return given.get(first).reduce((count, { facts }) => count + itemCount(new Map([...given, ...facts]), inner), 0);
}

/** The faults of those given so far out that they could mean any of several items. */
export function* ambiguousRulings(/** @type {Map<string, any>} */ own, level = "", outer = new Map()) {
  const whole = new Map([...outer, ...own]);
  for (const [key, given] of own) {
    if (Array.isArray(given)) for (const { facts } of given) yield* ambiguousRulings(facts, key, whole);
    if (given?.form !== "Ruling") continue;
    const { each } = decisionNamed(key);
    const count = itemCount(whole, nesting(each).slice(nesting(level).length));
    if (count < 2) continue;
    const message = `the ruling on "${key}" could mean any of ${count.toLocaleString("en-US")} ${listNamed(each).name}`;
    yield { code: "bad-value", fact: "rulings", message, help: "record it among the facts of its item" };
  }
}
