// A node in words, with the values that it has for one site or item. It follows `ordc.explain.phrasing` and `grounds`.

import { toldApart } from "./answers.js";
import {
  conditionWords,
  isChoice,
  isTest,
  joinerOf,
  mostOf,
  ownWords,
  say,
  testWords,
  unconverted,
  valueShown,
  valueWords,
  worded,
} from "./english.js";
import { sharesOf } from "./folds.js";
import { nodes, unique } from "./program.js";
import { Rational } from "./rational.js";
import { addressOf, settle } from "./settle.js";
import { Conflict, Fault, isUnsettled, Unknown } from "./states.js";
import { greatest, same } from "./values.js";
import { listed } from "./words.js";

/** @typedef {import("./traces.js").Trace} Trace */
/** @typedef {{ text: string, address: string }} Ground */

const isOrdering = (node) => ["less", "at_most", "more", "at_least"].includes(node.operator);
export const onceEach = (found) => [...new Map([...found].map((each) => [JSON.stringify(each), each])).values()];

const isTaken = (/** @type {Trace} */ { given, states }, /** @type {number} */ index) =>
  nodes[index].form === "Fact" && !given.has(nodes[index].key) && !isUnsettled(states[index]);

export function bareValue(/** @type {Trace} */ trace, /** @type {number} */ index) {
  const [node, state] = [nodes[index], trace.states[index]];
  if (state instanceof Unknown) return say("not known");
  if (state instanceof Conflict) return say("in conflict");
  if (state instanceof Fault) return say("impossible", { cause: /** @type {any} */ (state).message });
  return state === null && node.form !== "Fact" ? say("not applicable") : valueShown(node, state);
}

export function shownAt(/** @type {Trace} */ trace, /** @type {number} */ index) {
  const words = bareValue(trace, index);
  return isTaken(trace, index) ? say("assumed", { words }) : words;
}

/** A condition if it holds, and its opposite if it fails. */
export function statement(/** @type {Trace} */ trace, /** @type {number} */ index) {
  const state = trace.states[index];
  const words = conditionWords(index, state !== false && state !== null);
  if (isUnsettled(state)) return say("open whether", { clause: words });
  return isTaken(trace, index) ? say("assumed clause", { words }) : words;
}

export function comparison(/** @type {Trace} */ trace, /** @type {number} */ index, briefly = false) {
  const [node, state, names] = [nodes[index], trace.states[index], worded("sides", index)];
  const [subject, other] = node.arguments.map(unconverted);
  const isWithConstant = nodes[other]?.form === "Constant";
  if (nodes[subject].type.kind === "boolean" && isWithConstant) return statement(trace, subject);
  const words = node.arguments.map((side, at) => sideWords(trace, node, side, names[at]));
  if (isUnsettled(state)) return say("open whether", { clause: testWords(index, true, words) });
  if (other !== undefined && (trace.states[subject] === null || trace.states[other] === null)) {
    return say("not comparable", { left: words[0], right: words[1] });
  }
  const isOfSets = ["overlaps", "disjoint"].includes(node.operator);
  const common = isOfSets ? [...trace.states[subject]].filter((each) => trace.states[other].has(each)) : [];
  if (common.length) {
    const found = say("includes", { name: names[0], value: valueShown(nodes[subject], new Set(common)) });
    return isTaken(trace, subject) ? say("assumed clause", { words: found }) : found;
  }
  if (!isChoice(trace.states[subject], nodes[subject]) || !isWithConstant) {
    const isSame = node.operator === "equal" && state === true && isWithConstant && !isTaken(trace, subject);
    return testWords(index, state === true, isSame ? names : words);
  }
  const plain = say("is", { name: names[0], value: `"${bareValue(trace, subject)}"` });
  const chosen = isTaken(trace, subject) ? say("assumed clause", { words: plain }) : plain;
  return briefly || state === (node.operator !== "unequal")
    ? chosen
    : say("not that choice", { chosen, other: words[1] });
}

function sideWords(/** @type {Trace} */ trace, test, /** @type {number} */ compared, /** @type {string} */ name) {
  const index = unconverted(compared);
  const { dimension, singular, plural } = nodes[index].type.unit;
  const saysIt =
    nodes[index].form === "Constant"
      ? !dimension.length || !nodes[index].value?.top || name.includes(singular) || name.includes(plural)
      : trace.states[index] instanceof Unknown;
  return saysIt
    ? name
    : say("with value", { name, value: sideValue(trace, test, dimension.length ? index : compared) });
}

/** The value of one side of a test, with enough digits to tell it from the other. */
export function sideValue(/** @type {Trace} */ trace, test, /** @type {number} */ side) {
  const [value, words] = [trace.states[side], shownAt(trace, side)];
  const [one, other] = test.arguments.map((at) => trace.states[at]);
  if (![value, one, other].every((each) => each instanceof Rational) || same(one, other)) return words;
  return toldApart(
    words,
    value,
    value
      .times(one.minus(other))
      .abs()
      .over(greatest([one.abs(), other.abs()])),
  );
}

export function givenBy(/** @type {Trace} */ trace, rule) {
  if (!isUnsettled(trace.states[rule.value])) return shownAt(trace, rule.value);
  return rule.requirement === null ? valueWords(rule.value) : say("the verdict");
}

/** A condition as it bears on this site. @param {Trace} trace @param {number} index @returns {string} */
export function demand(trace, index, holds = true, isEnclosed = false) {
  const node = nodes[index];
  if (node.form === "Junction") {
    const parts = node.arguments.map((part) => demand(trace, part, holds, true));
    const words = ((node.operator === "all") === holds ? runTogether(parts) : unique(parts)).join(
      joinerOf(node, holds),
    );
    if (isEnclosed) return `(${words})`;
    return words.startsWith("(") && (node.operator === "all") !== holds ? say("either", { clause: words }) : words;
  }
  if (node.role === "definition" && !isEnclosed && !node.words.if_yes && nodes[node.argument].form === "Junction") {
    return demand(trace, node.argument, holds);
  }
  if (node.operator === "not") return demand(trace, node.arguments[0], !holds, isEnclosed);
  if (!isOrdering(node)) return conditionWords(index, holds);
  const [name] = worded("sides", index);
  const isBare =
    ["Fact", "Decision", "Step"].includes(nodes[unconverted(node.arguments[0])].form) && !name.startsWith("the ");
  return testWords(index, holds, [isBare ? `the ${name}` : name, limitWords(trace, index)]);
}

/** Clauses that all hold, each once. What one set includes, or does not, is said in one. */
export function runTogether(/** @type {string[]} */ clauses) {
  const endings = new Map();
  for (const clause of unique(clauses)) {
    const [, start = clause, ...ending] = /^(.+ (?:includes|does not include)) ("[^"]*"|[^"()]*)$/.exec(clause) ?? [];
    endings.set(start, [...(endings.get(start) ?? []), ...ending]);
  }
  return [...endings].map(([start, own]) => `${start} ${listed(own, start.endsWith("s") ? "and" : "or")}`.trim());
}

function limitWords(/** @type {Trace} */ trace, /** @type {number} */ test) {
  const limit = nodes[test].arguments[1];
  return trace.states[limit] === null || isUnsettled(trace.states[limit])
    ? worded("sides", test)[1]
    : bareValue(trace, limit);
}

/** Such as "at most 13 feet", with the name of the fact that sets the limit, if one does. */
export function requirementWords(/** @type {Trace} */ trace, /** @type {number} */ test) {
  const [words, detail] = [limitWords(trace, test), worded("sides", test)[1]];
  const isNamed = nodes[unconverted(nodes[test].arguments[1])].form === "Fact" && detail !== words;
  return testWords(test, true, ["", isNamed ? say("with detail", { words, detail }) : words]).replace(/^ (is )?/, "");
}

/** The comparison that is the whole of a requirement, or null. @param {number} index @returns {number | null} */
export function loneMeasure(index) {
  if (nodes[index].role === "definition") return loneMeasure(nodes[index].argument);
  return isOrdering(nodes[index]) ? index : null;
}

/** Unless `every` is wanted, one part is reason enough for a failed "and" or a true "or". @returns {number[]} */
export function deciding(/** @type {Trace} */ { states }, /** @type {number} */ index, every = false) {
  const [state, { operator, arguments: parts }] = [states[index], nodes[index]];
  if (isUnsettled(state)) return parts.filter((part) => isUnsettled(states[part]));
  const found = parts.filter((part) => states[part] === state);
  return state === (operator === "any") && !every ? found.slice(0, 1) : found;
}

/** The facts that settle a condition, as a flat list. @returns {Ground[]} */
export const grounds = (/** @type {Trace} */ trace, /** @type {number} */ index, every = false) =>
  onceEach(groundsBelow(trace, index, every, "", 0, new Set()));

/** @param {Trace} trace @param {number} index @returns {Generator<Ground>} */
function* groundsBelow(trace, index, every, address, depth, seen) {
  const [node, state] = [nodes[index], trace.states[index]];
  if (seen.has(index) || node.form === "Constant") return;
  seen.add(index);
  if (isTest(index)) return yield { text: comparison(trace, index, true), address };
  if (node.form === "Fold" && state === (node.operator === "any")) {
    const telling = sharesOf(node, trace).filter(({ kept, value }) => kept === true && value === state);
    for (const { item } of telling.slice(0, mostOf("ITEMS_SHOWN"))) {
      const parts = [node.where, node.value].filter((part) => part !== null);
      const found = parts.flatMap((part) => [...groundsBelow(item, part, every, address, depth + 1, new Set())]);
      for (const each of found.length ? found : [{ text: statement(trace, index), address }]) {
        yield item.name ? { ...each, text: say("of item", { item: ownWords(item), words: each.text }) } : each;
      }
    }
    return;
  }
  const below = partsBelow(trace, index, every, depth);
  if (!below.length) yield { text: statement(trace, index), address };
  const deeper = depth + Number(node.form === "Step" || node.form === "Decision");
  for (const [part, cited = address] of below) yield* groundsBelow(trace, part, every, cited, deeper, seen);
}

/** Each with the address of its rule, where it is part of one. @returns {Array<[number, string?]>} */
function partsBelow(/** @type {Trace} */ trace, /** @type {number} */ index, every, depth) {
  const [node, { states }, isShallow] = [nodes[index], trace, depth < mostOf("MAX_DEPTH")];
  if (node.form === "Junction") return deciding(trace, index, every && !depth).map((part) => [part]);
  if (node.form === "Operation") return node.operator === "present" ? [] : [[node.arguments[0]]];
  if (node.form === "Step")
    return node.role !== "provision" && isShallow && (every || !node.words.if_yes) ? [[node.argument]] : [];
  if (node.form === "Lookup") return node.axes.flat().flatMap((key) => (states[key] === true ? [[key]] : []));
  if (node.form !== "Decision" || typeof states[index] !== "boolean" || !isShallow) return [];
  return settle(node, states).rules.flatMap((rule) =>
    [rule.when, rule.value].flatMap((part) =>
      part === null || nodes[part].form === "Constant" ? [] : [[part, addressOf(rule)]],
    ),
  );
}
