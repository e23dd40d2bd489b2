// Answers that the checker takes, but that are probably wrong.

import { placed } from "./dom.js";
import { Standing } from "./standing.js";

/** @typedef {import("./ordinance.js").Ordinance} Ordinance */
/** @typedef {{ words: string, instead?: string }} Caution `instead` is the answer that was probably meant. */

const NUMBER = /^\$?([\d.,/ ]*\d)\s*/;

/** Of a number outside its usual range. @returns {Caution | null} */
export function unusual(/** @type {Ordinance} */ ordinance, /** @type {Asked} */ fact, /** @type {Answer} */ written) {
  const [low, high] = new Map(ordinance.guide.usual).get(fact.key) ?? [null, null];
  const digits = (low !== null || high !== null) && NUMBER.exec(written ?? "")?.[1];
  if (!digits) return null;
  const read = (text) => ordinance.checker.examine({ [fact.key]: text }).state(fact.node);
  const isUsual = (value) => value >= (low ?? -Infinity) && value <= (high ?? Infinity);
  const { value, shown } = read(written);
  if (!value || isUsual(value)) return null;
  const others =
    fact.unit === "%" ? [`${Number((value * 100).toPrecision(12))}%`] : fact.units.map((unit) => `${digits} ${unit}`);
  const instead = others.find((text) => {
    try {
      return isUsual(read(text).value);
    } catch {
      return false;
    }
  });
  const words = `${/[a-z]/i.test(written) ? written : shown} is unusually ${value < (low ?? -Infinity) ? "little" : "much"}.`;
  return { words: instead ? `${words} Did you mean ${instead}?` : words, instead };
}

/** What an answer would contradict. Throws the checker's error if it cannot be taken at all. @returns {Caution | null} */
export function cautionFor(/** @type {Standing} */ standing, /** @type {string} */ path, /** @type {Answer} */ value) {
  const next = standing.answers.with(path, value);
  const { contradictions } = next.decide();
  if (standing.answers.holds(path, value)) return null;
  const doubt = unusual(standing.ordinance, standing.ordinance.at(path), value);
  if (doubt || !contradictions.length) return doubt;
  const known = standing.found.contradictions.map(({ text }) => text);
  const fresh = new Standing(next).found.contradictions.filter(({ text }) => !known.includes(text));
  return fresh.length ? { words: fresh.map(({ text, place }) => placed(text, place)).join(" ") } : null;
}

/** The unusual numbers that a file or a link gave without their unit, by path. @returns {Array<[string, Caution]>} */
export function bareAndUnusual(/** @type {Standing} */ { ordinance, answers }) {
  return answers.trail.flatMap((path) => {
    const [fact, value] = [ordinance.at(path), answers.steps.get(path)];
    const doubt = fact.type === "number" && fact.unit && /^[\d.,]+$/.test(value) && unusual(ordinance, fact, value);
    return doubt ? [[path, doubt]] : [];
  });
}
