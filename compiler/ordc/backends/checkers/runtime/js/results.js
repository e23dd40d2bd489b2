// The result of deciding a site, as programs get it.

import { assumedIn, assumedJson, assumptionsOf } from "./assumptions.js";
import { isoDate } from "./calendar.js";
import { evaluateParts } from "./evaluate.js";
import { contents } from "./levels.js";
import { noText, outcomeJson, outcomeOf, rulingMark, shortfallMark, together } from "./outcomes.js";
import { constants, program } from "./program.js";
import { overcountJson } from "./shares.js";
import { dayAsked, readSite } from "./sites.js";
import { mark } from "./values.js";
import { judgeSite } from "./verdict.js";

/** The outcomes of a site or an item, and its named items by list. An unnamed item passes on those within it. */
function findingsOf(trace) {
  const outcomes = new Map();
  for (const decision of contents(trace.level).decisions) outcomes.set(decision.key, outcomeOf(trace, decision));
  return { outcomes, items: namedIn(trace) };
}

function namedIn(trace, found = new Map()) {
  for (const [key, items] of trace.items) {
    if (items[0]?.name)
      found.set(
        key,
        items.map((item) => [item.name, findingsOf(item)]),
      );
    else if (items.length) namedIn(items[0], found);
  }
  return found;
}

function findingsJson({ outcomes, items }, always = true) {
  const found = { outcomes: {} };
  for (const [key, outcome] of outcomes) found.outcomes[key] = outcomeJson(outcome);
  if (items.size || always) found.items = {};
  for (const [key, named] of items)
    found.items[key] = Object.fromEntries(named.map(([name, own]) => [name, findingsJson(own)]));
  return found;
}

// Marks tell apart what floats might not. Parts that agree may still differ in why an outcome is not applicable.
const outcomeMark = ({ status, state, cites, missing, shortfalls, judge, ruling }) =>
  JSON.stringify([
    status,
    status === "decided" ? mark(state) : noText(state),
    cites,
    missing,
    shortfalls.map(shortfallMark),
    judge,
    rulingMark(ruling),
  ]);
const listMark = (named) =>
  JSON.stringify(
    named
      .map(([name, own]) => [name, [...own.outcomes.values()].map(outcomeMark), [...own.items.values()].map(listMark)])
      .sort(),
  );

/** Takes the entries that all parts share out of each part's Map, and gives them. */
function takeCommon(maps, markOf, merge = ([first]) => first) {
  const common = new Map();
  for (const [key, entry] of maps[0]) {
    const first = markOf(entry);
    if (!maps.every((own) => own.has(key) && markOf(own.get(key)) === first)) continue;
    common.set(key, merge(maps.map((own) => own.get(key))));
    for (const own of maps) own.delete(key);
  }
  return common;
}

function inCommon(parts) {
  const group = (name) => parts.map((part) => part[name]);
  return {
    outcomes: takeCommon(group("outcomes"), outcomeMark, together),
    items: takeCommon(group("items"), listMark),
    assumed: takeCommon(group("assumed"), mark),
  };
}

/** The traces of a site's parts with nothing assumed. */
export function bareTraces(site, traces) {
  const [first] = traces.values();
  const assumesAny = [...traces.values()].some((trace) => assumptionsOf(trace).size);
  return assumesAny ? evaluateParts(site, first.asOf, false) : traces;
}

export function decide(given, options) {
  const [site, asOf] = [readSite(given), dayAsked(options)];
  const traces = evaluateParts(site, asOf);
  const bare = bareTraces(site, traces);
  const parts = [...traces].map(([name, trace]) =>
    Object.assign(findingsOf(trace), { name, assumed: assumedIn(trace, undefined, bare.get(name)) }),
  );
  const whole = site.parts.size ? inCommon(parts) : parts[0];
  const { verdict, toConfirm, contradictions, overcounts } = judgeSite(site, traces, bare);
  const { outcomes, items } = findingsJson(whole);
  const result = {
    schema: constants.get("SCHEMA"),
    ordinance: program.id,
    source_hash: program.source_hash,
    as_of: isoDate(asOf),
    verdict,
    to_confirm: toConfirm,
    contradictions,
    outcomes,
    items,
    assumed: assumedJson(whole.assumed),
  };
  if (overcounts.length) result.counted_twice = overcounts.map(overcountJson);
  const own = (part) => [part.name, { ...findingsJson(part, false), assumed: assumedJson(part.assumed) }];
  if (site.parts.size) result.parts = Object.fromEntries(parts.map(own));
  return result;
}
