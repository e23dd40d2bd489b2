// How a result is classed, and the few words in which people are shown it. It follows `ordc.explain.answers`.

import { conditionWords, few, isRight, labelOf, mostOf, nameOf, say, valueShown, worded } from "./english.js";
import { askedFor, isRequirement } from "./levels.js";
import { noText } from "./outcomes.js";
import { constants, program, unique } from "./program.js";
import { Rational } from "./rational.js";
import { compare, show, showNumber, showQuantity } from "./values.js";
import { capitalized, cite, listed } from "./words.js";

const STANDINGS = new Map([
  ["not met", "unmet"],
  ["needs judgment", "judgment"],
  ["excused", "excused"],
  ["met", "met"],
]);
export const SHORT = ["unmet", "judgment", "excused"];

export const official = (title) => (/^the /i.test(title) ? title : `the ${title}`);
export const waitsOf = ({ missing, waitsFor }) => (missing.length ? missing : waitsFor);
export const namesOf = (paths) => few(unique(paths.map((path) => nameOf(askedFor(path)))), mostOf("FACTS_NAMED"));

export function kindOf(decision, { status, state, reason, waitsFor }) {
  if (status === "conflict" || status === "by_item") return status;
  if (status === "unknown") return state.unheld.length ? "no_text" : "waiting";
  if (status === "decided") {
    return (
      (isRequirement(decision) && STANDINGS.get(state)) || (decision.combination === "union" ? "checklist" : "answer")
    );
  }
  if (reason === "gap") return waitsFor.length ? "waiting" : "gap";
  if (reason === "exempt") return "exempt";
  if (decision.type.kind !== "boolean") return "inapplicable";
  return isRight(decision) ? "unused" : "no";
}

const canBeNo = (decision) => decision.type.kind === "boolean" && !isRight(decision);

export function resultWords(decision, outcome) {
  const [kind, { state, ruling, judge }] = [kindOf(decision, outcome), outcome];
  if (kind === "conflict" || kind === "gap") return say(kind);
  if (kind === "by_item") return say("by item");
  if (kind === "no_text") {
    return say("no text", { provisions: listed(noText(state).map((at) => (at === cite("") ? at : cite(at)))) });
  }
  if (kind === "waiting") return say("waits", { facts: namesOf(waitsOf(outcome)) });
  if (kind === "unused") return say("right not used");
  if (state === null) return say(canBeNo(decision) ? "no" : "not applicable");
  if (ruling)
    return say(ruling.granted ? "ruled granted" : "ruled refused", { by: ruling.by, date: show(ruling.date) });
  if (judge) return say("needs judgment", { judge: official(judge) });
  return isRight(decision) && state === false ? say("right not open") : valueShown(decision, state);
}

export function answer(decision, outcome) {
  const words = resultWords(decision, outcome);
  return outcome.shortfalls.length ? say("with detail", { words, detail: shortfallsWords(outcome) }) : words;
}

export function sentenceOf(decision, outcome) {
  const [{ words }, kind] = [decision, kindOf(decision, outcome)];
  if (kind === "no" || kind === "exempt") return words.if_not_applicable || (canBeNo(decision) ? words.if_no : "");
  if (kind === "unused" || kind === "inapplicable") return words.if_not_applicable;
  if (kind === "met" || outcome.state === true) return words.if_yes;
  return SHORT.includes(kind) || outcome.state === false ? words.if_no : "";
}

export function headline(decision, outcome) {
  const sentence = !isRequirement(decision) && sentenceOf(decision, outcome);
  return sentence || say("valued", { name: labelOf(decision), value: answer(decision, outcome) });
}

const amountWords = (number, unit) =>
  unit.plural.length > mostOf("LONGEST_UNIT") ? showNumber(number) : showQuantity(number, unit);

/** The words for a value, with enough digits to tell it from one that is `gap` away. */
export function toldApart(words, value, gap) {
  if (!(value instanceof Rational) || !gap.top || value.places() !== null) return words;
  return words.replace(showNumber(value), showNumber(value, Math.min(`${gap.bottom / gap.top}`.length, 40)));
}

export function marginWords({ provided, required, by, type }) {
  const measure = type.unit.plural === "%" ? constants.get("POINTS") : type.unit;
  const [unit, under, over] =
    type.kind === "date" ? [constants.get("DAYS"), "early", "late"] : [measure, "short", "over"];
  return by.top
    ? say(compare(provided, required) > 0 ? over : under, { amount: amountWords(by, unit) })
    : say("at the limit");
}

function shortfallWords(shortfall) {
  const { provided, required, by, type } = shortfall;
  const has = toldApart(type.kind === "date" ? show(provided) : amountWords(provided, type.unit), provided, by);
  return say("shortfall", {
    provided: has,
    required: toldApart(show(required, type), required, by),
    margin: marginWords(shortfall),
  });
}

export const shortfallsWords = ({ shortfalls }) => shortfalls.map(shortfallWords).join("; ");

function stated(node, value) {
  if (node.form === "ItemList" && value === node.assumption) return worded("assumed lists", node.key);
  if (node.form === "ItemList")
    return say(value === "one" ? "list one" : "list empty", { kind: node.singular, items: nameOf(node) });
  if (value === null) return worded("nones", node.key);
  if (typeof value === "boolean") return conditionWords(program.facts.get(node.key), value);
  return say("valued", { name: nameOf(node), value: valueShown(node, value) });
}

export function assumptionWords(node, value) {
  const words = capitalized(stated(node, value));
  return node.judge ? say("unless found", { words, judge: official(node.judge) }) : words;
}
