// All that a reader is told of a site, in words. It follows `ordc.explain.overview`.

import { assumptionWords, namesOf, official } from "./answers.js";
import { assumedIn, assumptionsOf } from "./assumptions.js";
import { isoDate } from "./calendar.js";
import { chiefAssumptions, listsFirst } from "./chief.js";
import {
  conditionWords,
  few,
  itemWords,
  labelOf,
  mostOf,
  say,
  sayCount,
  valueShown,
  valueWords,
  worded,
} from "./english.js";
import { evaluateParts } from "./evaluate.js";
import { prefixOf } from "./explain.js";
import { asked, askedFor, homeOf, LEVELS, levels, nesting, requirements } from "./levels.js";
import { linesOf } from "./lines.js";
import { grounds, onceEach } from "./phrasing.js";
import { nodes, program, unique } from "./program.js";
import { mostTelling, openPaths } from "./questions.js";
import { addressOf } from "./settle.js";
import { isUnsettled, unknownAmong } from "./states.js";
import { same, show } from "./values.js";
import { judgeSite, openMatters } from "./verdict.js";
import { capitalized, listed } from "./words.js";

/** @typedef {import("./traces.js").Trace} Trace */

const newNote = (text, address, more = {}) => ({
  text,
  cites: [address],
  paths: [],
  place: "",
  value: "",
  judge: "",
  ...more,
});
const judgeOf = (node) => (node.judge ? official(node.judge) : "");
const placesOf = (all) =>
  all.every(({ place }) => place) ? few(unique(all.map(({ place }) => place)), mostOf("PLACES_NAMED")) : "";

function allBut(/** @type {Iterable<string>} */ paths, /** @type {string[]} */ others) {
  const leftOut = new Set(others);
  return [...paths].filter((path) => !leftOut.has(path));
}

/** @template Each @param {Iterable<Each>} all @param {(each: Each, at: number) => unknown} keyFor @returns {Each[][]} */
function groupsOf(all, keyFor) {
  const groups = new Map();
  for (const [at, each] of [...all].entries()) {
    const key = keyFor(each, at);
    (groups.get(key) ?? groups.set(key, []).get(key)).push(each);
  }
  return [...groups.values()];
}

export function overview(site, /** @type {Map<string, Trace>} */ traces, /** @type {number} */ asOf) {
  const bare = evaluateParts(site, asOf, false);
  const judgment = judgeSite(site, traces, bare);
  const parts = [...traces].map(([name, trace]) => partOf(name, trace, bare.get(name), judgment));
  const places = new Map([...program.outcomes.keys()].map((key, at) => [key, at]));
  const byOutcome = (one, other) => Number(places.get(one.key)) - Number(places.get(other.key));
  const lines = waitingOnce(ofParts(parts, ({ trace }) => linesOf(trace)).sort(byOutcome));
  const found = {
    verdict: judgment.verdict,
    headline: say(`verdict ${caseOf(judgment.verdict, lines)}`),
    decision: say(`decision ${caseOf(judgment.verdict, lines)}`),
    counts: countsWords(lines, judgment),
    as_of: show(asOf),
    day: isoDate(asOf),
    lines,
    contradictions: [...ofParts(parts, (part) => brokenIn(part.bare, judgment)), ...overcountNotes(site, judgment)],
    questions: notesOf(parts, ({ needed }) => needed, false),
    other_questions: notesOf(parts, ({ open, needed }) => allBut(open, needed), false),
    to_confirm: notesOf(parts, ({ resting }) => resting, true),
    assumed: notesOf(parts, ({ taken, resting }) => allBut(taken.keys(), resting), true),
    facts: ofParts(parts, ({ trace }) => [...givenIn(trace)]),
    readings: readingNotes(lines),
  };
  if (program.effective === null || asOf >= program.effective) return found;
  const decision = say("decision too early", { date: show(program.effective) });
  return { ...found, headline: say("verdict too early"), decision, counts: "", lines: [] };
}

function partOf(/** @type {string} */ name, /** @type {Trace} */ trace, bare, judgment) {
  const open = openPaths([trace]);
  const needed = requirements.length ? mostTelling(openMatters(trace).map((state) => trace.missing(state))) : open;
  const wanted = new Set([...assumedIn(trace, program.outcomes.values(), bare).keys(), ...judgment.toConfirm]);
  const own = [...assumptionsOf(trace)].filter(([path, { value }]) => wanted.has(path) && !isUnsettled(value));
  const taken = new Map(own.map(([path, { value }]) => [path, value]));
  return { name, trace, bare, open, needed, taken, resting: restingIn(trace, bare, judgment.verdict, taken) };
}

/** While facts are still wanted, nobody is asked to confirm anything, so the list is not cut down. */
function restingIn(/** @type {Trace} */ trace, /** @type {Trace} */ bare, verdict, taken) {
  if (verdict !== "incomplete" && verdict !== "inconsistent") return chiefAssumptions(trace, taken);
  const waiting = new Set(bare.missing(unknownAmong(openMatters(bare))));
  return listsFirst([...taken.keys()].filter((path) => waiting.has(path) && !askedFor(path).judge));
}

function caseOf(verdict, lines) {
  if (verdict === null) {
    return lines.some(({ kind }) => ["waiting", "conflict", "gap", "no_text"].includes(kind))
      ? "none but open"
      : "none";
  }
  const applies = lines.some(({ role, kind }) => role === "requirement" && !["exempt", "inapplicable"].includes(kind));
  return ["complies", "provisional"].includes(verdict) && !applies ? `${verdict} as none applies` : verdict;
}

/** What several parts share is said once, and what all share names none. */
function ofParts(parts, entriesIn) {
  const entries = parts.flatMap((part) => entriesIn(part).map((each) => ({ name: part.name, each })));
  return groupsOf(entries, ({ each }) => JSON.stringify(each)).map((group) => {
    const [names, { each }] = [unique(group.map(({ name }) => name)), group[0]];
    if (names.length === parts.length) return each;
    return { ...each, place: [few(names, mostOf("PLACES_NAMED")), each.place].filter(Boolean).join(": ") };
  });
}

/** An outcome that waits in several places is one open matter. */
function waitingOnce(lines) {
  return groupsOf(lines, ({ kind, key }, at) => (kind === "waiting" ? key : at)).map((group) => {
    if (group.length === 1) return group[0];
    const waits = unique(group.flatMap((line) => line.waits));
    const result = capitalized(say("waits", { facts: namesOf(waits) }));
    return { ...group[0], place: placesOf(group), waits, result, required: "", provided: "" };
  });
}

function countsWords(lines, { verdict, overcounts }) {
  const count = (...kinds) => lines.filter(({ kind }) => kinds.includes(kind)).length;
  /** @type {Record<string, number>} */
  const counts = {
    unmet: count("unmet"),
    judgments: count("judgment"),
    waiting: lines.filter(({ kind, role }) => kind === "waiting" && role === "requirement").length,
    conflicts: count("conflict"),
    unclear: count("gap", "no_text"),
  };
  if (verdict === null || (verdict === "incomplete" && !Object.values(counts).some(Boolean)))
    counts.answers = count("waiting");
  else if (verdict === "complies" || verdict === "provisional") counts.others = count("waiting");
  const sentences = Object.entries(counts).flatMap(([kind, number]) =>
    number ? [sayCount(`count ${kind}`, number)] : [],
  );
  return [...sentences, ...(overcounts.length ? [say("count twice")] : [])].join(" ");
}

/** Questions or assumptions. What is said of several items is said once. */
function notesOf(parts, pathsIn, /** @type {boolean} */ areTaken) {
  const notes = ofParts(parts, (part) => {
    const named = LEVELS.flatMap((level) => part.trace.atLevel(level)).filter(({ name }) => name);
    const items = new Map(named.map((item) => [item.path, item]));
    return pathsIn(part).map((path) => {
      const [node, item, value] = [askedFor(path), items.get(prefixOf(path)), part.taken.get(path)];
      return newNote(areTaken ? assumptionWords(node, value) : worded("questions", node.key), addressOf(node), {
        paths: [path],
        place: item ? itemWords(item) : "",
        value: areTaken ? valueShown(node, value) : "",
        judge: judgeOf(node),
      });
    });
  });
  return groupsOf(notes, ({ text, cites }) => JSON.stringify([text, cites])).map((group) => ({
    ...group[0],
    paths: group.flatMap(({ paths }) => paths),
    place: placesOf(group),
  }));
}

function* givenIn(/** @type {Trace} */ site) {
  for (const node of asked) {
    const items = nesting(homeOf(node)).flatMap((level) => site.atLevel(level));
    for (const trace of [site, ...items.filter(({ name }) => name)]) {
      const given = trace.given.get(node.key);
      if (given === undefined || (trace.outer && same(trace.outer.given.get(node.key), given))) continue;
      const value = Array.isArray(given)
        ? listed(given.map(({ name }) => name || say("one"))) || "none"
        : valueShown(node, given);
      const text = node.type.kind === "boolean" ? worded("questions", node.key) : labelOf(node);
      yield newNote(text, addressOf(node), {
        paths: [trace.path + node.key],
        place: itemWords(trace),
        value,
        judge: judgeOf(node),
      });
    }
  }
}

function brokenIn(/** @type {Trace} */ bare, { contradictions }) {
  const broken = new Set(contradictions.map(({ text, item = "" }) => JSON.stringify([text, item])));
  return program.relations.flatMap(({ test, title, origin }) =>
    bare
      .atLevel(levels[test])
      .filter(({ states, path }) => states[test] === false && broken.has(JSON.stringify([title, path.slice(0, -1)])))
      .map((trace) => {
        const found = listed(grounds(trace, test, true).map(({ text }) => text));
        const text = say("contradiction", { clause: conditionWords(test), grounds: found });
        return newNote(text, origin.address, { place: itemWords(trace) });
      }),
  );
}

function overcountNotes(site, { overcounts }) {
  return onceEach(
    overcounts.map(({ node, amount, total, type, address }) => {
      const isSplit = nodes[node].form === "Fact" && [...site.parts.values()].some((own) => own.has(nodes[node].key));
      const values = { name: valueWords(node), amount: show(amount, type), total: show(total, type) };
      return newNote(say(isSplit ? "split up" : "counted twice", values), address);
    }),
  );
}

function readingNotes(lines) {
  const trouble = lines.filter(({ kind }) => ["unmet", "judgment", "conflict", "gap"].includes(kind));
  const bears = ({ about, origin }) =>
    trouble.some(({ key, cites }) => (about.length ? about.includes(key) : cites.includes(origin.address)));
  return program.readings
    .filter((reading) => bears(reading) && program.gaps.every((gap) => gap.reading !== reading))
    .map((reading) => newNote(reading.text, addressOf(reading), { judge: reading.author }));
}
