// Puts the resident's own project beside each ordinance's rules.
"use strict";

(() => {
  const { el, Answers, guides, outcomesOf, verdictOf, badge } = published;
  const own = guides.map(({ id }) => new Answers(id, Answers.stored(id)));
  if (!own.some((answers) => Object.keys(answers.given).length)) return;

  const links = guides.map((guide, at) => {
    const borrowed = own.filter((answers) => answers !== own[at]).map((answers) => answers.portable());
    const answers = new Answers(guide.id, [...borrowed, own[at].written()].join("&"));
    const site = answers.examine();
    const outcomes = new Map(outcomesOf(guide).map((outcome) => [outcome.key, outcome]));
    for (const side of document.querySelectorAll(`.side[data-ordinance="${guide.id}"]`)) {
      const verdict = verdictOf(outcomes.get(side.dataset.outcome), site, answers.facts);
      side.querySelector(".tag").after(el("p", { class: "yours" }, "Your project: ", badge(verdict)));
      side.querySelector(".to-tree").hash = answers.written();
    }
    return el("a", { href: `${guide.id}/check.html#${answers.written()}` }, guide.name);
  });
  document
    .getElementById("compared")
    .replaceChildren(
      "Each shows its result for your project, with your answers carried across wherever the question is the same. See the reasons and assumptions, or answer more, under ",
      ...published.joined(links, " or "),
      ".",
    );
})();
