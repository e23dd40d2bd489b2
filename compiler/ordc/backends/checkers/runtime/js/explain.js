// The answer to "why?": for an outcome, a definition or a provision. It follows `ordc.explain.why`.

import { headline } from "./answers.js";
import { assumedIn, assumedJson, statesOf } from "./assumptions.js";
import { itemWords, labelOf, mostOf, nameOf, say, withCommas, worded } from "./english.js";
import { decisions, levels, nesting } from "./levels.js";
import { ifAny, noText, outcomeJson, outcomeOf, statusOf } from "./outcomes.js";
import { bareValue, onceEach, statement } from "./phrasing.js";
import { english, inDocumentOrder, lineage, listNamed, neededBy, nodes, program } from "./program.js";
import { reason, Reasoner } from "./reasons.js";
import { addressOf, neededLifts, removals } from "./settle.js";
import { isUnsettled, joined, Unknown, unknownAmong } from "./states.js";
import { toJson } from "./values.js";
import { capitalized, cite } from "./words.js";

const PROVISION_PHRASES = {
  decided: "applies",
  by_item: "applies by item",
  not_applicable: "does not apply",
  conflict: "applies in conflict",
  unknown: "may apply",
};

export const explainName = (trace, index) => explanation(trace, toldOf(trace, index), [index]);

/** It, or the nearest that it lies within, that is an item of this level or has such items. */
const holderOf = (trace, level) => trace.lineage().find((each) => !each.level || nesting(level).includes(each.level));

function toldOf(within, index) {
  const [node, level] = [nodes[index], levels[index]];
  const trace = holderOf(within, level);
  const valued = (value) => say("valued", { name: labelOf(node), value });
  function head(each) {
    if (node.form === "Decision") {
      const outcome = outcomeOf(each, node);
      return { result: outcomeJson(outcome), tree: reason(headline(node, outcome), outcome.cites) };
    }
    const state = each.states[index];
    const words = isUnsettled(state) ? say("not settled") : bareValue(each, index);
    const text = typeof state === "boolean" ? capitalized(statement(each, index)) : valued(words);
    return { result: resultOf(each, state, node.type), tree: reason(text, [addressOf(node)].filter(Boolean)) };
  }
  const over = ({ result, tree }, reasons) => ({ result, tree: { ...tree, reasons } });
  const tell = (each, reasoner) => over(head(each), reasoner.inside(index, node));
  const alone = aloneAt(trace, level);
  if (alone) return tell(alone, new Reasoner(alone));
  if (node.form === "Decision") return over(head(trace), eachItem(trace, level, tell));
  const result = agreedResult(trace, index, head);
  const text = valued(say(result.status === "by_item" ? "by item" : "for each item"));
  return { result, tree: reason(text, [addressOf(node)], eachItem(trace, level, tell)) };
}

/** Whether a provision is in play. One that holds only exemptions or overrides applies when one of them does. */
export function explainProvision(within, address) {
  const isWithin = (part) => lineage(addressOf(part)).includes(address);
  const hasRules = decisions.some(({ rules }) => rules.some(isWithin));
  const lines = hasRules ? [] : [...english.get("exceptions").keys()].filter((index) => isWithin(nodes[index]));
  const roots = lines.length ? lines : [program.gates.get(address).test];
  const depthOf = (index) => nesting(levels[index]).length;
  const deepest = roots.reduce((best, root) => (depthOf(root) > depthOf(best) ? root : best));
  const level = levels[deepest];
  const trace = holderOf(within, level);
  const exceptions = lines.filter((line) => ["", ...nesting(level)].includes(levels[line]));
  const words = (result) =>
    say(result.no_text ? "has no text" : PROVISION_PHRASES[result.status], { cite: cite(address) });
  function tell(each, reasoner) {
    const found = exceptions.length ? byExceptions(each, reasoner, exceptions) : byGate(each, reasoner, address);
    const above = ["", ...lineage(address)];
    const unheld = above.filter((at) => program.held_since.has(at) && each.asOf < program.held_since.get(at));
    const state = unheld.length ? new Unknown(0n, unheld) : found.state;
    const result = resultOf(each, state === false ? null : state);
    const cites = inDocumentOrder(isUnsettled(state) ? (state.cites ?? []) : found.cites);
    return { result, tree: reason(words(result), cites, result.no_text ? [] : found.reasons) };
  }
  const alone = aloneAt(trace, level);
  if (alone) return explanation(trace, tell(alone, new Reasoner(alone)), roots);
  const result = agreedResult(trace, deepest, (each) => tell(each, new Reasoner(each)));
  return explanation(trace, { result, tree: reason(words(result), [address], eachItem(trace, level, tell)) }, roots);
}

/** The one trace at a level, where there is no need to say which item is meant. */
function aloneAt(trace, level) {
  const [first, second] = trace.atLevel(level);
  return first && !second && first.isThere && first.path === trace.path ? first : null;
}

function agreedResult(trace, index, tell) {
  const waiting = unknownAmong(statesOf(trace, [index]));
  if (waiting) return resultOf(trace, waiting);
  const [first = { status: "not_applicable" }, second] = onceEach(
    trace.atLevel(levels[index]).map((each) => tell(each).result),
  );
  return second ? { status: "by_item" } : first;
}

function eachItem(trace, level, tell) {
  const [items, shared, most] = [trace.atLevel(level), new Reasoner(trace), mostOf("ITEMS_SHOWN")];
  const there = items.filter(({ isThere }) => isThere);
  const found = there.slice(0, most).map((each) => {
    const [{ tree }, item] = [tell(each, new Reasoner(each, shared)), itemWords(each)];
    return item ? { ...tree, text: say("of item", { item, words: tree.text }) } : tree;
  });
  if (there.length > most) found.push(reason(say("and more", { count: withCommas(there.length - most) })));
  if (there.length < items.length || !items.length) {
    found.push(reason(say(items.length ? "list unknown" : "list empty", { items: nameOf(listNamed(level)) })));
  }
  return found;
}

function byExceptions(trace, reasoner, lines) {
  const state = joined(
    lines.map((line) => trace.states[line]),
    true,
  );
  const reasons = lines
    .filter((line) => state !== true || trace.states[line] === true)
    .map((line) => {
      const text = `${statement(trace, line)}. ${worded("exceptions", line)}`;
      return reason(text, [addressOf(nodes[line])], reasoner.inside(line, nodes[line]));
    });
  return { state, cites: reasons.flatMap(({ cites }) => cites), reasons };
}

function byGate(trace, reasoner, address) {
  const gate = program.gates.get(address);
  const state = trace.states[gate.test];
  const cites = state === false ? removals(gate, trace.states) : [address, ...neededLifts(gate, trace.states)];
  const limits = onceEach(reasoner.ofGate(gate));
  const isRuled = (index) => state === true && nodes[index].rules.some((rule) => addressOf(rule) === address);
  const isAtHand = (index) => trace.lineage().some(({ level }) => level === levels[index]);
  const answers = [...program.outcomes.values()]
    .filter(isRuled)
    .flatMap((index) => (isAtHand(index) ? [...reasoner.ofNode(index)] : [toldOf(trace, index).tree]));
  return { state, cites, reasons: [...(limits.length ? limits : [reason(say("no limit"))]), ...answers] };
}

export function resultOf(trace, state, type) {
  const status = statusOf(state);
  if (status === "unknown") return { status, missing: trace.missing(state), ...ifAny("no_text", noText(state)) };
  return status === "decided" ? { status, value: toJson(state, type) } : { status };
}

const citedIn = ({ cites, reasons }) => [...cites, ...reasons.flatMap(citedIn)];
export const prefixOf = (path) => path.slice(0, path.lastIndexOf(".") + 1);

function explanation(trace, { result, tree }, roots) {
  const provisions = new Set(["", ...citedIn(tree).flatMap(lineage)]);
  const used = new Set(neededBy(roots));
  const bears = ({ about, origin }) =>
    about.length ? about.some((key) => used.has(program.outcomes.get(key))) : provisions.has(origin.address);
  const isElsewhere = ({ when }) =>
    holderOf(trace, levels[when])
      .atLevel(levels[when])
      .every(({ states }) => states[when] === false);
  const elsewhere = program.gaps.filter(isElsewhere).map((gap) => gap.reading);
  const readings = program.readings.filter((reading) => bears(reading) && !elsewhere.includes(reading));
  const isOwn = ([path]) => path.startsWith(trace.path) || trace.path.startsWith(prefixOf(path));
  return {
    ...result,
    cites: tree.cites,
    tree,
    readings: readings.map((at) => ({ address: addressOf(at), text: at.text, by: at.author || null })),
    assumed: assumedJson(new Map([...assumedIn(trace.lineage().at(-1), roots)].filter(isOwn))),
  };
}
