// The meaning of each kind of node, with any facts missing.

import { fold } from "./folds.js";
import { bitOf, contents, LEVELS, levels, nesting } from "./levels.js";
import { operatorOf } from "./operators.js";
import { inputsOf, nodes, program, unique } from "./program.js";
import { settle } from "./settle.js";
import { blockedAmong, isUnsettled, joined, negated, Unknown, unknownAmong } from "./states.js";
import { openTraces } from "./traces.js";
import { mark, same } from "./values.js";

// The commonest kinds are worked out in the loop itself, and the others each by a function made for the node.
const [SAME, NOT, ALL, ANY, OTHER] = [0, 1, 2, 3, 4];
const MEANINGS = {
  Fact: fact,
  ItemList: (node) => (_, trace) => trace.countOf(node),
  Operation: operation,
  Lookup: lookup,
  Fold: (node) => (_, trace) => fold(node, trace),
  Decision: decision,
};

function taskOf(index) {
  const { form, operator } = nodes[index];
  const kind =
    form === "Step" ? SAME : form === "Junction" ? (operator === "any" ? ANY : ALL) : operator === "not" ? NOT : OTHER;
  return {
    index,
    kind,
    parts: inputsOf(nodes[index]).slice(),
    meaning: kind === OTHER ? MEANINGS[form](nodes[index]) : null,
  };
}

const constantStates = nodes.map((node) => (node.form === "Constant" ? node.value : undefined));

/** By level, the tasks of each stage. A stage ends where the items hand their shares to a fold. */
function schedule() {
  const [stageOf, stages] = [[], []];
  for (const index of program.order) {
    const node = nodes[index];
    const after = inputsOf(node).reduce((latest, part) => Math.max(latest, stageOf[part]), 0);
    const stage = (stageOf[index] = after + (node.form === "Fold"));
    stages[stage] ??= new Map(LEVELS.map((level) => [level, { tasks: [], around: [] }]));
    if (node.form !== "Constant") stages[stage].get(levels[index]).tasks.push(taskOf(index));
  }
  for (const stage of stages) {
    for (const [level, own] of stage) {
      const outer = level ? ["", ...nesting(level).slice(0, -1)] : [];
      own.around = outer.flatMap((each) => stage.get(each).tasks.map(({ index }) => index));
    }
  }
  return stages.map((stage) => {
    const planned = (level) => ({ ...stage.get(level), lists: contents(level).lists.map(({ key }) => planned(key)) });
    return planned("");
  });
}

let scheduled;

/** What every node comes to, for the site and each of its items. `given` is a Map of checked facts. */
export function evaluate(given, asOf, /** @type {import("./traces.js").Assuming} */ assuming = true) {
  const site = openTraces(given, asOf, assuming);
  for (const stage of (scheduled ??= schedule())) workOut(site, stage, assuming);
  return site;
}

/** The first item of a list keeps its states in the array of what it lies within, where their places are free. */
function workOut(trace, { tasks, around, lists }, assuming, isFirst = false) {
  const outer = trace.outer?.states ?? constantStates;
  if (isFirst) trace.states = outer;
  else if (trace.states.length) for (const index of around) trace.states[index] = outer[index];
  else trace.states = outer.slice();
  const { states } = trace;
  for (let at = 0; at < tasks.length; at += 1) {
    const task = tasks[at];
    const { kind, parts } = task;
    if (kind === OTHER) states[task.index] = task.meaning(states, trace, assuming);
    else if (kind === SAME) states[task.index] = states[parts[0]];
    else if (kind === NOT) states[task.index] = negated(states[parts[0]]);
    else states[task.index] = junction(parts, kind === ANY, states);
  }
  for (let list = 0; list < lists.length; list += 1) {
    const items = trace.lists[list];
    for (let at = 0; at < items.length; at += 1) workOut(items[at], lists[list], assuming, !at);
  }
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
  if (parts.length !== 1 && parts.length !== 2) return general;
  return (states, trace) => {
    const one = states[first];
    const other = second === undefined ? true : states[second];
    if (one === null || other === null) return nothing;
    if (!isUnsettled(other)) return isUnsettled(one) ? one : apply(second === undefined ? [one] : [one, other], node, trace);
    if (!isUnsettled(one)) return other;
    return one.isPlain && other.isPlain ? one.with(other) : general(states, trace);
  };
}

function junction(parts, settling, states) {
  let first = null;
  let isMixed = false;
  for (let at = 0; at < parts.length; at += 1) {
    const state = states[parts[at]];
    if (state === settling) return settling;
    if (typeof state === "boolean" || state === first) continue;
    if (first === null) first = state;
    else isMixed = true;
  }
  if (!isMixed) return first ?? !settling;
  let missing = first.missing;
  for (let at = 0; at < parts.length; at += 1) {
    const state = states[parts[at]];
    if (typeof state === "boolean") continue;
    if (!state.isPlain)
      return joined(
        parts.map((part) => states[part]),
        settling,
      );
    if (state !== first) missing |= state.missing;
  }
  return new Unknown(missing);
}

/** Where at most one rule can win, there is nothing to weigh. */
function decision(node) {
  const general = (states, trace) => trace.afterRuling(node, settle(node, states).state);
  const [{ rules }, lapses] = [node, unique(node.unheld.map(({ when }) => when))];
  return (states, trace) => {
    for (let at = 0; at < lapses.length; at += 1) if (states[lapses[at]] === true) return general(states, trace);
    let only = null;
    for (let at = 0; at < rules.length; at += 1) {
      if (states[rules[at].wins] === false) continue;
      if (only) return general(states, trace);
      only = rules[at];
    }
    if (!only || states[only.value] === null) return null;
    const [wins, value] = [states[only.wins], states[only.value]];
    if (wins === true) return trace.afterRuling(node, value);
    if (!wins.isPlain) return general(states, trace);
    if (isUnsettled(value)) return value.isPlain ? wins.with(value) : general(states, trace);
    return states[node.some_rule_holds].isPlain ? states[node.some_rule_holds] : general(states, trace);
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
  const isEitherOr =
    isConstant && axes.length === 1 && cells.length === 2 && !same(nodes[cells[0]].value, nodes[cells[1]].value);
  const weigh = (states) => {
    const open = openCells(node, states).map(({ cell }) => cell);
    return { open: open[0], parts: [...tellingAxes(node, states).flat(), ...(isConstant ? [] : open)] };
  };
  // In a table of constants, the open cells and the axes that tell them apart turn only on which places are open.
  const weighed = new Map();
  return (states) => {
    let offset = 0;
    let places = 0;
    for (const axis of axes) {
      let place = -1;
      for (let at = 0; at < axis.length; at += 1) {
        const state = states[axis[at]];
        places = places * 2 + (state === false ? 0 : 1);
        if (state !== false) place = place === -1 && state === true ? at : NaN;
      }
      offset = offset * axis.length + place;
    }
    if (offset >= 0) return states[cells[offset]];
    // A requirement is a table of two constants, by a condition and its opposite.
    if (isEitherOr && states[conditions[0]] === states[conditions[1]]) return states[conditions[0]];
    const isKept = isConstant && conditions.length <= 12;
    if (isKept && !weighed.has(places)) weighed.set(places, weigh(states));
    const { open, parts } = isKept ? weighed.get(places) : weigh(states);
    const waiting = parts.map((index) => states[index]);
    return unknownAmong(waiting) ?? blockedAmong(waiting) ?? states[open];
  };
}
