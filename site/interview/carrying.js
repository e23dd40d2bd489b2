// The same project under another ordinance. An answer carries over only where it means the same.

import { Answers } from "./answers.js";
import { pathOf, prefixOf } from "./ordinance.js";

/** @typedef {import("./ordinance.js").Ordinance} Ordinance */

function counterpart(/** @type {Ordinance} */ from, /** @type {Asked} */ asked, /** @type {Ordinance} */ to) {
  const concept = from.concepts.get(asked.key);
  const found = concept ? to.guide.concepts.find(([, each]) => each === concept) : null;
  return found && to.at(found[0]).type === asked.type ? to.at(found[0]) : null;
}

/** Where the other ordinance asks the same question of the same thing, or null. */
export function pathUnder(/** @type {Answers} */ answers, /** @type {string} */ path, /** @type {Ordinance} */ to) {
  const from = answers.ordinance;
  const [{ items }, asked] = [from.parse(path), from.at(path)];
  const twin = asked && counterpart(from, asked, to);
  if (!twin) return null;
  const [own, theirs] = [from.around(asked), to.around(twin)];
  const shared = own.filter((list) => theirs.includes(/** @type {Asked} */ (counterpart(from, list, to))));
  // What is true of each of several items says nothing of the whole, and the reverse.
  const unshared = [...from.asked.values()].filter(
    (list) =>
      list.type === "list" && own.includes(list) !== theirs.includes(/** @type {any} */ (counterpart(from, list, to))),
  );
  const isDivided = (list) => [...answers.steps].some(([at, value]) => from.at(at) === list && Array.isArray(value));
  if (unshared.some(isDivided) || items.some(({ list }) => !shared.includes(list))) return null;
  return (
    pathOf(items.map(({ list, name }) => ({ list: /** @type {Asked} */ (counterpart(from, list, to)), name }))) +
    twin.key
  );
}

/** Undefined where the other ordinance has no answer that says just the same. */
function valueUnder(/** @type {Ordinance} */ from, /** @type {Asked} */ fact, value, /** @type {Ordinance} */ to) {
  const twin = /** @type {Asked} */ (counterpart(from, fact, to));
  if (value === "none" && !fact.choices?.includes(value)) return twin.optional ? value : undefined;
  if (fact.type === "number") return /^[^a-z%$]*$/i.test(value) ? `${value} ${fact.unit}`.trim() : value;
  if (fact.type !== "choice" && fact.type !== "set") return value;
  const meanings = (ordinance, asked) =>
    asked.choices.map((choice) => ordinance.choiceOf(asked, choice).sameAs || choice);
  const [own, theirs] = [meanings(from, fact), meanings(to, twin)];
  // "Other", or a choice left unticked, rules out only the choices that were on offer.
  const isOffered = theirs.every((meaning) => own.includes(meaning));
  const chosen = [value].flat().map((choice) => twin.choices[theirs.indexOf(own[fact.choices.indexOf(choice)])]);
  if (!chosen.every(Boolean) || (!isOffered && (fact.type === "set" || /^other\b/i.test(value)))) return undefined;
  return fact.type === "set" ? chosen : chosen[0];
}

/** Those of the answers that hold under another ordinance. A part's own facts stay behind, with the site's that they change. */
export function carried(/** @type {Answers} */ answers, /** @type {Ordinance} */ to) {
  const from = answers.ordinance;
  if (from === to) return answers.copy();
  const parts = Object.values(answers.table("parts")).flatMap((own) => Object.keys(own ?? {}));
  const found = Object.assign(new Answers(to), { day: answers.day, roles: answers.roles });
  for (const [path, value] of answers.steps) {
    const there = value !== null && pathUnder(answers, path, to);
    const { items, key } = from.parse(path);
    if (!there || parts.some((name) => from.parse(name).key === (items[0]?.list.key ?? key))) continue;
    const same = valueUnder(from, from.at(path), value, to);
    if (same !== undefined) found.steps.set(there, same);
    if (same !== undefined && answers.confirmed.has(path)) found.confirmed.add(there);
  }
  const { project, parcel, addressee, address } = answers.table("letter");
  if (project || parcel || addressee) found.steps.set("letter", { project, parcel, addressee, address });
  found.dropFaulty();
  return found;
}

/** Whether two answers come to the same, as 1 acre and 43,560 square feet do. */
function agree(/** @type {Ordinance} */ { checker }, /** @type {Asked} */ asked, one, other) {
  const marks = [one, other].map((value) => JSON.stringify(Array.isArray(value) ? value.toSorted() : value));
  const amount = (value) => checker.examine({ [asked.key]: value }).state(asked.node).value;
  return marks[0] === marks[1] || (asked.type === "number" && amount(one) === amount(other));
}

/** The paths of `own` answers that say something else than the `other` ones do. */
export function clashes(/** @type {Answers} */ own, /** @type {Answers} */ other) {
  function differs(/** @type {Answers} */ answers, /** @type {Answers} */ arriving, /** @type {string} */ path) {
    const [{ ordinance }, one, another] = [answers, answers.steps.get(path) ?? null, arriving.steps.get(path) ?? null];
    if (one === null || !ordinance.at(path)) return false;
    // What was said of a list's only item is at odds with its having several.
    const lists = ordinance.around(ordinance.at(path)).map(({ key }) => prefixOf(path) + key);
    if (lists.some((list) => arriving.names(list).length && !answers.names(list).length)) return true;
    return another !== null && !agree(ordinance, ordinance.at(path), one, another);
  }
  const [here, there] = [carried(other, own.ordinance), carried(own, other.ordinance)];
  const theirs = [...other.steps.keys()].filter((path) => differs(other, there, path));
  const paths = [...own.steps.keys()].filter(
    (path) => differs(own, here, path) || theirs.includes(pathUnder(own, path, other.ordinance) ?? ""),
  );
  return paths.length || !theirs.length ? paths : own.trail.filter((path) => own.ordinance.at(path).type === "list");
}

/** A copy of `own`, with the `other` answers where it has none. */
export function merged(/** @type {Answers} */ own, /** @type {Answers} */ other) {
  const [next, arriving] = [own.copy(), carried(other, own.ordinance)];
  for (const [path, value] of arriving.steps) {
    if ((next.steps.get(path) ?? null) !== null || !next.reaches(path)) continue;
    next.steps.set(path, value);
    if (arriving.confirmed.has(path)) next.confirmed.add(path);
  }
  return Object.assign(next, { day: own.day || arriving.day, roles: own.steps.size ? own.roles : arriving.roles });
}
