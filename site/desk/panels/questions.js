// The form of a site. A control stays where it is for as long as its question is asked, so nothing moves under a hand.
import { button, fill, h, select } from "../dom.js";
import { sentence } from "../messages.js";

/**
 * @typedef {object} Question
 * @property {string} key
 * @property {"list" | "boolean" | "choice" | "set" | "words"} kind
 * @property {string} question
 * @property {string} hint
 * @property {string} fault
 * @property {string} assumed
 * @property {string} how
 * @property {[string, string][]} choices
 * @property {string} singular
 * @property {Question[][]} items
 *
 * @typedef {Record<string, any>} Answers
 * @typedef {{element: HTMLElement, update(question: Question): void}} Control
 */

let count = 0;
const newId = () => `question-${++count}`;

/**
 * The questions of a site or of one item. Its controls write into `answers`.
 * @param {Answers} answers @param {() => void} changed
 */
export function questionnaire(answers, changed) {
  const element = h("div");
  /** @type {Map<string, Control>} */
  const controls = new Map();

  /** @param {Question[]} questions */
  function update(questions) {
    const asked = new Map(questions.map((each) => [JSON.stringify({ ...each, fault: "", items: [] }), each]));
    for (const [shape, control] of controls) {
      if (asked.has(shape) || control.element.contains(document.activeElement)) continue;
      control.element.remove();
      controls.delete(shape);
    }
    for (const [shape, question] of asked) {
      const control = controls.get(shape) ?? (question.kind === "list" ? itemList : fact)(question, answers, changed);
      if (!controls.has(shape)) element.append(control.element);
      controls.set(shape, control);
      control.update(question);
    }
  }

  return { element, update };
}

/** @param {Question} question */
function notes({ hint, assumed }) {
  const words = [hint, assumed && `If not answered: ${assumed}.`].filter(Boolean).join(" ");
  return words && h("p", { class: "soft" }, words);
}

/** @param {Question} question @param {Answers} answers @param {() => void} changed @returns {Control} */
function fact(question, answers, changed) {
  const { key, kind, choices } = question;
  const id = newId();
  const fault = h("p", { class: "fault", id: `${id}-fault` });
  const given = Object.hasOwn(answers, key) ? answers[key] : "";

  /** @param {string | string[]} value */
  function set(value) {
    if (value.length) answers[key] = value;
    else delete answers[key];
    changed();
  }

  if (kind === "words" || kind === "choice") {
    const input = kind === "words" ? h("input", { value: given, placeholder: question.how, autocomplete: "off" }) : select([["", "Not known"], ...choices], given);
    input.id = id;
    input.setAttribute("aria-describedby", fault.id);
    input.oninput = () => set(input.value);
    const element = h("div", { class: "question" }, h("label", { for: id }, question.question), input, fault, notes(question));
    return { element, update: (now) => ((input.ariaInvalid = String(Boolean(now.fault))), fill(fault, now.fault && sentence(now.fault))) };
  }

  const options = kind === "set" ? choices : [...choices, ["", "Not known"]];
  const boxes = options.map(([value]) => h("input", { type: kind === "set" ? "checkbox" : "radio", name: id, value, checked: [given].flat().includes(value) }));
  for (const box of boxes) {
    box.onchange = () => {
      for (const other of boxes) other.checked &&= other === box || (other.value !== "none" && box.value !== "none");
      const chosen = boxes.filter((each) => each.checked).map((each) => each.value);
      set(kind === "set" && chosen[0] !== "none" ? chosen : (chosen[0] ?? ""));
    };
  }
  const labels = boxes.map((box, index) => h("label", { class: "option" }, box, options[index][1]));
  const element = h("fieldset", { class: "question" }, h("legend", null, question.question), h("div", { class: "options" }, labels), fault, notes(question));
  return { element, update: (now) => fill(fault, now.fault && sentence(now.fault)) };
}

/** A list that is left out is not known; one with no item is none. @type {typeof fact} */
function itemList(question, answers, changed) {
  const { key, singular } = question;
  const cards = h("div");
  /** @type {Map<object, ReturnType<typeof questionnaire>>} */
  const forms = new Map();
  const none = h("input", { type: "checkbox", checked: answers[key]?.length === 0 });
  const noneOption = h("label", { class: "option" }, none, "There are none");
  const items = () => (Array.isArray(answers[key]) ? answers[key].filter((item) => item.answers) : []);

  /** @param {object[] | null} list */
  function set(list) {
    if (list) answers[key] = list;
    else delete answers[key];
    [none.checked, noneOption.hidden] = [list?.length === 0, Boolean(list?.length)];
    changed();
  }

  /** @param {{name: string, answers: Answers}} item */
  function addCard(item) {
    const form = questionnaire(item.answers, changed);
    const name = h("input", { value: item.name, placeholder: `Name this ${singular}, if you like`, "aria-label": `Name of this ${singular}` });
    name.oninput = () => ((item.name = name.value), changed());
    const remove = button("Remove", () => {
      const rest = items().filter((each) => each !== item);
      card.remove();
      forms.delete(item);
      add.focus();
      set(rest.length ? rest : null);
    }, "quiet");
    remove.ariaLabel = `Remove this ${singular}`;
    const card = cards.appendChild(h("div", { class: "item-facts", role: "group", "aria-label": singular }, h("div", { class: "head" }, name, remove), form.element));
    forms.set(item, form);
    return name;
  }

  const add = button(`Add ${singular}`, () => {
    const item = { name: "", answers: {} };
    set([...items(), item]);
    addCard(item).focus();
  }, "small");
  none.onchange = () => set(none.checked ? [] : null);
  items().forEach(addCard);
  noneOption.hidden = items().length > 0;
  return {
    element: h("fieldset", { class: "question" }, h("legend", null, question.question), cards, h("div", { class: "options row" }, add, noneOption), notes(question)),
    update: (now) => items().forEach((item, index) => forms.get(item)?.update(now.items[index] ?? [])),
  };
}
