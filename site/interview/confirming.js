// The checklist of assumptions that ends the questions.

import { button, el, form, placed, prompt } from "./dom.js";

/** @typedef {import("./answers.js").Answers} Answers */
/** @typedef {import("./standing.js").Standing} Standing */

/** The answers once these notes are found untrue and the others true, and the paths that must now be asked. */
function settled(
  /** @type {Standing} */ { ordinance, answers },
  /** @type {Note[]} */ notes,
  /** @type {Note[]} */ untrue,
) {
  const result = answers.decide();
  const assumed = Object.assign({}, ...Object.values(result.parts ?? {}).map((part) => part.assumed), result.assumed);
  const lists = untrue.map(({ paths }) => ordinance.at(paths[0]));
  const [next, doubted] = [answers.copy(), /** @type {string[]} */ ([])];
  for (const note of notes) {
    // What is assumed of a list's one item says nothing of its several.
    if (ordinance.around(ordinance.at(note.paths[0])).some((list) => lists.includes(list))) continue;
    for (const path of note.paths) {
      const [value, isTrue] = [assumed[path], !untrue.includes(note)];
      if (isTrue) next.confirmed.add(path);
      if (isTrue) next.take(path, value === undefined ? null : (value ?? "none"));
      else if (typeof value === "boolean" && note.paths.length === 1) next.take(path, !value);
      else doubted.push(path);
    }
  }
  return { next, doubted };
}

/**
 * @param {Standing} standing
 * @param {unknown} back
 * @param {(answers: Answers, doubted: string[]) => void} done
 */
export function confirmation(standing, back, done) {
  const notes = standing.toConfirm;
  const boxes = notes.map(({ paths }) => el("input", { type: "checkbox", value: paths[0] }));
  const onward = el("button", { class: "button primary" }, "All are true");
  const change = () =>
    (onward.textContent = boxes.some((box) => box.checked) ? "The ticked ones are untrue" : "All are true");
  const label = ({ text, place, cites }, at) =>
    el(
      "label",
      { class: "choice" },
      boxes[at],
      el(
        "span",
        {},
        placed(text, place),
        el("small", {}, cites.map((address) => standing.ordinance.cite(address)).join(", ")),
      ),
    );
  function submit() {
    const { next, doubted } = settled(
      standing,
      notes,
      notes.filter((_, at) => boxes[at].checked),
    );
    done(next, doubted);
  }
  function pass() {
    const next = standing.answers.copy();
    for (const path of notes.flatMap(({ paths }) => paths)) {
      next.confirmed.add(path);
      next.steps.set(path, null);
    }
    done(next, []);
  }
  return form(
    { id: "confirm" },
    submit,
    el("p", { class: "trail" }, "Last step"),
    el(
      "div",
      { role: "group", "aria-labelledby": "prompt" },
      prompt("Is all of this true of your project?"),
      el("p", { class: "hint" }, "The answer rests on it. Tick any that is not true."),
      el("div", { class: "choices", change }, notes.map(label)),
    ),
    el("p", { class: "actions" }, onward, button("I don’t know", pass, { name: "unknown" }), back),
  );
}
