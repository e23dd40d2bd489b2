// One result, and the reasons that it opens into.
"use strict";

(() => {
  const { el, cite, joined, excerpt, badge, capitalized, official, whatWouldChange } = published;
  const MOST_CITES = 4;

  function citation({ words }, address) {
    const href = words.byAddress.get(address)?.href;
    return href ? el("a", { class: "cite", href, "data-cite": address }, cite(address)) : cite(address);
  }

  const citations = (view, addresses) =>
    joined(
      addresses.map((address) => citation(view, address)),
      ", ",
    );
  const part = (heading, ...content) => content.flat().some(Boolean) && [el("b", { class: "tag" }, heading), content];
  const list = (items, attributes) =>
    items.length > 0 &&
    el(
      "ul",
      attributes,
      items.map((item) => el("li", {}, item)),
    );
  const fold = (summary, content) => content && el("details", { class: "fold" }, el("summary", {}, summary), content);

  function tree(view, reasons) {
    const cited = (cites) =>
      cites.length > 2 * MOST_CITES
        ? fold(`The ${cites.length} provisions`, citations(view, cites))
        : citations(view, cites);
    const branch = ({ text, cites, reasons: below }) => [capitalized(text), " ", cited(cites), tree(view, below)];
    return list(reasons.map(branch), { class: "because" });
  }

  function quotation(view, address) {
    const { enacted } = view.words.byAddress.get(address) ?? {};
    const text = excerpt(view.words, address, 700);
    return (
      text &&
      el(
        "blockquote",
        {},
        el("p", {}, citation(view, address), " ", text),
        enacted && enacted.length < 1500 && el("p", {}, el("b", {}, "As enacted: "), enacted),
      )
    );
  }

  function changeButton(view, fact, words = "Change") {
    const attributes = {
      type: "button",
      class: "link",
      "aria-label": `${words}: ${fact.name}`,
      click: () => view.ask(fact.key),
    };
    return el("button", attributes, words);
  }

  function assumption(fact) {
    const proviso = fact.judge ? `, unless ${official(fact.judge)} finds otherwise` : "";
    return [capitalized(fact.name), ": ", el("b", {}, fact.assumeShown), proviso];
  }

  const assumptions = (view, keys) =>
    list(
      keys.map((key) => view.answers.facts.get(key)).map((fact) => [assumption(fact), " ", changeButton(view, fact)]),
    );

  /** Of a checklist, even one that is still open: each item that is certain, and its address. */
  function itemsOf({ site }, outcome) {
    const holding = outcome.items.filter((rule) => site.state(rule.holds).value === true);
    return [
      ...new Map(holding.flatMap((rule) => (site.state(rule.value).value ?? []).map((item) => [item, rule.cite]))),
    ];
  }

  function waitingFor(view, outcome, missing) {
    const facts = missing.map((key) => view.answers.facts.get(key));
    const own = facts.filter((fact) => !fact.judge);
    const findings = facts.filter((fact) => fact.judge);
    const focus = { type: "button", class: "button", click: () => view.pursue(outcome) };
    return [
      part(
        "It may turn on",
        own.length > 0 && [
          el("p", {}, `${capitalized(own.map((fact) => fact.name).join("; "))}.`),
          el("p", {}, el("button", focus, "Answer these")),
        ],
      ),
      part(
        "For an official to find",
        list(findings.map((fact) => [fact.question, " ", changeButton(view, fact, "Record")])),
      ),
    ];
  }

  function reasons(view, outcome) {
    const why = view.why(outcome);
    if (!why) return [];
    const isOpen = why.status === "unknown";
    const items = itemsOf(view, outcome).map(([item, address]) => [capitalized(item), " ", citation(view, address)]);
    const readings = why.readings.map(({ address, text }) => [text, " ", citation(view, address)]);
    const grounds = tree(view, why.tree.reasons);
    return [
      part(isOpen ? "So far" : "The list", list(items, { class: "checklist" })),
      isOpen && waitingFor(view, outcome, why.missing),
      part("What would change it", list(whatWouldChange(outcome, view.answers, view.site), { class: "whatif" })),
      isOpen || items.length ? fold("The reasons", grounds) : part("Why", grounds),
      !items.length &&
        part(
          "The provision",
          why.cites.slice(0, MOST_CITES).map((address) => quotation(view, address)),
        ),
      fold("What we assumed", assumptions(view, Object.keys(why.assumed))),
      fold("Our readings, which are not enacted", list(readings)),
      el("p", {}, el("a", { href: `${outcome.tree}#${view.answers.written()}` }, "See your path in the decision tree")),
    ];
  }

  /** The reasons are worked out only once it is opened. */
  function result(view, outcome) {
    const verdict = view.verdicts.get(outcome.key);
    const cites = view.result.outcomes[outcome.key].cites ?? [];
    const cited = joined(
      cites.slice(0, MOST_CITES).map((address) => el("span", { class: "cite" }, cite(address))),
      ", ",
    );
    const body = el("div", { class: "reasons" });
    const fill = () => body.hasChildNodes() || body.append(el("div", {}, reasons(view, outcome)));
    const attributes = { class: `result is-${verdict.kind}`, "data-outcome": outcome.key };
    const summary = [
      el(
        "span",
        { class: "label" },
        outcome.label,
        " ",
        el("small", {}, verdict.note, " ", cited, cites.length > MOST_CITES && " and others"),
      ),
      badge(verdict),
    ];
    const made = view.fold(outcome.key, attributes, summary, body);
    made.addEventListener("toggle", fill);
    if (made.open) fill();
    return made;
  }

  Object.assign(published, { citation, citations, changeButton, assumption, assumptions, itemsOf, result, list });
})();
