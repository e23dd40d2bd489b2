// The lists of the ordinance, and what belongs to each. A level is the key of a list, or "" for the site.

import { decisionNamed, derived, factNamed, listNamed, nodes, program } from "./program.js";

/** @type {string[]} For each node, the list for each of whose items it has a value. */
export const levels = derived.get("levels");
export const LEVELS = ["", ...program.lists.keys()];

/** Every fact and list, in the order declared, so that each stands at its `index`. */
export const asked = [...program.facts.values(), ...program.lists.values()]
  .map((index) => nodes[index])
  .sort((one, other) => one.index - other.index);

export const decisions = [...program.outcomes.keys()].map(decisionNamed);
export const isRequirement = (decision) =>
  (decision.isRequirement ??= decision.rules.some((rule) => rule.requirement !== null));
/** @type {string[]} */
export const requirements = decisions.filter(isRequirement).map(({ key }) => key);

export const bitOf = (node) => (node.bit ??= 1n << BigInt(node.index));
/** @returns {string} */
export const homeOf = (node) => (node.form === "Fact" ? node.each : node.within);
export const isAssumed = (node) => Boolean(node.assumption) || (node.form === "Fact" && node.stand_in !== null);

/** The fact or list at the end of a path. @param {string} path */
export function askedFor(path) {
  const key = path.slice(path.lastIndexOf(".") + 1);
  return program.facts.has(key) ? factNamed(key) : listNamed(key);
}

/** @param {string} level @returns {string[]} */
const outermostFirst = (level) => (level ? [...outermostFirst(listNamed(level).within), level] : []);
const nestings = new Map(LEVELS.map((level) => [level, outermostFirst(level)]));

/** The keys of a list and of those that it lies within, outermost first. @param {string} level */
export const nesting = (level) => nestings.get(level) ?? [];

/** @param {string} level */
function gather(level) {
  const isWithin = (home) => !level || nesting(home).includes(level);
  const inside = asked.filter((node) => isWithin(homeOf(node)));
  return {
    asked: new Set(inside.map(({ key }) => key)),
    bits: inside.reduce((bits, node) => bits | bitOf(node), 0n),
    decisions: decisions.filter(({ each }) => isWithin(each)),
    lists: inside.filter((node) => node.form === "ItemList" && node.within === level),
  };
}

const gathered = new Map(LEVELS.map((level) => [level, gather(level)]));

/** What belongs to a level or to those within it; `lists` are those directly within. @param {string} level */
export const contents = (level) => gathered.get(level) ?? gather(level);

/** The calendar of the source that holds a provision. @param {string} address */
export function calendarAt(address) {
  const colon = address.indexOf(":");
  return (colon < 0 ? null : program.calendars.get(address.slice(0, colon))) ?? program.calendar;
}
