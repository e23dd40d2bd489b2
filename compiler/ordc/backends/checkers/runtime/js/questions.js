// The questions that are still open, the most telling first. It follows `ordc.explain.questions`.

import { waitsOf } from "./answers.js";
import { askedFor, decisions } from "./levels.js";
import { outcomeOf } from "./outcomes.js";

/** Item by item: one that fails a requirement settles it for the site, but not for the others. */
const awaited = (site, decision) => site.atLevel(decision.each).flatMap((item) => waitsOf(outcomeOf(item, decision)));

/** @param {import("./traces.js").Trace[]} traces */
export const openPaths = (traces, wanted = decisions) =>
  mostTelling(traces.flatMap((trace) => wanted.map((decision) => awaited(trace, decision))));

/**
 * Of the facts that at least two thirds as many outcomes wait for as for any other, the one declared first leads.
 * @param {string[][]} missing
 * @returns {string[]}
 */
export function mostTelling(missing) {
  const waiting = new Map();
  for (const [number, group] of missing.entries()) {
    for (const path of group) {
      const { index } = askedFor(path);
      const entry = waiting.get(index) ?? waiting.set(index, { index, paths: new Set(), groups: new Set() }).get(index);
      entry.paths.add(path);
      entry.groups.add(number);
    }
  }
  const left = [...waiting.values()].sort((one, other) => one.index - other.index);
  return [...left].flatMap(() => {
    const most = Math.max(...left.map(({ groups }) => groups.size));
    const leader = left.findIndex(({ groups }) => 3 * groups.size >= 2 * most);
    return [...left.splice(leader, 1)[0].paths];
  });
}
