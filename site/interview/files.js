// The facts files that `ordc decide` reads.

import { Answers } from "./answers.js";
import { el, unique } from "./dom.js";
import { comment, readToml, tomlOf } from "./toml.js";
import { readYaml } from "./yaml.js";

const MOST_BYTES = 2 ** 20;
const READERS = new Map([
  ["toml", readToml],
  ["json", readJson],
  ["yaml", readYaml],
  ["yml", readYaml],
]);

/** `JSON.parse` alone would take the last of two values for one name, and say nothing. */
function readJson(/** @type {string} */ text) {
  const [facts, tables] = [JSON.parse(text), /** @type {Set<string>[]} */ ([])];
  for (const [mark, name, colon] of text.matchAll(/("(?:\\.|[^"\\])*")(\s*:)?|[{}]/g)) {
    if (mark === "{") tables.unshift(new Set());
    else if (mark === "}") tables.shift();
    else if (colon && tables[0].has(name)) throw new SyntaxError(`${name} is given twice`);
    else if (colon) tables[0].add(name);
  }
  return facts;
}

function decoded(/** @type {Uint8Array} */ bytes) {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[String(bytes.slice(0, 2))];
  try {
    return new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** As it is written if that is sound, and otherwise with a word processor's quotes and spaces made plain. */
export function factsIn(/** @type {string} */ name, /** @type {Uint8Array} */ bytes) {
  const text = decoded(bytes).replace(/\r\n?/g, "\n");
  const guessed = text.trimStart().startsWith("{") ? readJson : /^[^#:\n]+=/m.test(text) ? readToml : readYaml;
  const read = READERS.get(name.toLowerCase().replace(/.*\./, "")) ?? guessed;
  const plain = text
    .replace(/[“”„]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/[\u2010\u2011\u2212]/g, "-")
    .replace(/[^\S\n\t]/g, " ");
  try {
    return text.trim() ? read(read === readYaml ? plain : text) : {};
  } catch {
    return read(plain);
  }
}

/** Throws an error whose message says what is wrong with the file. */
export async function load(/** @type {import("./ordinance.js").Ordinance} */ ordinance, /** @type {File} */ file) {
  if (file.size > MOST_BYTES) throw new RangeError("it is larger than 1 MB, the most that this page takes");
  const facts = factsIn(file.name, new Uint8Array(await file.arrayBuffer()));
  ordinance.checker.examine(facts);
  const answers = new Answers(ordinance);
  for (const [name, value] of Object.entries(facts)) if (value !== null && value !== "") answers.take(name, value);
  if (!answers.steps.size) throw new RangeError("it gives no facts");
  // Whoever has given an engineer's figures can be asked for the rest.
  return Object.assign(answers, {
    roles: unique(answers.trail.map((path) => ordinance.at(path).askedOf).filter(Boolean)),
  });
}

export function save(/** @type {Answers} */ answers) {
  const { ordinance, day, given } = answers;
  const heading = comment(`Facts for ${ordinance.guide.paper.title}${day && `. Decide them with --as-of ${day}`}`);
  const text = `${[heading, ...tomlOf(given, (key) => ordinance.asked.get(key)?.prompt)].join("\n\n")}\n`;
  const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  el("a", { href, download: `${ordinance.id}-facts.toml` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
