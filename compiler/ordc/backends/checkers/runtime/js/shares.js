// Amounts of a whole site that pass for each of its parts alone, and not for all together. It follows `ordc.run.shares`.

import { statesOf } from "./assumptions.js";
import { evaluate } from "./evaluate.js";
import { requirements } from "./levels.js";
import { dimensionOf } from "./literals.js";
import { constants, decisionNamed, derived, factNamed, inputsOf, neededBy, nodes, program } from "./program.js";
import { Rational, ZERO } from "./rational.js";
import { same, toJson } from "./values.js";

/** @typedef {Map<string, import("./traces.js").Trace>} Traces By the name of each part. */
/** @typedef {{ requirement: string, address: string, amount: Rational, total: Rational, node: number, type: any }} Overcount */

/** @type {string[]} The keys of the facts that the source adds up over the items of a list. */
const summed = derived.get("summed");
const isGivenKind = (node) => node.form === "Fact" || node.form === "ItemList";
const measuresAmong = (name, unit) =>
  constants.get(name).some((dimension) => dimensionOf({ dimension }) === dimensionOf(unit));

const AMOUNTS_IN = {
  Fact: () => [],
  Decision: (node) => node.rules.map((rule) => rule.value),
  Lookup: (node) => node.cells,
  Fold: (node) => (node.operator === "count" ? [node.over] : [node.over, node.value]),
};

/** The facts and lists whose numbers go into a number. Those that only choose among rules or cells do not. */
function amountsIn(/** @type {number} */ root) {
  const seen = new Set([root]);
  for (const index of seen)
    for (const part of (AMOUNTS_IN[nodes[index].form] ?? inputsOf)(nodes[index])) seen.add(part);
  return [...seen].map((index) => nodes[index]).filter((node) => isGivenKind(node) && node.type.kind === "number");
}

/** Each part that passes a test by an amount of the whole site, with that amount and the part's share. */
function* countsOf(site, /** @type {Traces} */ traces, decision, rule, /** @type {number} */ test) {
  const { operator, arguments: sides } = nodes[test];
  const [larger, smaller] = ["more", "at_least"].includes(operator) ? sides : [...sides].reverse();
  const { kind, unit } = nodes[larger].type;
  const shared = amountsIn(larger).map(({ key }) => key);
  if (kind !== "number" || unit.plural === "%" || measuresAmong("NEVER_ADDED", unit) || !shared.length) return;
  const used = () =>
    neededBy([smaller])
      .map((index) => nodes[index])
      .filter(isGivenKind);
  const telling = measuresAmong("SELDOM_ADDED", unit) ? amountsIn(smaller) : used();
  if (![...site.parts.values()].some((own) => telling.some(({ key }) => own.has(key)))) return;
  for (const [name, part] of traces) {
    if (shared.some((key) => site.parts.get(name).has(key))) continue;
    for (const { states, path } of part.atLevel(decision.each)) {
      const [amount, share] = [states[larger], states[smaller]];
      const passes = states[rule.wins] === true && states[test] === true && !path;
      if (passes && amount instanceof Rational && share instanceof Rational) {
        yield { name, shared: shared.sort().join(), rule, larger, amount, share };
      }
    }
  }
}

/** An amount given once for the site, which each part counts in full. @returns {Generator<Overcount>} */
export function* countedTwice(site, /** @type {Traces} */ traces) {
  for (const decision of requirements.map(decisionNamed)) {
    // Parts may count one amount under different rules of a requirement.
    const counts = new Map();
    for (const rule of decision.rules) {
      for (const count of rule.measures.flatMap((test) => [...countsOf(site, traces, decision, rule, test)])) {
        const byName = counts.get(count.shared) ?? counts.set(count.shared, new Map()).get(count.shared);
        if (!byName.has(count.name)) byName.set(count.name, count);
      }
    }
    for (const byName of counts.values()) {
      const found = [...byName.values()];
      const [{ rule, larger, amount }] = found;
      const { type } = nodes[larger];
      const sizes = found.map((each) => each.share.times(nodes[each.larger].type.unit.size).over(type.unit.size));
      const total = sizes.reduce((sum, size) => sum.plus(size));
      if (found.length > 1 && total.compare(amount) > 0) {
        yield { requirement: decision.key, address: rule.origin.address, amount, total, node: larger, type };
      }
    }
  }
}

const passesIn = (trace, key) =>
  statesOf(trace, [program.outcomes.get(key)]).every((state) => [null, "met", "excused"].includes(state));

/** A size that the source adds up, given part by part, where its total would bring a requirement into doubt. */
export function* splitUp(site, /** @type {Traces} */ traces) {
  for (const key of summed) {
    const sizes = [...traces]
      .map(([name, part]) => ({ part, amount: site.parts.get(name).get(key) }))
      .filter(({ amount }) => amount instanceof Rational);
    const total = sizes.reduce((sum, { amount }) => sum.plus(amount), ZERO);
    for (const { part, amount } of sizes.filter((size) => !same(size.amount, total))) {
      const whole = evaluate(new Map(part.given).set(key, total), part.asOf);
      const requirement = requirements.find((each) => passesIn(part, each) && !passesIn(whole, each));
      if (!requirement) continue;
      const { address } = decisionNamed(requirement).origin;
      yield { requirement, address, amount, total, node: program.facts.get(key), type: factNamed(key).type };
      break;
    }
  }
}

/** Whether a node reads a size that the source adds up, and that was given for the whole site and not the part. */
export function isWholeSites(site, /** @type {string} */ part, /** @type {number} */ node) {
  const used = new Set(neededBy([node]));
  return summed.some(
    (key) => site.whole.has(key) && !site.parts.get(part).has(key) && used.has(program.facts.get(key)),
  );
}

export function overcountJson(/** @type {Overcount} */ { requirement, address, amount, total, type }) {
  return { outcome: requirement, cites: [address], amount: toJson(amount, type), total: toJson(total, type) };
}
