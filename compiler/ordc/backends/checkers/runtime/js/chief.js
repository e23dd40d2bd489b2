// Enough of a site's assumptions to carry its verdict. It follows `ordc.explain.summary`.

import { statesOf } from "./assumptions.js";
import { evaluate } from "./evaluate.js";
import { askedFor, contents, requirements } from "./levels.js";
import { program } from "./program.js";
import { openMatters } from "./verdict.js";

/** The same facts, with each answer put at its path. That for a list is "none" or "one". @returns {Map<string, any>} */
function withAnswers(/** @type {Map<string, any>} */ given, /** @type {Map<string, any>} */ answers, prefix = "") {
  const found = new Map(given);
  for (const key of contents("").asked) {
    const [answer, own] = [answers.get(prefix + key), given.get(key)];
    if (answer !== undefined) {
      found.set(key, program.lists.has(key) ? (answer === "one" ? [{ name: "", facts: new Map() }] : []) : answer);
    } else if (Array.isArray(own)) {
      const answered = ({ name, facts }) => (name ? withAnswers(facts, answers, `${prefix}${key}.${name}.`) : facts);
      found.set(
        key,
        own.map((item) => ({ ...item, facts: answered(item) })),
      );
    }
  }
  return found;
}

/**
 * @param {import("./traces.js").Trace} site
 * @param {Map<string, any>} taken
 * @param {number[] | null} roots The outcomes to carry, if not the verdict.
 * @returns {string[]}
 */
export function chiefAssumptions(site, taken, roots = requirements.length ? null : [...program.outcomes.values()]) {
  const [chosen, paths] = [new Map(), [...taken.keys()]];
  while (chosen.size < taken.size) {
    const bare = evaluate(withAnswers(site.given, chosen), site.asOf, "findings");
    const waiting = new Map();
    let most = 0;
    for (const state of roots ? statesOf(bare, roots) : openMatters(bare)) {
      for (const path of bare.missing(state).filter((each) => taken.has(each) && !chosen.has(each))) {
        waiting.set(path, (waiting.get(path) ?? 0) + 1);
        most = Math.max(most, waiting.get(path));
      }
    }
    if (!most) break;
    const telling = paths.filter((path) => 4 * waiting.get(path) >= most);
    const first = telling.map(askedFor).find(({ form }) => form === "ItemList");
    for (const path of telling) if (!first || askedFor(path) === first) chosen.set(path, taken.get(path));
  }
  return listsFirst(paths.filter((path) => chosen.has(path)));
}

/** @param {string[]} paths */
export function listsFirst(paths) {
  const isFact = (path) => Number(askedFor(path).form === "Fact");
  return paths.sort((one, other) => isFact(one) - isFact(other));
}
