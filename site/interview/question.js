// The form for one question: a fact, or the items of a list.

import { isAssumed } from "./answers.js";
import { cautionFor } from "./cautions.js";
import { button, capitalized, el, fold, form, official, prompt } from "./dom.js";
import { FIELDS } from "./fields.js";
import { withItems } from "./items.js";
import { prefixOf } from "./ordinance.js";

/** @typedef {import("./answers.js").Answers} Answers */
/** @typedef {import("./standing.js").Standing} Standing */
/**
 * @typedef {object} Setting
 * @property {unknown} above Says where the question stands in the interview.
 * @property {unknown} back
 * @property {(answers: Answers) => void} answered
 * @property {(path: string) => void} [divide] Goes to the question for a list, which turns out to have several items.
 * @property {boolean} [isAdding] Whether a list is opened with one more item.
 */

function provision(/** @type {Standing} */ { ordinance }, /** @type {Asked} */ asked) {
  const anchor = new Map(ordinance.guide.terms).get(asked.key);
  const term = ordinance.words.terms.find((each) => each.anchor === anchor);
  const text = term ? term.text : published.excerpt(ordinance.words, asked.cite, 600);
  const summary = term ? `What “${term.name.toLowerCase()}” means` : "The provision behind this question";
  const quoted = () => el("blockquote", {}, el("p", {}, ordinance.citations([asked.cite]), " ", text));
  return text && fold(`provision ${asked.key}`, summary, quoted);
}

/** `attempt` runs some work, and shows the checker's refusal of it, if any. */
function faultLine(/** @type {Standing} */ { ordinance }) {
  const fault = el("div", { class: "fault", id: "fault", role: "alert" });
  function attempt(/** @type {() => void} */ work) {
    try {
      work();
    } catch (/** @type {any} */ error) {
      if (!error.diagnostics) throw error;
      const { message, help } = error.diagnostics[0];
      const cause = capitalized(message.replace(/^"\w+"( of [^:]+)?: /, ""));
      fault.textContent = error instanceof ordinance.checker.FactError && help ? `${cause}: ${help}` : `${cause}.`;
    }
  }
  return { fault, attempt };
}

function factForm(
  /** @type {Standing} */ standing,
  /** @type {string} */ path,
  /** @type {Setting} */ setting,
  { fault, attempt },
) {
  const { ordinance, answers } = standing;
  const fact = ordinance.at(path);
  const keep = (value) => setting.answered(answers.with(path, value));
  const answer = (value) =>
    attempt(() => {
      const caution = cautionFor(standing, path, value);
      if (!caution) return keep(value);
      const { words, instead } = caution;
      const ways = [
        instead && button(`Yes, ${instead}`, () => answer(instead), { name: "instead" }),
        button(instead ? "No, keep what I entered" : "Keep it anyway", () => keep(value), { name: "anyway" }),
      ];
      fault.replaceChildren(el("div", { class: "callout is-official" }, words, el("p", { class: "actions" }, ways)));
    });
  const field = FIELDS[fact.type](ordinance, fact, answers.steps.get(path), answer);
  const unnamed = ordinance
    .around(fact)
    .filter(({ key }) => !ordinance.parse(path).items.some(({ list }) => list.key === key));
  const divide = (list) =>
    setting.divide &&
    !answers.names(prefixOf(path) + list.key).length &&
    standing.isFor(list.key) &&
    button(`There is more than one ${list.singular}`, () => setting.divide?.(prefixOf(path) + list.key), {
      class: "link",
    });
  const none = fact.type === "date" ? "None, or not yet" : "There is none";
  return {
    content: field.content,
    submit: () => (field.read?.() === null ? (fault.textContent = field.blank) : answer(field.read?.())),
    actions: [
      field.read && el("button", { class: "button primary" }, "Next"),
      fact.optional &&
        button(none, () => answer("none"), { value: "none", "aria-current": answers.holds(path, "none") && "true" }),
    ],
    below: unnamed.map(divide).map((link) => link && el("p", { class: "hint several" }, link)),
  };
}

function listForm(
  /** @type {Standing} */ { ordinance, answers },
  /** @type {string} */ path,
  /** @type {Setting} */ setting,
  { fault, attempt },
) {
  const { singular } = ordinance.at(path);
  const rows = el("div", { class: "names" });
  /** @type {Map<HTMLInputElement, string | undefined>} */
  const former = new Map();
  function add(/** @type {string | undefined} */ was) {
    let number = former.size + 1;
    while ([...former.keys()].some(({ value }) => value === String(number))) number++;
    const input = el("input", {
      class: "field",
      value: was || number,
      autocomplete: "off",
      "aria-describedby": "fault",
    });
    const remove = () => (former.delete(input), row.remove(), more.focus());
    const row = el("p", {}, el("label", {}, capitalized(singular), input), button("Remove", remove, { class: "link" }));
    former.set(input, was);
    rows.append(row);
    return input;
  }
  const more = button(`Add another ${singular}`, () => add(undefined).select(), { name: "another" });
  const before = answers.names(path);
  for (const was of before.length ? before : [""]) add(was);
  if (setting.isAdding && !answers.holds(path, [])) add(undefined);
  const keep = (items) =>
    attempt(() => {
      const next = withItems(answers, path, items);
      next.decide();
      setting.answered(next);
    });
  function submit() {
    const items = [...former].map(([input, was]) => ({ name: input.value.trim().replace(/\s+/g, " "), was }));
    const isSound = ({ name }) =>
      name && ordinance.parse(`${path}.${name}.${path}`).items[ordinance.parse(path).items.length].name === name;
    if (items.every(isSound) && new Set(items.map(({ name }) => name)).size === items.length) keep(items);
    else fault.textContent = `Give each ${singular} a name of its own.`;
  }
  return {
    content: [
      el("p", { class: "hint" }, "Name each one, or keep its number. The questions then take them in turn."),
      rows,
      more,
    ],
    submit,
    actions: [
      el("button", { class: "button primary" }, "Next"),
      button("There are none", () => keep([]), { value: "none" }),
    ],
    below: [],
  };
}

export function question(/** @type {Standing} */ standing, /** @type {string} */ path, /** @type {Setting} */ setting) {
  const { ordinance, answers } = standing;
  const [asked, place, faults] = [ordinance.at(path), ordinance.placeOf(path), faultLine(standing)];
  const isList = asked.type === "list";
  const { content, submit, actions, below } = (isList ? listForm : factForm)(standing, path, setting, faults);
  const [, words, remark] = /^(.*?)(?:(?<=\?) (?:\((.*)\)|(?=\p{Lu}).*))?$/su.exec(asked.prompt) ?? [];
  const hint = [remark ?? asked.prompt.slice(words.length).trim(), asked.hint].filter(Boolean).join(" ");
  const unknown = () =>
    setting.answered((isList && answers.names(path).length ? withItems(answers, path, []) : answers).with(path, null));
  const taken =
    isAssumed(asked) &&
    [...standing.found.to_confirm, ...standing.found.assumed].find(({ paths }) => paths.includes(path));
  return form(
    { "data-path": path },
    submit,
    setting.above,
    el(
      "div",
      { role: "group", "aria-labelledby": "prompt" },
      place && el("p", { class: "place" }, capitalized(place)),
      prompt(words),
      hint && el("p", { class: "hint" }, hint),
      asked.judge &&
        el(
          "p",
          { class: "callout is-official" },
          `Only ${official(asked.judge)} can make this finding. Record it here if you have been given it.`,
        ),
      content,
    ),
    faults.fault,
    el(
      "p",
      { class: "actions" },
      actions,
      button(asked.judge ? "No finding yet" : "I don’t know", unknown, {
        name: "unknown",
        "aria-current": answers.holds(path, null) && "true",
      }),
      setting.back,
    ),
    taken && el("p", { class: "muted" }, `Without an answer, we assume: ${taken.text}.`),
    below,
    provision(standing, asked),
  );
}
