// Beside the interview: the answers given, what was assumed, and the day asked about.

import { el, fold, form, list, placed, section } from "./dom.js";
import { changeButton } from "./lines.js";

/** @typedef {import("./standing.js").Standing} Standing */
/** @typedef {import("./check.js").Actions} Actions */

const FEW = 12;
const TABLES = { rulings: "Rulings", closed_days: "Days on which the office is closed", parts: "Parts of the site" };

/** What a fact is called beside its answer. One that is yes or no goes by its question. */
export function captionOf(/** @type {import("./ordinance.js").Ordinance} */ ordinance, /** @type {string} */ path) {
  const { type, prompt, label } = ordinance.at(path);
  return placed(type === "boolean" ? prompt.replace(/(?<=\?) .*/s, "") : label, ordinance.placeOf(path));
}

export function ledger(/** @type {Standing} */ standing, /** @type {Actions} */ actions) {
  const { ordinance, answers, found } = standing;
  const given = (path) => [
    captionOf(ordinance, path),
    " ",
    el("b", {}, standing.shown(path)),
    " ",
    changeButton(standing, actions, path),
  ];
  const kept = [...answers.steps].flatMap(([path, value]) => {
    const title = !ordinance.at(path) && TABLES[ordinance.parse(path).key];
    return title
      ? [
          [
            placed(title, ordinance.placeOf(path)),
            " ",
            el("b", {}, (Array.isArray(value) ? value : Object.keys(value ?? {})).join(", ")),
          ],
        ]
      : [];
  });
  const noted = (/** @type {Note} */ { text, paths }) =>
    paths
      .filter((path) => answers.reaches(path))
      .map((path) => [placed(text, ordinance.placeOf(path)), " ", changeButton(standing, actions, path)]);
  const folded = (name, rows) => rows.length > 0 && fold(name, `${name} (${rows.length})`, () => list(rows));
  const rows = [...answers.trail.map(given), ...kept];
  const assumed = [...found.to_confirm, ...found.assumed];
  const day = el("input", { type: "date", class: "field", id: "day", value: answers.asOf, max: "9999-12-31" });
  return section(
    "Your answers",
    {},
    rows.length > 0 && [
      rows.length > FEW ? folded("Given", rows) : list(rows),
      folded("Confirmed", [...answers.confirmed].filter((path) => answers.steps.get(path) ?? false).map(given)),
      folded("Assumed", assumed.filter(({ judge }) => !judge).flatMap(noted)),
      folded("For an official to find", assumed.filter(({ judge }) => judge).flatMap(noted)),
      form(
        { class: "amount day" },
        () => actions.setDay(day.value),
        el("label", { for: "day" }, "As of"),
        day,
        el("button", { class: "button", id: "set-day" }, "Set"),
      ),
    ],
  );
}
