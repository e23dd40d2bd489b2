// The ways in which a list's items may be written. It follows `ordc.run.facts.items`.

import { entriesOf, isAbsent, isTable, keyOf } from "./facts.js";
import { constants, program } from "./program.js";
import { folded, Unreadable } from "./words.js";

/** @typedef {[any, any][]} Written Names with values. */
/** @typedef {Map<string, Map<string, any>>} ByItem */

/** The entries without those such as `signs.front.face_area`; and those, by list and item, with what is left. */
export function splitPaths(/** @type {Written} */ given) {
  /** @type {Map<string, ByItem>} */
  const byPath = new Map();
  if (!program.lists.size) return { entries: given, byPath };
  const isListed = (/** @type {string} */ word) => program.lists.has(keyOf(word));
  const entries = given.filter(([name, value]) => {
    if (!String(name).includes(".")) return true;
    const [first, ...rest] = String(name).split(".");
    if (rest.length < 2 || !isListed(first)) return true;
    // An item's name may hold dots, so it runs to the next list's name or to the last word.
    const inner = rest.findIndex((word, at) => at > 0 && at < rest.length - 2 && isListed(word));
    const end = inner < 0 ? rest.length - 1 : inner;
    const [item, items] = [rest.slice(0, end).join("."), byPath.get(keyOf(first)) ?? new Map()];
    byPath.set(keyOf(first), items.set(item, (items.get(item) ?? new Map()).set(rest.slice(end).join("."), value)));
    return false;
  });
  // A list that is given by paths alone gets an entry with no value.
  const written = new Set(byPath.size ? entries.map(([name]) => keyOf(String(name))) : []);
  for (const key of byPath.keys()) if (!written.has(key)) entries.push([key, null]);
  return { entries, byPath };
}

/** An array's items, each by its `name`, or else by its number. A source's own fact called `name` stays a fact. */
function numbered(/** @type {any[]} */ rows) {
  return rows.map((row, at) => {
    const own = isTable(row) && !program.facts.has("name") ? new Map(entriesOf(row)) : null;
    const name = own?.get("name");
    return own?.delete("name") ? [isAbsent(name) ? at + 1 : name, own] : [at + 1, row];
  });
}

/** Each item's facts as they were written, by its name. */
export function namedItems(list, given, /** @type {ByItem} */ byPath = new Map()) {
  const word = typeof given === "string" ? folded(given.trim()) : null;
  /** @type {ByItem} */
  const found = new Map();
  if (word === "one" && !byPath.size) return found.set("", new Map());
  const isEmpty = word === "none" || isAbsent(given);
  const how = `an array or an object, as in { ${list.key}: { first: {} } }`;
  if (!isEmpty && !isTable(given) && !Array.isArray(given))
    throw new Unreadable("it is a list", `write "none", "one", ${how}`);
  const rows = isEmpty ? [] : Array.isArray(given) ? given : entriesOf(given);
  if (rows.length > constants.get("MAX_ITEMS")) {
    throw new Unreadable(`a list may have at most ${constants.get("MAX_ITEMS").toLocaleString("en-US")} items`);
  }
  for (const [name, own] of Array.isArray(given) ? numbered(rows) : rows) {
    if (own !== null && own !== undefined && !isTable(own))
      throw new Unreadable(`each ${list.singular} has facts of its own`, `write ${how}`);
    if (isAbsent(name) || !["string", "number"].includes(typeof name)) {
      throw new Unreadable(`the name of each ${list.singular} is a word or a number`);
    }
    if (found.has(String(name).trim()))
      throw new Unreadable(`two are named "${name}"`, `give each ${list.singular} a name of its own`);
    found.set(String(name).trim(), new Map(entriesOf(own ?? {})));
  }
  for (const [name, own] of byPath) found.set(name, new Map([...(found.get(name) ?? []), ...own]));
  return found;
}
