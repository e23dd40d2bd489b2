// Adding, renaming and removing the items of a list.

import { pathOf } from "./ordinance.js";

/** @typedef {import("./answers.js").Answers} Answers */
/** @typedef {{ name: string, was?: string }} Row `was` is the name that the item had, or "" if it was the only one. */

/** The same steps in the same order, each at the paths that `moved` gives for it. */
function rearrange(/** @type {Answers} */ answers, /** @type {(path: string) => string[]} */ moved) {
  answers.steps = new Map([...answers.steps].flatMap(([path, value]) => moved(path).map((to) => [to, value])));
}

/** Gives each of these items its own copy of what was said of all, so that a new item inherits nothing. */
function handDown(/** @type {Answers} */ answers, /** @type {string} */ listPath, /** @type {string[]} */ names) {
  const { ordinance, steps } = answers;
  const { items: outer, key: listKey } = ordinance.parse(listPath);
  const prefix = pathOf(outer);
  rearrange(answers, (path) => {
    const { items, key } = ordinance.parse(path);
    const first = ordinance.asked.get(items[outer.length]?.list.key ?? key);
    const isShared = pathOf(items.slice(0, outer.length)) === prefix && first;
    if (!isShared || !ordinance.around(first).some((list) => list.key === listKey)) return [path];
    const lacking = names.filter((name) => !steps.has(`${listPath}.${name}.${first.key}`));
    return lacking.map((name) => `${listPath}.${name}.${path.slice(prefix.length)}`);
  });
}

/** A copy of the answers in which the list at `path` has these items. */
export function withItems(/** @type {Answers} */ answers, /** @type {string} */ path, /** @type {Row[]} */ rows) {
  const { ordinance } = answers;
  const [{ items: outer }, list] = [ordinance.parse(path), ordinance.at(path)];
  const [names, before] = [rows.map(({ name }) => name), answers.names(path)];
  if (answers.holds(path, names) && rows.every(({ name, was }) => name === was)) return answers;
  const next = answers.with(path, before).unconfirm((asked) => ordinance.around(asked).includes(list));
  for (const [at, item] of outer.entries()) {
    const holder = pathOf(outer.slice(0, at)) + item.list.key;
    handDown(next, holder, next.names(holder));
  }
  const only = rows.filter(({ was }) => was === "").map(({ name }) => name);
  handDown(next, path, before.length ? before : only);
  const renamed = new Map(rows.map(({ name, was }) => [was || (was === "" ? name : undefined), name]));
  rearrange(next, (step) => {
    const { items, key } = ordinance.parse(step);
    const item = items[outer.length];
    if (!item || pathOf(items.slice(0, outer.length)) + item.list.key !== path) return [step];
    const name = renamed.get(item.name);
    return name ? [pathOf(items.with(outer.length, { list, name })) + key] : [];
  });
  next.steps.set(path, names);
  return next;
}

/** The path of each list that the project has or may have, for each item that it lies within. @returns {string[]} */
export function listPaths(/** @type {Answers} */ answers, prefix = "", level = "") {
  const lists = [...answers.ordinance.asked.values()].filter(({ type, each }) => type === "list" && each === level);
  return lists.flatMap(({ key, assume }) => {
    const [path, isOne] = [prefix + key, (answers.steps.get(prefix + key) ?? assume) === "one"];
    const prefixes = isOne ? [prefix] : answers.names(path).map((name) => `${path}.${name}.`);
    return [path, ...prefixes.flatMap((inner) => listPaths(answers, inner, key))];
  });
}
