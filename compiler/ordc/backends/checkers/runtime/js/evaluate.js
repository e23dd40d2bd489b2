// The meaning of each kind of node, with any facts missing.

import { operate } from "./operators.js";
import { nodes, program } from "./program.js";
import { settle } from "./settle.js";
import { blockedAmong, isUnsettled, Unknown, unknownAmong } from "./states.js";
import { mark } from "./values.js";

/** What every node comes to. `given` is a Map of checked facts. */
export function evaluate(given, asOf, { assuming = true } = {}) {
  const states = new Array(nodes.length);
  const meanings = {
    Constant: (node) => node.value,
    Fact: (node) => (given.has(node.key) ? given.get(node.key) : absent(node, assuming)),
    Operation: (node) => operation(node, states, asOf),
    Junction: (node) => junction(node, states),
    Step: (node) => states[node.argument],
    Lookup: (node) => lookup(node, states),
    Decision: (node) => settle(node, states).state,
  };
  for (const index of program.order) states[index] = meanings[nodes[index].form](nodes[index]);
  return { given, asOf, states };
}

/** The keys of the facts that a state waits for, in the order declared. */
export function missingFrom(state) {
  if (!(state instanceof Unknown)) return [];
  const bits = state.missing.toString(2);
  return [...program.facts.keys()].filter((_, index) => bits[bits.length - 1 - index] === "1");
}

function absent(fact, assuming) {
  return assuming && fact.assumption ? fact.assumption.value : new Unknown(1n << BigInt(fact.index));
}

function operation(node, states, asOf) {
  const values = node.arguments.map((argument) => states[argument]);
  if (values.includes(null)) return node.type.kind === "boolean" ? false : null;
  if (!values.some(isUnsettled)) return operate(node, values, asOf);
  // An argument that may yet turn out to be null would remove the need for the others.
  if (node.arguments.some((at) => states[at] instanceof Unknown && nodes[at].type.optional))
    return unknownAmong(values);
  return blockedAmong(values) ?? unknownAmong(values);
}

function junction(node, states) {
  const settling = node.operator === "any";
  const values = node.arguments.map((argument) => states[argument]);
  return values.includes(settling) ? settling : (unknownAmong(values) ?? blockedAmong(values) ?? !settling);
}

/** The cells that the facts have not ruled out, each with its place on every axis. */
export function openCells(node, states) {
  let open = [{ at: [], offset: 0 }];
  for (const axis of node.axes) {
    const places = [...axis.keys()].filter((place) => states[axis[place]] !== false);
    open = open.flatMap(({ at, offset }) =>
      places.map((place) => ({ at: [...at, place], offset: offset * axis.length + place })),
    );
  }
  return open.map(({ at, offset }) => ({ at, cell: node.cells[offset] }));
}

/** The axes along which the open cells differ. Two cells agree if they have one value, or are one node. */
export function tellingAxes(node, states) {
  const cells = openCells(node, states);
  if (cells.length === 1) return [];
  const contents = cells.map(({ cell }) => (isUnsettled(states[cell]) ? cell : mark(states[cell])));
  return node.axes.filter((_, axis) => {
    const lines = cells.map(({ at }) => at.filter((__, other) => other !== axis).join());
    return new Set(lines.map((line, place) => `${line} ${contents[place]}`)).size > new Set(lines).size;
  });
}

function lookup(node, states) {
  const values = openCells(node, states).map(({ cell }) => states[cell]);
  const keys = tellingAxes(node, states).flatMap((axis) => axis.map((condition) => states[condition]));
  return unknownAmong([...keys, ...values]) ?? blockedAmong([...keys, ...values]) ?? values[0];
}
