// What the checker exports.

import { answer } from "./answers.js";
import { assumedIn, assumedJson } from "./assumptions.js";
import { because } from "./because.js";
import { chiefAssumptions } from "./chief.js";
import { evaluateParts } from "./evaluate.js";
import { explainName, explainProvision, resultOf } from "./explain.js";
import { keyOf } from "./facts.js";
import { LEVELS, levels } from "./levels.js";
import { exactOf, outcomeOf } from "./outcomes.js";
import { overview } from "./overview.js";
import { decisionNamed, described, nodes, program } from "./program.js";
import { openPaths } from "./questions.js";
import { decide } from "./results.js";
import { dayAsked, readSite } from "./sites.js";
import { Fault, isUnsettled } from "./states.js";
import { show } from "./values.js";
import { didYouMean, EvaluationError, FactError, listed } from "./words.js";

const { ordinance, facts, lists, outcomes } = JSON.parse(described);

function notFound(name, kind, known) {
  return new RangeError(
    [`"${name}" is not ${kind} of ${program.id}`, didYouMean(name, known)].filter(Boolean).join("; "),
  );
}

function explain(trace, what) {
  const named = program.outcomes.get(keyOf(what)) ?? program.definitions.get(keyOf(what));
  if (named !== undefined) return explainName(trace, named);
  const address = what.replace(/^\s*§\s*/, "");
  if (program.positions.has(address)) return explainProvision(trace, address);
  throw notFound(what, "an outcome, a definition or a provision", program.outcomes.keys());
}

function outcomeNamed(key) {
  if (!program.outcomes.has(key)) throw notFound(key, "an outcome", program.outcomes.keys());
  return decisionNamed(key);
}

const openQuestions = (traces, keys) => openPaths(traces, keys.map(outcomeNamed));

function restsOn(traces, keys) {
  const roots = keys.map((key) => program.outcomes.get(outcomeNamed(key).key));
  const chief = traces.flatMap((trace) => {
    const taken = assumedIn(trace, roots);
    return chiefAssumptions(trace, taken, roots).map((path) => [path, taken.get(path)]);
  });
  return assumedJson(new Map(chief));
}

/** The trace of a part, and in it of an item: by its path, such as "signs.front", or by a name that only it has. */
function traceAt(traces, { part = "", item = "" } = {}) {
  const site = traces.get(part) ?? (!part && traces.size === 1 ? [...traces.values()][0] : null);
  if (!site) {
    const known = listed(
      [...traces.keys()].filter(Boolean).map((name) => `"${name}"`),
      "or",
    );
    const message = part ? `the site has no part "${part}"` : "the site has several parts";
    throw new FactError([{ code: "unknown-part", message, help: known && `name the part: ${known}` }]);
  }
  if (!item) return site;
  const items = LEVELS.flatMap((level) => site.atLevel(level)).filter(({ name }) => name);
  const found = items.filter(({ name, path }) => item === name || `${item}.` === path);
  if (found.length === 1) return found[0];
  const message = found.length ? `several items are named "${item}"` : `the site has no item "${item}"`;
  const help = found.length
    ? "give one's path"
    : didYouMean(
        item,
        items.map(({ path }) => path.slice(0, -1)),
      );
  throw new FactError([{ code: "unknown-item", message, help }]);
}

function nodeState(within, index) {
  const node = nodes[index];
  if (!Number.isInteger(index) || !node) throw notFound(String(index), "a node", []);
  const traces = within.atLevel(levels[index]);
  const failed = traces.map(({ states }) => states[index]).find((state) => state instanceof Fault);
  if (failed) return { status: "error", shown: `it ${failed.message}` };
  if (node.form === "Decision") {
    const outcome = outcomeOf(within, node);
    const result = { ...resultOf(within, outcome.state, node.type), status: outcome.status };
    return {
      ...result,
      ...(result.missing && { missing: outcome.missing }),
      ...exactOf(outcome.state),
      shown: answer(node, outcome),
    };
  }
  if (traces.length !== 1) return { status: traces.length ? "by_item" : "not_applicable" };
  const state = traces[0].states[index];
  const result = { ...resultOf(traces[0], state, node.type), ...exactOf(state) };
  return isUnsettled(state) ? result : { ...result, shown: show(state, node.type) };
}

function examine(given, options) {
  const [site, asOf] = [readSite(given), dayAsked(options)];
  const traces = evaluateParts(site, asOf);
  return {
    why: (what, place) => explain(traceAt(traces, place), String(what)),
    questions: (keys) => openQuestions([...traces.values()], [...(keys?.length ? keys : program.outcomes.keys())]),
    because: (key, place) => because(traceAt(traces, place), outcomeNamed(key)),
    restsOn: (keys) => restsOn([...traces.values()], [...keys]),
    overview: () => overview(site, traces, asOf),
    state: (index, place) => nodeState(traceAt(traces, place), index),
  };
}

export { decide, EvaluationError, examine, FactError, facts, lists, ordinance, outcomes };
