// What would change an answer: each given fact is moved to the thresholds that it is compared with, and decided again.
"use strict";

(() => {
  const DAY = 86_400_000;
  const HAIR = 1e-9;

  /** How to count along a fact's values: where a value stands, and how to write one at or just past a place. */
  function rulerOf(fact) {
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
  function exactly({ value, exact }, [times, over]) {
    const [digits, exponent = 0] = `${value}`.split("e");
    const places = (digits.split(".")[1] ?? "").length - Number(exponent);
    const [above, below] = exact?.split("/").map(BigInt) ?? [
      BigInt(digits.replace(".", "")) * 10n ** BigInt(Math.max(0, -places)),
      10n ** BigInt(Math.max(0, places)),
    ];
    return `${above * BigInt(times)}/${below * BigInt(over)}`;
  }

  function thresholds(fact, edges, site, ruler) {
    const marks = new Map();
    for (const { node, scale } of edges) {
      const state = site.state(node);
      if (state.status !== "decided") continue;
      const place = ruler.place(state.value) * (scale[0] / scale[1]);
      const value = fact.type === "date" ? state.value : exactly(state, scale);
      marks.set(place.toPrecision(12), { shown: state.shown, place, value });
    }
    return [...marks.values()];
  }

  /** The nearest change in one direction, if the result holds steady until it. */
  function changeToward(way, here, marks, ruler, tried, now) {
    const ahead = marks.filter(({ place }) => way * (place - here) >= 0).sort((a, b) => way * (a.place - b.place));
    const stops = ahead.flatMap((mark) => [
      ...(mark.place === here ? [] : [{ side: -1, value: ruler.write(ruler.past(mark.place, -way)) }]),
      { mark, side: 0, value: mark.value },
      { mark, side: 1, value: ruler.write(ruler.past(mark.place, way)) },
    ]);
    const last = ahead.at(-1)?.place;
    const beyond = ahead.length ? [{ value: ruler.write(ruler.past(ruler.past(last, way), way)) }] : [];
    const results = [...stops, ...beyond]
      .map((stop) => ({ ...stop, verdict: tried(stop.value) }))
      .filter((stop) => stop.verdict);
    const first = results.findIndex(({ verdict }) => verdict.mark !== now.mark);
    if (!results[first]?.mark) return null;
    const { mark, side, verdict } = results[first];
    const stays = results.slice(first).every((stop) => stop.verdict.mark === verdict.mark);
    const where = stays ? ruler.words(mark.shown, way, !side) : side ? ruler.just(mark.shown, way) : mark.shown;
    return { where, verdict };
  }

  function wouldBe({ kind, words }, outcome) {
    const phrases = {
      open: "this would turn on more facts",
      official: "an official would have to decide",
      unclear: "the ordinance would be unclear",
      met: "this would be met",
      unmet: "this would not be met",
      none: outcome.type === "boolean" ? "this would be no" : "this would not apply",
    };
    const value = outcome.type === "boolean" ? "yes" : words;
    return phrases[kind] ?? (outcome.checklist ? `this list would have ${value}` : `this would be ${value}`);
  }

  /** Sentences such as "If paving were 40% or less, this would be 90%." */
  published.whatWouldChange = function whatWouldChange(outcome, answers, site) {
    const verdictIn = (moved) => {
      const verdict = published.verdictOf(outcome, moved, answers.facts);
      const { value, exact } = moved.state(outcome.node);
      return { ...verdict, mark: JSON.stringify([verdict.kind, value || null, exact]) };
    };
    const now = verdictIn(site);
    if (now.kind === "open") return [];
    return [...new Set(outcome.edges.map((edge) => edge.fact))].flatMap((key) => {
      const fact = answers.facts.get(key);
      const [state, ruler] = [site.state(fact.node), rulerOf(fact)];
      if (state.status !== "decided") return [];
      const marks = thresholds(
        fact,
        outcome.edges.filter((edge) => edge.fact === key),
        site,
        ruler,
      );
      const tried = (value) => {
        try {
          return verdictIn(answers.examine({ [key]: value }));
        } catch (error) {
          if (error instanceof answers.checker.FactError) return null;
          throw error;
        }
      };
      const changes = [-1, 1].map((way) => changeToward(way, ruler.place(state.value), marks, ruler, tried, now));
      return changes
        .filter(Boolean)
        .map(({ where, verdict }) => `If ${fact.name} were ${where}, ${wouldBe(verdict, outcome)}.`);
    });
  };
})();
