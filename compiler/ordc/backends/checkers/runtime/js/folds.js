// One value from those of a list's items. It follows `ordc.run.folds`.

import { withinLimit } from "./operators.js";
import { nodes } from "./program.js";
import { ONE, rational, ZERO } from "./rational.js";
import { blockedAmong, isUnsettled, joined, negated, unknownAmong } from "./states.js";
import { greatest, least, same } from "./values.js";

/** @typedef {import("./traces.js").Trace} Trace */
/** @typedef {{ item: Trace, kept: any, value: any }} Share What one item brings, as seen from outside the item. */

/** One for every item, kept or not. `trace` is at the fold's level, or within it. @returns {Share[]} */
export function sharesOf(node, /** @type {Trace} */ trace) {
  const list = nodes[node.over];
  let holder = trace;
  while (holder.outer && holder.level !== list.within) holder = holder.outer;
  return holder.itemsOf(list.key).map((item) => {
    const value = item.lifted(item.states[node.value]);
    const kept = value !== null && item.lifted(item.states[node.keep]);
    return { item, value, kept: item.standing === "there" ? kept : joined([kept, holder.states[node.over]], false) };
  });
}

const total = (values) => (values.length ? values.reduce((sum, value) => sum.plus(value)) : ZERO);
const GATHERERS = {
  sum: total,
  count: total,
  average: (values) => (values.length ? total(values).over(rational(values.length)) : null),
  greatest: (values) => (values.length ? greatest(values) : null),
  least: (values) => (values.length ? least(values) : null),
};

/** For `all`, whether any item fails. */
function anyItem(node, /** @type {Trace} */ trace) {
  const found = [];
  for (const item of trace.itemsOf(nodes[node.over].key)) {
    const [kept, value] = [item.states[node.keep], item.states[node.value]];
    const test = node.operator === "any" ? value : negated(value);
    if (kept === false || test === false || value === null) continue;
    const presence = item.standing === "there" || trace.states[node.over];
    const state = joined([item.lifted(kept), presence, item.lifted(test)], false);
    if (state === true) return true;
    found.push(state);
  }
  return found.length < 2 ? (found[0] ?? false) : joined(found, true);
}

export function fold(node, /** @type {Trace} */ trace) {
  if (node.operator === "any") return anyItem(node, trace);
  if (node.operator === "all") return negated(anyItem(node, trace));
  const live = sharesOf(node, trace).filter(({ kept }) => kept !== false);
  const both = ({ kept, value }) => joined([kept, value], false);
  if (node.operator !== "count") return combined(node, live);
  const counts = live.map((share) => ({ item: share.item, kept: both(share), value: ONE }));
  return combined(
    node,
    counts.filter(({ kept }) => kept !== false),
  );
}

/** It is open only while an item that can change it is. */
function combined(node, /** @type {Share[]} */ live) {
  const gatherer = GATHERERS[node.operator];
  const soFar = gatherer(
    live.filter(({ kept, value }) => kept === true && !isUnsettled(value)).map(({ value }) => value),
  );
  const changes = (value) => soFar === null || !same(gatherer([soFar, value]), soFar);
  const undecided = live.filter(({ kept, value }) => isUnsettled(value) || (kept !== true && changes(value)));
  if (!undecided.length) return withinLimit(node, soFar);
  const waiting = [];
  // In an average, one open item makes every other matter again.
  for (const { kept, value } of node.operator === "average" ? live : undecided) waiting.push(kept, value);
  const certain = blockedAmong(undecided.filter(({ kept }) => kept === true).map(({ value }) => value));
  return certain ?? unknownAmong(waiting) ?? blockedAmong(waiting);
}
