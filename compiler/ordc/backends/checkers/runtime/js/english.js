// The table of phrases, and the English that the compiler has written for each node. It follows `ordc.explain.english`.

import { english, nodes, program } from "./program.js";
import { members, show } from "./values.js";
import { listed } from "./words.js";

const nodeIds = new Map(nodes.map((node, index) => [node, index]));

/** @param {string} table @param {number | string} key */
export const worded = (table, key) => english.get(table).get(key);
/** @returns {number} */
export const mostOf = (/** @type {string} */ name) => worded("limits", name);

/** @param {string} phrase @param {Record<string, string>} values @returns {string} */
export const say = (phrase, values = {}) => worded("phrases", phrase).replace(/\{(\w+)\}/g, (_, name) => values[name]);
export const withCommas = (/** @type {number} */ count) => count.toLocaleString("en-US");
export const sayCount = (/** @type {string} */ phrase, /** @type {number} */ count) =>
  say(count === 1 ? `${phrase} (one)` : phrase, { count: withCommas(count) });

export const nameOf = (node) => worded("names", nodeIds.get(node));
export const labelOf = (node) => worded("labels", nodeIds.get(node));
export const isRight = (decision) => Boolean(worded("rights", nodeIds.get(decision)));
export const valueWords = (/** @type {number} */ index) => worded("values", index);
export const isTest = (/** @type {number} */ index) => english.get("tests").has(index);
export const isChoice = (value, { type }) => typeof value === "string" && type.kind !== "time";

/** @param {number} index @returns {number} */
export function unconverted(index) {
  return nodes[index].operator === "convert" ? unconverted(nodes[index].arguments[0]) : index;
}

/** @param {any} node @param {string} choice @returns {string} */
export function choiceWords(node, choice) {
  const own = node.form === "Fact" || node.form === "Decision" ? node.words.choices : [];
  return own.find((each) => each.choice === choice && each.label)?.label ?? choice;
}

/** With a fact's or an outcome's choices under their labels. */
export function valueShown(node, value) {
  if (value instanceof Set) return listed(members(value, node.type).map((each) => choiceWords(node, each))) || "none";
  return isChoice(value, node) ? choiceWords(node, value) : show(value, node.type);
}

/** A test that holds, or that fails, with these words for its arguments. @returns {string} */
export const testWords = (/** @type {number} */ index, /** @type {boolean} */ holds, sides = worded("sides", index)) =>
  worded("tests", index)[Number(holds)].replace(/\{(\d)\}/g, (_, at) => sides[at]);

/** A condition as a clause; or, unless it `holds`, its opposite. @param {number} index @returns {string} */
export function conditionWords(index, holds = true) {
  const node = nodes[index];
  if (english.get("clauses").has(index)) return worded("clauses", index)[Number(holds)];
  if (node.form === "Junction") return node.arguments.map((part) => enclosed(part, holds)).join(joinerOf(node, holds));
  const [first, second] = node.arguments;
  if (!isTest(index)) return conditionWords(first, holds !== (node.operator === "not"));
  if (nodes[first].type.kind === "boolean" && nodes[second].form === "Constant") {
    return conditionWords(first, holds === ((node.operator === "equal") === Boolean(nodes[second].value)));
  }
  return testWords(index, holds);
}

export const joinerOf = (junction, holds) => ((junction.operator === "all") === holds ? " and " : " or ");

function enclosed(/** @type {number} */ index, /** @type {boolean} */ holds) {
  let node = nodes[index];
  while (node.operator === "not") node = nodes[node.arguments[0]];
  return node.form === "Junction" ? `(${conditionWords(index, holds)})` : conditionWords(index, holds);
}

/** @param {import("./traces.js").Trace} item */
export function ownWords({ level, name }) {
  return say(name ? "item" : "only item", { kind: nodes[program.lists.get(level)].singular, name });
}

/** Empty for the site, and for an item that has no name. @param {import("./traces.js").Trace} trace */
export function itemWords(trace) {
  const named = trace.lineage().filter(({ name }) => name);
  return named.reverse().map(ownWords).join(", ");
}

/** The first of them, and how many more there are. @param {string[]} words @param {number} most */
export function few(words, most) {
  if (words.length <= most + 1) return listed(words);
  return `${words.slice(0, most).join(", ")} ${say("and more", { count: withCommas(words.length - most) })}`;
}
