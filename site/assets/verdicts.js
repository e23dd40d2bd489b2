// Sorts a result into the few kinds that look different on the page, and puts it in a word or two.
"use strict";

(() => {
  const { el } = published;
  const capitalized = (words) => words.charAt(0).toUpperCase() + words.slice(1);
  const official = (title) => (/^the /i.test(title) ? title : `the ${title}`);

  const KINDS = {
    unmet: "Not met",
    official: "An official must decide",
    unclear: "The ordinance is unclear",
    open: "More facts needed",
    met: "Met",
    answer: "Answered",
    none: "Not required",
  };

  /** The checker's outcomes, each with what the guide adds to it. */
  function outcomesOf(guide) {
    return globalThis.ordc[guide.id].outcomes.map((outcome, at) => ({ ...outcome, ...guide.outcomes[at] }));
  }

  function gapAt(outcome, site) {
    const isSilent = site.state(outcome.inPlay).value === true && site.state(outcome.someRuleHolds).value === false;
    return isSilent && outcome.gaps.find((gap) => site.state(gap.when).value !== false);
  }

  /** `{ kind, words, note }`. `facts` are by key. */
  function verdictOf(outcome, site, facts) {
    const { status, value, shown, missing, no_text } = site.state(outcome.node);
    const of = (kind, note = "", words = KINDS[kind]) => ({ kind, words, note });
    if (status === "error") return of("unclear", `With these facts, ${shown}.`, "Cannot be worked out");
    if (status === "conflict") return of("unclear", "Its rules disagree here, and nothing says which prevails.");
    if (no_text) return of("unclear", `${capitalized(shown)}.`, "No text for that day");
    if (status === "unknown") {
      const judges = [...new Set(missing.map((key) => facts.get(key).judge))];
      return judges.every(Boolean) ? of("official", `It waits for ${judges.map(official).join(" and ")}.`) : of("open");
    }
    const gap = status === "not_applicable" && outcome.gaps.length && gapAt(outcome, site);
    if (gap) return of("unclear", `The text gives no answer. ${gap.text}`);
    if (outcome.type === "boolean") return value ? of("answer", "", "Yes") : of("none", "", "No");
    if (status === "not_applicable") return outcome.requirement ? of("none") : of("none", "", "Does not apply");
    if (outcome.checklist) return of("answer", "", published.counted(value.length, "item"));
    if (!outcome.requirement || !["met", "not met", "needs judgment"].includes(value)) {
      return of("answer", "", capitalized(shown));
    }
    return value === "met" ? of("met") : of(value === "not met" ? "unmet" : "official", `${capitalized(shown)}.`);
  }

  const badge = ({ kind, words }) => el("span", { class: `badge is-${kind}` }, words);

  Object.assign(published, { KINDS, capitalized, official, outcomesOf, verdictOf, badge });
})();
