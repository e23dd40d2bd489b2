// Where a project stands on its answers: its results, what is left to ask, and what is left to confirm.

import { unique } from "./dom.js";
import { prefixOf } from "./ordinance.js";

/** @typedef {import("./answers.js").Answers} Answers */

/** A source with no more facts than this is asked about whole, with no choice of topics. */
const FEW_FACTS = 15;
const FAVOURABLE = ["provisional", "needs_judgment"];

export class Standing {
  /** @type {Overview | null} */
  #found = null;
  /** Why nothing can be worked out, as when a rule divides by zero. */
  fault = "";

  constructor(/** @type {Answers} */ answers) {
    this.answers = answers;
    this.ordinance = answers.ordinance;
    this.site = answers.examine();
    const { topics } = this.ordinance.guide;
    this.isSmall = topics.length < 2 || this.ordinance.checker.facts.length <= FEW_FACTS;
    /** @type {string[]} Where the site has none, it is its own one part. */
    this.parts = Object.keys(answers.table("parts"));
    if (!this.parts.length) this.parts.push("");
  }

  /** @template Result @param {() => Result} work @param {Result} otherwise */
  unlessFaulty(work, otherwise) {
    try {
      return work();
    } catch (/** @type {any} */ error) {
      if (!(error instanceof this.ordinance.checker.EvaluationError)) throw error;
      this.fault = error.diagnostics[0].message;
      return otherwise;
    }
  }

  get found() {
    const empty = { lines: [], contradictions: [], questions: [], to_confirm: [], assumed: [], facts: [] };
    const none = { ...empty, verdict: null, headline: "", decision: "", counts: "", day: "" };
    return (this.#found ??= /** @type {Overview} */ (this.unlessFaulty(() => this.site.overview(), none)));
  }

  /** The lines that say whether the ordinance applies, the one that says most first. */
  get scope() {
    return this.found.lines.filter(({ key }) => this.ordinance.guide.scope.includes(key)).reverse();
  }

  /** The first of them, once it is settled on facts that agree. */
  get lead() {
    const [first] = this.scope;
    const isOpen = this.scope.some(({ kind, key }) => key === first.key && kind === "waiting");
    return first && !isOpen && !this.found.contradictions.length ? first : null;
  }

  /** The paths that these outcomes wait for, the most telling first. @returns {string[]} */
  waits(/** @type {string[]} */ keys) {
    return keys.length ? this.unlessFaulty(() => this.site.questions(keys), []) : [];
  }

  /** Whether a question is for whoever is answering. An official's finding is never asked for. */
  isFor(/** @type {string} */ path, roles = this.answers.roles) {
    const { judge, askedOf } = this.ordinance.at(path);
    return !judge && (!askedOf || roles.includes(askedOf)) && this.answers.reaches(path);
  }

  /** A list comes before its items' facts, and an item is finished before the next is begun. */
  inOrder(/** @type {string[]} */ paths) {
    const { ordinance, answers } = this;
    const current = prefixOf(answers.trail.at(-1) ?? "");
    const isBegun = (path) => Number(Boolean(current) && path.startsWith(current));
    const listsOf = (path) => ordinance.around(ordinance.at(path)).map(({ key }) => prefixOf(path) + key);
    const unknown = new Set(paths.filter((path) => ordinance.at(path).type === "list"));
    const sorted = paths.toSorted((one, other) => isBegun(other) - isBegun(one));
    return unique(sorted.map((path) => listsOf(path).find((list) => unknown.has(list)) ?? path));
  }

  /**
   * What is left to ask for these outcomes. In a long ordinance, a resident is not led through the rest of the
   * questions for an outcome that already waits for something that they do not know.
   */
  questions(/** @type {string[]} */ keys, roles = this.answers.roles) {
    const { steps } = this.answers;
    const isSpared = !this.isSmall && !roles.length && [...steps.values()].includes(null);
    const isHopeless = (key) =>
      !this.ordinance.guide.scope.includes(key) && this.waits([key]).some((path) => steps.get(path) === null);
    const paths = this.inOrder(this.waits(isSpared ? keys.filter((key) => !isHopeless(key)) : keys));
    return paths.filter((path) => !steps.has(path) && this.isFor(path, roles));
  }

  /** What is being asked about, in order: whether the ordinance applies, then the outcomes and topics chosen. */
  get agenda() {
    const [{ guide, outcomes }, { about }] = [this.ordinance, this.answers];
    const alone = about.filter((key) => outcomes.has(key));
    return [
      { title: "Whether it applies", outcomes: guide.scope },
      ...alone.map((key) => ({ title: this.ordinance.outcome(key).label, outcomes: [key] })),
      ...guide.topics.filter(({ id }) => this.isSmall || about.includes(id)),
    ];
  }

  /** Every question left on the agenda, each with its topic's title. @returns {Map<string, string>} */
  get left() {
    const found = new Map();
    for (const { title, outcomes } of this.agenda) {
      for (const path of this.questions(outcomes)) if (!found.has(path)) found.set(path, title);
    }
    return found;
  }

  /** The topics on offer, each with how many questions it has now. */
  get openTopics() {
    const counted = (/** @type {Topic} */ topic) => ({ ...topic, count: this.questions(topic.outcomes).length });
    return this.isSmall ? [] : this.ordinance.guide.topics.map(counted).filter(({ count }) => count);
  }

  /** The assumptions behind a favourable verdict, and behind the settled answers that were asked about. */
  get restsOn() {
    const { verdict, lines, to_confirm, assumed } = this.found;
    const isAsked = new Set(this.agenda.flatMap(({ outcomes }) => outcomes));
    const open = new Set(lines.filter(({ kind }) => kind === "waiting").map(({ key }) => key));
    const isSaid = ({ key, role }) =>
      this.ordinance.guide.scope.includes(key) || (isAsked.has(key) && (role === "target" || verdict === null));
    const keys = lines.filter((line) => isSaid(line) && !open.has(line.key)).map(({ key }) => key);
    const paths = new Set(
      keys.length && verdict !== "inconsistent" ? Object.keys(this.site.restsOn(unique(keys))) : [],
    );
    for (const note of FAVOURABLE.includes(verdict ?? "") ? to_confirm : [])
      note.paths.forEach((path) => paths.add(path));
    return narrowed([...to_confirm, ...assumed], (path) => paths.has(path));
  }

  /** Those of them that have not been put to whoever is answering. */
  get toConfirm() {
    return narrowed(this.restsOn, (path) => !this.answers.steps.has(path) && this.isFor(path));
  }

  /** An answer in words. A quantity keeps the unit that it was given in. */
  shown(/** @type {string} */ path) {
    const [asked, value] = [this.ordinance.at(path), this.answers.steps.get(path)];
    if (value === null) return "I don’t know";
    if (asked.type === "number" && /\d.*[a-z]/i.test(value) && !value.endsWith(asked.unit)) return value;
    const note = this.found.facts.find(({ paths }) => paths[0] === path);
    return note?.value ?? ([value].flat().join(", ") || "none");
  }
}

function narrowed(/** @type {Note[]} */ notes, /** @type {(path: string) => boolean} */ isKept) {
  return notes.map((note) => ({ ...note, paths: note.paths.filter(isKept) })).filter(({ paths }) => paths.length);
}
