// The top of the answer: the verdict, whether the ordinance applies, and why.

import { bareAndUnusual } from "./cautions.js";
import { button, capitalized, el, placed, prompt } from "./dom.js";
import { groundsOf, isNo, lookOf, reasonsList, sentenceOf } from "./lines.js";

/** @typedef {import("./standing.js").Standing} Standing */

/** These come before whether the ordinance applies. */
const PRESSING = ["inconsistent", "does_not_comply", "needs_judgment"];

/** The answer so far, in one line above a question. */
export function banner(/** @type {Standing} */ { lead, found, answers }, /** @type {() => void} */ showAll) {
  const isPressing = PRESSING.includes(found.verdict ?? "");
  const words = isPressing ? found.headline : lead && sentenceOf(lead);
  const content = [words && el("b", {}, words), " ", button("See the answer so far", showAll, { class: "link" })];
  return (
    answers.trail.length > 0 &&
    el("p", { class: `banner is-${isPressing ? lookOf(found.verdict) : "answer"}` }, content)
  );
}

function notes(/** @type {Standing} */ { ordinance }, /** @type {string} */ title, /** @type {Note[]} */ all) {
  const told = ({ text, place, cites }) => [`${placed(text, place)} `, ordinance.citations(cites), ". "];
  return all.length > 0 && el("p", { class: "muted" }, `${title}: `, all.map(told));
}

/** The findings by which an official could still bring the project under the ordinance. */
function provisos(/** @type {Standing} */ { parts, site, found }, /** @type {Line} */ lead) {
  const assumed = parts.flatMap((part) => Object.keys(site.why(lead.key, { part }).assumed));
  return found.assumed.filter(({ judge, paths }) => judge && assumed.includes(paths[0]));
}

const card = (/** @type {string} */ look, /** @type {string} */ headline, ...content) =>
  el("div", { class: `verdict is-${look}`, id: "verdict" }, prompt(headline), content);

export function verdictCard(/** @type {Standing} */ standing) {
  const { ordinance, found, lead, fault, restsOn } = standing;
  if (fault) return card("unclear", ordinance.say("verdict too early"), el("p", {}, `${capitalized(fault)}.`));
  if (!found.lines.length) return card("unclear", found.headline, el("p", {}, found.decision));
  const cited = (words, { cites }) => el("p", {}, words, " ", ordinance.citations(cites));
  const isOut = lead !== null && isNo(lead);
  const why = (/** @type {string} */ heading) => [
    lead && [
      cited(el("b", {}, heading), lead),
      reasonsList(standing, groundsOf(standing, lead), lead.cites),
      standing.scope
        .filter((line) => line !== lead && (line.key === lead.key || line.result !== lead.result))
        .map((line) => cited(sentenceOf(line), line)),
    ],
    bareAndUnusual(standing).map(([path, { words }]) =>
      el(
        "p",
        { class: "callout is-official" },
        `${placed(ordinance.at(path).label, ordinance.placeOf(path))}: ${words}`,
      ),
    ),
    notes(standing, "Not confirmed", restsOn),
    isOut && notes(standing, "Assumed", provisos(standing, lead)),
  ];
  if (!lead || PRESSING.includes(found.verdict ?? "")) {
    const headline = found.verdict
      ? found.headline
      : found.contradictions.length
        ? ordinance.say("verdict inconsistent")
        : "Your results";
    const decision = found.verdict === "complies" || found.verdict === "needs_judgment" ? `${found.decision} ` : "";
    return card(
      lookOf(found.verdict),
      headline,
      el("p", {}, decision + found.counts),
      why(lead ? sentenceOf(lead) : ""),
    );
  }
  const verdict = found.verdict && [
    found.verdict === "incomplete" && "Does the project comply? ",
    el("b", {}, `${found.headline}.`),
    " ",
  ];
  const look = isOut && !restsOn.length && found.verdict !== "incomplete" ? "met" : "answer";
  return card(
    look,
    sentenceOf(lead),
    why("Why"),
    (verdict || found.counts) && el("p", { class: "standing" }, verdict, found.counts),
  );
}
