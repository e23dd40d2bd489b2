// Below the verdict: the results, and the topics that are still open.

import { button, el, official, section, unique } from "./dom.js";
import { itemized } from "./itemized.js";
import { byLook, group, lookOf, row } from "./lines.js";

/** @typedef {import("./standing.js").Standing} Standing */
/** @typedef {import("./check.js").Actions} Actions */

/** With no more outcomes than this, all the results are in view. */
const FEW_OUTCOMES = 20;

export function topics(/** @type {Standing} */ standing, /** @type {Actions} */ actions) {
  const { ordinance, answers, openTopics } = standing;
  const everything = [...ordinance.outcomes.keys()];
  const paths = [...standing.waits(everything), ...standing.restsOn.flatMap((note) => note.paths)];
  const roles = unique([...ordinance.asked.values()].map(({ askedOf }) => askedOf)).filter(
    (role) => role && (answers.roles.includes(role) || paths.some((path) => ordinance.at(path).askedOf === role)),
  );
  const choice = (title, count, ids) =>
    button(
      el("span", {}, title, el("small", {}, `about ${published.counted(count, "question")}`)),
      () => actions.choose(ids),
      { class: "choice" },
    );
  const toggle = (role) => {
    const change = ({ target }) => actions.answerFor(role, target.checked);
    const box = el("input", { type: "checkbox", id: `role-${role}`, checked: answers.roles.includes(role), change });
    return el("label", { class: "role" }, box, `Ask me the questions for ${official(role)} too`);
  };
  const choices = [
    ...openTopics.map(({ title, count, id }) => choice(title, count, [id])),
    openTopics.length > 1 &&
      choice(
        "Every topic",
        standing.questions(everything).length,
        ordinance.guide.topics.map(({ id }) => id),
      ),
  ];
  const offered = openTopics.length > 0 && el("div", { class: "choices topics" }, choices);
  return [offered, roles.map(toggle)];
}

/** One rule's fault spoils the verdict, but not the outcomes that do not use it. */
function despiteFault(/** @type {Standing} */ standing) {
  const shown = ({ key, label, node }) => {
    const state = standing.unlessFaulty(() => standing.site.state(node, { part: standing.parts[0] }), {
      shown: standing.ordinance.say("not settled"),
    });
    return el("p", { "data-outcome": key }, el("b", {}, `${label}: `), state.shown);
  };
  return section("Results", {}, [...standing.ordinance.outcomes.values()].map(shown));
}

export function results(/** @type {Standing} */ standing, /** @type {Actions} */ actions) {
  const { ordinance, found, answers } = standing;
  if (standing.fault) return despiteFault(standing);
  const rows = (/** @type {Line[]} */ lines) => lines.map((line) => row(standing, actions, line));
  const left = new Set(found.lines);
  const headed = (/** @type {string} */ phrase, /** @type {(line: Line) => boolean} */ isWanted) =>
    section(
      ordinance.say(`letter ${phrase}`),
      {},
      rows([...left].filter((line) => isWanted(line) && left.delete(line))),
    );
  const isFew = ordinance.outcomes.size <= FEW_OUTCOMES;
  // What the one topic just asked about came to is not left to be looked for.
  const asked = answers.about.length === 1 ? standing.agenda.slice(1).flatMap(({ outcomes }) => outcomes) : [];
  const isTold = (/** @type {Line} */ { kind, role, key }) =>
    lookOf(kind) === "answer" &&
    (role === "target" || (!["detail", "scope"].includes(role) && (isFew || asked.includes(key))));
  const isIdle = found.lines.every(({ kind }) => lookOf(kind) === "none");
  const groups = isIdle
    ? [{ title: "Nothing here applies", outcomes: [...ordinance.outcomes.keys()] }]
    : ordinance.guide.topics;
  const ofTopic = ({ title, outcomes }) => {
    const lines = found.lines.filter(({ key }) => outcomes.includes(key));
    return lines.length > 0 && group(title, title, lines, rows);
  };
  return [
    headed("unmet", ({ kind }) => kind === "unmet"),
    headed("judgments", ({ kind }) => kind === "judgment"),
    headed("unclear", ({ kind }) => lookOf(kind) === "unclear"),
    headed("answers", isTold),
    section("Find out more", { id: "topics" }, topics(standing, actions)),
    itemized(standing, actions),
    isFew
      ? section(left.size < found.lines.length ? "Other results" : "Results", { id: "all" }, rows(byLook([...left])))
      : section("Every result", { id: "all" }, groups.map(ofTopic)),
  ];
}
