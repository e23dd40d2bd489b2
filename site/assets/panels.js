// The parts of the interview page around the question: the choice of topics, the results, and the answers so far.
"use strict";

(() => {
  const { el, counted, KINDS, badge, button, result, list, changeButton, assumptions, capitalized } = published;
  const PRESSING = ["unmet", "official", "unclear"];
  const FEW = 12;
  const heading = (words) => el("h2", { id: "prompt", tabindex: -1 }, words);

  /** The answer to "does it apply?", with what was assumed to reach it. */
  function headline(view) {
    const { lead } = view;
    if (!lead) return null;
    const verdict = view.verdicts.get(lead.key);
    const why = view.why(lead);
    const assumed = Object.keys(why?.assumed ?? {}).length;
    return el(
      "div",
      { class: `headline is-${verdict.kind}` },
      el("p", {}, el("span", {}, `${lead.label.replace(/\?$/, "")}?`), " ", badge(verdict)),
      el(
        "small",
        {},
        published.citations(view, why?.cites.slice(0, 4) ?? []),
        " ",
        verdict.note,
        verdict.kind === "open" ? "It turns on something that you did not know." : "",
        assumed ? ` · on ${counted(assumed, "assumption")}, listed below` : "",
      ),
    );
  }

  function chooser(view, topics, { before, choose, back }) {
    const boxes = [];
    const fault = el("p", { class: "fault", role: "alert" });
    const tick = (topic, withHint) => {
      boxes.push(el("input", { type: "checkbox", value: topic.id, checked: before.includes(topic.id) }));
      const labels = topic.outcomes.map((key) => view.outcomes.get(key).label);
      const hint = labels.slice(0, 2).join("; ") + (labels.length > 2 ? ` and ${labels.length - 2} more` : "");
      const title = withHint || topic.title !== topic.section ? topic.title : "Other";
      return el("label", { class: "choice" }, boxes.at(-1), el("span", {}, title, withHint && el("small", {}, hint)));
    };
    const sections = [...new Set(topics.map((topic) => topic.section))].map((section) => {
      const own = topics.filter((topic) => topic.section === section);
      return own.length === 1
        ? tick(own[0], true)
        : el(
            "fieldset",
            { class: "chips" },
            el("legend", {}, section),
            own.map((topic) => tick(topic, false)),
          );
    });
    const submit = (event) => {
      event.preventDefault();
      const chosen = boxes.filter((box) => box.checked).map((box) => box.value);
      if (chosen.length) choose(chosen);
      else fault.textContent = "Tick at least one topic, or ask about everything.";
    };
    return el(
      "form",
      { id: "topics", submit },
      headline(view),
      el(
        "div",
        { role: "group", "aria-labelledby": "prompt" },
        heading("What do you want to know?"),
        el("div", { class: "choices" }, sections),
      ),
      fault,
      el(
        "p",
        { class: "actions" },
        el("button", { class: "button primary" }, "Next"),
        button("Ask me about everything", () => choose(view.guide.topics.map((topic) => topic.id))),
        back,
      ),
    );
  }

  function ending(view, { more, back }) {
    const open = view.wanted.filter((outcome) => view.verdicts.get(outcome.key).kind === "open").length;
    const isNone = (outcome) => view.verdicts.get(outcome.key).kind === "none";
    return el(
      "div",
      { id: "finished" },
      headline(view),
      heading("No more questions"),
      el(
        "p",
        {},
        view.lead && isNone(view.lead) && ![...view.outcomes.values()].every(isNone)
          ? "Even so, some of the results still bear on your project. "
          : "",
        open ? `${counted(open, "result")} still ${open === 1 ? "turns" : "turn"} on what you did not know. ` : "",
        more ? "You have not covered every topic, and the others may bind you too. " : "",
        "Open any result to see its reasons.",
      ),
      el("p", { class: "actions" }, more && button("Choose more topics", more, { class: "button primary" }), back),
    );
  }

  function tally(view) {
    const kinds = [...view.verdicts.values()].map(({ kind }) => kind);
    const counts = Object.keys(KINDS).map((kind) => [kind, kinds.filter((each) => each === kind).length]);
    const shown = counts.filter(([, count]) => count);
    return el(
      "p",
      { class: "tally" },
      shown.map(([kind, count]) => [badge({ kind, words: `${KINDS[kind]}: ${count}` }), " "]),
    );
  }

  /** Under each topic that has any of these outcomes, whatever `draw` makes of them. */
  function byTopic(view, outcomes, draw) {
    return view.guide.topics.map((topic) => {
      const own = outcomes.filter((outcome) => topic.outcomes.includes(outcome.key));
      return own.length > 0 && [view.guide.topics.length > 1 && el("h3", {}, topic.title), draw(own, topic)];
    });
  }

  /** Where a result stands on the page. What is settled shows whether or not its topic was chosen. */
  function groupOf(view, outcome) {
    const { kind } = view.verdicts.get(outcome.key);
    const isWanted = view.wanted.includes(outcome);
    if (outcome === view.lead) return "lead";
    if (!isWanted && view.site.state(outcome.node).missing?.length) return "open";
    if (PRESSING.includes(kind)) return "pressing";
    return kind === "none" && !isWanted ? "none" : "shown";
  }

  function results(view) {
    const groups = { lead: [], pressing: [], shown: [], none: [], open: [] };
    for (const outcome of view.outcomes.values()) groups[groupOf(view, outcome)].push(outcome);
    const cards = (outcomes) => outcomes.map((outcome) => result(view, outcome));
    const fold = (name, words, outcomes, content = cards(outcomes)) =>
      outcomes.length > 0 && view.fold(`:${name}`, { class: "fold" }, `${words} (${outcomes.length})`, content);
    // A topic that shows some results must not seem complete while others in it are open.
    const begun = view.guide.topics.filter((topic) =>
      groups.shown.some((outcome) => topic.outcomes.includes(outcome.key)),
    );
    const untouched = groups.open.filter((outcome) => !begun.some((topic) => topic.outcomes.includes(outcome.key)));
    const inPlace = (own, topic) => {
      const none = own.filter((outcome) => view.verdicts.get(outcome.key).kind === "none");
      const folded = view.outcomes.size > FEW && none.length > 2 ? none : [];
      return [
        cards(own.filter((outcome) => !folded.includes(outcome))),
        fold(
          `open ${topic.id}`,
          KINDS.open,
          groups.open.filter((outcome) => topic.outcomes.includes(outcome.key)),
        ),
        fold(`none ${topic.id}`, KINDS.none, folded),
      ];
    };
    return [
      el("h2", {}, "Results"),
      view.answers.steps.size ? tally(view) : el("p", { class: "muted" }, "They fill in as you answer."),
      cards(groups.lead),
      groups.pressing.length > 0 && [el("h3", {}, "Needs attention"), cards(groups.pressing)],
      byTopic(view, groups.shown, inPlace),
      el(
        "div",
        { class: "rest" },
        fold("open", "Other topics, still open", untouched, byTopic(view, untouched, cards)),
        fold(
          "none",
          `${KINDS.none}, on your answers and our assumptions`,
          groups.none,
          byTopic(view, groups.none, cards),
        ),
      ),
    ];
  }

  /** The assumed facts and the awaited findings that bear on what the resident asked about. */
  function bearing(view) {
    const whys = view.wanted.map(view.why).filter(Boolean);
    const facts = (keys) => [...new Set(keys)].map((key) => view.answers.facts.get(key));
    const near = facts(whys.flatMap((why) => Object.keys(why.assumed)));
    const far = facts(Object.keys(view.result.assumed)).filter((fact) => !near.includes(fact));
    return { near, far, awaited: facts(whys.flatMap((why) => why.missing ?? [])).filter((fact) => fact.judge) };
  }

  function ledger(view) {
    const { answers, site } = view;
    const { near, far, awaited } = bearing(view);
    const answered = [...answers.steps.keys()].map((key) => answers.facts.get(key)).filter(Boolean);
    const lines = (facts) =>
      list(
        facts.map((fact) => [
          `${capitalized(fact.name)}: `,
          el("b", {}, answers.shown(fact.key, site)),
          " ",
          changeButton(view, fact),
        ]),
      );
    const assumed = (facts) =>
      assumptions(
        view,
        facts.map((fact) => fact.key),
      );
    const section = (title, note, ...content) =>
      content.some(Boolean) &&
      el("section", { "aria-label": title }, el("h2", {}, title), note && el("p", { class: "muted" }, note), content);
    const judged = (fact) => fact.judge;
    const own = (fact) => !fact.judge;
    const given = answered.filter(own);
    const day = el("input", { type: "date", class: "field", id: "day", value: answers.asOf, max: "9999-12-31" });
    const setDay = (event) => {
      event.preventDefault();
      view.setDay(day.value);
    };
    return [
      section(
        "Your answers",
        null,
        given.length > FEW
          ? view.fold(":answers", { class: "fold" }, `All ${given.length}`, lines(given))
          : lines(given),
      ),
      section(
        "What we assumed",
        "This is the ordinary case. Change any that is not true of your project.",
        assumed(near.filter(own)),
        far.length > 0 &&
          view.fold(":assumed", { class: "fold" }, `For the other results (${far.length})`, assumed(far)),
      ),
      section(
        "For an official to find",
        "You are not asked these, and this site never makes such a finding.",
        lines(answered.filter(judged)),
        assumed(near.filter(judged)),
        list(
          awaited.map((fact) => [
            `${capitalized(fact.name)}: `,
            el("b", {}, "awaited"),
            ` from ${published.official(fact.judge)} `,
            changeButton(view, fact, "Record"),
          ]),
        ),
      ),
      el(
        "form",
        { class: "amount day", submit: setDay },
        el("label", { for: "day" }, "Results as of"),
        day,
        el("button", { class: "button", id: "set-day" }, "Set"),
      ),
    ];
  }

  Object.assign(published, { chooser, ending, tally, results, ledger });
})();
