// What to do next.

import { bareAndUnusual } from "./cautions.js";
import { button, capitalized, el, fold, list, official, placed, section, unique } from "./dom.js";
import { changeButton, checklist, lookOf, sentenceOf } from "./lines.js";

/** @typedef {import("./standing.js").Standing} Standing */
/** @typedef {import("./check.js").Actions} Actions */

const MOST_CURES = 6;
const MOST_DATES = 2;
const FEW_CHECKLISTS = 2;
const FEW_UNKNOWN = 3;

function factsToCheck(/** @type {Standing} */ standing, /** @type {Actions} */ actions) {
  const { ordinance, answers, found } = standing;
  const labelOf = (path) => ordinance.at(path).label.toLowerCase();
  const change = (path) => [
    " ",
    button(`Change ${placed(labelOf(path), ordinance.placeOf(path))}`, () => actions.change(path), { class: "link" }),
  ];
  const doubt = (...content) => [el("b", {}, `${ordinance.say("letter contradictions")}: `), content];
  return [
    ...found.contradictions.map(({ text, place, cites }) => {
      const named = answers.trail.filter((path) => text.toLowerCase().includes(labelOf(path)));
      return doubt(placed(text, place), " ", ordinance.citations(cites), named.map(change));
    }),
    ...bareAndUnusual(standing).map(([path]) => doubt(standing.shown(path), change(path))),
  ];
}

function cures(/** @type {Standing} */ { ordinance, found }) {
  const short = ["unmet", "judgment"].flatMap((wanted) => found.lines.filter(({ kind }) => kind === wanted));
  const cure = (/** @type {Line} */ line) => [
    el("b", {}, `${placed(line.name, line.place)}: `),
    `${line.cure} ${line.judge && capitalized(ordinance.say("letter excuse", line))} `,
    ordinance.citations(line.cites),
  ];
  const rest = short.length - MOST_CURES;
  return [
    ...short.slice(0, MOST_CURES).map(cure),
    rest > 0 && `Mend the other ${published.counted(rest, "shortfall")} below.`,
  ];
}

/** What the ordinance says that one must do, where the source has a sentence for it. */
function duties(/** @type {Standing} */ standing) {
  const { ordinance, found, lead } = standing;
  const plain = found.lines.filter((line) => !line.role && line !== lead);
  const isYes = (/** @type {Line} */ { kind, result }) => kind === "answer" && result === "Yes";
  const cited = (words, line) => [words, " ", ordinance.citations(line.cites)];
  const hintOf = (/** @type {Line} */ line) => ordinance.outcome(line.key).hint;
  const checklists = plain.filter(({ items }) => items.length);
  const dates = found.lines.filter(({ role, day }) => role === "deadline" && day >= found.day);
  dates.sort((one, other) => one.day.localeCompare(other.day));
  const listed = (line) => [el("b", {}, `${placed(line.name, line.place)}:`), checklist(standing, line)];
  return [
    lead && isYes(lead) && hintOf(lead) && cited(hintOf(lead), lead),
    ...plain
      .filter((line) => isYes(line) && line.sentence)
      .map((line) => cited(`${sentenceOf(line)} ${hintOf(line)}`, line)),
    ...(checklists.length > FEW_CHECKLISTS ? [] : checklists.map(listed)),
    ...dates.slice(0, MOST_DATES).map((line) => cited(`${sentenceOf(line)}.`, line)),
  ];
}

/** What whoever is answering can still settle. */
function ownMatters(/** @type {Standing} */ standing, /** @type {Actions} */ actions) {
  const { ordinance, answers, left, toConfirm, openTopics } = standing;
  const waits = standing.waits([...ordinance.outcomes.keys()]);
  const unknown = waits.filter((path) => answers.steps.get(path) === null && !ordinance.at(path).judge);
  const asked = (path) => [
    placed(ordinance.at(path).prompt, ordinance.placeOf(path)),
    " ",
    changeButton(standing, actions, path, "Answer"),
  ];
  const link = (words, screen) => button(words, () => actions.go(screen), { class: "link" });
  const questions = () => list(unknown.map(asked));
  return [
    left.size > 0 && link("Go on with the questions", ""),
    !left.size &&
      toConfirm.length > 0 &&
      link(`Confirm ${published.counted(toConfirm.length, "assumption")}`, "confirm"),
    unknown.length > 0 && [
      "Find out what you did not know.",
      unknown.length > FEW_UNKNOWN
        ? fold("unknown", published.counted(unknown.length, "question"), questions)
        : questions(),
    ],
    !left.size && openTopics.length > 0 && "To learn what else is required, choose a topic below.",
  ];
}

/** What the verdict needs of other people. */
function othersMatters(/** @type {Standing} */ standing) {
  const { ordinance, found } = standing;
  const theirs = [...found.questions, ...standing.restsOn]
    .flatMap(({ paths }) => paths)
    .filter((path) => !standing.isFor(path));
  const whose = (/** @type {Asked} */ { judge, askedOf }) => judge || askedOf;
  const asked = unique(theirs.map((path) => ordinance.at(path)));
  function step(/** @type {string} */ who) {
    const own = asked.filter((each) => whose(each) === who);
    const words = own.some(({ askedOf }) => askedOf)
      ? `Have ${official(who)} answer the questions that are not for you. A link or a facts file passes on your answers.`
      : `The verdict may wait for a finding by ${official(who)}.`;
    return [
      words,
      fold(`role ${who}`, `What ${official(who)} may be asked`, () => list(own.map(({ prompt }) => prompt))),
    ];
  }
  const unclear = unique(found.lines.filter(({ kind }) => lookOf(kind) === "unclear").map(({ name }) => name));
  const office = official(ordinance.guide.paper.office || "office");
  // A finding may turn out not to matter, so it is named only once nothing else is wanted.
  const isFindingLeft = found.questions.every(({ judge }) => judge);
  return [
    unclear.length > 0 && `Ask ${office} about what the text does not settle: ${unclear.join("; ")}.`,
    ...unique(asked.filter(({ judge }) => isFindingLeft || !judge).map(whose))
      .filter(Boolean)
      .map(step),
  ];
}

export function nextSteps(/** @type {Standing} */ standing, /** @type {Actions} */ actions) {
  const { ordinance, found } = standing;
  const advice = found.contradictions.length
    ? []
    : [...cures(standing), ...duties(standing), ...ownMatters(standing, actions), ...othersMatters(standing)];
  const steps = list([...factsToCheck(standing, actions), ...advice], { class: "steps" }, "ol");
  const isIdle = found.lines.every(({ kind }) => lookOf(kind) === "none");
  const otherwise = isIdle ? "This ordinance asks nothing of you." : "Read the results below.";
  const content = [
    steps || el("p", {}, `${otherwise} Print the letter if you want a record.`),
    el("p", { class: "muted" }, ordinance.say("letter not encoded none")),
  ];
  return found.lines.length > 0 && section("What to do next", { id: "next" }, content);
}
