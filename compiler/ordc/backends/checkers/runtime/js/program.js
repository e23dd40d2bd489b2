// The compiled ordinance, unpacked into the same records and field names as `ordc.graph` has.

import { dateOf } from "./calendar.js";
import { timeOf } from "./clock.js";
import { PACKED } from "./packed.js";
import { Rational } from "./rational.js";

const pairs = (items) => items.flatMap((item, at) => (at % 2 ? [] : [[item, items[at + 1]]]));

const UNPACKERS = {
  str: ([text]) => text,
  tuple: (items) => items,
  frozenset: (items) => new Set(items),
  dict: (items) => new Map(pairs(items)),
  int: ([digits]) => Number(digits),
  Fraction: ([text]) => Rational.parse(text),
  date: (parts) => dateOf(...parts),
  time: (parts) => timeOf(...parts),
};

function unpack({ fields, rows }) {
  const made = [];
  for (const [form, ...cells] of rows) {
    const items = cells.map((cell) => (typeof cell === "number" && cell < 0 ? made[~cell] : cell));
    const record = () => Object.fromEntries([["form", form], ...fields[form].map((name, at) => [name, items[at]])]);
    made.push(UNPACKERS[form] ? UNPACKERS[form](items) : record());
  }
  return made.at(-1);
}

export const { program, derived, constants, english, described } = Object.fromEntries(unpack(JSON.parse(PACKED)));
export const { nodes } = program;
nodes.forEach((node, at) => {
  if (node.form === "Decision") node.at = at;
});

export const factNamed = (key) => nodes[program.facts.get(key)];
export const listNamed = (key) => nodes[program.lists.get(key)];
export const decisionNamed = (key) => nodes[program.outcomes.get(key)];
export const unique = (items) => [...new Set(items)];

const position = (address) => program.positions.get(address) ?? -1;

export function inDocumentOrder(addresses) {
  for (let at = 1; at < addresses.length; at += 1) {
    if (position(addresses[at - 1]) >= position(addresses[at]))
      return unique(addresses).sort((one, other) => position(one) - position(other));
  }
  return addresses.slice();
}

/** Every bar of a gate and of those around it. */
export function bars(gate) {
  return gate ? (gate.allBars ??= [...gate.bars, ...bars(gate.outer)]) : [];
}

/** A provision and those above it, innermost first. */
export function lineage(address) {
  return address ? [address, ...lineage(program.parents.get(address))] : [];
}

const INPUTS = {
  Constant: () => [],
  Fact: (node) => [node.stand_in, node.asked_when].filter((part) => part !== null),
  ItemList: () => [],
  Fold: (node) => [node.over, node.keep, node.value],
  Operation: (node) => node.arguments,
  Junction: (node) => node.arguments,
  Step: (node) => [node.argument],
  Lookup: (node) => [...node.axes.flat(), ...node.cells],
  Decision: (node) => [
    ...node.rules.flatMap((rule) => [rule.gate.test, rule.holds, rule.wins, rule.value]),
    node.some_rule_holds,
    ...node.unheld.map((entry) => entry.when),
  ],
};

export const inputsOf = (node) => INPUTS[node.form](node);

/** The roots and all that they are worked out from. */
export function neededBy(roots) {
  const seen = new Set(roots);
  for (const index of seen) for (const part of inputsOf(nodes[index])) seen.add(part);
  return [...seen];
}
