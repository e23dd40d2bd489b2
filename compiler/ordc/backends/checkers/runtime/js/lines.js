// Each outcome of a site, or of one of its items, with all that a reader is told of it. It follows `ordc.explain.lines`.

import { kindOf, marginWords, official, resultWords, sentenceOf, SHORT, shortfallsWords, waitsOf } from "./answers.js";
import { isoDate } from "./calendar.js";
import { choiceWords, itemWords, labelOf, mostOf, say, worded } from "./english.js";
import { gapHolds, gapsOf } from "./gaps.js";
import { decisions } from "./levels.js";
import { outcomeOf } from "./outcomes.js";
import {
  demand,
  givenBy,
  grounds,
  loneMeasure,
  onceEach,
  requirementWords,
  runTogether,
  sideValue,
} from "./phrasing.js";
import { inDocumentOrder, lineage, listNamed, nodes, program, unique } from "./program.js";
import { addressOf, barsOver, settle } from "./settle.js";
import { isUnsettled } from "./states.js";
import { isDate, members } from "./values.js";
import { capitalized, cite } from "./words.js";

/** @typedef {import("./traces.js").Trace} Trace */

/** A long list of citations, shortened by naming the provision above each group of them. */
function inBrief(/** @type {string[]} */ addresses, most = 3) {
  let found = inDocumentOrder(addresses);
  while (found.length > most) {
    const parents = found.map((address) => program.parents.get(address));
    const shared = parents.filter((parent, at) => parent && (parents.indexOf(parent) < at || found.includes(parent)));
    const depth = Math.max(...shared.map((parent) => lineage(parent).length));
    if (!shared.length || (depth === 1 && found.length <= 2 * most)) break;
    const merged = shared.filter((parent) => lineage(parent).length === depth);
    found = inDocumentOrder(found.map((at) => lineage(at).find((above) => merged.includes(above)) ?? at));
  }
  return found;
}

/** One for each outcome, or one for each of its items where those differ. */
export function linesOf(/** @type {Trace} */ site) {
  return decisions.flatMap((decision) => {
    const items = site.atLevel(decision.each);
    const traces = items.length ? items : [site];
    const found = traces.map((trace) => lineOf(trace, decision));
    if (found.length > 1 && onceEach(found).length === 1) {
      return [{ ...found[0], place: say("every item", { kind: listNamed(decision.each).singular }) }];
    }
    return found.map((line, at) => ({ ...line, place: itemWords(traces[at]) }));
  });
}

function lineOf(/** @type {Trace} */ trace, decision) {
  const outcome = outcomeOf(trace, decision);
  const [kind, isOwn] = [kindOf(decision, outcome), trace.level === decision.each];
  const rules = isOwn ? settle(decision, trace.states).rules : [];
  const cited = outcome.cites.length ? outcome.cites : inDocumentOrder(rules.map(addressOf));
  const cites = ["decided", "conflict"].includes(outcome.status) ? cited : inBrief(cited);
  return {
    key: decision.key,
    kind,
    name: labelOf(decision),
    result: capitalized(resultWords(decision, outcome)),
    cites: cites.length ? cites : [addressOf(decision)],
    role: worded("roles", decision.key),
    place: "",
    sentence: sentenceOf(decision, outcome),
    detail: "",
    waits: waitsOf(outcome),
    day: isDate(outcome.state) ? isoDate(outcome.state) : "",
    items: [],
    required: "",
    provided: "",
    margin: "",
    cure: "",
    judge: "",
    is_ruled: false,
    reasons: "",
    ...(isOwn && particulars(trace, decision, outcome, kind, rules)),
  };
}

function particulars(/** @type {Trace} */ trace, decision, outcome, /** @type {string} */ kind, rules) {
  const { states } = trace;
  if (kind === "conflict") return { detail: clash(trace, rules) };
  if (outcome.reason === "gap") {
    const gap = gapsOf(decision).find((each) => gapHolds(trace, each) !== false);
    return { detail: kind === "gap" ? gap.reading.text : "", cites: [addressOf(gap)] };
  }
  if (kind === "exempt") {
    const shut = barsOver(decision).filter(
      ({ line, clear }) => states[clear] === false && nodes[line].role === "exempt",
    );
    return shut.length
      ? { detail: say("is exempt"), cites: inBrief(shut.map(({ line }) => addressOf(nodes[line]))) }
      : {};
  }
  if (decision.combination === "union") {
    const sure = decision.rules.filter(({ wins, value }) => states[wins] === true && states[value] instanceof Set);
    const itemsOf = (rule) =>
      members(states[rule.value], decision.type).map((item) => [choiceWords(decision, item), addressOf(rule)]);
    return { items: onceEach(sure.flatMap(itemsOf)) };
  }
  const winners = rules.filter(({ requirement, wins }) => requirement !== null && states[wins] === true);
  if (!winners.length) return {};
  const conditions = winners.map(({ requirement }) => requirement);
  return { ...measured(trace, conditions), ...(SHORT.includes(kind) && remedy(trace, decision, outcome, conditions)) };
}

function clash(/** @type {Trace} */ trace, rules) {
  const isOpen = ({ wins, value }) => isUnsettled(trace.states[wins]) || isUnsettled(trace.states[value]);
  if (rules.some(isOpen)) return say("clash elsewhere");
  const sides = rules.map((rule) => say("clash side", { cite: cite(addressOf(rule)), value: givenBy(trace, rule) }));
  return say("clash", { sides: sides.join("; ") });
}

function measured(/** @type {Trace} */ trace, /** @type {number[]} */ conditions) {
  const [required, provided] = [/** @type {string[]} */ ([]), /** @type {string[]} */ ([])];
  for (const condition of conditions) {
    const test = loneMeasure(condition);
    if (test === null) {
      required.push(demand(trace, condition));
      for (const { text, address } of isUnsettled(trace.states[condition]) ? [] : grounds(trace, condition, true)) {
        provided.push(address ? say("cited", { words: text, cite: cite(address) }) : text);
      }
    } else {
      required.push(requirementWords(trace, test));
      provided.push(sideValue(trace, nodes[test], nodes[test].arguments[0]));
    }
  }
  const inOne = (clauses) => capitalized(runTogether(clauses).join("; "));
  return { required: inOne(required), provided: inOne(provided.length ? provided : [say("not known")]) };
}

function remedy(/** @type {Trace} */ trace, decision, outcome, /** @type {number[]} */ conditions) {
  const clause = unique(conditions.map((condition) => demand(trace, condition))).join(" and ");
  const isLate = outcome.shortfalls.some(({ required }) => isDate(required) && required < trace.asOf);
  const revise = [...clause].length <= mostOf("REPEATED") ? "letter cure default" : "letter cure as required";
  return {
    detail: shortfallsWords(outcome),
    margin: conditions.every((each) => loneMeasure(each) !== null)
      ? outcome.shortfalls.map(marginWords).join("; ")
      : "",
    cure: decision.words.cure || say(isLate ? "letter cure late" : revise, { clause }),
    judge: outcome.judge ? official(outcome.judge) : "",
    is_ruled: Boolean(outcome.ruling),
    reasons: outcome.ruling?.reasons ?? "",
  };
}
