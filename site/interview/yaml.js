// YAML, as far as a facts file needs it: tables, lists, anchors and text. Every value stays text, or is null.

import { newTable } from "./toml.js";

const QUOTED = String.raw`"(?:\\.|[^"\\])*"|'(?:''|[^'])*'`;
const KEY = new RegExp(String.raw`^(${QUOTED}|[^\s"'[{#&*!|>?][^#]*?) *:(?: +|$)`);
const FLOWING = new RegExp(String.raw`${QUOTED}|[[\]{},]|:(?= |$)|(?<=["']):|[^\s[\]{},](?:[^[\]{},:]|:(?! |$))*`, "g");
const UNCOMMENTED = new RegExp(String.raw`^(?:(?<=^|[\s[{,])(?:${QUOTED})|(?<=\S)#|[^#])*`);

/** Throws a SyntaxError that names the line. */
export function readYaml(/** @type {string} */ text) {
  const lines = text.split("\n").flatMap((tabbed, at) => {
    const raw = tabbed.replaceAll("\t", " ".repeat(8));
    const words = (UNCOMMENTED.exec(raw)?.[0] ?? "").trim();
    return !raw.trim() || /^(---|\.\.\.)$/.test(words) ? [] : [{ raw, words, depth: raw.search(/\S/), number: at + 1 }];
  });
  const anchors = new Map();
  let [at, number] = [0, 1];

  /** @returns {never} */
  function fail(/** @type {string} */ cause) {
    throw new SyntaxError(`${cause} at line ${number}`);
  }

  function peek() {
    while (lines[at] && !lines[at].words) at++;
    return lines[at] ?? { words: "", depth: -1, number };
  }

  function scalar(/** @type {string} */ words) {
    if (/^[!|>@`%]/.test(words)) fail("this is more YAML than the page can read");
    if (/^["']/.test(words) && !new RegExp(`^(?:${QUOTED})$`).test(words)) fail("a quote is not closed");
    if (words.startsWith("*")) return anchors.get(words.slice(1)) ?? fail(`nothing is named ${words}`);
    if (words.startsWith("'")) return words.slice(1, -1).replaceAll("''", "'");
    if (words.startsWith('"')) return JSON.parse(words.replace(/\\x(?=[\da-f]{2})/gi, "\\u00"));
    return /^(~|null|Null|NULL|)$/.test(words) ? null : words;
  }

  function table(/** @type {Array<[string, any]>} */ entries) {
    const made = newTable();
    for (const [name, value] of entries) made[name] = name in made ? fail(`"${name}" is given twice`) : value;
    const { "<<": inherited = [], ...own } = made;
    return Object.assign(newTable(), ...[inherited].flat().reverse(), own);
  }

  /** What is written between brackets. @returns {any} */
  function flowing(/** @type {string[]} */ tokens) {
    const first = tokens.shift()?.trim() ?? fail("a bracket is not closed");
    if (first !== "[" && first !== "{") return scalar(first);
    const found = [];
    while (tokens[0] !== (first === "[" ? "]" : "}")) {
      const item = flowing(tokens);
      const hasValue = first === "{" && tokens[0] === ":" && tokens.shift() && !/^[,}]$/.test(tokens[0]);
      found.push(first === "[" ? item : [item, hasValue ? flowing(tokens) : null]);
      if (tokens[0] === ",") tokens.shift();
    }
    tokens.shift();
    return first === "[" ? found : table(found);
  }

  /** What follows a name or a dash that stands at `depth`. @returns {any} */
  function value(/** @type {string} */ words, /** @type {number} */ depth, isOfKey = false) {
    const [, anchor, rest] = /^&(\S+) *(.*)/.exec(words) ?? [];
    if (anchor) return anchors.set(anchor, value(rest, depth, isOfKey)).get(anchor);
    if (!words) {
      const isBelow = peek().depth > depth || (isOfKey && peek().depth === depth && /^-( |$)/.test(peek().words));
      return isBelow ? block() : null;
    }
    const more = [];
    while (lines[at]?.depth > depth) more.push(lines[at++]);
    if (/^[|>][-+]?$/.test(words)) return more.map(({ raw }) => raw.trim()).join(words[0] === "|" ? "\n" : " ");
    const whole = [words, ...more.map((line) => line.words)].join(" ").trim();
    if (!/^["'[{]/.test(whole) && /:( |$)/.test(whole)) fail("a name is out of line");
    return /^[[{]/.test(whole) ? flowing([...(whole.match(FLOWING) ?? [])]) : scalar(whole);
  }

  /** @returns {any} */
  function block() {
    const { depth, words: first } = peek();
    const [isList, found] = [/^-( |$)/.test(first), /** @type {any[]} */ ([])];
    if (!isList && !KEY.test(first)) return value(lines[at++].words, depth - 1);
    while (peek().depth === depth && /^-( |$)/.test(peek().words) === isList) {
      const line = lines[at++];
      number = line.number;
      const [mark, name] = (isList ? /^- */ : KEY).exec(line.words) ?? fail("a name and a colon are expected");
      const words = line.words.slice(mark.length);
      if (!isList) {
        found.push([scalar(name), value(words, depth, true)]);
      } else if (KEY.test(words)) {
        lines[--at] = { ...line, words, depth: depth + mark.length };
        found.push(block());
      } else {
        found.push(value(words, depth));
      }
    }
    return isList ? found : table(found);
  }

  const found = peek().words ? block() : newTable();
  number = peek().number;
  return peek().words ? fail("a name is out of line") : found;
}
