// The meaning of each kind of node, with any facts missing. Each node is turned once into a function of its own.

import { fold } from "./folds.js";
import { bitOf, LEVELS, levels, nesting } from "./levels.js";
import { operatorOf } from "./operators.js";
import { inputsOf, nodes, program } from "./program.js";
import { settle } from "./settle.js";
import { blockedAmong, isUnsettled, joined, Unknown, unknownAmong } from "./states.js";
import { openTraces } from "./traces.js";
import { mark } from "./values.js";

const MEANINGS = {
  Fact: fact,
  ItemList: (node) => (_, trace) => trace.countOf(node),
  Operation: operation,
  Junction: junction,
  Step:
    ({ argument }) =>
    (states) =>
      states[argument],
  Lookup: lookup,
  Fold: (node) => (_, trace) => fold(node, trace),
  Decision: (node) => (states, trace) => trace.afterRuling(node, settle(node, states).state),
};

const constantStates = nodes.map((node) => (node.form === "Constant" ? node.value : undefined));

/** By level, the nodes of each stage and their functions. A stage ends where the items hand their shares to a fold. */
function schedule() {
  const [stageOf, stages] = [[], []];
  for (const index of program.order) {
    const node = nodes[index];
    const after = inputsOf(node).reduce((latest, part) => Math.max(latest, stageOf[part]), 0);
    const stage = (stageOf[index] = after + (node.form === "Fold"));
    stages[stage] ??= new Map(LEVELS.map((level) => [level, { indexes: [], meanings: [], around: [] }]));
    if (node.form === "Constant") continue;
    const own = stages[stage].get(levels[index]);
    own.indexes.push(index);
    own.meanings.push(MEANINGS[node.form](node));
  }
  for (const stage of stages) {
    for (const [level, own] of stage) {
      if (level) own.around = ["", ...nesting(level).slice(0, -1)].flatMap((outer) => stage.get(outer).indexes);
    }
  }
  return stages;
}

let scheduled;

/** What every node comes to, for the site and each of its items. `given` is a Map of checked facts. */
export function evaluate(given, asOf, /** @type {import("./traces.js").Assuming} */ assuming = true) {
  const site = openTraces(given, asOf, assuming);
  for (const stage of (scheduled ??= schedule())) workOut(site, stage, assuming);
  return site;
}

function workOut(trace, stage, assuming) {
  const { indexes, meanings, around } = stage.get(trace.level);
  const outer = trace.outer?.states ?? constantStates;
  if (trace.states.length) for (const index of around) trace.states[index] = outer[index];
  else trace.states = outer.slice();
  const { states } = trace;
  for (let at = 0; at < indexes.length; at += 1) states[indexes[at]] = meanings[at](states, trace, assuming);
  for (const items of trace.items.values()) for (const item of items) workOut(item, stage, assuming);
}

/** By the name of each part. A site that is not divided is one part with no name. */
export function evaluateParts({ whole, parts }, asOf, /** @type {import("./traces.js").Assuming} */ assuming = true) {
  const each = parts.size ? [...parts].map(([name, own]) => [name, new Map([...whole, ...own])]) : [["", whole]];
  return new Map(each.map(([name, given]) => [name, evaluate(given, asOf, assuming)]));
}

/** Whether what is known of the site has set a fact's assumption aside. */
export const isAsked = (node, { states }) => node.asked_when !== null && states[node.asked_when] === true;

function fact(node) {
  const { key, judge, assumption, stand_in: standIn } = node;
  const absent = new Unknown(bitOf(node));
  return (states, trace, assuming) => {
    const value = trace.given.get(key);
    if (value !== undefined) return value;
    if (!assumption && standIn === null) return absent;
    const assumes = assuming === true ? trace.standing !== "any" : assuming && judge;
    return !assumes || isAsked(node, trace) ? absent : assumption ? assumption.value : states[standIn];
  };
}

function operation(node) {
  const [parts, apply, nothing] = [node.arguments, operatorOf(node), node.type.kind === "boolean" ? false : null];
  const [first, second] = parts;
  if (node.operator === "not") return (states) => (typeof states[first] === "boolean" ? !states[first] : states[first]);
  if (node.operator === "or_else") {
    return (states) =>
      states[first] instanceof Unknown
        ? unknownAmong([states[first], states[second]])
        : (states[first] ?? states[second]);
  }
  const general = (states, trace) => {
    const values = parts.map((part) => states[part]);
    if (values.includes(null)) return nothing;
    if (!values.some(isUnsettled)) return apply(values, node, trace);
    // An argument that may yet turn out to be null would remove the need for the others.
    if (parts.some((at) => states[at] instanceof Unknown && nodes[at].type.optional)) return unknownAmong(values);
    return blockedAmong(values) ?? unknownAmong(values);
  };
  // Most test one value, alone or against a constant.
  const bound = parts.length === 2 ? constantStates[second] : undefined;
  if (parts.length !== 1 && (bound ?? null) === null) return general;
  return (states, trace) => {
    const value = states[first];
    if (value === null || isUnsettled(value)) return value ?? nothing;
    return apply(bound === undefined ? [value] : [value, bound], node, trace);
  };
}

function junction(node) {
  const [parts, settling] = [node.arguments, node.operator === "any"];
  return (states) => {
    let found = !settling;
    let isMixed = false;
    for (let at = 0; at < parts.length; at += 1) {
      const state = states[parts[at]];
      if (state === settling) return settling;
      if (state === !settling || state === found) continue;
      isMixed = found !== !settling;
      found = state;
    }
    return isMixed
      ? joined(
          parts.map((part) => states[part]),
          settling,
        )
      : found;
  };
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

function lookup(node) {
  const [{ axes, cells }, conditions] = [node, node.axes.flat()];
  const isConstant = cells.every((cell) => nodes[cell].form === "Constant");
  const weigh = (states) => [openCells(node, states).map(({ cell }) => cell), tellingAxes(node, states).flat()];
  // In a table of constants, the open cells and the axes that tell them apart turn only on which places are open.
  const weighed = new Map();
  return (states) => {
    let offset = 0;
    for (let axis = 0; axis < axes.length && offset >= 0; axis += 1) {
      const place = axes[axis].findIndex((condition) => states[condition] === true);
      offset = place < 0 ? -1 : offset * axes[axis].length + place;
    }
    if (offset >= 0 && !conditions.some((condition) => isUnsettled(states[condition]))) return states[cells[offset]];
    let found;
    if (isConstant && conditions.length <= 12) {
      const places = conditions.reduce((bits, condition) => bits * 2 + (states[condition] !== false), 0);
      found = weighed.get(places) ?? weighed.set(places, weigh(states)).get(places);
    }
    const [open, keys] = found ?? weigh(states);
    const waiting = keys.concat(open).map((index) => states[index]);
    return unknownAmong(waiting) ?? blockedAmong(waiting) ?? states[open[0]];
  };
}
