// The interview: whether the ordinance applies, then what the resident wants to know, a topic at a time.
"use strict";

(async () => {
  const { el, counted, Answers, outcomesOf, verdictOf, button, question, chooser, ending } = published;
  const FEW_QUESTIONS = 15;
  const [guide] = published.guides;
  const words = await published.wordsOf(guide.id);
  const outcomes = new Map(outcomesOf(guide).map((outcome) => [outcome.key, outcome]));
  const lead = outcomes.get(guide.lead);
  const isSmall = guide.topics.length < 2 || globalThis.ordc[guide.id].facts.length <= FEW_QUESTIONS;
  const opened = new Set();
  const byId = (id) => document.getElementById(id);
  let answers;
  let view;

  /** Everything that the panels draw from, for the answers as they stand. */
  function viewOf() {
    const site = answers.examine();
    const verdicts = new Map([...outcomes].map(([key, outcome]) => [key, verdictOf(outcome, site, answers.facts)]));
    const whys = new Map();
    const why = ({ key }) =>
      whys.get(key) ??
      whys
        .set(
          key,
          unlessImpossible(() => site.why(key)),
        )
        .get(key);
    const topics = chosenTopics();
    const wanted = [...new Set(topics.flatMap((topic) => topic.outcomes))].map((key) => outcomes.get(key));
    const result = unlessImpossible(() => answers.decide()) ?? piecedTogether(why);
    const hasChosen = answers.steps.has(Answers.ABOUT);
    return {
      guide,
      words,
      outcomes,
      lead,
      answers,
      site,
      verdicts,
      why,
      topics,
      wanted,
      result,
      hasChosen,
      ask,
      pursue,
      setDay,
      fold,
    };
  }

  /** Facts from a link may make a rule divide by zero. That outcome says so, and the others still show. */
  function unlessImpossible(work) {
    try {
      return work();
    } catch (error) {
      if (error instanceof answers.checker.EvaluationError) return null;
      throw error;
    }
  }

  function piecedTogether(why) {
    const each = [...outcomes].map(([key, outcome]) => [key, why(outcome) ?? { cites: [outcome.cite] }]);
    const assumed = Object.assign({}, ...each.map(([, found]) => found.assumed));
    return { outcomes: Object.fromEntries(each), assumed };
  }

  /** In the order that they are asked about. A single outcome that the resident pursued counts as a topic. */
  function chosenTopics() {
    const about = answers.steps.get(Answers.ABOUT) ?? [];
    const alone = (outcome) => ({ title: outcome.label, outcomes: [outcome.key] });
    return [
      ...(lead ? [{ ...alone(lead), title: "First, whether it applies" }] : []),
      ...about.filter((key) => outcomes.has(key)).map((key) => alone(outcomes.get(key))),
      ...guide.topics.filter((topic) => isSmall || about.includes(topic.id)),
    ];
  }

  /** Officials' findings are never asked for, and nothing is asked twice. */
  const questionsOf = (topic) =>
    view.site.questions(topic.outcomes).filter((key) => !answers.facts.get(key).judge && !answers.steps.has(key));

  /** A `details` that stays open when the page is drawn again. */
  function fold(name, attributes, summary, content) {
    const toggle = ({ target }) => (target.open ? opened.add(name) : opened.delete(name));
    return el("details", { ...attributes, open: opened.has(name), toggle }, el("summary", {}, summary), content);
  }

  function backButton() {
    const last = [...answers.steps].at(-1);
    const back = () => {
      answers.steps.delete(last[0]);
      draw(() =>
        last[0] === Answers.ABOUT ? topicStage(last[1]) : questionStage(last[0], "Your last question", last[1]),
      );
    };
    return last && button("Back", back, { class: "button quiet", name: "back" });
  }

  function questionStage(key, eyebrow, before, back = backButton()) {
    const fact = answers.facts.get(key);
    const answer = (value) => {
      if (value !== null) answers.decide({ [key]: value });
      if (value === null && ("assume" in fact || fact.judge)) answers.steps.delete(key);
      else answers.steps.set(key, value);
      draw();
    };
    return question(view, fact, { eyebrow, before, answer, back });
  }

  function topicStage(before) {
    // A topic that is shut only by an assumption of its own stays on offer, so that the assumption comes to light.
    const general = Object.keys((lead && view.why(lead)?.assumed) ?? {});
    const isAssumedAway = (key) =>
      Object.keys(view.why({ key })?.assumed ?? {}).some((fact) => !general.includes(fact));
    const isLive = (topic) =>
      topic.outcomes.some(
        (key) => key !== guide.lead && (view.verdicts.get(key).kind !== "none" || isAssumedAway(key)),
      );
    const choose = (ids) => {
      setAbout(ids);
      draw();
    };
    const topics = guide.topics.filter(isLive);
    return topics.length && !isSmall ? chooser(view, topics, { before, choose, back: backButton() }) : nextStage();
  }

  function nextStage() {
    const topic = view.topics.find((each) => questionsOf(each).length);
    if (topic) {
      const [key, ...rest] = questionsOf(topic);
      return questionStage(
        key,
        `${topic.title} · ${rest.length ? `at most ${counted(rest.length, "more question")}` : "last question"}`,
      );
    }
    const isLeft = guide.topics.some((each) => questionsOf(each).length);
    if (isLeft && !view.hasChosen) return topicStage([]);
    const more = isLeft && (() => draw(() => topicStage(answers.steps.get(Answers.ABOUT))));
    return ending(view, { more, back: backButton() });
  }

  function setAbout(ids) {
    answers.steps.delete(Answers.ABOUT);
    answers.steps.set(Answers.ABOUT, ids);
  }

  function ask(key) {
    const cancel = button("Cancel", () => draw(), { class: "button quiet" });
    draw(() => questionStage(key, "Change an answer", answers.steps.get(key), cancel));
  }

  function pursue(outcome) {
    for (const key of view.site.state(outcome.node).missing) answers.steps.delete(key);
    setAbout([...new Set([outcome.key, ...(answers.steps.get(Answers.ABOUT) ?? [])])]);
    draw();
  }

  function setDay(day) {
    answers.day = day;
    draw(nextStage, false);
    byId("set-day").focus();
  }

  function draw(stage = nextStage, focusing = true) {
    view = viewOf();
    const written = answers.written();
    history.replaceState(null, "", written ? `#${written}` : location.pathname + location.search);
    answers.store();
    byId("stage").replaceChildren(stage());
    byId("results").replaceChildren(el("div", {}, published.results(view)));
    byId("ledger").replaceChildren(el("div", {}, published.ledger(view)));
    for (const link of document.querySelectorAll("[data-carry]")) link.hash = answers.portable();
    if (focusing) {
      (byId("stage").querySelector("input.field") ?? byId("prompt")).focus({ preventScroll: true });
      const { top } = byId("stage").getBoundingClientRect();
      if (top < 60 || top > innerHeight / 2) byId("stage").scrollIntoView();
    }
  }

  function start(written) {
    answers = new Answers(guide.id, written);
    draw(nextStage, written === "");
    if (answers.dropped)
      published.announce(`Left out ${counted(answers.dropped, "answer")} that this ordinance does not take.`);
  }

  function save() {
    const href = URL.createObjectURL(new Blob([answers.file()], { type: "application/toml" }));
    el("a", { href, download: `${guide.id}-facts.toml` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  const determine = () => byId("determination").replaceChildren(published.determination(view));
  const link = () => Object.assign(new URL(location), { hash: answers.written() }).href;
  byId("share").addEventListener("click", () => published.copy(link(), "Copied a link that holds your answers."));
  byId("save").addEventListener("click", save);
  byId("print").addEventListener("click", () => print());
  byId("restart").addEventListener(
    "click",
    () => (!answers.steps.size || confirm("Clear all your answers?")) && start(""),
  );
  addEventListener("beforeprint", determine);
  matchMedia("print").addEventListener("change", determine);
  addEventListener("hashchange", () => Answers.linked() && start());
  start();
})();
