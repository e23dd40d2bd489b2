// What the checker exports.

import { answer } from "./answers.js";
import { evaluate, missingFrom } from "./evaluate.js";
import { explainName, explainProvision, resultOf } from "./explain.js";
import { badFacts, dayAsked, keyOf, readSite } from "./facts.js";
import { described, nodes, program } from "./program.js";
import { decide, exactOf, outcomeOf } from "./results.js";
import { Fault, isUnsettled } from "./states.js";
import { show } from "./values.js";
import { didYouMean, EvaluationError, FactError } from "./words.js";

const { ordinance, facts, outcomes } = JSON.parse(described);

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

/** Of the facts that at least two thirds as many outcomes wait for as for any other, the one declared first leads. */
function openQuestions({ states }, keys) {
  const waiting = new Map();
  for (const outcome of keys) {
    if (!program.outcomes.has(outcome)) throw notFound(outcome, "an outcome", program.outcomes.keys());
    for (const key of missingFrom(states[program.outcomes.get(outcome)])) waiting.set(key, (waiting.get(key) ?? 0) + 1);
  }
  const left = [...program.facts.keys()].filter((key) => waiting.has(key));
  return [...left].map(() => {
    const most = Math.max(...left.map((key) => waiting.get(key)));
    const leader = left.findIndex((key) => 3 * waiting.get(key) >= 2 * most);
    return left.splice(leader, 1)[0];
  });
}

function nodeState({ states }, index) {
  const [node, state] = [nodes[index], states[index]];
  if (!Number.isInteger(index) || !node) throw notFound(String(index), "a node", []);
  if (state instanceof Fault) return { status: "error", shown: `it ${state.message}` };
  const result = { ...resultOf(state, node.type), ...exactOf(state) };
  if (node.form === "Decision") return { ...result, shown: answer(outcomeOf(node, states)) };
  return isUnsettled(state) ? result : { ...result, shown: show(state, node.type) };
}

function examine(given, options) {
  const { whole, parts } = readSite(given);
  if (parts.length) throw badFacts("examine takes one part at a time", "give a part's facts together with the site's");
  const trace = evaluate(whole, dayAsked(options));
  return {
    why: (what) => explain(trace, String(what)),
    questions: (keys) => openQuestions(trace, keys?.length ? keys : program.outcomes.keys()),
    state: (index) => nodeState(trace, index),
  };
}

export { decide, EvaluationError, examine, FactError, facts, ordinance, outcomes };
