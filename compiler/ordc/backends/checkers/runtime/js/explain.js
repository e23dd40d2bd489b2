// The answer to "why?": for an outcome, a definition or a provision.

import { answer } from "./answers.js";
import { assumedIn, assumedJson } from "./assumptions.js";
import { constants, english, inDocumentOrder, lineage, neededBy, nodes, program } from "./program.js";
import { onceEach, reason, Reasoner } from "./reasons.js";
import { ifAny, noText, outcomeJson, outcomeOf, statusOf } from "./outcomes.js";
import { addressOf, neededLifts, removals } from "./settle.js";
import { blockedAmong, isUnsettled, Unknown, unknownAmong } from "./states.js";
import { show, toJson } from "./values.js";
import { capitalized, cite } from "./words.js";

const IN_WORDS = {
  decided: "applies",
  not_applicable: "does not apply",
  conflict: "turns on rules that conflict",
  unknown: "may apply: more facts needed",
};

/** Whether the outcome's provision is in play, no rule holds, and the source acknowledges that. */
function isInGap(decision, states) {
  return (
    states[program.gates.get(addressOf(decision)).test] === true &&
    states[decision.some_rule_holds] === false &&
    program.gaps.some((gap) => gap.outcome === decision.key && states[gap.when] === true)
  );
}

export function explainName(trace, index) {
  const [node, state] = [nodes[index], trace.states[index]];
  const explained = (result, text, cites) =>
    explanation(trace, result, reason(text, cites, new Reasoner(trace).inside(index, node)), [index]);
  if (node.form === "Decision") {
    const outcome = outcomeOf(trace, node);
    const words = state === null && isInGap(node, trace.states) ? constants.get("NO_ANSWER") : answer(outcome);
    return explained(outcomeJson(outcome), `${node.label}: ${words}`, outcome.cites);
  }
  const text = `${capitalized(node.name)}: ${isUnsettled(state) ? "not settled" : show(state, node.type)}`;
  return explained(resultOf(trace, state, node.type), text, [addressOf(node)].filter(Boolean));
}

/** Whether a provision is in play. One that holds only exemptions or overrides applies when one of them does. */
export function explainProvision(trace, address) {
  const isWithin = (part) => lineage(addressOf(part)).includes(address);
  const hasRules = [...program.outcomes.values()].some((index) => nodes[index].rules.some(isWithin));
  const exceptions = hasRules ? [] : [...english.get("exceptions").keys()].filter((index) => isWithin(nodes[index]));
  const found = exceptions.length ? byExceptions(trace, exceptions) : byGate(trace, address);
  const above = ["", ...lineage(address)];
  const unheld = above.filter((at) => program.held_since.has(at) && trace.asOf < program.held_since.get(at));
  const state = unheld.length ? new Unknown(0n, unheld) : found.state;
  const result = resultOf(trace, state === false ? null : state);
  const cites = inDocumentOrder(isUnsettled(state) ? (state.cites ?? []) : found.cites);
  const words = result.no_text ? "has no text in this source for that day" : IN_WORDS[result.status];
  const tree = reason(`${cite(address)} ${words}`, cites, result.no_text ? [] : found.reasons);
  return explanation(trace, result, tree, found.roots);
}

function byExceptions(trace, roots) {
  const reasoner = new Reasoner(trace);
  const found = roots.map((index) => trace.states[index]);
  const state = found.includes(true) || (unknownAmong(found) ?? blockedAmong(found) ?? false);
  const deciding = roots.filter((index) => state !== true || trace.states[index] === true);
  const reasons = deciding.map((index) => {
    const text = `${reasoner.statement(index)}. ${english.get("exceptions").get(index)}`;
    return reason(text, [addressOf(nodes[index])], reasoner.inside(index, nodes[index]));
  });
  return { state, cites: reasons.flatMap(({ cites }) => cites), reasons, roots };
}

function byGate(trace, address) {
  const [reasoner, gate] = [new Reasoner(trace), program.gates.get(address)];
  const state = trace.states[gate.test];
  const cites = state === false ? removals(gate, trace.states) : [address, ...neededLifts(gate, trace.states)];
  const limits = onceEach(reasoner.ofGate(gate));
  const ruled = state === true ? (english.get("outcomes ruled").get(address) ?? []) : [];
  const answers = ruled.flatMap((index) => [...reasoner.ofNode(index)]);
  return {
    state,
    cites,
    reasons: [...(limits.length ? limits : [reason("nothing limits it")]), ...answers],
    roots: [gate.test],
  };
}

export function resultOf(trace, state, type) {
  const status = statusOf(state);
  if (status === "unknown") return { status, missing: trace.missing(state), ...ifAny("no_text", noText(state)) };
  return status === "decided" ? { status, value: toJson(state, type) } : { status };
}

const citedIn = ({ cites, reasons }) => [...cites, ...reasons.flatMap(citedIn)];

function explanation(trace, result, tree, roots) {
  const provisions = new Set(["", ...citedIn(tree).flatMap(lineage)]);
  const used = new Set(neededBy(roots));
  const bears = ({ about, origin }) =>
    about.length ? about.some((key) => used.has(program.outcomes.get(key))) : provisions.has(origin.address);
  const elsewhere = program.gaps.filter((gap) => trace.states[gap.when] === false).map((gap) => gap.reading);
  const readings = program.readings.filter((reading) => bears(reading) && !elsewhere.includes(reading));
  return {
    ...result,
    cites: tree.cites,
    tree,
    readings: readings.map((at) => ({ address: addressOf(at), text: at.text, by: at.author || null })),
    assumed: assumedJson(assumedIn(trace, roots)),
  };
}
