// One project's results under several ordinances, as the rows of a table.

import { badge, el, fold, placed, unique } from "./dom.js";
import { briefly, checklist, groundsOf, isNo, lookOf, reasonsList } from "./lines.js";

/** @typedef {import("./standing.js").Standing} Standing */
/** @typedef {{ title: string, cells: unknown[], differs?: boolean }} Row */

const linesOf = (/** @type {Standing} */ { found }, /** @type {Outcome | undefined} */ outcome) =>
  found.lines.filter(({ key }) => key === outcome?.key);

/** `below` gives what goes under each line. */
function cell(
  /** @type {Standing} */ side,
  /** @type {Line[]} */ lines,
  below = (/** @type {Line} */ line) => /** @type {unknown} */ (checklist(side, line)),
) {
  const told = (/** @type {Line} */ line) => {
    const sentence = line.role !== "requirement" && line.sentence;
    const result = sentence ? el("b", {}, sentence) : badge(lookOf(line.kind), briefly(side, line));
    return el(
      "div",
      {},
      result,
      line.place && ` (${line.place})`,
      " ",
      side.ordinance.citations(line.cites.slice(0, 2)),
      below(line),
    );
  };
  return lines.length ? lines.map(told) : el("span", { class: "muted" }, "No rule of this name");
}

/** Equal results have equal marks, in whatever unit. Null while it is open. */
function markOf(/** @type {Standing} */ side, /** @type {Outcome} */ outcome) {
  const lines = linesOf(side, outcome);
  if (!lines.length || lines.some(({ kind }) => kind === "waiting")) return null;
  const { value } = side.site.state(outcome.node, { part: side.parts[0] });
  const isLone = lines.length === 1 && typeof value === "number" && !side.parts[0];
  const mark = (/** @type {Line} */ line) => {
    if (isNo(line)) return "none";
    if (line.kind !== "answer") return line.kind;
    return isLone ? (value * outcome.size).toPrecision(12) : line.result;
  };
  return unique(lines.map(mark)).sort().join();
}

/** Whether each ordinance applies, and its verdict. @returns {Row[]} */
export function verdictRows(/** @type {Standing[]} */ sides) {
  const leads = sides.map(({ scope }) => scope.filter(({ key }) => key === scope[0].key));
  const marks = leads.map(([lead], at) => (lead ? markOf(sides[at], sides[at].ordinance.outcome(lead.key)) : null));
  const differs = !marks.includes(null) && unique(marks).length > 1;
  const why = (/** @type {Standing} */ side) => (/** @type {Line} */ line) => {
    const reasons = () => reasonsList(side, groundsOf(side, line), line.cites);
    return line.kind !== "waiting" && (differs ? reasons() : fold(`why ${side.ordinance.id}`, "Why", reasons));
  };
  const applies = (side, at) =>
    leads[at].length ? cell(side, leads[at], why(side)) : "It has no one test of whether it applies.";
  const verdict = (/** @type {Standing} */ { found, fault, restsOn }) => [
    fault || [badge(lookOf(found.verdict), found.headline), " ", found.counts],
    restsOn.length > 0 &&
      el(
        "p",
        { class: "muted" },
        `Not confirmed: ${restsOn.map(({ text, place }) => placed(text, place)).join(". ")}.`,
      ),
  ];
  const verdicts = unique(sides.map(({ found }) => found.verdict));
  return [
    { title: "Whether it applies", cells: sides.map(applies), differs },
    { title: "Verdict", cells: sides.map(verdict), differs: verdicts.length > 1 },
  ];
}

/** Two ordinances word their checklists differently, so those are set side by side and not called alike or not. */
function groupOf(/** @type {Array<string | null>} */ marks, /** @type {Line[]} */ lines) {
  const isNotable = (line) =>
    !isNo(line) && !["met", "waiting", "checklist"].includes(line.kind) && line.role !== "detail";
  if (marks.length < 2) return lines.some(isNotable) ? "lone" : null;
  if (unique(marks.filter((mark) => mark !== null)).length > 1) return "differing";
  return marks.includes(null) ? "open" : marks[0] === "checklist" ? "lists" : "alike";
}

/** Every other outcome, by how the ordinances stand to each other on it. */
export function outcomeRows(/** @type {Standing[]} */ sides) {
  /** @type {Record<"differing" | "lone" | "open" | "lists" | "alike", Row[]>} */
  const groups = { differing: [], lone: [], open: [], lists: [], alike: [] };
  const outcomes = sides.map(({ ordinance }) =>
    [...ordinance.outcomes.values()].filter(({ key }) => !ordinance.guide.scope.includes(key)),
  );
  for (const concept of unique(outcomes.flat().map((outcome) => outcome.concept))) {
    const own = outcomes.map((all) => all.find((each) => each.concept === concept));
    const marks = own.flatMap((outcome, at) => (outcome ? [markOf(sides[at], outcome)] : []));
    const lines = own.map((outcome, at) => linesOf(sides[at], outcome));
    const group = lines.flat().length ? groupOf(marks, lines.flat()) : null;
    const cells = sides.map((side, at) => cell(side, lines[at], group === "lists" ? undefined : () => null));
    if (group) groups[group].push({ title: String(own.find(Boolean)?.label), cells, differs: group === "differing" });
  }
  return groups;
}
