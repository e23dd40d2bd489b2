// The comparison's page: one project under each ordinance.

import { Answers, lastUsed, linked, stored } from "./answers.js";
import { clashes, merged, pathUnder } from "./carrying.js";
import { outcomeRows, verdictRows } from "./differences.js";
import { button, byId, el, fill, fold, section } from "./dom.js";
import { withItems } from "./items.js";
import { captionOf } from "./ledger.js";
import { changeButton } from "./lines.js";
import { Ordinance } from "./ordinance.js";
import { question } from "./question.js";
import { Standing } from "./standing.js";

/** @typedef {import("./differences.js").Row} Row */

const FEW_INPUTS = 6;
const ordinances = published.guides.map((guide) => new Ordinance(guide));
/** @type {Standing[]} One for each ordinance, all of the same project. */
let sides = [];
/** @type {Answers[]} Answers that are of some other project, and so are not shown. */
let apart = [];
/** Whether the questions go on, once it is settled whether each ordinance applies. */
let isDeep = !ordinances.some(({ guide }) => guide.scope.length);

/** The first answers are the project. Others add to it only if they contradict it nowhere. */
function gather(/** @type {Answers[]} */ all) {
  const agreeing = [];
  apart = [];
  for (const answers of all.filter(({ steps }) => steps.size)) {
    (agreeing.some((each) => clashes(each, answers).length) ? apart : agreeing).push(answers);
  }
  sides = ordinances.map((ordinance) => {
    const own = agreeing.find((each) => each.ordinance === ordinance) ?? new Answers(ordinance);
    return new Standing(Object.assign(agreeing.reduce(merged, own.copy()), { day: agreeing[0]?.day ?? "" }));
  });
}

/** An answer that is changed under one ordinance is changed under each, or else asked again there. */
function answered(/** @type {Answers} */ next, /** @type {string} */ path) {
  const isChange = sides.some(({ ordinance, answers }) => ordinance === next.ordinance && answers.steps.has(path));
  const without = (/** @type {Answers} */ answers) => {
    const there = pathUnder(next, path, answers.ordinance);
    // The same question may have to be answered under each, where their choices differ.
    const isKept = !isChange && answers.steps.has(there ?? "") && !clashes(answers, next).includes(there ?? "");
    if (!there || isKept) return answers;
    const rest = (answers.ordinance.at(there).type === "list" ? withItems(answers, there, []) : answers).with(
      there,
      null,
    );
    if (next.steps.get(path) !== null) rest.steps.delete(there);
    return rest;
  };
  sides = sides.map(
    ({ answers }) => new Standing(answers.ordinance === next.ordinance ? next : merged(without(answers), next)),
  );
  draw(true);
}

function ask(/** @type {Standing} */ side, /** @type {string} */ path, /** @type {unknown} */ back = null) {
  const above = el("p", { class: "trail" }, `Asked by ${side.ordinance.name}`);
  const form = question(side, path, { above, back, answered: (next) => answered(next, path) });
  fill("stage", el("div", { class: "stage", "data-ordinance": side.ordinance.id }, form));
}

function table(/** @type {Row[]} */ rows) {
  const names = ordinances.map(({ name }) => name);
  const cell = (content, at, { length }) =>
    el(
      "td",
      { colspan: length < names.length && names.length },
      length === names.length && el("b", { class: "tag" }, names[at]),
      content,
    );
  const row = (/** @type {Row} */ { title, cells, differs }) =>
    el(
      "tr",
      { class: differs && "differs" },
      el("th", { scope: "row" }, title, differs && el("small", {}, "Differs")),
      cells.map(cell),
    );
  const head = el(
    "thead",
    {},
    el(
      "tr",
      {},
      el("td"),
      names.map((name) => el("th", { scope: "col" }, name)),
    ),
  );
  return rows.length > 0 && el("table", { class: "versus" }, head, el("tbody", {}, rows.map(row)));
}

/** A row for each answer, with one cell where every ordinance takes the same. @returns {Row[]} */
function inputRows() {
  const shown = new Set();
  const cell = (/** @type {Standing} */ side, /** @type {string} */ path) => {
    const change = () => (
      ask(
        side,
        path,
        button("Cancel", () => draw(true), { class: "button quiet" }),
      ),
      byId("prompt").focus()
    );
    return [el("b", {}, side.shown(path)), " ", changeButton(side, { change }, path)];
  };
  return sides.flatMap((side) =>
    side.answers.trail.flatMap((path) => {
      if (shown.has(`${side.ordinance.id} ${path}`)) return [];
      const paths = sides.map((each) => (each === side ? path : pathUnder(side.answers, path, each.ordinance)));
      const given = paths.map((there, at) => (there && sides[at].answers.steps.has(there) ? there : null));
      given.forEach((there, at) => shown.add(`${ordinances[at].id} ${there}`));
      const cells = given.map((there, at) =>
        there ? cell(sides[at], there) : el("span", { class: "muted" }, "Not used"),
      );
      const isShared = given.every((there, at) => there && sides[at].shown(there) === side.shown(path));
      return [{ title: captionOf(side.ordinance, path), cells: isShared ? [cell(side, path)] : cells }];
    }),
  );
}

function address() {
  const pairs = sides.map(({ answers }) => [answers.ordinance.id, answers.written()]).filter(([, text]) => text);
  return Object.assign(new URL(location.href), { hash: String(new URLSearchParams(pairs)) }).href;
}

/** The next question, and whose it is. After whether each applies come the figures that each sets, if they are wanted. */
function upcoming(/** @type {boolean} */ goesOn) {
  const figures = (/** @type {Standing} */ { found }) =>
    found.lines
      .filter(({ role }) => role === "target" || !found.lines.some((line) => line.role === "target"))
      .map(({ key }) => key);
  const rounds = [(side) => side.ordinance.guide.scope, ...(goesOn ? [figures] : [])];
  return rounds
    .flatMap((keys) => sides.flatMap((side) => side.questions(keys(side)).map((path) => ({ side, path }))))
    .at(0);
}

function leftOut(/** @type {Answers} */ answers) {
  const words = `Your answers under ${answers.ordinance.name} are of another project, so they are left out. `;
  const instead = () => {
    gather([answers]);
    draw(true);
  };
  return el(
    "p",
    { class: "callout is-official" },
    words,
    button("Compare that project instead", instead, { class: "link" }),
  );
}

function project() {
  const { differing, lone, open, lists, alike } = outcomeRows(sides);
  const inputs = inputRows().toSorted((one, other) => one.cells.length - other.cells.length);
  const folded = (title, rows) => rows.length > 0 && fold(title, `${title} (${rows.length})`, () => table(rows));
  const onward = (/** @type {Standing} */ { ordinance, answers }) =>
    el(
      "a",
      { class: "button", href: `${ordinance.id}/check.html#_from=${ordinance.id}&${answers.written()}` },
      `Go on under ${ordinance.name}`,
    );
  const name = sides.map(({ answers }) => answers.table("letter").project).find(Boolean);
  const deepen = () => {
    isDeep = true;
    draw(true);
  };
  return [
    apart.map(leftOut),
    section(
      name ? `Your project: ${name}` : "Your project",
      { id: "inputs" },
      table(inputs.slice(0, FEW_INPUTS)),
      folded("More answers", inputs.slice(FEW_INPUTS)),
    ),
    section("What each says", { id: "verdicts" }, table(verdictRows(sides))),
    section(
      "Where they differ",
      { id: "differences" },
      table(differing) || el("p", {}, "Nothing else that is settled under each differs."),
      !isDeep && upcoming(true) && el("p", {}, button("Answer more, to compare what each requires", deepen)),
    ),
    section("What only one of them sets", { id: "lone" }, table(lone)),
    [folded("Waiting for more facts", open), folded("Checklists", lists), folded("Alike", alike)],
    el(
      "p",
      { class: "actions" },
      button("Copy a link", () => published.copy(address(), "Copied a link to this comparison."), {
        class: "button primary",
      }),
      sides.map(onward),
    ),
  ];
}

function draw(isFocused = false) {
  history.replaceState(null, "", address());
  const next = upcoming(isDeep);
  if (next) ask(next.side, next.path);
  else fill("stage");
  fill("compared", sides.some(({ answers }) => answers.steps.size) && project());
  if (isFocused) (byId("stage").querySelector(".amount input") ?? byId("prompt") ?? byId("compared")).focus();
}

function open() {
  const link = linked();
  const order = link ? [...new URLSearchParams(link).keys()] : [lastUsed()];
  const rank = ({ id }) => (order.includes(id) ? order.indexOf(id) : order.length);
  const writtenFor = ({ id }) => (link ? (new URLSearchParams(link).get(id) ?? "") : stored(id));
  gather(
    ordinances.toSorted((one, other) => rank(one) - rank(other)).map((each) => new Answers(each, writtenFor(each))),
  );
  draw();
}

Promise.all(ordinances.map((each) => each.withWords())).then(() => {
  addEventListener("hashchange", () => linked() && open());
  open();
});
