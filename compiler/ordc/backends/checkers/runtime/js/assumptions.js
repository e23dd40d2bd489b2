// What was taken to be so because it was not given. It follows `ordc.run.assumptions`.

import { evaluate, isAsked } from "./evaluate.js";
import { asked, askedFor, homeOf, isAssumed, levels } from "./levels.js";
import { program } from "./program.js";
import { isUnsettled, unknownAmong } from "./states.js";
import { assumptionOf } from "./traces.js";
import { toJson } from "./values.js";

/** @typedef {import("./traces.js").Trace} Trace */

const assumable = asked.filter((node) => node.form === "ItemList" || isAssumed(node));

/** Every one, whether it matters or not, by its path. A list is assumed to be "none" or "one". */
export function assumptionsOf(/** @type {Trace} */ site) {
  if (site.assumptions) return site.assumptions;
  /** @type {Map<string, { node: any, value: any }>} */
  const taken = (site.assumptions = new Map());
  for (const node of assumable) {
    for (const trace of site.atLevel(homeOf(node))) {
      if (!trace.isThere || trace.given.has(node.key)) continue;
      const isList = node.form === "ItemList";
      const value = isList ? assumptionOf(node, trace) : trace.states[program.facts.get(node.key)];
      if (isList ? value : !isAsked(node, trace)) taken.set(trace.path + node.key, { node, value });
    }
  }
  return taken;
}

/** The states of some outcomes, for the site or for each item that they are for, as they are seen from the site. */
export function statesOf(/** @type {Trace} */ site, /** @type {Iterable<number>} */ indexes) {
  const found = [];
  for (const index of indexes) {
    if (!levels[index]) found.push(site.states[index]);
    else
      for (const trace of site.atLevel(levels[index]))
        found.push(trace.rooted(trace.forAllItMayBe(trace.states[index])));
  }
  return found;
}

/**
 * The values of the assumed facts and lists that would be asked for, were nothing assumed, by path.
 * @param {Trace} site
 * @param {Iterable<number>} roots
 * @param {Trace | undefined} bare The site worked out with nothing assumed.
 * @returns {Map<string, any>}
 */
export function assumedIn(site, roots = program.outcomes.values(), bare = undefined) {
  const [taken, found] = [assumptionsOf(site), new Map()];
  if (!taken.size) return found;
  const plain = bare ?? evaluate(site.given, site.asOf, false);
  for (const path of plain.missing(unknownAmong(statesOf(plain, roots)))) {
    const value = taken.get(path)?.value;
    if (value !== undefined && !isUnsettled(value)) found.set(path, value);
  }
  return found;
}

export function assumedJson(/** @type {Map<string, any>} */ assumed) {
  const found = {};
  for (const [path, value] of assumed) found[path] = toJson(value, askedFor(path).type);
  return found;
}
