// Lights the path that the resident's answers take through a decision tree, in the list and in the flowchart.
"use strict";

(async () => {
  const { el, run, Answers } = published;
  const id = document.getElementById("page").dataset.ordinance;
  if (!Answers.linked() && !Answers.stored(id)) return;
  await run(id, "checker.js");
  const answers = new Answers(id);
  const site = answers.examine();

  function isMet([node, answer, among]) {
    const { status, value, no_text } = site.state(node);
    if (answer === null) return status === "conflict" || Boolean(no_text);
    return status === "decided" && (among.length ? among.some((each) => value.includes(each)) : value) === answer;
  }

  function light(kind, name) {
    for (const part of document.querySelectorAll(`[data-${kind}="${name}"]`)) part.classList.add("lit");
  }

  /** Returns the leaf reached, or the step that the answers do not settle. */
  function follow(part) {
    if (part.dataset.jump) return follow(document.getElementById(part.dataset.jump));
    light("step", part.dataset.step);
    const branches = [...part.querySelectorAll(":scope > ul > li")];
    const taken = branches.find((branch) => JSON.parse(branch.dataset.when).some((group) => group.every(isMet)));
    if (!taken) return part;
    light("branch", taken.dataset.branch);
    light("step", taken.dataset.branch);
    taken.querySelector(".says").append(el("small", {}, " (your project)"));
    return follow(taken.lastElementChild);
  }

  const { effective } = answers.checker.ordinance;
  const isTooEarly = effective && answers.asOf < effective;
  const end = !isTooEarly && follow(document.querySelector(".tree > [data-step]"));
  const words = isTooEarly
    ? "No path is lit, since the ordinance is not in effect on the day that you asked about. "
    : end.matches(".leaf")
      ? [
          "Your path is lit. With your answers and our assumptions it ends at: ",
          el("b", {}, end.querySelector("b").textContent),
          " · ",
        ]
      : `Your path is lit as far as question ${end.querySelector(".count").textContent}, which needs more facts. `;
  const back = el("a", { href: `check.html#${answers.written()}` }, "Back to your answers");
  document.getElementById("path").replaceChildren(el("span", {}, words, back));
  for (const link of document.querySelectorAll("#page a[href^='tree-']")) {
    link.setAttribute("href", `${link.getAttribute("href")}#${answers.written()}`);
  }
})();
