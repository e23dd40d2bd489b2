// The parts of the interview page around the question: the choice of topics, the results, and the answers so far.
"use strict";

(() => {
  const { el, counted, KINDS, badge, button, result, list, changeButton, assumptions, capitalized } = published;
  const PRESSING = ["unmet", "official", "unclear"];
  const heading = (words) => el("h2", { id: "prompt", tabindex: -1 }, words);

  /** The answer to "does it apply?", with what was assumed to reach it. */
  function headline(view) {
    const { lead } = view;
    if (!lead) return null;
    const verdict = view.verdicts.get(lead.key);
    const why = view.why(lead);
    const assumed = Object.keys(why?.assumed ?? {}).length;
    return el("div", { class: `headline is-${verdict.kind}` },
      el("p", {}, el("span", {}, lead.label), " ", badge(verdict)),
      el("small", {},
        published.citations(view, why?.cites.slice(0, 4) ?? []), " ", verdict.note,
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
      return el("label", { class: "choice" }, boxes.at(-1), el("span", {}, topic.title, withHint && el("small", {}, hint)));
    };
    const sections = [...new Set(topics.map((topic) => topic.section))].map((section) => {
      const own = topics.filter((topic) => topic.section === section);
      return own.length === 1
        ? tick(own[0], true)
        : el("fieldset", { class: "chips" }, el("legend", {}, section), own.map((topic) => tick(topic, false)));
    });
    const submit = (event) => {
      event.preventDefault();
      const chosen = boxes.filter((box) => box.checked).map((box) => box.value);
      if (chosen.length) choose(chosen);
      else fault.textContent = "Tick at least one topic, or ask about everything.";
    };
    return el("form", { id: "topics", submit },
      headline(view),
      el("div", { role: "group", "aria-labelledby": "prompt" }, heading("What do you want to know?"), el("div", { class: "choices" }, sections)),
      fault,
      el("p", { class: "actions" },
        el("button", { class: "button primary" }, "Next"),
        button("Ask me about everything", () => choose(view.guide.topics.map((topic) => topic.id))),
        back,
      ),
    );
  }

  function ending(view, { more, back }) {
    const open = view.wanted.filter((outcome) => view.verdicts.get(outcome.key).kind === "open").length;
    return el("div", { id: "finished" },
      headline(view),
      heading("No more questions"),
      el("p", {},
        open ? `${counted(open, "result")} still ${open === 1 ? "turns" : "turn"} on what you did not know. ` : "",
        more ? "You have not covered every topic, and the others may bind you too. " : "",
        "Open any result to see its reasons.",
      ),
      el("p", { class: "actions" }, more && button("Choose more topics", more, { class: "button primary" }), back),
    );
  }

  function tally(view, outcomes) {
    const kinds = outcomes.map((outcome) => view.verdicts.get(outcome.key).kind);
    const counts = Object.keys(KINDS).map((kind) => [kind, kinds.filter((each) => each === kind).length]);
    const shown = counts.filter(([, count]) => count);
    return el("p", { class: "tally" }, shown.map(([kind, count]) => [badge({ kind, words: `${KINDS[kind]}: ${count}` }), " "]));
  }

  function byTopic(view, outcomes) {
    return view.guide.topics.map((topic) => {
      const own = outcomes.filter((outcome) => topic.outcomes.includes(outcome.key));
      return own.length > 0 && [view.guide.topics.length > 1 && el("h3", {}, topic.title), own.map((outcome) => result(view, outcome))];
    });
  }

  /** What needs attention shows whatever the topics chosen; what is not required is folded away. */
  function results(view) {
    const isFew = view.outcomes.size <= 12;
    const groups = { lead: [], pressing: [], wanted: [], none: [], other: [] };
    for (const outcome of view.outcomes.values()) {
      const { kind } = view.verdicts.get(outcome.key);
      const isWanted = view.wanted.includes(outcome);
      const isPressing = PRESSING.includes(kind) && (isWanted || kind !== "official" || !view.site.state(outcome.node).missing);
      const rest = kind === "none" && !isFew ? "none" : isWanted || isFew ? "wanted" : "other";
      groups[outcome === view.lead ? "lead" : isPressing ? "pressing" : rest].push(outcome);
    }
    const fold = (name, words) =>
      groups[name].length > 0 && view.fold(`:${name}`, { class: "fold group" }, `${words} (${groups[name].length})`, byTopic(view, groups[name]));
    return [
      el("h2", {}, "Results"),
      view.answers.steps.size ? tally(view, [...view.outcomes.values()]) : el("p", { class: "muted" }, "They fill in as you answer."),
      groups.lead.map((outcome) => result(view, outcome)),
      groups.pressing.length > 0 && [el("h3", {}, "Needs attention"), groups.pressing.map((outcome) => result(view, outcome))],
      byTopic(view, groups.wanted),
      fold("none", "Not required, or does not apply"),
      fold("other", view.hasChosen ? "Topics that you did not choose" : "Everything else"),
    ];
  }

  /** The assumed facts and the awaited findings that bear on what the resident asked about. */
  function bearing(view) {
    const live = view.wanted.filter((outcome) => outcome === view.lead || view.verdicts.get(outcome.key).kind !== "none");
    const whys = (live.length ? live : view.wanted).map(view.why).filter(Boolean);
    const facts = (keys) => [...new Set(keys)].map((key) => view.answers.facts.get(key));
    const near = facts(whys.flatMap((why) => Object.keys(why.assumed)));
    const far = facts(Object.keys(view.result?.assumed ?? {})).filter((fact) => !near.includes(fact));
    return { near, far, awaited: facts(whys.flatMap((why) => why.missing ?? [])).filter((fact) => fact.judge) };
  }

  function ledger(view) {
    const { answers, site } = view;
    const { near, far, awaited } = bearing(view);
    const answered = [...answers.steps.keys()].map((key) => answers.facts.get(key)).filter(Boolean);
    const lines = (facts) => list(facts.map((fact) => [`${capitalized(fact.name)}: `, el("b", {}, answers.shown(fact.key, site)), " ", changeButton(view, fact)]));
    const assumed = (facts) => assumptions(view, facts.map((fact) => fact.key));
    const section = (title, note, ...content) =>
      content.some(Boolean) && el("section", { "aria-label": title }, el("h2", {}, title), note && el("p", { class: "muted" }, note), content);
    const judged = (fact) => fact.judge;
    const own = (fact) => !fact.judge;
    const day = el("input", { type: "date", class: "field", id: "day", value: view.result?.as_of ?? answers.day, max: "9999-12-31" });
    const setDay = (event) => {
      event.preventDefault();
      view.setDay(day.value);
    };
    return [
      section("Your answers", null, lines(answered.filter(own))),
      section("What we assumed", "This is the ordinary case. Change any that is not true of your project.",
        assumed(near.filter(own)),
        far.length > 0 && view.fold(":assumed", { class: "fold" }, `For the other results (${far.length})`, assumed(far)),
      ),
      section("For an official to find", "You are not asked these, and this site never makes such a finding.",
        lines(answered.filter(judged)),
        assumed(near.filter(judged)),
        list(awaited.map((fact) => [`${capitalized(fact.name)}: `, el("b", {}, "awaited"), ` from ${published.official(fact.judge)} `, changeButton(view, fact, "Record")])),
      ),
      el("form", { class: "amount day", submit: setDay }, el("label", { for: "day" }, "Results as of"), day, el("button", { class: "button", id: "set-day" }, "Set")),
    ];
  }

  Object.assign(published, { chooser, ending, results, ledger });
})();
