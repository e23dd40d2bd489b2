// The project's lists, with each item's results and a way to add another.

import { button, capitalized, el, section } from "./dom.js";
import { listPaths } from "./items.js";
import { group, row } from "./lines.js";
import { prefixOf } from "./ordinance.js";

/** @typedef {import("./standing.js").Standing} Standing */
/** @typedef {import("./check.js").Actions} Actions */

/**
 * The lines of one item and of those within it. The overview says just once what all items share, and what several
 * wait for.
 * @param {Standing} standing
 * @param {Asked} list
 * @param {string} prefix
 * @returns {Line[]}
 */
function linesOfItem({ ordinance, found, site }, list, prefix) {
  const place = ordinance.placeOf(prefix);
  const isOwn = (/** @type {Line} */ line) => `${line.place}, `.startsWith(`${place}, `);
  const outcomes = [...ordinance.outcomes.values()].filter((outcome) => ordinance.around(outcome).includes(list));
  return outcomes.flatMap(({ key, node, each }) => {
    const lines = found.lines.filter((line) => line.key === key);
    const every = ordinance.say("every item", { kind: ordinance.at(each).singular });
    const settled = lines.filter((line) => line.kind !== "waiting" && (isOwn(line) || line.place === every));
    const waiting = lines.find(({ kind }) => kind === "waiting");
    const state = waiting && site.state(node, { item: prefix.slice(0, -1) });
    const isOpen = waiting && (state.status === "unknown" || !settled.length);
    return [
      ...settled.map((line) => (isOwn(line) ? line : { ...line, place })),
      ...(isOpen ? [{ ...waiting, place, result: state.shown, waits: state.missing ?? waiting.waits }] : []),
    ];
  });
}

function addButton(
  /** @type {Standing} */ { ordinance, answers },
  /** @type {Actions} */ actions,
  /** @type {string} */ path,
) {
  const words = `Add ${answers.holds(path, []) ? "one" : "another"} ${ordinance.at(path).singular}`;
  return button(words, () => actions.go(`add:${path}`), { "data-add": path });
}

/** Those directly within the site or an item. Lists without named items get only their button. @returns {unknown[]} */
function listsIn(/** @type {Standing} */ standing, /** @type {Actions} */ actions, prefix = "") {
  const { ordinance, answers } = standing;
  const isDescribed = (path) =>
    answers.trail.some(
      (at) => answers.steps.get(at) !== null && (at === path || ordinance.at(at).each === ordinance.at(path).key),
    );
  const paths = listPaths(answers).filter((path) => prefixOf(path) === prefix && isDescribed(path));
  function named(/** @type {string} */ path) {
    const list = ordinance.at(path);
    const item = (name) => {
      const [own, place] = [`${path}.${name}.`, ordinance.placeOf(`${path}.${name}.`)];
      const lines = linesOfItem(standing, list, own);
      const rows = (all) => all.map((line) => row(standing, actions, line, line.place.slice(place.length + 2)));
      const inside = (sorted) => [rows(sorted.filter((line) => line.place === place)), listsIn(standing, actions, own)];
      const hasInside = lines.length || listPaths(answers).some((inner) => prefixOf(inner) === own);
      const title = capitalized(ordinance.say("item", { kind: list.singular, name }));
      return hasInside ? group(own, title, lines, inside) : el("p", { class: "group bare" }, title);
    };
    const rename = button("Rename or remove", () => actions.change(path), { class: "button quiet" });
    return el(
      "div",
      { class: "items", "data-list": path },
      el("h3", {}, list.label),
      answers.names(path).map(item),
      el("p", { class: "actions" }, addButton(standing, actions, path), rename),
    );
  }
  const unnamed = paths.filter((path) => !answers.names(path).length);
  return [
    paths.filter((path) => answers.names(path).length).map(named),
    unnamed.length > 0 &&
      el(
        "p",
        { class: "actions" },
        unnamed.map((path) => addButton(standing, actions, path)),
      ),
  ];
}

/** A site in parts keeps its lists as its file gave them. */
export const itemized = (/** @type {Standing} */ standing, /** @type {Actions} */ actions) =>
  !standing.parts[0] && section("Item by item", { id: "items" }, listsIn(standing, actions));
