// Search by provision. The theme's own search knows only headings, and cuts "12-9.10" into numbers.
"use strict";

(async () => {
  const { el, url, cite, counted, wordsOf, excerpt } = published;
  const SHOWN = 60;
  const page = document.querySelector("[data-search]");
  const input = page.querySelector("input");
  const [status, list] = [page.querySelector("[role=status]"), page.querySelector("ol")];
  const ordinances = await Promise.all(page.dataset.search.split(" ").map(wordsOf));

  const folded = (text) =>
    text
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .replace(/[\u2010-\u2015\u2212]/g, "-")
      .toLowerCase();
  /** "Sec. 400-46 c (3)" and "400-46C(3)" give the same key; "12-9.1" and "12-91" do not. */
  const addressKey = (text) =>
    folded(text)
      .replace(/^\s*(§+|sections?\b|secs?\b\.?)/, "")
      .match(/\d+|\p{L}+/gu)
      ?.join(" ") ?? "";
  const stem = (word) =>
    word.length > 4 ? word.replace(/(ies|ing|ed|es|s|y|e)$/, "") : word.replace(/(?<=...)s$/, "");
  const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

  const entries = ordinances.flatMap((data) =>
    [
      ...data.terms.map(({ name, anchor, text }) => ({
        kind: "Defined term",
        title: name,
        href: `glossary.html#${anchor}`,
        text,
      })),
      ...data.outcomes.map(({ label, href }) => ({ kind: "Decision tree", title: label, href, text: "" })),
      ...data.provisions.map(({ address, heading, href, text, enacted }) => ({
        title: `${cite(address)} ${heading ?? ""}`.trim(),
        key: addressKey(address),
        address,
        href,
        text,
        enacted,
      })),
    ].map((entry) => ({
      ...entry,
      data,
      head: folded(entry.title),
      body: folded(`${entry.text} ${entry.enacted ?? ""}`),
    })),
  );

  function patternsOf(query) {
    const words = folded(query)
      .replace(/["“”§]/g, " ")
      .split(/\s+/)
      .map((word) => word.replace(/[,;:?.]+$/, ""));
    return words.filter(Boolean).map((word) => {
      const body = /\d/.test(word) ? `${escaped(word)}(?!\\d|[.,]\\d)` : `${escaped(stem(word))}\\p{L}*`;
      return new RegExp(`(?<![\\p{L}\\d])${body}`, "iu");
    });
  }

  function score(entry, query, key, patterns) {
    if (key && entry.key === key) return folded(query).includes(folded(entry.address)) ? 1001 : 1000;
    if (!patterns.length || !patterns.every((each) => each.test(entry.head) || each.test(entry.body))) return 0;
    const phrase = folded(query).trim();
    const inHead = patterns.filter((each) => each.test(entry.head)).length / patterns.length;
    return 1 + 4 * inHead + 3 * entry.body.includes(phrase) + 5 * (entry.head === phrase);
  }

  function snippet(entry, patterns) {
    const any = new RegExp(`(${patterns.map((each) => each.source).join("|") || "$^"})`, "iu");
    const own = entry.address && entry.text.length < 80 ? excerpt(entry.data, entry.address, 240) : entry.text;
    const text = !any.test(own) && any.test(entry.enacted ?? "") ? entry.enacted : own;
    const start = text.search(any) > 120 ? text.indexOf(" ", text.search(any) - 80) + 1 : 0;
    const cut = `${start ? "… " : ""}${text.slice(start, start + 244)}${text.length > start + 244 ? " …" : ""}`;
    return cut.split(any).map((piece, at) => (at % 2 ? el("mark", {}, piece) : piece));
  }

  function search() {
    const query = input.value.slice(0, 200);
    const [key, patterns] = [addressKey(query), patternsOf(query)];
    const scored = entries.map((entry) => [score(entry, query, key, patterns), entry]).filter(([points]) => points);
    const found = scored.sort(([one], [other]) => other - one).map(([, entry]) => entry);
    const count = `${counted(found.length, "result")}${found.length > SHOWN ? `; these are the best ${SHOWN}` : ""}`;
    status.textContent = !query.trim() ? "" : found.length ? count : "Nothing found. Try fewer words, or other ones.";
    list.replaceChildren(
      ...found
        .slice(0, SHOWN)
        .map((entry) =>
          el(
            "li",
            {},
            el("a", { href: url(entry.data.id, entry.href) }, entry.title),
            el("small", {}, [entry.kind, ordinances.length > 1 && entry.data.name].filter(Boolean).join(" · ")),
            el("p", {}, snippet(entry, patterns)),
          ),
        ),
    );
  }

  input.value ||= new URLSearchParams(location.search).get("q") ?? "";
  input.addEventListener("input", () => {
    search();
    history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`);
  });
  input.focus();
  search();
})();
