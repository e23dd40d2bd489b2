// A project that is brought from another page to an interview that already has answers.

import { carried, clashes, merged } from "./carrying.js";
import { button, el, list, prompt } from "./dom.js";
import { captionOf } from "./ledger.js";
import { Standing } from "./standing.js";

/** @typedef {import("./answers.js").Answers} Answers */

/**
 * Answers that agree are put together at once. Where they do not, it gives a form on which to choose.
 * @param {Answers} own
 * @param {Answers} brought
 * @param {(answers: Answers, news: string, isReplaced?: boolean) => void} done
 */
export function arrival(own, brought, done) {
  const [{ ordinance }, { name }] = [own, brought.ordinance];
  const differing = clashes(own, brought);
  function take(/** @type {Answers} */ answers, /** @type {number} */ before) {
    const count = answers.trail.filter((path) => answers.steps.get(path) !== null).length - before;
    const news = `Carried over ${published.counted(count, "answer")} from ${name}, where the question means the same.`;
    done(answers, count > 0 && brought.ordinance !== ordinance ? news : "", differing.length > 0);
  }
  if (!differing.length)
    return take(merged(own, brought), own.trail.filter((path) => own.steps.get(path) !== null).length);
  const standing = new Standing(own);
  return el(
    "div",
    { id: "clash" },
    prompt("Is this another project?"),
    el(
      "p",
      { class: "hint" },
      `These answers, which you gave here before, differ from those that you bring from ${brought.ordinance === ordinance ? "the comparison" : name}.`,
    ),
    list(differing.map((path) => [captionOf(ordinance, path), " ", el("b", {}, standing.shown(path))])),
    el(
      "p",
      { class: "actions" },
      button("Keep my answers here", () => done(own, ""), { class: "button primary" }),
      button("Replace them all with the project that I bring", () => take(carried(brought, ordinance), 0)),
    ),
  );
}
