// Why a node came to what it did, as a tree of reasons in words. It follows `ordc.explain.reasons`.

import { answer, kindOf } from "./answers.js";
import { isTest, mostOf, nameOf, ownWords, say, unconverted, valueWords, withCommas, worded } from "./english.js";
import { openCells, tellingAxes } from "./evaluate.js";
import { sharesOf } from "./folds.js";
import { gapHolds, gapsOf } from "./gaps.js";
import { levels } from "./levels.js";
import { outcomeOf } from "./outcomes.js";
import { bareValue, comparison, deciding, givenBy, grounds, onceEach, shownAt, statement } from "./phrasing.js";
import { bars, inDocumentOrder, nodes, program, unique } from "./program.js";
import { addressOf, settle } from "./settle.js";
import { Conflict, Fault, isUnsettled, Unknown } from "./states.js";
import { same } from "./values.js";
import { cite } from "./words.js";

const byLine = (one, other) => one.origin.span - other.origin.span;

export const reason = (text, cites = [], reasons = []) => ({ text, cites, reasons });
const reasonAt = (text, address, reasons = []) => reason(text, address ? [address] : [], onceEach(reasons));

/** The rules that outrank this one, or that it outranks. */
function related(decision, rule, upward) {
  const steps = decision.rules.map(() => []);
  for (const [lower, each] of decision.rules.entries()) {
    for (const higher of each.outranked_by) steps[upward ? lower : higher].push(upward ? higher : lower);
  }
  const reached = new Set(steps[decision.rules.indexOf(rule)]);
  for (const place of reached) for (const next of steps[place]) reached.add(next);
  return decision.rules.filter((_, place) => reached.has(place));
}

/** Gives the reasons for one explanation. A definition, outcome or line is opened up only where it first comes. */
export class Reasoner {
  constructor(trace, outer) {
    Object.assign(this, { trace, states: trace.states, depth: outer?.depth ?? 0, opened: outer?.opened ?? new Map() });
  }

  /** Whether a node is now opened for the first time, for the item that it belongs to. */
  isFresh(index) {
    const holder = this.trace.lineage().find(({ level }) => level === levels[index]);
    const opened = this.opened.get(holder) ?? this.opened.set(holder, new Set()).get(holder);
    return !opened.has(index) && Boolean(opened.add(index));
  }

  /** The comparisons and named things that made a condition or a value what it is. */
  *ofNode(root) {
    for (const pending = [root]; pending.length;) {
      const index = pending.pop();
      const node = nodes[index];
      if (isTest(index)) yield this.comparison(index, node);
      else if (node.form === "Junction") pending.push(...deciding(this.trace, index).reverse());
      else if (node.form === "Operation") pending.push(...[...node.arguments].reverse());
      else if (node.form === "Lookup") yield* this.table(node);
      else if (node.form === "Fact" || node.form === "ItemList") yield reason(this.said(index));
      else if (node.form === "Fold") yield reasonAt(this.said(index), addressOf(node), this.items(index, node));
      else if (node.form !== "Constant") yield this.named(index, node);
    }
  }

  ofNodes(indexes) {
    return indexes.flatMap((index) => [...this.ofNode(index)]);
  }

  said(index) {
    const state = this.states[index];
    const isClause = nodes[index].type.kind === "boolean" && (typeof state === "boolean" || state instanceof Unknown);
    return isClause
      ? statement(this.trace, index)
      : say("valued", { name: valueWords(index), value: shownAt(this.trace, index) });
  }

  comparison(index, node) {
    const workedOut = node.arguments.map(unconverted).filter((side) => nodes[side].form !== "Fact");
    return reasonAt(comparison(this.trace, index), addressOf(node), this.ofNodes(workedOut));
  }

  /** What each item brings to a fold. Of a long list, those that settle it or hold it open come first. */
  *items(index, node) {
    if (!this.isFresh(index)) return;
    const [list, found, most] = [nodes[node.over], sharesOf(node, this.trace), mostOf("ITEMS_SHOWN")];
    if (found[0]?.item.standing !== "there") {
      const words = say(found.length ? "list unknown" : "list empty", { items: nameOf(list) });
      return yield reason(found.length || this.trace.given.has(list.key) ? words : say("assumed clause", { words }));
    }
    const tells = ({ kept, value }) =>
      kept !== false && (isUnsettled(kept) || isUnsettled(value) || same(value, this.states[index]));
    if (found.length > most) found.sort((one, other) => tells(other) - tells(one));
    for (const share of found.slice(0, most)) yield new Reasoner(share.item, this).share(index, node, share);
    if (found.length > most) yield reason(say("and more", { count: withCommas(found.length - most) }));
  }

  share(index, { where, value, keep }, { kept }) {
    const [item, tests] = [ownWords(this.trace), where === null ? [] : [where]];
    if (kept === false) {
      const absent = worded("needs", index).filter((need) => this.states[need] === null);
      const causes = where !== null && this.states[where] === false ? tests : absent.length ? absent : [keep];
      return reasonAt(say("left out", { item }), "", this.ofNodes(causes));
    }
    const below = this.ofNodes([...tests, value]);
    if (kept !== true) return reasonAt(say("may be left out", { item }), "", below);
    const told = (words, reasons) => reasonAt(say("of item", { item, words }), "", reasons);
    const { form, type } = nodes[value];
    if (form === "Fact" && type.kind !== "boolean") return told(shownAt(this.trace, value), below.slice(0, -1));
    return told(form === "Constant" ? say("counts") : bareValue(this.trace, value), below);
  }

  *table(node) {
    for (const axis of node.axes) {
      const possible = axis.find((condition) => this.states[condition] !== false);
      if (this.states[possible] === true || tellingAxes(node, this.states).includes(axis)) yield* this.ofNode(possible);
    }
    const cells = unique(openCells(node, this.states).map(({ cell }) => cell));
    if (cells.length === 1) yield* this.ofNode(cells[0]);
  }

  named(index, node) {
    let below = [];
    if (this.depth < mostOf("MAX_DEPTH") && this.isFresh(index)) {
      this.depth += 1;
      below = this.inside(index, node);
      this.depth -= 1;
    }
    if (node.form === "Decision" && !(this.states[index] instanceof Fault)) {
      const outcome = outcomeOf(this.trace, node);
      const isClause = node.type.kind === "boolean" && ["answer", "no", "exempt"].includes(kindOf(node, outcome));
      const text = isClause
        ? statement(this.trace, index)
        : say("valued", { name: nameOf(node), value: answer(node, outcome) });
      return reason(text, outcome.cites, below);
    }
    if (node.form === "Decision" || node.role === "definition")
      return reasonAt(this.said(index), addressOf(node), below);
    return reasonAt(statement(this.trace, index), node.role === "provision" ? node.name : addressOf(node), below);
  }

  inside(index, node) {
    this.isFresh(index);
    if (node.form === "Decision") return onceEach([...this.decision(node), ...this.remarks(index, node)]);
    return onceEach(
      node.role === "provision" ? this.ofGate(program.gates.get(node.name)) : this.working(node.argument),
    );
  }

  *working(value) {
    const node = nodes[unconverted(value)];
    if (node.form !== "Operation" || node.type.kind === "boolean") yield* this.ofNode(value);
    else yield reasonAt(say("worked out", { formula: valueWords(value) }), addressOf(node), this.ofNode(value));
  }

  /** Why a provision is in play, is not, or may not be. */
  *ofGate(gate) {
    const { states } = this;
    const state = states[gate.test];
    const tells = (bar) =>
      state === true || (state === false ? states[bar.clear] === false : states[bar.clear] !== true);
    const found = bars(gate).filter(tells);
    found.sort((one, other) => byLine(nodes[one.line], nodes[other.line]));
    const isIdle = (bar) => nodes[bar.line].role === "exempt" && states[bar.passes] === true;
    for (const bar of found) if (!isIdle(bar)) yield* this.bar(bar);
    const fresh = found.filter((bar) => isIdle(bar) && this.isFresh(bar.line));
    if (fresh.length) yield this.noExemption(fresh.map(({ line }) => nodes[line]));
  }

  /** With each fact that rules one out, once. */
  noExemption(steps) {
    const ruledOut = new Map();
    for (const step of steps) {
      const fails = step.when !== null && this.states[step.when] === false ? step.when : step.argument;
      for (const { text } of grounds(this.trace, fails))
        ruledOut.set(text, [...(ruledOut.get(text) ?? []), addressOf(step)]);
    }
    const below = [...ruledOut].map(([text, cited]) => reason(text, inDocumentOrder(cited)));
    return reason(say("no exemption"), inDocumentOrder(steps.map(addressOf)), below);
  }

  *bar(bar) {
    const [step, passes] = [nodes[bar.line], this.states[bar.passes]];
    const causes = this.ofNode(step.argument);
    if (passes === true) {
      yield* causes;
    } else if (this.states[bar.clear] === true) {
      const lifter = nodes[bar.lifts.find((lift) => this.states[lift] === true)];
      const text = say("lifted", { provisions: lifter.name, cite: cite(addressOf(step)) });
      yield reasonAt(text, addressOf(lifter), lifter.when === null ? [] : this.ofNode(lifter.when));
    } else {
      const phrase = { exempt: "exempt", only: "out of reach" }[step.role] ?? "not in force";
      const values = { subject: worded("subjects", levels[bar.line]), provisions: step.name };
      const text = say(passes === false || step.role === "in force" ? phrase : `maybe ${phrase}`, values);
      yield reasonAt(text, addressOf(step), [...causes, ...this.ofNodes(bar.lifts)]);
    }
  }

  *decision(node) {
    const { states } = this;
    const { state, rules } = settle(node, states);
    if (state instanceof Unknown && !rules.length) return;
    if (state === null && !rules.length) return yield* this.noneHolds(node);
    const others = node.rules.filter((rule) => states[rule.wins] === true && !rules.includes(rule));
    if (rules.length === 1 && !others.length && !isUnsettled(state)) {
      yield* this.rule(node, rules[0], true);
    } else {
      const gates = unique(rules.map((rule) => rule.gate));
      for (const rule of [...rules, ...others].sort(byLine)) {
        const text = say(states[rule.wins] === true ? "gives" : "may give", { value: givenBy(this.trace, rule) });
        yield reasonAt(text, addressOf(rule), this.rule(node, rule, gates.length > 1 || !gates.includes(rule.gate)));
      }
      if (gates.length === 1) yield* this.ofGate(gates[0]);
    }
    if (others.length && ["greatest", "least"].includes(node.combination)) {
      yield reasonAt(say("combined", { combination: node.combination }), addressOf(node));
    }
    if (
      state instanceof Conflict &&
      rules.every((rule) => !isUnsettled(states[rule.value]) && states[rule.wins] === true)
    ) {
      yield reason(say("disagree"));
    }
  }

  /** An official's ruling on it, or a gap that it may fall into. */
  *remarks(index, node) {
    const [state, ruling] = [this.states[index], this.trace.rulingOn(node)];
    if (ruling?.reasons && typeof state === "string" && state !== settle(node, this.states).state) {
      yield reason(say("ruling reasons", { reasons: ruling.reasons }));
    }
    for (const gap of state === null ? gapsOf(node) : []) {
      const holds = gapHolds(this.trace, gap);
      if (holds !== false)
        yield reasonAt(say(holds === true ? "in gap" : "maybe in gap"), addressOf(gap), this.ofNode(gap.when));
    }
  }

  *noneHolds(node) {
    const { states } = this;
    for (const gate of unique(node.rules.map((rule) => rule.gate))) {
      if (states[gate.test] === false) yield* this.ofGate(gate);
    }
    for (const rule of node.rules) {
      if (states[rule.wins] !== false) yield reasonAt(say("gives nothing"), addressOf(rule));
      else if (states[rule.gate.test] !== false && states[rule.holds] === false) yield this.failed(rule);
    }
  }

  failed(rule) {
    const tabled = rule.requirement === null ? "table fails" : "case fails";
    const text = say(nodes[rule.value].form === "Lookup" ? tabled : "rule fails", { value: valueWords(rule.value) });
    const shut = this.states[rule.gate.test] === false && this.states[rule.condition] !== false;
    return reasonAt(text, addressOf(rule), shut ? this.ofGate(rule.gate) : this.ofNode(rule.condition));
  }

  *rule(node, rule, withGate) {
    const { states } = this;
    const condition = states[rule.condition] === true ? rule.when : rule.condition;
    if (condition !== null) yield* this.ofNode(condition);
    yield* rule.requirement === null ? this.working(rule.value) : this.ofNode(rule.requirement);
    for (const other of related(node, rule, false)) {
      if (states[other.holds] === true && !other.otherwise) {
        yield reasonAt(say("replaces", { value: givenBy(this.trace, other) }), addressOf(other));
      }
    }
    for (const other of related(node, rule, true)) {
      if (states[other.holds] === false) {
        yield this.failed(other);
      } else if (states[rule.wins] !== true && states[other.wins] === false) {
        yield reasonAt(say("may be outranked"), addressOf(other), this.ofNode(other.condition));
      }
    }
    if (withGate) yield* this.ofGate(rule.gate);
  }
}
