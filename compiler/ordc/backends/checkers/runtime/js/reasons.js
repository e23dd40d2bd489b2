// Why a node came to what it did, as a tree of reasons in words.

import { answer } from "./answers.js";
import { openCells, tellingAxes } from "./evaluate.js";
import { bars, constants, english, inDocumentOrder, nodes, program, unique } from "./program.js";
import { outcomeOf } from "./outcomes.js";
import { addressOf, settle } from "./settle.js";
import { Conflict, Fault, isUnsettled, Unknown } from "./states.js";
import { show } from "./values.js";
import { cite } from "./words.js";

const valueWords = (index) => english.get("values").get(index);
const verb = (index, holds) => english.get("verbs").get(index)[Number(holds)];
const isComparison = (index) => english.get("verbs").has(index);
const byLine = (one, other) => one.origin.span - other.origin.span;

export const onceEach = (reasons) => [...new Map([...reasons].map((each) => [JSON.stringify(each), each])).values()];
export const reason = (text, cites = [], reasons = []) => ({ text, cites, reasons });
const reasonAt = (text, address, reasons = []) => reason(text, address ? [address] : [], onceEach(reasons));

function unconverted(index) {
  return nodes[index].operator === "convert" ? unconverted(nodes[index].arguments[0]) : index;
}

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
  constructor(trace) {
    Object.assign(this, { trace, given: trace.given, states: trace.states, depth: 0, opened: new Set() });
  }

  /** The comparisons and named things that made a condition or a value what it is. */
  *ofNode(root) {
    for (const pending = [root]; pending.length;) {
      const index = pending.pop();
      const node = nodes[index];
      if (isComparison(index)) yield this.comparison(index, node);
      else if (node.form === "Junction") pending.push(...this.deciding(index, node).reverse());
      else if (node.form === "Operation") pending.push(...[...node.arguments].reverse());
      else if (node.form === "Lookup") yield* this.table(node);
      else if (node.form === "Fact") yield reason(`${node.name}: ${this.shown(index)}`);
      else if (node.form !== "Constant") yield this.named(index, node);
    }
  }

  deciding(index, junction) {
    const state = this.states[index];
    if (isUnsettled(state)) return junction.arguments.filter((part) => isUnsettled(this.states[part]));
    const deciding = junction.arguments.filter((part) => this.states[part] === state);
    // One part is reason enough for a failed "and" or a true "or".
    return state === (junction.operator === "any") ? deciding.slice(0, 1) : deciding;
  }

  shown(index) {
    const [node, state] = [nodes[index], this.states[index]];
    if (state instanceof Unknown) return "not known";
    if (state instanceof Conflict) return "in conflict";
    if (state instanceof Fault) return `it ${state.message}`;
    if (state === null && node.form !== "Fact") return "not applicable";
    return show(state, node.type) + (node.form === "Fact" && !this.given.has(node.key) ? ", assumed" : "");
  }

  comparison(index, node) {
    const state = this.states[index];
    const sides = node.arguments.map(unconverted);
    const [left, right] = sides.map((side, at) => this.side(side, node.arguments[at]));
    const choice = this.states[sides[0]];
    let text = `${left} ${verb(index, state === true)} ${right}`;
    if (isUnsettled(state)) {
      text = `it is open whether ${left} ${verb(index, true)} ${right}`;
    } else if (sides.some((side) => this.states[side] === null)) {
      text = `${left} cannot be compared with ${right}`;
    } else if (typeof choice === "string" && nodes[sides[1]].form === "Constant") {
      const isAmong = state === (node.operator !== "unequal");
      const chosen = `"${choice}"${this.shown(sides[0]).slice(choice.length)}`;
      text = `${valueWords(sides[0])} is ${chosen}${isAmong ? "" : `, not ${right}`}`;
    }
    const workedOut = sides.flatMap((side) => (nodes[side].form === "Fact" ? [] : [...this.ofNode(side)]));
    return reasonAt(text, addressOf(node), workedOut);
  }

  /** One side of a comparison, with the number compared wherever its words do not give it. */
  side(index, compared) {
    const [words, { form, type }] = [valueWords(index), nodes[index]];
    const { dimension, singular, plural } = type.unit;
    if (form === "Constant") {
      const writtenInIt = !dimension.length || words.includes(singular) || words.includes(plural);
      return writtenInIt ? words : `${words} (${this.shown(index)})`;
    }
    return this.states[index] instanceof Unknown
      ? words
      : `${words} (${this.shown(dimension.length ? index : compared)})`;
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
    if (!this.opened.has(index) && this.depth < constants.get("MAX_DEPTH")) {
      this.depth += 1;
      below = this.inside(index, node);
      this.depth -= 1;
    }
    if (node.form === "Decision") {
      if (this.states[index] instanceof Fault) return reason(`${node.name}: ${this.shown(index)}`);
      const outcome = outcomeOf(this.trace, node);
      return reason(`${node.name}: ${answer(outcome)}`, outcome.cites, below);
    }
    if (node.role === "definition") return reasonAt(`${node.name}: ${this.shown(index)}`, addressOf(node), below);
    return reasonAt(this.statement(index), node.role === "provision" ? node.name : addressOf(node), below);
  }

  statement(step) {
    const words = english.get("statements").get(step)[Number(this.states[step] !== false)];
    return isUnsettled(this.states[step]) ? `it is open whether ${words}` : words;
  }

  inside(index, node) {
    this.opened.add(index);
    if (node.form === "Decision") return onceEach(this.decision(node));
    return onceEach(
      node.role === "provision" ? this.ofGate(program.gates.get(node.name)) : this.working(node.argument),
    );
  }

  *working(value) {
    const node = nodes[unconverted(value)];
    if (node.form !== "Operation" || node.type.kind === "boolean") yield* this.ofNode(value);
    else yield reasonAt(`it is ${valueWords(value)}`, addressOf(node), this.ofNode(value));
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
    const fresh = found.filter((bar) => isIdle(bar) && !this.opened.has(bar.line)).map((bar) => bar.line);
    for (const line of fresh) this.opened.add(line);
    if (fresh.length)
      yield reason(constants.get("NO_EXEMPTION"), inDocumentOrder(fresh.map((line) => addressOf(nodes[line]))));
  }

  *bar(bar) {
    const [step, passes] = [nodes[bar.line], this.states[bar.passes]];
    const grounds = this.ofNode(step.argument);
    if (passes === true) {
      yield* grounds;
    } else if (this.states[bar.clear] === true) {
      const lifter = nodes[bar.lifts.find((lift) => this.states[lift] === true)];
      const text = `${lifter.name} applies despite ${cite(addressOf(step))}`;
      yield reasonAt(text, addressOf(lifter), lifter.when === null ? [] : this.ofNode(lifter.when));
    } else {
      const text = {
        exempt: `the site ${passes === false ? "is" : "may be"} exempt from ${step.name}`,
        only: `${step.name} ${passes === false ? "does not" : "may not"} reach this site`,
        "in force": `${step.name} is not in force on that day`,
      }[step.role];
      yield reasonAt(text, addressOf(step), [...grounds, ...bar.lifts.flatMap((lift) => [...this.ofNode(lift)])]);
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
        const text = `this ${states[rule.wins] === true ? "gives" : "may give"} ${this.gives(rule)}`;
        yield reasonAt(text, addressOf(rule), this.rule(node, rule, gates.length > 1 || !gates.includes(rule.gate)));
      }
      if (gates.length === 1) yield* this.ofGate(gates[0]);
    }
    if (others.length && ["greatest", "least"].includes(node.combination)) {
      yield reasonAt(`the ${node.combination} of these is taken`, addressOf(node));
    }
    if (
      state instanceof Conflict &&
      rules.every((rule) => !isUnsettled(states[rule.value]) && states[rule.wins] === true)
    ) {
      yield reason("they disagree, and nothing says which prevails");
    }
  }

  gives(rule) {
    if (!isUnsettled(this.states[rule.value])) return this.shown(rule.value);
    return rule.requirement === null ? valueWords(rule.value) : "the verdict";
  }

  *noneHolds(node) {
    const { states } = this;
    for (const gate of unique(node.rules.map((rule) => rule.gate))) {
      if (states[gate.test] === false) yield* this.ofGate(gate);
    }
    for (const rule of node.rules) {
      if (states[rule.wins] !== false) yield reasonAt("if this rule holds, it gives not applicable", addressOf(rule));
      else if (states[rule.gate.test] !== false && states[rule.holds] === false) yield this.failed(rule);
    }
  }

  failed(rule) {
    const tabled = rule.requirement === null ? "the table's rule" : "the case for this requirement";
    const subject = nodes[rule.value].form === "Lookup" ? tabled : `the rule that gives ${valueWords(rule.value)}`;
    const shut = this.states[rule.gate.test] === false && this.states[rule.condition] !== false;
    return reasonAt(
      `${subject} does not hold`,
      addressOf(rule),
      shut ? this.ofGate(rule.gate) : this.ofNode(rule.condition),
    );
  }

  *rule(node, rule, withGate) {
    const { states } = this;
    const condition = states[rule.condition] === true ? rule.when : rule.condition;
    if (condition !== null) yield* this.ofNode(condition);
    yield* rule.requirement === null ? this.working(rule.value) : this.ofNode(rule.requirement);
    for (const other of related(node, rule, false)) {
      if (states[other.holds] === true && !other.otherwise) {
        yield reasonAt(`this replaces ${this.gives(other)}`, addressOf(other));
      }
    }
    for (const other of related(node, rule, true)) {
      if (states[other.holds] === false) {
        yield this.failed(other);
      } else if (states[rule.wins] !== true && states[other.wins] === false) {
        yield reasonAt("a rule above it may hold", addressOf(other), this.ofNode(other.condition));
      }
    }
    if (withGate) yield* this.ofGate(rule.gate);
  }
}
