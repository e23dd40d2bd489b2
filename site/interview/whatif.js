// What would change an answer: each given fact is moved to the thresholds that it is compared with, and decided again.

const DAY = 86_400_000;
const HAIR = 1e-9;

/** How to count along a fact's values: where a value stands, and how to write one at or just past a place. */
function rulerOf(/** @type {Asked & { whole?: boolean }} */ fact) {
  if (fact.type === "date") {
    return {
      place: (value) => Date.parse(value),
      past: (place, way) => place + way * DAY,
      write: (place) => new Date(place).toISOString().slice(0, 10),
      words: (shown, way, inclusive) => `${inclusive ? "on or " : ""}${way > 0 ? "after" : "before"} ${shown}`,
      just: (shown, way) => `the day ${way > 0 ? "after" : "before"} ${shown}`,
    };
  }
  return {
    place: (value) => value,
    past: (place, way) =>
      fact.whole ? way * (Math.floor(way * place) + 1) : place + way * Math.max(Math.abs(place), 1) * HAIR,
    write: (place) => place,
    words: (shown, way, inclusive) =>
      inclusive ? `${shown} or ${way > 0 ? "more" : "less"}` : `${way > 0 ? "over" : "under"} ${shown}`,
    just: (shown, way) => `just ${way > 0 ? "over" : "under"} ${shown}`,
  };
}

/** The fraction that a threshold comes to in the fact's own unit, so that "exactly at it" is exact. */
function exactly({ value, exact }, /** @type {[string, string]} */ [times, over]) {
  const [digits, exponent = 0] = `${value}`.split("e");
  const places = (digits.split(".")[1] ?? "").length - Number(exponent);
  const [above, below] = exact?.split("/").map(BigInt) ?? [
    BigInt(digits.replace(".", "")) * 10n ** BigInt(Math.max(0, -places)),
    10n ** BigInt(Math.max(0, places)),
  ];
  return `${above * BigInt(times)}/${below * BigInt(over)}`;
}

function thresholds(/** @type {Asked} */ fact, /** @type {Outcome["edges"]} */ edges, stateOf, ruler) {
  const marks = new Map();
  for (const { node, scale } of edges.filter((edge) => edge.fact === fact.key)) {
    const state = stateOf(node);
    if (state.status !== "decided") continue;
    const place = ruler.place(state.value) * (Number(scale[0]) / Number(scale[1]));
    const value = fact.type === "date" ? state.value : exactly(state, scale);
    marks.set(place.toPrecision(12), { shown: state.shown, place, value });
  }
  return [...marks.values()];
}

/** The nearest change in one direction, if the result holds steady until it. */
function changeToward(
  /** @type {number} */ way,
  /** @type {number} */ here,
  marks,
  ruler,
  tried,
  /** @type {string} */ now,
) {
  const ahead = marks.filter(({ place }) => way * (place - here) >= 0).sort((a, b) => way * (a.place - b.place));
  const stops = ahead.flatMap((mark) => [
    ...(mark.place === here ? [] : [{ side: -1, value: ruler.write(ruler.past(mark.place, -way)) }]),
    { mark, side: 0, value: mark.value },
    { mark, side: 1, value: ruler.write(ruler.past(mark.place, way)) },
  ]);
  const beyond = ahead.slice(-1).map(({ place }) => ({ value: ruler.write(ruler.past(ruler.past(place, way), way)) }));
  const results = [...stops, ...beyond]
    .map((stop) => ({ ...stop, words: tried(stop.value) }))
    .filter(({ words }) => words);
  const first = results.findIndex(({ words }) => words !== now);
  if (!results[first]?.mark) return null;
  const { mark, side, words } = results[first];
  const stays = results.slice(first).every((stop) => stop.words === words);
  return {
    where: stays ? ruler.words(mark.shown, way, !side) : side ? ruler.just(mark.shown, way) : mark.shown,
    words,
  };
}

function wouldBe(/** @type {Outcome} */ outcome, { status, value, shown }) {
  if (status === "unknown") return "this would turn on more facts";
  if (status === "not_applicable" && outcome.type !== "boolean") return "this would not apply";
  if (!["decided", "not_applicable"].includes(status)) return "this would have no one answer";
  if (outcome.checklist) return `this list would have ${published.counted(value.length, "item")}`;
  if (!outcome.requirement) return `this would be ${shown}`;
  return value === "needs judgment" ? "an official would have to decide" : `this would be ${value}`;
}

/**
 * Sentences such as "If paving were 40% or less, this would be 90%."
 * @param {import("./standing.js").Standing} standing
 * @param {Outcome} outcome
 * @param {string} prefix The path of the item that it is of, if any.
 */
export function whatWouldChange({ ordinance, answers, site }, outcome, prefix) {
  const stateOf = (node, of = site) => of.state(node, { item: prefix.slice(0, -1) });
  const now = wouldBe(outcome, stateOf(outcome.node));
  return [...new Set(outcome.edges.map((edge) => edge.fact))].flatMap((key) => {
    const [fact, path] = [ordinance.at(key), answers.steps.has(prefix + key) ? prefix + key : key];
    const [state, ruler] = [stateOf(fact.node), rulerOf(fact)];
    if (state.status !== "decided" || fact.type === "time") return [];
    function tried(value) {
      try {
        return wouldBe(outcome, stateOf(outcome.node, answers.with(path, String(value)).examine()));
      } catch (/** @type {any} */ error) {
        if (!error.diagnostics) throw error;
        return "";
      }
    }
    const marks = thresholds(fact, outcome.edges, stateOf, ruler);
    const changes = [-1, 1].flatMap(
      (way) => changeToward(way, ruler.place(state.value), marks, ruler, tried, now) ?? [],
    );
    return changes.map(({ where, words }) => `If ${fact.name} were ${where}, ${words}.`);
  });
}
