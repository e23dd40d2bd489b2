// One outcome of a site or an item, with its citations and what it waits for. It follows `ordc.run.outcomes`.

import { isoDate } from "./calendar.js";
import { inGap } from "./gaps.js";
import { isRequirement } from "./levels.js";
import { constants, inDocumentOrder, nodes, unique } from "./program.js";
import { Rational, rational } from "./rational.js";
import { barsOver, citesOf, settle } from "./settle.js";
import { Conflict, Fault, Unknown, unknownAmong } from "./states.js";
import { isDate, mark, same, toJson } from "./values.js";
import { cite, EvaluationError } from "./words.js";

/** @typedef {import("./traces.js").Trace} Trace */
/**
 * @typedef {object} Outcome
 * @property {string} status
 * @property {any} state Its value, if it is decided.
 * @property {any} type
 * @property {string[]} cites
 * @property {string[]} missing
 * @property {any[]} shortfalls
 * @property {string | undefined} judge
 * @property {string | undefined} reason Why it is not applicable: "exempt", "gap" or "no_rule".
 * @property {string[]} waitsFor Where the reason is a gap that only may hold, the absent facts that would tell.
 * @property {any} ruling
 */

const WORST_FIRST = ["not met", "conflict", "unknown", "needs judgment", "excused", "met", "not_applicable"];
const GRAVEST_FIRST = ["gap", "exempt", "no_rule"];
const RATIO = constants.get("RATIO");

/** `{ name: value }`, or nothing where the value is empty. */
export const ifAny = (name, value) => (value?.length ? { [name]: value } : {});
export const exactOf = (state) => (state instanceof Rational && state.places() === null ? { exact: `${state}` } : {});
const unitName = (type) => (type.unit === RATIO ? "" : type.unit.plural);
export const noText = (state) => inDocumentOrder(state?.unheld ?? []).map((address) => address || cite(""));

export function statusOf(state) {
  if (state instanceof Unknown) return "unknown";
  if (state instanceof Fault) {
    const { origin, code, message: cause } = /** @type {any} */ (state);
    const message = `with these facts, "${origin.wording}" in ${cite(origin.address)} ${cause}`;
    const help = 'check the facts that it uses; if they are right, the rule needs a "when" for this case';
    throw new EvaluationError([{ code, message, help, address: origin.address }]);
  }
  if (state instanceof Conflict) return "conflict";
  return state === null ? "not_applicable" : "decided";
}

/** @returns {Outcome} */
function newOutcome(status, state, type, cites) {
  const [judge, reason] = [undefined, undefined];
  return { status, state, type, cites, missing: [], shortfalls: [], judge, reason, waitsFor: [], ruling: null };
}

function waitingFor(/** @type {Trace} */ trace, decision, state) {
  const outcome = newOutcome("unknown", state, decision.type, []);
  outcome.missing = trace.missing(state);
  return outcome;
}

/** Where the outcome is for each item of a list within `trace`, what those items come to together. */
export function outcomeOf(/** @type {Trace} */ trace, decision) {
  const traces = trace.atLevel(decision.each);
  if (traces.length === 1) return ownOutcome(traces[0], decision);
  if (!traces.length)
    return { ...newOutcome("not_applicable", null, decision.type, [decision.origin.address]), reason: "no_rule" };
  const states = traces.map((each) => each.forAllItMayBe(each.states[decision.at]));
  const isWorstTaken = isRequirement(decision);
  const marks = states.map((state) => (isWorstTaken && typeof state === "string" ? state : statusOf(state)));
  const telling = (isWorstTaken ? WORST_FIRST : ["unknown"]).find((worst) => marks.includes(worst));
  if (telling === "unknown")
    return waitingFor(trace, decision, unknownAmong(states.map((state, at) => traces[at].rooted(state))));
  return together(
    traces.filter((_, at) => !telling || marks[at] === telling).map((each) => ownOutcome(each, decision)),
  );
}

function ownOutcome(/** @type {Trace} */ trace, decision) {
  const { states } = trace;
  const state = trace.forAllItMayBe(states[decision.at]);
  if (state instanceof Unknown) return waitingFor(trace, decision, state);
  const settlement = settle(decision, states);
  const outcome = newOutcome(
    statusOf(state),
    state,
    decision.type,
    inDocumentOrder(citesOf(decision, settlement, states)),
  );
  if (state === null) {
    const gap = trace.forAllItMayBe(inGap(trace, decision) || null);
    const exempts = (bar) => states[bar.clear] === false && nodes[bar.line].role !== "in force";
    outcome.reason = gap ? "gap" : !settlement.rules.length && barsOver(decision).some(exempts) ? "exempt" : "no_rule";
    outcome.waitsFor = trace.missing(gap);
  } else if (outcome.status === "decided" && state !== "met" && isRequirement(decision)) {
    const short = settlement.rules.filter((rule) => rule.requirement && states[rule.requirement] === false);
    outcome.shortfalls = shortfallsOf(short, states);
    outcome.ruling = state === settlement.state ? null : trace.rulingOn(decision);
    outcome.judge = outcome.ruling ? undefined : short.find((rule) => rule.judge)?.judge;
  }
  return outcome;
}

/** Equal shortfalls, and only they, have equal marks. */
export const shortfallMark = ({ provided, required, type }) =>
  [mark(provided), mark(required), type.unit.plural, type.whole, type.optional].join();
export const rulingMark = (ruling) => JSON.stringify(ruling);
const onceEachShortfall = (found) =>
  found.length < 2 ? found : [...new Map(found.map((each) => [shortfallMark(each), each])).values()];

/** The comparisons of a requirement that fail. */
function shortfallsOf(rules, states) {
  const found = [];
  for (const rule of rules) {
    for (const test of rule.measures) {
      const [one, other] = nodes[test].arguments;
      const [provided, required, { type }] = [states[one], states[other], nodes[one]];
      if (states[test] !== false || provided === null || required === null || type.kind === "time") continue;
      const by = (isDate(provided) ? rational(required - provided) : required.minus(provided)).abs();
      found.push({ provided, required, by, type });
    }
  }
  return onceEachShortfall(found);
}

/** One entry for those of several items, or of several parts. @param {Outcome[]} entries @returns {Outcome} */
export function together(entries) {
  const [first] = entries;
  const cites = inDocumentOrder(entries.flatMap((entry) => entry.cites));
  const differs = ({ status, state }) => status !== first.status || (status === "decided" && !same(state, first.state));
  if (entries.some(differs)) return newOutcome("by_item", null, first.type, cites);
  return {
    ...first,
    cites,
    shortfalls: onceEachShortfall(entries.flatMap((entry) => entry.shortfalls)),
    reason: GRAVEST_FIRST.find((gravest) => entries.some((entry) => entry.reason === gravest)),
    waitsFor: unique(entries.flatMap((entry) => entry.waitsFor)),
    ruling: entries.every((entry) => rulingMark(entry.ruling) === rulingMark(first.ruling)) ? first.ruling : null,
  };
}

function shortfallJson({ provided, required, by, type }) {
  const found = { provided: toJson(provided, type), required: toJson(required, type), by: by.toNumber() };
  const unit = type.kind === "date" ? "days" : unitName(type);
  return unit ? Object.assign(found, { unit }) : found;
}

export function outcomeJson(
  /** @type {Outcome} */ { status, state, type, cites, missing, shortfalls, judge, reason, waitsFor, ruling },
) {
  if (status === "unknown")
    return state.unheld.length ? { status, missing, no_text: noText(state) } : { status, missing };
  /** @type {Record<string, any>} */
  const found = { status };
  if (status === "decided") {
    found.value = toJson(state, type);
    if (state instanceof Rational && state.places() === null) found.exact = `${state}`;
    if (unitName(type)) found.unit = unitName(type);
  }
  found.cites = cites;
  if (shortfalls.length) found.shortfalls = shortfalls.map(shortfallJson);
  if (judge) found.judge = judge;
  if (reason) found.reason = reason;
  if (waitsFor.length) found.waits_for = waitsFor;
  if (ruling)
    found.ruling = { granted: ruling.granted, by: ruling.by, date: isoDate(ruling.date), reasons: ruling.reasons };
  return found;
}
