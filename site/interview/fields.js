// The controls for one answer.

import { button, el } from "./dom.js";

/** @typedef {import("./ordinance.js").Ordinance} Ordinance */
/**
 * @typedef {object} Field
 * @property {unknown} content
 * @property {() => Answer} [read] Where the answer has to be submitted. It gives null for a blank.
 * @property {string} [blank] What to say of a blank.
 * @typedef {(ordinance: Ordinance, fact: Asked, before: Answer, answer: (value: Answer) => void) => Field} Maker
 */

const described = ({ label, hint }) => el("span", {}, label, hint && el("small", {}, hint));

/** @type {Maker} */
function choices(ordinance, fact, before, answer) {
  const choice = (value) =>
    button(described(ordinance.choiceOf(fact, value)), () => answer(value), {
      class: "choice",
      value,
      "aria-current": value === before && "true",
    });
  const values = fact.type === "boolean" ? ["yes", "no"] : fact.choices;
  return { content: el("div", { class: fact.type === "boolean" ? "choices boolean" : "choices" }, values.map(choice)) };
}

/** @type {Maker} */
function ticks(ordinance, fact, before) {
  const ticked = Array.isArray(before) ? before : null;
  const boxes = fact.choices.map((value) => el("input", { type: "checkbox", value, checked: ticked?.includes(value) }));
  const none = el("input", { type: "checkbox", value: "", checked: ticked?.length === 0 });
  const change = ({ target }) => (target === none ? boxes : [none]).forEach((box) => (box.checked = false));
  const label = (box) =>
    el(
      "label",
      { class: "choice" },
      box,
      box === none ? "None of these" : described(ordinance.choiceOf(fact, box.value)),
    );
  return {
    content: el("div", { class: "choices", change }, [...boxes, none].map(label)),
    read() {
      const chosen = boxes.filter((box) => box.checked).map((box) => box.value);
      return chosen.length || none.checked ? chosen : null;
    },
    blank: "Tick all that apply, or “None of these”.",
  };
}

const typed = (attributes) =>
  el("input", {
    class: "field",
    "aria-labelledby": "prompt",
    "aria-describedby": "fault",
    autocomplete: "off",
    ...attributes,
  });

/** A date or a time of day. @type {Maker} */
function moment(_, { type }, before) {
  const input = typed({ type, value: before === "none" ? "" : before, max: type === "date" && "9999-12-31" });
  const blank = type === "date" ? "Enter a whole date." : "Enter the hour and the minute.";
  return { content: el("div", { class: "amount" }, input), read: () => input.value || null, blank };
}

/** @type {Maker} */
function amount(_, fact, before) {
  const written = before === "none" ? "" : (before ?? "");
  const unit = fact.units.find((each) => written.endsWith(each) && /^[^a-z]*$/i.test(written.slice(0, -each.length)));
  const value = unit ? written.slice(0, -unit.length).trim() : written;
  const input = typed({ type: "text", value, inputmode: fact.min === null || fact.min < 0 ? "text" : "decimal" });
  const options = fact.units.map((each) => el("option", { selected: each === unit }, each));
  const menu = el("select", { class: "field", "aria-label": "Unit" }, options);
  const sign = el("span", {}, fact.unit === "$" ? "dollars" : fact.unit);
  return {
    content: el("div", { class: "amount" }, input, fact.units.length > 1 ? menu : sign),
    read() {
      // In "40 000" a space sets off the thousands, and in "1 100/3" it does not.
      const text = input.value
        .trim()
        .replace(/^[-$]*\d{1,3}(\s\d{3})+(?![\d/])/, (digits) => digits.replace(/\s/g, ","));
      if (!text || !/^[-+\d\s.,/]*(e[-+]?\d+)?$/i.test(text)) return text || null;
      return menu.value === "$" ? `$${text}` : `${text}${menu.value === "%" ? "" : " "}${menu.value}`.trim();
    },
    blank: "Enter a number.",
  };
}

/** @type {Record<string, Maker>} */
export const FIELDS = { boolean: choices, choice: choices, set: ticks, date: moment, time: moment, number: amount };
