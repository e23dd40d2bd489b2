// The facts that decided an outcome, in brief: `why` without its working.

import { say } from "./english.js";
import { grounds } from "./phrasing.js";
import { bars, inDocumentOrder, nodes, unique } from "./program.js";
import { reason } from "./reasons.js";
import { addressOf, barsOver, settle } from "./settle.js";
import { isUnsettled } from "./states.js";

/** @typedef {import("./traces.js").Trace} Trace */

/** Each condition that the outcome rests on, what cites it, and whether it is told in full. */
function* conditionsBehind(/** @type {Trace} */ { states }, decision) {
  const { state, rules } = settle(decision, states);
  if (isUnsettled(state)) return;
  for (const rule of rules) {
    const value = rule.requirement ?? (decision.type.kind === "boolean" || nodes[rule.value].axes ? rule.value : null);
    for (const part of [rule.when, value]) if (part !== null) yield [part, rule, true];
  }
  if (!rules.length) {
    for (const { line, clear } of barsOver(decision)) {
      if (states[clear] === false) yield [nodes[line].argument, nodes[line], true];
    }
    for (const rule of decision.rules) {
      if (states[rule.gate.test] !== false && states[rule.holds] === false) yield [rule.condition, rule, false];
    }
  }
  for (const { line, passes, lifts } of unique(rules.flatMap(({ gate }) => bars(gate)))) {
    const step = nodes[states[passes] === true ? line : (lifts.find((lift) => states[lift] === true) ?? line)];
    const isTelling = step.when !== null && states[step.when] === (step.role !== "exempt");
    yield [isTelling ? step.when : step.argument, step, false];
  }
}

/** What rules out the exemptions goes under one heading. What was assumed is left out, unless it stands alone. */
export function because(/** @type {Trace} */ site, decision) {
  const [own, against] = [new Map(), new Map()];
  for (const trace of site.atLevel(decision.each)) {
    for (const [condition, part, every] of conditionsBehind(trace, decision)) {
      const cited = part.role === "exempt" && !every ? against : own;
      for (const { text, address } of isUnsettled(trace.states[condition]) ? [] : grounds(trace, condition, every)) {
        cited.set(text, [...(cited.get(text) ?? []), address || addressOf(part)]);
      }
    }
  }
  const isGiven = (/** @type {any[]} */ [text]) => !text.endsWith(say("assumed clause", { words: "" }));
  const isShown = [...own, ...against].some(isGiven) ? isGiven : () => true;
  const told = (cited) => [...cited].filter(isShown).map(([text, at]) => reason(text, inDocumentOrder(at)));
  return [...told(own), ...(against.size ? [reason(say("no exemption"), [], told(against))] : [])];
}
