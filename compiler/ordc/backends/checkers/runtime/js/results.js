// The result of deciding a site, as programs get it.

import { isoDate } from "./calendar.js";
import { evaluate, missingFrom } from "./evaluate.js";
import { dayAsked, readSite } from "./facts.js";
import { constants, factNamed, inDocumentOrder, nodes, program, unique } from "./program.js";
import { Rational, rational } from "./rational.js";
import { citesOf, settle } from "./settle.js";
import { Conflict, Fault, Unknown, unknownAmong } from "./states.js";
import { isDate, mark, same, toJson } from "./values.js";
import { cite, EvaluationError } from "./words.js";

/** `{ name: value }`, or nothing where the value is empty. */
export const ifAny = (name, value) => (value?.length ? { [name]: value } : {});
export const exactOf = (state) => (state instanceof Rational && state.places() === null ? { exact: `${state}` } : {});
const unitName = (type) => (type.unit === constants.get("RATIO") ? "" : type.unit.plural);
export const noText = (state) => inDocumentOrder(state.unheld ?? []).map((address) => address || cite(""));

export function statusOf(state) {
  if (state instanceof Fault) {
    const { wording, address } = state.origin;
    const message = `with these facts, "${wording}" in ${cite(address)} ${state.message}`;
    const help = 'check the facts that it uses; if they are right, the rule needs a "when" for this case';
    throw new EvaluationError([{ code: state.code, message, help, address }]);
  }
  if (state instanceof Unknown) return "unknown";
  if (state instanceof Conflict) return "conflict";
  return state === null ? "not_applicable" : "decided";
}

/** The comparisons of a requirement that fail. */
function shortfallsOf(rules, states) {
  const failed = unique(rules.flatMap((rule) => rule.measures)).filter((test) => states[test] === false);
  const found = failed.flatMap((test) => {
    const [provided, required] = nodes[test].arguments.map((side) => states[side]);
    if (provided === null || required === null) return [];
    const by = (isDate(provided) ? rational(required - provided) : required.minus(provided)).abs();
    return [{ provided, required, by, type: nodes[nodes[test].arguments[0]].type }];
  });
  const alike = (one, other) =>
    one.type === other.type && same(one.provided, other.provided) && same(one.required, other.required);
  return found.filter((one, at) => found.findIndex((other) => alike(one, other)) === at);
}

export function outcomeOf(decision, states) {
  const settlement = settle(decision, states);
  const { state, rules } = settlement;
  const status = statusOf(state);
  const short = rules.filter((rule) => status === "decided" && rule.requirement && states[rule.requirement] === false);
  return {
    status,
    state,
    type: decision.type,
    cites: inDocumentOrder(citesOf(decision, settlement, states)),
    shortfalls: shortfallsOf(short, states),
    judge: short.find((rule) => rule.judge)?.judge,
  };
}

function shortfallJson({ provided, required, by, type }) {
  const numbers = { provided: toJson(provided, type), required: toJson(required, type), by: by.toNumber() };
  return { ...numbers, ...ifAny("unit", type.kind === "date" ? "days" : unitName(type)) };
}

export function outcomeJson({ status, state, type, cites, shortfalls, judge }) {
  if (status === "unknown") return { status, missing: missingFrom(state), ...ifAny("no_text", noText(state)) };
  const decided = () => ({ value: toJson(state, type), ...exactOf(state), ...ifAny("unit", unitName(type)) });
  return {
    status,
    ...(status === "decided" ? decided() : {}),
    cites,
    ...ifAny("shortfalls", shortfalls.map(shortfallJson)),
    ...ifAny("judge", judge),
  };
}

/** The keys of the assumed facts that would be asked for, were nothing assumed. */
export function assumedIn({ given, asOf }, roots = [...program.outcomes.values()]) {
  const isAssumed = (key) => !given.has(key) && factNamed(key).assumption;
  if (![...program.facts.keys()].some(isAssumed)) return [];
  const { states } = evaluate(given, asOf, { assuming: false });
  return missingFrom(unknownAmong(roots.map((root) => states[root]))).filter(isAssumed);
}

/** Each outcome and assumption of one part, with a mark that tells apart what floats might not. */
function findingsOf(trace) {
  const outcomeEntries = [...program.outcomes].map(([key, index]) => {
    const outcome = outcomeOf(nodes[index], trace.states);
    const exact = [outcome.state, ...outcome.shortfalls.flatMap(({ provided, required }) => [provided, required])];
    return { group: "outcomes", key, json: outcomeJson(outcome), exact };
  });
  const assumedEntries = assumedIn(trace).map((key) => {
    const { assumption, type } = factNamed(key);
    return { group: "assumed", key, json: toJson(assumption.value, type), exact: [] };
  });
  return [...outcomeEntries, ...assumedEntries];
}

function grouped(findings) {
  const group = (name) => findings.flatMap((found) => (found.group === name ? [[found.key, found.json]] : []));
  return { outcomes: Object.fromEntries(group("outcomes")), assumed: Object.fromEntries(group("assumed")) };
}

/** What all the parts share, and what is left of each. */
function byPart(parts, asOf) {
  const markOf = ({ key, json, exact }) => JSON.stringify([key, json, exact.map(mark)]);
  const findings = parts.map(([, given]) => findingsOf(evaluate(given, asOf)));
  const marks = findings.map((own) => new Set(own.map(markOf)));
  const isCommon = (found) => marks.every((own) => own.has(markOf(found)));
  const rest = parts.map(([name], at) => [name, grouped(findings[at].filter((found) => !isCommon(found)))]);
  return { ...grouped(findings[0].filter(isCommon)), parts: Object.fromEntries(rest) };
}

export function decide(given, options) {
  const [{ whole, parts }, asOf] = [readSite(given), dayAsked(options)];
  return {
    schema: constants.get("SCHEMA"),
    ordinance: program.id,
    source_hash: program.source_hash,
    as_of: isoDate(asOf),
    ...(parts.length ? byPart(parts, asOf) : grouped(findingsOf(evaluate(whole, asOf)))),
  };
}
