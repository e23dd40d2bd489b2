// One result, and the reasons that it opens into.

import { badge, button, capitalized, el, fold, list, official, placed, unique } from "./dom.js";
import { listPaths } from "./items.js";
import { whatWouldChange } from "./whatif.js";

/** @typedef {import("./standing.js").Standing} Standing */
/** @typedef {import("./check.js").Actions} Actions */

const MOST_CITES = 4;
const LOOKS = {
  unmet: ["unmet", "does_not_comply", "inconsistent"],
  official: ["judgment", "needs_judgment", "provisional"],
  unclear: ["conflict", "gap", "no_text"],
  open: ["waiting", "incomplete"],
  met: ["met", "excused", "complies"],
  none: ["no", "unused", "exempt", "inapplicable"],
};

const TALLIED = {
  unmet: "not met",
  official: "for an official",
  unclear: "unclear",
  met: "met",
  answer: "answered",
  open: "open",
  none: "not applicable",
};

/** How a kind of line, or a verdict, is coloured and signed. */
export const lookOf = (/** @type {string | null} */ kind) =>
  Object.keys(LOOKS).find((look) => LOOKS[look].includes(kind)) ?? "answer";

/** Whether nothing is required: the answer is no, or there is none. */
export const isNo = (/** @type {Line} */ { kind, result }) => lookOf(kind) === "none" || result === "No";

export const sentenceOf = (/** @type {Line} */ line) =>
  placed((line.role !== "requirement" && line.sentence) || `${line.name}: ${line.result}`, line.place);

/** A line's result in a word or two. */
export function briefly(/** @type {Standing} */ { ordinance }, /** @type {Line} */ { kind, result, items }) {
  if (kind === "checklist") return ordinance.say("items", { count: items.length });
  if (kind === "waiting" || kind === "no_text") return ordinance.say(`template ${kind}`);
  return kind === "judgment" ? ordinance.say("verdict needs_judgment") : result;
}

/** Citations that have just been given are not repeated. @returns {unknown} */
export function reasonsList(/** @type {Standing} */ standing, /** @type {Reason[]} */ reasons, given = [""]) {
  const branch = ({ text, cites, reasons: below }) => [
    capitalized(text),
    " ",
    standing.ordinance.citations(cites.filter((address) => !given.includes(address))),
    reasonsList(standing, below, given),
  ];
  return list(reasons.map(branch), { class: "because" });
}

/** The path of the one item that a line is about, or "". */
function itemOf(/** @type {Standing} */ { ordinance, answers }, /** @type {Line} */ line) {
  const prefixes = listPaths(answers).flatMap((path) => answers.names(path).map((name) => `${path}.${name}.`));
  return prefixes.find((prefix) => ordinance.placeOf(prefix) === line.place) ?? "";
}

/** What `ask` gives for a line. Where a site's parts differ, each part's is under its name. @returns {Reason[]} */
function toldOf(
  /** @type {Standing} */ standing,
  /** @type {Line} */ line,
  /** @type {(place: object) => Reason[]} */ ask,
) {
  const item = standing.parts[0] ? "" : itemOf(standing, line).slice(0, -1);
  const named = standing.parts.filter((part) => line.place.includes(part));
  const each = (named.length ? named : standing.parts).map((text) => ({
    text,
    cites: [],
    reasons: ask({ part: text, item }),
  }));
  return unique(each.map(({ reasons }) => JSON.stringify(reasons))).length > 1 ? each : each[0].reasons;
}

/** @returns {Reason[]} */
function common(/** @type {Reason[]} */ reasons, /** @type {Reason[]} */ others) {
  return reasons.flatMap((reason) => {
    const twin = others.find(({ text }) => text === reason.text);
    return twin ? [{ ...reason, reasons: common(reason.reasons, twin.reasons) }] : [];
  });
}

/** The facts that decided a line. The ordinary case goes without saying, even once it has been confirmed. */
export function groundsOf(/** @type {Standing} */ standing, /** @type {Line} */ line) {
  const [all, asked] = [standing.site, standing.answers.copy().unconfirm().examine()].map((site) =>
    toldOf(standing, line, (place) => site.because(line.key, place)),
  );
  return common(all, asked).length ? common(all, asked) : all;
}

export function checklist(/** @type {Standing} */ { ordinance }, /** @type {Line} */ line) {
  const items = line.items.map(([item, address]) => [capitalized(item), " ", ordinance.citations([address])]);
  return list(items, { class: "checklist" });
}

const part = (heading, ...content) => content.flat().some(Boolean) && [el("b", { class: "tag" }, heading), content];

function quotation(/** @type {Standing} */ { ordinance }, /** @type {string} */ address) {
  const { enacted } = ordinance.words.byAddress.get(address) ?? {};
  const text = published.excerpt(ordinance.words, address, 700);
  const asEnacted = enacted && enacted.length < 1500 && el("p", {}, el("b", {}, "As enacted: "), enacted);
  return text && el("blockquote", {}, el("p", {}, ordinance.citations([address]), " ", text), asEnacted);
}

export const changeButton = (
  /** @type {Standing} */ { ordinance },
  /** @type {Pick<Actions, "change">} */ actions,
  path,
  words = "Change",
) =>
  button(words, () => actions.change(path), {
    class: "link",
    "aria-label": `${words}: ${placed(ordinance.at(path).name, ordinance.placeOf(path))}`,
  });

function waitingFor(/** @type {Standing} */ standing, /** @type {Actions} */ actions, /** @type {Line} */ line) {
  const { ordinance, answers } = standing;
  const paths = line.waits.filter((path) => answers.reaches(path));
  const findings = paths.filter((path) => ordinance.at(path).judge);
  const finding = (path) =>
    ordinance.say("letter finding", { question: ordinance.at(path).prompt, judge: official(ordinance.at(path).judge) });
  const roles = unique(
    paths.map((path) => ordinance.at(path).askedOf).filter((role) => role && !answers.roles.includes(role)),
  );
  const words = roles.length ? `Answer these (some are for the ${roles.join(" and the ")})` : "Answer these";
  return [
    paths.length > findings.length &&
      el(
        "p",
        {},
        button(words, () => actions.pursue(line, roles)),
      ),
    list(findings.map((path) => [finding(path), " ", changeButton(standing, actions, path, "Record")])),
  ];
}

function reasons(/** @type {Standing} */ standing, /** @type {Actions} */ actions, /** @type {Line} */ line) {
  const { ordinance, site, answers, parts } = standing;
  const outcome = ordinance.outcome(line.key);
  const isOpen = line.kind === "waiting";
  const [working, readings] = [
    toldOf(standing, line, (place) => site.why(line.key, place).tree.reasons),
    site.why(line.key, { part: parts[0] }).readings,
  ];
  const points = ["required", "provided", "cure"].filter((name) => line[name] && (name !== "provided" || !isOpen));
  const changes = isOpen || parts[0] ? [] : whatWouldChange(standing, outcome, itemOf(standing, line));
  return [
    outcome.hint && el("p", {}, outcome.hint),
    points.map((name) => el("p", {}, el("b", {}, `${ordinance.say(`letter ${name}`)}: `), line[name])),
    part(isOpen ? "So far" : "The list", checklist(standing, line)),
    isOpen
      ? waitingFor(standing, actions, line)
      : !line.items.length && part("Why", reasonsList(standing, groundsOf(standing, line))),
    part("What would change it", list(changes, { class: "whatif" })),
    !line.items.length &&
      part(
        "The provision",
        line.cites.slice(0, MOST_CITES).map((address) => quotation(standing, address)),
      ),
    working.length > 0 && fold(`working ${line.key}`, "Every step", () => reasonsList(standing, working)),
    readings.length > 0 &&
      fold(`readings ${line.key}`, ordinance.say("appendix readings"), () =>
        list(readings.map(({ text, address }) => [text, " ", ordinance.citations([address])])),
      ),
    el("p", {}, el("a", { href: `${outcome.tree}#${answers.written()}` }, "See your path in the decision tree")),
  ];
}

/** `place` is left out where a heading says it. */
export function row(
  /** @type {Standing} */ standing,
  /** @type {Actions} */ actions,
  /** @type {Line} */ line,
  place = line.place,
) {
  const isSaid = line.role !== "requirement" && line.sentence;
  const remark = ["waiting", "no_text"].includes(line.kind) ? line.result : line.kind === "exempt" ? "" : line.detail;
  const cites = line.cites
    .slice(0, MOST_CITES)
    .map((address) => standing.ordinance.cite(address))
    .join(", ");
  const summary = [
    el(
      "span",
      { class: "label" },
      placed(isSaid || line.name, place),
      el("small", {}, [capitalized(remark), cites].filter(Boolean).join(" · ")),
    ),
    !isSaid && badge(lookOf(line.kind), briefly(standing, line)),
  ];
  const attributes = { class: `result is-${lookOf(line.kind)}`, "data-outcome": line.key, "data-kind": line.kind };
  return fold(`${line.key} ${line.place} ${place}`, summary, () => reasons(standing, actions, line), attributes);
}

export const byLook = (/** @type {Line[]} */ lines) =>
  Object.keys(TALLIED).flatMap((look) => lines.filter(({ kind }) => lookOf(kind) === look));

/** Some lines, folded away under a count of each kind. `content` is given them with the most pressing first. */
export function group(
  /** @type {string} */ name,
  title,
  /** @type {Line[]} */ lines,
  /** @type {(sorted: Line[]) => unknown} */ content,
) {
  const tally = Object.entries(TALLIED).map(([look, words]) => {
    const count = lines.filter(({ kind }) => lookOf(kind) === look).length;
    return count > 0 && badge(look, `${count} ${words}`);
  });
  const summary = [el("span", { class: "label" }, title), el("span", { class: "tally" }, tally)];
  return fold(`group ${name}`, summary, () => content(byLook(lines)), { class: "group" });
}
