// From an outcome's rules to its state and citations.

import { bars, nodes, unique } from "./program.js";
import { Rational } from "./rational.js";
import { blockedAmong, Conflict, isUnsettled, Unknown, unknownAmong } from "./states.js";
import { greatest, least, same } from "./values.js";

const allSame = (values) => values.every((value) => same(value, values[0]));
export const addressOf = (part) => part.origin.address;

/** `rules` give the value or are in conflict; while the state is unknown, they can still change it. */
export function settle(node, states) {
  for (const { when } of node.unheld) {
    if (states[when] !== true) continue;
    const unheld = node.unheld.filter((entry) => states[entry.when] === true).map((entry) => entry.address);
    return { state: new Unknown(0n, unheld), rules: [] };
  }
  let live = [];
  const won = [];
  let values = [];
  for (const rule of node.rules) {
    const wins = states[rule.wins];
    if (wins === false) continue;
    live.push(rule);
    if (wins !== true || isUnsettled(states[rule.value])) continue;
    won.push(rule);
    values.push(states[rule.value]);
  }
  if (!live.length) return { state: null, rules: live };
  if (live.length === 1 && states[live[0].wins] === true) return { state: states[live[0].value], rules: live };
  if (values.length > 1 && allSame(values)) values = [values[0]];
  if (values.length > 1 && (node.combination === "agree" || values.includes(null))) {
    return { state: new Conflict(won.map(addressOf)), rules: won };
  }
  if (won.length) {
    const best = combine(node, values);
    live = won.length === live.length ? [] : live.filter((rule) => !addsNothing(node, rule, states[rule.value], best));
    const gives = (rule) => node.combination === "union" || same(states[rule.value], best);
    if (!live.length) return { state: best, rules: won.filter(gives) };
  } else {
    const agreed = agreement(node, live, states);
    if (agreed) return agreed;
  }
  // No missing fact can remove a conflict or a fault in the value of a rule that has won.
  const [sure, waiting] = [[], []];
  for (const rule of live) {
    if (states[rule.wins] === true) sure.push(states[rule.value]);
    waiting.push(states[rule.wins], states[rule.value]);
  }
  return { state: blockedAmong(sure) ?? unknownAmong(waiting) ?? blockedAmong(waiting), rules: live };
}

function combine(node, values) {
  if (values.length === 1) return values[0];
  if (node.combination !== "union") return node.combination === "greatest" ? greatest(values) : least(values);
  const chosen = new Set();
  for (const items of values) for (const item of items) chosen.add(item);
  return chosen;
}

/** Whether the outcome would be `best` whether this rule wins or not. */
function addsNothing(node, rule, value, best) {
  if (isUnsettled(value)) {
    return best instanceof Rational && rule.limit !== null && same(combine(node, [rule.limit, best]), best);
  }
  if (node.combination === "agree" || value === null || best === null) return same(value, best);
  if (node.combination !== "union") return same(combine(node, [value, best]), best);
  for (const item of value) if (!best.has(item)) return false;
  return true;
}

/** Where every rule that can win gives one value, all that matters is whether any rule holds. */
function agreement(node, live, states) {
  const values = live.map((rule) => states[rule.value]);
  if (values.every((value) => value === null)) return { state: null, rules: [] };
  if (values.some(isUnsettled) || !allSame(values)) return null;
  const some = states[node.some_rule_holds];
  if (some instanceof Unknown) return { state: some, rules: live };
  const holding = live.filter((rule) => states[rule.holds] === true);
  return some === true ? { state: values[0], rules: holding.length ? holding : live } : null;
}

/** The addresses that a result rests on, in no order. */
export function citesOf(node, { state, rules }, states) {
  if (isUnsettled(state)) return state instanceof Conflict ? state.cites : [];
  const cites = [];
  for (const rule of rules) {
    cites.push(addressOf(rule));
    neededLifts(rule.gate, states, cites);
  }
  if (rules.length) return cites;
  for (const bar of barsOver(node)) if (states[bar.clear] === false) cites.push(addressOf(nodes[bar.line]));
  return cites.length ? cites : node.rules.length ? node.rules.map(addressOf) : [addressOf(node)];
}

/** Those of all an outcome's rules. */
export const barsOver = (node) => (node.allBars ??= unique(unique(node.rules.map((rule) => rule.gate)).flatMap(bars)));

/** The `apply:` lines without which a gate would not be known to be open. */
export function neededLifts(gate, states, found = []) {
  for (const bar of (gate.liftable ??= bars(gate).filter(({ lifts }) => lifts.length))) {
    if (states[bar.passes] === true) continue;
    for (const lift of bar.lifts) if (states[lift] === true) found.push(addressOf(nodes[lift]));
  }
  return found;
}

/** The lines that shut a gate. */
export function removals(gate, states) {
  return bars(gate).flatMap((bar) => (states[bar.clear] === false ? [addressOf(nodes[bar.line])] : []));
}
