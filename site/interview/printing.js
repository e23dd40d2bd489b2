// The printed page, which is the letter of `ordc report`.

import { capitalized, el, fill, form, placed, prompt } from "./dom.js";
import { groundsOf, sentenceOf } from "./lines.js";

/** @typedef {import("./standing.js").Standing} Standing */

const DETAILS = {
  project: "Name of the project",
  parcel: "Parcel",
  addressee: "Applicant",
  address: "Applicant’s address",
};

const cssString = (/** @type {string} */ words) =>
  `"${words.replace(/[^\p{L}\p{N} ]/gu, (mark) => `\\${mark.codePointAt(0)?.toString(16)} `)}"`;

const detailsOf = (/** @type {Standing} */ { answers }) =>
  Object.fromEntries(
    Object.entries(answers.table("letter")).map(([name, words]) => [name, [words ?? []].flat().join("\n")]),
  );

/** The facts that decided whether the ordinance applies, as a section of the letter. */
function reasonsSection(/** @type {Standing} */ standing, /** @type {Line} */ lead) {
  const cited = (addresses) => addresses.map(published.cite).join(", ");
  /** @returns {string} */
  const told = (/** @type {Reason} */ { text, cites, reasons }) =>
    placed(text, cited(cites)) + (reasons.length ? `: ${reasons.map(told).join("; ")}` : "");
  const entry = (/** @type {Reason} */ reason) => ({ text: `${capitalized(told(reason))}.`, cites: "", points: [] });
  return {
    heading: "Reasons",
    lead: `${sentenceOf(lead)} (${cited(lead.cites)})`,
    entries: groundsOf(standing, lead).map(entry),
    rest: "",
  };
}

/** Until some requirement has been tested, the appendix is mostly questions for other people. */
const needsAppendix = (/** @type {Standing} */ { found }) =>
  found.lines.some(({ kind, required }) => required && kind !== "waiting");

/** Puts the letter where printing will find it. Without its appendix, it still lists the facts given. */
export function setLetter(/** @type {Standing} */ standing, hasAppendix = needsAppendix(standing)) {
  const [{ ordinance, found, lead }, details] = [standing, detailsOf(standing)];
  if (standing.fault) return fill("determination", el("p", {}, `${capitalized(standing.fault)}.`));
  const letter = ordcLetter.write(found, ordinance.guide.paper, details);
  if (lead) letter.sections.unshift(reasonsSection(standing, lead));
  if (!hasAppendix) {
    letter.tables = letter.tables.filter(({ heading }) => heading === ordinance.say("appendix facts"));
    for (const part of letter.sections.filter(({ rest }) => rest)) {
      part.rest = `${capitalized(ordinance.say("and more", { count: part.rest.replace(/\D/g, "") }))}.`;
    }
  }
  const title = ordinance.say("valued", {
    name: ordinance.say("letter title"),
    value: details.project || ordinance.guide.paper.title,
  });
  const margins = `@top-left { content: ${cssString(title)}; } @bottom-center { content: "Page " counter(page) " of " counter(pages); }`;
  fill(
    "determination",
    el("style", {}, `@page { size: letter; margin: 0.9in; ${margins} }`),
    el("div", { class: !hasAppendix && "brief" }, ordcLetter.render(letter)),
  );
}

/**
 * Asks for what the letter names.
 * @param {Standing} standing
 * @param {unknown} back
 * @param {(details: object, hasAppendix: boolean) => void} done
 */
export function letterForm(standing, back, done) {
  const before = detailsOf(standing);
  const inputs = Object.keys(DETAILS).map((name) =>
    name === "address"
      ? el("textarea", { class: "field", name, rows: 2 }, before[name])
      : el("input", { class: "field", name, value: before[name] }),
  );
  const appendix = el("input", { type: "checkbox", checked: needsAppendix(standing) });
  function submit() {
    const details = Object.entries({
      ...before,
      ...Object.fromEntries(inputs.map(({ name, value }) => [name, value.trim()])),
    });
    done(Object.fromEntries(details.filter(([, words]) => words)), appendix.checked);
  }
  return form(
    { id: "letter" },
    submit,
    prompt("Print the letter"),
    el(
      "p",
      { class: "hint" },
      "Any of these may be left blank. They are kept with your answers, so a link holds them too.",
    ),
    inputs.map((input) => el("label", { class: "stacked" }, DETAILS[input.name], input)),
    el("label", { class: "role" }, appendix, "Add every requirement, open question and assumption"),
    el("p", { class: "actions" }, el("button", { class: "button primary" }, "Print"), back),
  );
}
