// The determination, which is what the interview page prints.
"use strict";

(() => {
  const { el, cite, joined, capitalized, official, assumption, itemsOf, list } = published;

  function table(title, headings, rows) {
    const row = (cells) =>
      el(
        "tr",
        {},
        cells.map((cell) => el("td", {}, cell)),
      );
    const head = el(
      "tr",
      {},
      headings.map((words) => el("th", { scope: "col" }, words)),
    );
    return (
      rows.length > 0 && [
        el("h2", {}, title),
        el("table", { class: "ruled" }, el("thead", {}, head), el("tbody", {}, rows.map(row))),
      ]
    );
  }

  const section = (title, content) => content && [el("h2", {}, title), content];
  const lines = (all) => [...new Set(all)].map((words) => el("div", {}, capitalized(words)));

  /** What a requirement calls for, and what the project has. */
  function measured({ site, answers }, outcome) {
    const shown = (node) => site.state(node).shown;
    const [required, provided] = [[], []];
    for (const rule of outcome.requirements.filter((each) => site.state(each.holds).value === true)) {
      const measures = rule.measures.filter((each) => shown(each.required) && shown(each.provided));
      const name = (words) => (rule.measured ? "" : `${words}: `);
      if (!rule.measured || !measures.length) required.push(rule.words);
      required.push(...measures.map((each) => `${name(each.name)}${each.verb} ${shown(each.required)}`));
      provided.push(...measures.map((each) => name(each.name) + shown(each.provided)));
      const named = rule.named.filter(([, node]) => shown(node) && !measures.some((each) => each.required === node));
      if (!rule.measured) provided.push(...named.map(([words, node]) => name(words) + shown(node)));
    }
    return [lines(required), lines(provided)];
  }

  function preface({ answers }) {
    const { title, jurisdiction, effective, source_hash } = answers.checker.ordinance;
    const day = (iso) => new Date(iso).toLocaleDateString("en-US", { dateStyle: "long", timeZone: "UTC" });
    const entries = [
      ["Ordinance", [title, jurisdiction].filter(Boolean).join(", ")],
      ["In effect since", effective && day(effective)],
      ["Decided as of", day(answers.asOf)],
      ["Source hash", source_hash],
    ];
    return [
      el("h1", {}, "Determination"),
      el(
        "dl",
        {},
        entries.filter(([, words]) => words).map(([name, words]) => [el("dt", {}, name), el("dd", {}, words)]),
      ),
      el(
        "p",
        {},
        "A program worked this out from the facts and assumptions below. It is not a permit or an official’s decision, and it is not legal advice.",
      ),
    ];
  }

  published.determination = function determination(view) {
    const { answers, site, verdicts } = view;
    const all = [...view.outcomes.values()];
    const kindOf = (outcome) => verdicts.get(outcome.key).kind;
    const isWaiting = (outcome) => site.state(outcome.node).missing?.length > 0;
    const addresses = (outcome) => (view.why(outcome)?.cites.length ? view.why(outcome).cites : [outcome.cite]);
    const cited = (outcome) =>
      joined(
        addresses(outcome).map((address) => el("span", { class: "cite" }, cite(address))),
        ", ",
      );
    const said = (outcome) => [
      el("b", {}, verdicts.get(outcome.key).words),
      el("div", {}, verdicts.get(outcome.key).note),
    ];
    const rows = (outcomes) => outcomes.map((outcome) => [outcome.label, said(outcome), cited(outcome)]);
    const waitsFor = (outcome) =>
      site
        .state(outcome.node)
        .missing.map((key) => answers.facts.get(key).name)
        .join("; ");

    const answered = all.filter((outcome) => kindOf(outcome) === "answer" && outcome !== view.lead);
    const judged = all.filter(
      (outcome) => ["met", "unmet", "official"].includes(kindOf(outcome)) && !isWaiting(outcome),
    );
    const open = all.filter((outcome) => kindOf(outcome) === "open");
    const unasked = open.filter((outcome) => !view.wanted.includes(outcome));
    const none = all.filter((outcome) => kindOf(outcome) === "none" && outcome !== view.lead);
    const grounds = (outcome) => addresses(outcome).join(" ");
    const notRequired = [...new Set(none.map(grounds))].map((each) =>
      none.filter((outcome) => grounds(outcome) === each),
    );
    const labels = (outcomes) => outcomes.map((outcome) => outcome.label).join("; ");
    const facts = Object.keys(answers.given).map((key) => answers.facts.get(key));
    const assumed = Object.keys(view.result.assumed).map((key) => answers.facts.get(key));
    const settled = [view.lead, ...answered, ...judged].filter(Boolean);
    const readings = new Set(
      settled
        .flatMap((outcome) => view.why(outcome)?.readings ?? [])
        .map(({ address, text }) => `${cite(address)}: ${text}`),
    );
    const RESULT = ["Matter", "Result", "Citation"];

    return el(
      "div",
      {},
      preface(view),
      published.tally(view),
      table("Whether it applies", RESULT, rows([view.lead].filter(Boolean))),
      table(
        "Requirements",
        ["Requirement", "Required", "Provided", "Result", "Citation"],
        judged.map((outcome) => [
          outcome.label,
          ...measured(view, outcome),
          el("b", {}, verdicts.get(outcome.key).words),
          cited(outcome),
        ]),
      ),
      table("Open judgments", RESULT, rows(all.filter((outcome) => kindOf(outcome) === "official"))),
      table("Where the ordinance is unclear", RESULT, rows(all.filter((outcome) => kindOf(outcome) === "unclear"))),
      table("Deadlines and dates", RESULT, rows(answered.filter((outcome) => outcome.type === "date"))),
      table("Other answers", RESULT, rows(answered.filter((outcome) => outcome.type !== "date" && !outcome.checklist))),
      answered
        .filter((outcome) => outcome.checklist)
        .map((outcome) =>
          section(
            outcome.label,
            list(
              itemsOf(view, outcome).map(([item, address]) => `${capitalized(item)} (${cite(address)})`),
              { class: "checklist" },
            ),
          ),
        ),
      table(
        "Not decided: more facts needed",
        ["Matter", "It may turn on", "Citation"],
        open
          .filter((outcome) => !unasked.includes(outcome))
          .map((outcome) => [outcome.label, waitsFor(outcome), cited(outcome)]),
      ),
      section("Not decided: not asked about", unasked.length > 0 && el("p", {}, `${labels(unasked)}.`)),
      table(
        "Not required, or does not apply",
        ["Matter", "Citation"],
        notRequired.map((alike) => [labels(alike), cited(alike[0])]),
      ),
      table(
        "Facts given",
        ["Question", "Answer"],
        facts.map((fact) => [
          fact.question || fact.name,
          answers.shown(fact.key, site) + (fact.judge ? `, as found by ${official(fact.judge)}` : ""),
        ]),
      ),
      section("Assumptions", list(assumed.map(assumption), { class: "columned" })),
      section("Our readings, which are not enacted", list([...readings])),
    );
  };
})();
