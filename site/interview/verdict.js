// The top of the answer: the verdict, whether the ordinance applies, and why.

import { bareAndUnusual } from "./cautions.js";
import { button, capitalized, el, fold, placed, prompt } from "./dom.js";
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

/** What could still overturn the answer. */
function caveats(/** @type {Standing} */ standing) {
  const { ordinance, lead, restsOn } = standing;
  const doubt = ([path, { words }]) =>
    el("p", { class: "callout is-official" }, `${placed(ordinance.at(path).label, ordinance.placeOf(path))}: ${words}`);
  return [
    bareAndUnusual(standing).map(doubt),
    notes(standing, "Not confirmed", restsOn),
    lead && isNo(lead) && notes(standing, "Assumed", provisos(standing, lead)),
  ];
}

export function verdictCard(/** @type {Standing} */ standing) {
  const { ordinance, found, lead, scope, fault, restsOn } = standing;
  const { verdict, headline, decision, counts, contradictions } = found;
  if (fault) return card("unclear", ordinance.say("verdict too early"), el("p", {}, `${capitalized(fault)}.`));
  if (!found.lines.length) return card("unclear", headline, el("p", {}, decision));
  if (contradictions.length)
    return card("unmet", ordinance.say("verdict inconsistent"), el("p", {}, ordinance.say("decision inconsistent")));
  const cited = (words, { cites }) => el("p", {}, words, " ", ordinance.citations(cites));
  const said = (/** @type {Line} */ line) => cited(el("b", {}, sentenceOf(line)), line);
  const others =
    lead && scope.filter((line) => line !== lead && (line.key === lead.key || line.result !== lead.result)).map(said);
  const why = () => lead && reasonsList(standing, groundsOf(standing, lead), lead.cites);
  if (!lead || PRESSING.includes(verdict ?? "")) {
    const detail = el("p", {}, verdict === "complies" && `${decision} `, counts);
    const applies = lead ? [said(lead), why() && fold("why", "Why", why), others] : scope.slice(0, 1).map(said);
    return card(lookOf(verdict), verdict ? headline : "Your results", detail, applies, caveats(standing));
  }
  const rest = [
    verdict === "incomplete" && "Does the project comply? ",
    verdict && el("b", {}, `${headline}. `),
    counts,
  ];
  return card(
    isNo(lead) && !restsOn.length && verdict !== "incomplete" ? "met" : "answer",
    sentenceOf(lead),
    cited(el("b", {}, why() ? "Why" : "Under"), lead),
    [why(), others, caveats(standing)],
    rest.some(Boolean) && el("p", { class: "standing" }, rest),
  );
}
