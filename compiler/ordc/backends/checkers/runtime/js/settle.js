// From an outcome's rules to its state and citations.

import { bars, nodes, unique } from "./program.js";
import { Rational } from "./rational.js";
import { blockedAmong, Conflict, isUnsettled, Unknown, unknownAmong } from "./states.js";
import { greatest, least, mark, same } from "./values.js";

const distinct = (values) => [...new Map(values.map((value) => [mark(value), value])).values()];
export const addressOf = (part) => part.origin.address;

/** `rules` give the value or are in conflict; while the state is unknown, they can still change it. */
export function settle(node, states) {
  const unheld = node.unheld.filter((entry) => states[entry.when] === true).map((entry) => entry.address);
  if (unheld.length) return { state: new Unknown(0n, unheld), rules: [] };
  let live = node.rules.filter((rule) => states[rule.wins] !== false);
  const won = live.filter((rule) => states[rule.wins] === true && !isUnsettled(states[rule.value]));
  const values = distinct(won.map((rule) => states[rule.value]));
  if (values.length > 1 && (node.combination === "agree" || values.includes(null))) {
    return { state: new Conflict(won.map(addressOf)), rules: won };
  }
  if (won.length) {
    const best = combine(node, values);
    live = live.filter((rule) => !addsNothing(node, rule, states[rule.value], best));
    const gives = (rule) => node.combination === "union" || same(states[rule.value], best);
    if (!live.length) return { state: best, rules: won.filter(gives) };
  } else {
    const agreed = agreement(node, live, states);
    if (agreed) return agreed;
  }
  // No missing fact can remove a conflict or a fault in the value of a rule that has won.
  const certain = blockedAmong(live.filter((rule) => states[rule.wins] === true).map((rule) => states[rule.value]));
  const waiting = live.flatMap((rule) => [states[rule.wins], states[rule.value]]);
  return { state: certain ?? unknownAmong(waiting) ?? blockedAmong(waiting), rules: live };
}

function combine(node, values) {
  if (values.length === 1) return values[0];
  if (node.combination === "union") return new Set(values.flatMap((items) => [...items]));
  return node.combination === "greatest" ? greatest(values) : least(values);
}

/** Whether the outcome would be `best` whether this rule wins or not. */
function addsNothing(node, rule, value, best) {
  if (isUnsettled(value)) {
    return best instanceof Rational && rule.limit !== null && same(combine(node, [rule.limit, best]), best);
  }
  if (node.combination === "agree" || value === null || best === null) return same(value, best);
  return same(combine(node, [value, best]), best);
}

/** Where every rule that can win gives one value, all that matters is whether any rule holds. */
function agreement(node, live, states) {
  const values = live.map((rule) => states[rule.value]);
  if (values.every((value) => value === null)) return { state: null, rules: [] };
  if (values.some(isUnsettled) || distinct(values).length > 1) return null;
  const some = states[node.some_rule_holds];
  if (some instanceof Unknown) return { state: some, rules: live };
  const holding = live.filter((rule) => states[rule.holds] === true);
  return some === true ? { state: values[0], rules: holding.length ? holding : live } : null;
}

/** The addresses that a result rests on, in no order. */
export function citesOf(node, { state, rules }, states) {
  if (isUnsettled(state)) return state instanceof Conflict ? state.cites : [];
  if (rules.length) return rules.flatMap((rule) => [addressOf(rule), ...neededLifts(rule.gate, states)]);
  const removed = unique(node.rules.map((rule) => rule.gate)).flatMap((gate) => removals(gate, states));
  return [removed, node.rules.map(addressOf), [addressOf(node)]].find((addresses) => addresses.length);
}

/** The `apply:` lines without which a gate would not be known to be open. */
export function neededLifts(gate, states) {
  const lifts = bars(gate).flatMap((bar) => (states[bar.passes] === true ? [] : bar.lifts));
  return lifts.filter((lift) => states[lift] === true).map((lift) => addressOf(nodes[lift]));
}

/** The lines that shut a gate. */
export function removals(gate, states) {
  return bars(gate).flatMap((bar) => (states[bar.clear] === false ? [addressOf(nodes[bar.line])] : []));
}
