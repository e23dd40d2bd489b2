// The form for one question.
"use strict";

(() => {
  const { el, excerpt, citation, capitalized, official } = published;
  const NONE = "none";

  /** A second click of a double click would land on the next question. */
  const once = (act) => (event) => event.detail < 2 && act();
  const button = (words, act, attributes = {}) =>
    el("button", { type: "button", class: "button", ...attributes, click: once(act) }, words);

  // Each kind of field gives its content, and `read` where the answer has to be submitted.

  function choices(fact, before, answer) {
    const values = fact.type === "boolean" ? ["yes", "no"] : fact.choices;
    const choice = (value) =>
      button(capitalized(value), () => answer(value), {
        class: "choice",
        value,
        "aria-current": value === before && "true",
      });
    return { content: el("div", { class: `choices ${fact.type}` }, values.map(choice)) };
  }

  function ticks(fact, before) {
    const ticked = (value) => Array.isArray(before) && before.includes(value);
    const boxes = fact.choices.map((value) => el("input", { type: "checkbox", value, checked: ticked(value) }));
    const none = el("input", { type: "checkbox", value: "", checked: before?.length === 0 });
    const change = ({ target }) => (target === none ? boxes : [none]).forEach((box) => (box.checked = false));
    const label = (box) =>
      el("label", { class: "choice" }, box, box === none ? "None of these" : capitalized(box.value));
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

  function day(fact, before) {
    const input = typed({ type: "date", value: before === NONE ? "" : before, min: "0001-01-01", max: "9999-12-31" });
    return {
      content: el("div", { class: "amount" }, input),
      read: () => input.value || null,
      blank: "Enter a whole date.",
    };
  }

  function amount(fact, before) {
    const written = before === NONE ? "" : (before ?? "");
    const unit = [...fact.units].sort((a, b) => b.length - a.length).find((each) => written.endsWith(` ${each}`));
    const value = unit ? written.slice(0, -unit.length - 1) : written;
    const input = typed({ type: "text", value, inputmode: fact.min === null || fact.min < 0 ? "text" : "decimal" });
    const options = fact.units.map((each) => el("option", { selected: each === unit }, each));
    const select = el("select", { class: "field", "aria-label": "Unit" }, options);
    const sign = el("span", {}, fact.unit === "$" ? "dollars" : fact.unit);
    return {
      content: el("div", { class: "amount" }, input, fact.units.length > 1 ? select : sign),
      read() {
        const text = input.value.trim();
        const isBare = /^[-+\d\s.,/]*(e[-+]?\d+)?$/i.test(text);
        return text ? (isBare ? `${text} ${select.value}`.trim() : text) : null;
      },
      blank: "Enter a number.",
    };
  }

  const FIELDS = { boolean: choices, choice: choices, set: ticks, date: day, number: amount };

  function source(view, fact) {
    const anchor = new Map(view.guide.terms).get(fact.key);
    const term = view.words.terms.find((each) => each.anchor === anchor);
    const text = term ? term.text : excerpt(view.words, fact.cite, 600);
    return (
      text &&
      el(
        "details",
        { class: "fold" },
        el("summary", {}, term ? `What “${term.name.toLowerCase()}” means` : "The provision behind this question"),
        el("blockquote", {}, el("p", {}, citation(view, fact.cite), " ", text)),
      )
    );
  }

  /** `answer(value)` records it, or throws to refuse it. `back` is a button, or nothing. */
  function question(view, fact, { eyebrow, before, answer, back }) {
    const fault = el("p", { class: "fault", id: "fault", role: "alert" });
    const attempt = (value) => {
      try {
        answer(value);
      } catch (error) {
        if (!error.diagnostics) throw error;
        const { message, help } = error.diagnostics[0];
        const cause = capitalized(message.replace(`"${fact.key}": `, ""));
        fault.textContent = error instanceof view.answers.checker.FactError && help ? `${cause}: ${help}` : `${cause}.`;
      }
    };
    const field = FIELDS[fact.type](fact, before, attempt);
    const submit = (event) => {
      event.preventDefault();
      const value = field.read();
      if (value === null) fault.textContent = field.blank;
      else attempt(value);
    };
    const [, asked, hint] = /^(.*?)(?:(?<=\?) \((.*)\))?$/s.exec(fact.question || `${capitalized(fact.name)}?`);
    const isAssumed = "assume" in fact;
    return el(
      "form",
      { "data-fact": fact.key, novalidate: true, submit },
      el("p", { class: "trail" }, eyebrow),
      el(
        "div",
        { role: "group", "aria-labelledby": "prompt" },
        el("h2", { id: "prompt", tabindex: -1 }, asked),
        hint && el("p", { class: "hint" }, hint),
        Boolean(fact.judge) &&
          el(
            "p",
            { class: "callout is-official" },
            `Only ${official(fact.judge)} can make this finding. Record it here if you have been given it.`,
          ),
        field.content,
      ),
      fault,
      el(
        "p",
        { class: "actions" },
        field.read && el("button", { class: "button primary" }, "Next"),
        fact.optional &&
          button(fact.type === "date" ? "None, or not yet" : "There is none", () => attempt(NONE), { value: NONE }),
        button(
          isAssumed ? `Assume ${fact.assumeShown}` : fact.judge ? "No finding yet" : "I don’t know",
          () => attempt(null),
          { name: "unknown" },
        ),
        back,
      ),
      source(view, fact),
    );
  }

  Object.assign(published, { button, question });
})();
