// The one answer for a whole site. It follows `ordc.run.verdict`.

import { assumptionsOf, statesOf } from "./assumptions.js";
import { evaluate } from "./evaluate.js";
import { gapHolds, gapIn } from "./gaps.js";
import { asked, isAssumed, levels, requirements } from "./levels.js";
import { constants, program, unique } from "./program.js";
import { countedTwice, isWholeSites, splitUp } from "./shares.js";
import { isUnsettled, unknownAmong } from "./states.js";
import { describesItem } from "./traces.js";

/** @typedef {import("./traces.js").Trace} Trace */
/** @typedef {Map<string, Trace>} Traces By the name of each part. */

const requirementNodes = requirements.map((key) => program.outcomes.get(key));
const hasFindings = asked.some((node) => node.judge && isAssumed(node));

/** `traces` are those of the site's parts, and `bare` the same with nothing assumed. */
export function judgeSite(site, /** @type {Traces} */ traces, /** @type {Traces} */ bare) {
  const contradictions = contradictionsOf(site, bare);
  const overcounts = traces.size > 1 ? [...countedTwice(site, traces), ...splitUp(site, traces)] : [];
  const judged = (/** @type {string | null} */ verdict, toConfirm = []) => ({
    verdict,
    toConfirm,
    contradictions,
    overcounts,
  });
  if (!requirements.length) return judged(null);
  if (contradictions.length) return judged("inconsistent");
  const verdicts = [...traces.values()].map(asAssumed);
  const verdict = constants.get("VERDICTS").find((first) => verdicts.includes(first));
  if (overcounts.length && verdict !== "does_not_comply") return judged("incomplete");
  if (verdict !== "needs_judgment" && verdict !== "complies") return judged(verdict);
  const waiting = [...traces].map(([name, trace]) => unconfirmed(trace, bare.get(name) ?? trace));
  const isProvisional = verdict === "complies" && waiting.some((paths) => paths !== null);
  return judged(isProvisional ? "provisional" : verdict, unique(waiting.flatMap((paths) => paths ?? [])));
}

/** An item that is only supposed is still described by those of its facts that were given. */
const isDescribed = (/** @type {Trace} */ trace) =>
  trace.standing === "there" || describesItem(trace.level, trace.given);

/** A size of the whole site says nothing of any one part, so it contradicts only what all of them say. */
function contradictionsOf(site, /** @type {Traces} */ bare) {
  const found = new Map();
  for (const { test, title, origin } of program.relations) {
    const breaks = (/** @type {Trace} */ trace) => trace.states[test] === false && trace.lineage().every(isDescribed);
    const breaking = [...bare].map(([name, part]) => ({ name, traces: part.atLevel(levels[test]).filter(breaks) }));
    const isByAll = breaking.every(({ traces }) => traces.length);
    for (const { name, traces } of breaking) {
      if (!traces.length || (!isByAll && isWholeSites(site, name, test))) continue;
      for (const { path } of traces) {
        const contradiction = { text: title, cites: [origin.address], ...(path ? { item: path.slice(0, -1) } : {}) };
        found.set(JSON.stringify(contradiction), contradiction);
      }
    }
  }
  return [...found.values()];
}

/** The requirements that are unknown or in conflict, and the acknowledged gaps that hold or still may. */
export function openMatters(/** @type {Trace} */ site) {
  const matters = statesOf(site, requirementNodes).filter(isUnsettled);
  for (const gap of program.gaps) {
    for (const trace of site.atLevel(levels[gapIn(gap)])) {
      const state = gapHolds(trace, gap);
      if (state !== false) matters.push(trace.rooted(trace.forAllItMayBe(state)));
    }
  }
  return matters;
}

/** @returns {string} */
function asAssumed(/** @type {Trace} */ site) {
  const states = statesOf(site, requirementNodes);
  if (states.includes("not met")) return "does_not_comply";
  if (openMatters(site).length) return "incomplete";
  return states.includes("needs judgment") ? "needs_judgment" : "complies";
}

/** What the verdict would wait for were nothing assumed but officials' findings; null if it would not wait. */
function unconfirmed(/** @type {Trace} */ site, /** @type {Trace} */ bare) {
  let matters = openMatters(bare);
  if (matters.length && hasFindings) matters = openMatters(evaluate(site.given, site.asOf, "findings"));
  if (!matters.length) return null;
  const taken = assumptionsOf(site);
  return site.missing(unknownAmong(matters)).filter((path) => taken.has(path) && !taken.get(path)?.node.judge);
}
