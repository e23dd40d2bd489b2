// Search by provision. The theme's own search knows only headings, and cuts "12-9.10" into numbers.
"use strict";

(async () => {
  const { el, url, cite, counted, wordsOf, excerpt } = globalThis.published;
  const SHOWN = 60;
  /** What a resident may type, and what a code may say for it. */
  const SYNONYMS = [
    ["setback", "buffer", "protective area", "separation distance", "required yard"],
    ["fee", "charge"],
    ["fine", "penalty", "forfeiture"],
    ["permit", "license"],
    ["paving", "pavement", "impervious"],
    ["house", "home", "dwelling", "residence"],
    ["trash", "garbage", "refuse", "rubbish", "solid waste"],
    ["shed", "outbuilding", "accessory building", "accessory structure"],
    ["exempt", "exemption", "exception"],
    ["chicken", "hen", "poultry", "fowl"],
    ["car", "automobile", "vehicle"],
  ];
  const SMALL_WORDS = new Set("a an and are can do does for how i in is it my of on or the to what".split(" "));
  const WORD = /\d+(?:[.,]\d+)*|\p{L}+/gu;

  const page = /** @type {HTMLElement} */ (document.querySelector("[data-search]"));
  const input = /** @type {HTMLInputElement} */ (page.querySelector("input"));
  const status = /** @type {HTMLElement} */ (page.querySelector("[role=status]"));
  const list = /** @type {HTMLElement} */ (page.querySelector("ol"));
  const ordinances = await Promise.all((page.dataset.search ?? "").split(" ").map(wordsOf));

  /** @param {string} text */
  const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  /** @param {string} text */
  const wordsIn = (text) => folded(text).match(WORD) ?? [];
  /** "Sec. 400-46 c (3)" and "400-46C(3)" give the same key; "12-9.1" and "12-91" do not. @param {string} text */
  const addressKey = (text) =>
    folded(text)
      .replace(/§|\bsec(tions?|s?)\b/g, " ")
      .match(/\d+|\p{L}+/gu)
      ?.join(" ") ?? "";

  /** @type {Map<string, string>} */
  const stems = new Map([["feet", "foot"]]);
  /** "Fee" and "fees" have one stem, and "feet" and "feed" each another. @param {string} word */
  function stem(word) {
    let found = stems.get(word);
    if (found === undefined) {
      found = word
        .replace(/(?<=\d),/g, "")
        .replace(/(?<=..)ie[sd]$/, "y")
        .replace(/(?<=x)es$/, "")
        .replace(/(?<=..[^sui])s$/, "");
      const bare = found.replace(/(?<=..[^e]|...e(?=i))(ing|ed)$/, "");
      // A short word keeps its "e", so that "fine" is not "fin"; and so "paving" must get it back.
      const restored = /^[^aeiou][aeiou][^aeiouwxy]$/.test(bare) ? `${bare}e` : bare.replace(/([^lsz])\1$/, "$1");
      found = bare === found || !/[aeiouy]/.test(bare) ? found : restored;
      stems.set(word, (found = found.replace(/(?<=...[^e])e$/, "")));
    }
    return found;
  }

  /** Each word, and each two as one: "storm water" is "stormwater" too. @param {string} text */
  function keysOf(text) {
    const words = wordsIn(text);
    return new Set(words.flatMap((word, at) => (at ? [stem(word), stem(words[at - 1] + word)] : [stem(word)])));
  }

  /** Each provision is read with the headings and the opening words of those above it. */
  function provisionsOf(data) {
    const above = [];
    return data.provisions.map(({ address, heading = "", href, text, enacted, end, cite: named }, at) => {
      while (above.length && above.at(-1).end <= at) above.pop();
      const context = above.map((each) => each.keys);
      above.push({ end, keys: keysOf(`${heading} ${text.slice(0, 200)}`) });
      const keys = [addressKey(address), addressKey(address.replace(/^[a-z].*:/, ""))];
      const isSchedule = named && heading && !/[:(]/.test(address);
      const title = isSchedule ? heading : `${named ?? cite(address)} ${heading}`.trim();
      return { title, heading, keys, address, href, text, enacted, context };
    });
  }

  const entries = ordinances.flatMap((data) => {
    const defined = (kind) => (each) => ({ ...each, kind, title: each.name, href: `glossary.html#${each.anchor}` });
    const parts = [{ heading: data.name, anchor: "preamble", text: data.preamble }, ...data.parts];
    return [
      ...data.terms.map(defined("Defined term")),
      ...provisionsOf(data),
      ...parts
        .slice(data.preamble ? 0 : 1)
        .map((each) => ({ ...each, title: each.heading, href: `index.html#${each.anchor}` })),
      ...data.outcomes.map(({ label, href }) => ({ kind: "Decision tree", title: label, href, text: "" })),
      ...data.explained.map(defined("Our explanation")),
    ].map((entry) => ({
      context: [],
      ...entry,
      data,
      head: keysOf(entry.heading ?? entry.title),
      body: keysOf(`${entry.text} ${entry.enacted ?? ""}`),
    }));
  });
  const occurs = (key) => entries.some((entry) => entry.head.has(key) || entry.body.has(key));
  const phraseKey = (phrase) => stem(wordsIn(phrase).join(""));
  const synonyms = SYNONYMS.map((group) => group.map(phraseKey));

  /** For each word of a query: the keys that it matches outright, and those that only mean the same. */
  function termsOf(query) {
    const all = wordsIn(query);
    const terms = all.map((word, at) => {
      const joined = [at && stem(all[at - 1] + word), all[at + 1] && stem(word + all[at + 1])];
      const own = [stem(word), ...joined.filter(Boolean)];
      // A word that is still being typed stands for those that it begins.
      if (at === all.length - 1 && /^\D{3}/.test(word) && !own.some(occurs) && !synonyms.flat().includes(own[0])) {
        own.push(...[...stems].filter(([whole]) => whole.startsWith(word)).map(([, key]) => key));
      }
      return { word, own, like: synonyms.filter((group) => own.some((key) => group.includes(key))).flat() };
    });
    const telling = terms.filter(({ word }) => !SMALL_WORDS.has(word));
    return telling.length ? telling : terms;
  }

  /** The words that an entry lacks, and its points for the others. */
  function score(entry, query, key, terms) {
    if (key && entry.keys?.includes(key)) {
      const isExact = folded(query).includes(folded(entry.address));
      return { lacks: 0, points: 1000 + Number(isExact) + Number(entry.keys[0] === key) };
    }
    const within = (keys, { own, like }) =>
      own.some((each) => keys.has(each)) ? 1 : like.some((each) => keys.has(each)) ? 0.3 : 0;
    const own = terms.map((term) => 2 * within(entry.head, term) + within(entry.body, term));
    const lacks = terms.filter((term, at) => !own[at] && !entry.context.some((keys) => within(keys, term))).length;
    const isPhrase = terms.length > 1 && entry.body.has(stem(terms[0].word + terms[1].word));
    const isTitle = folded(entry.heading ?? entry.title) === folded(query).trim();
    const points = own.reduce((sum, each) => sum + Math.sqrt(each), 0);
    // The law comes before what we say of it.
    const weight = ["Decision tree", "Our explanation"].includes(entry.kind) ? 0.7 : 1;
    return { lacks, points: points && weight * (points + Number(isPhrase) + 3 * Number(isTitle)) };
  }

  /** @returns {[number, number][]} where the matching words, or pairs of words, start and end */
  function matchesIn(text, wanted) {
    const words = [...text.matchAll(WORD)].map((found) => ({
      word: folded(found[0]),
      start: found.index,
      end: found.index + found[0].length,
    }));
    /** @type {[number, number][]} */
    const found = [];
    for (let at = 0; at < words.length; at++) {
      const [first, next] = [words[at], words[at + 1]];
      if (next && wanted.has(stem(first.word + next.word))) found.push([first.start, words[++at].end]);
      else if (wanted.has(stem(first.word))) found.push([first.start, first.end]);
    }
    return found;
  }

  function snippet(entry, wanted) {
    const own = entry.address && entry.text.length < 80 ? excerpt(entry.data, entry.address, 240) : entry.text;
    const whole = [own, entry.enacted ?? ""].find((each) => matchesIn(each, wanted).length) ?? own;
    const first = matchesIn(whole, wanted)[0]?.[0] ?? 0;
    const start = first > 120 ? whole.indexOf(" ", first - 80) + 1 : 0;
    const text = `${start ? "… " : ""}${whole.slice(start, start + 244)}${whole.length > start + 244 ? " …" : ""}`;
    const cuts = [0, ...matchesIn(text, wanted).flat()];
    return cuts
      .map((cut, at) => text.slice(cut, cuts[at + 1]))
      .map((piece, at) => (at % 2 ? el("mark", {}, piece) : piece));
  }

  function hit(entry, wanted) {
    const where = [entry.kind, ordinances.length > 1 && entry.data.name].filter(Boolean).join(" · ");
    const link = el("a", { href: url(entry.data.id, entry.href) }, entry.title);
    return el("li", {}, link, el("small", {}, where), el("p", {}, snippet(entry, wanted)));
  }

  function search() {
    const query = input.value.slice(0, 200);
    const [key, terms] = [addressKey(query), termsOf(query)];
    const scored = entries
      .map((entry) => ({ entry, ...score(entry, query, key, terms) }))
      .filter((each) => each.points);
    const fewest = scored.reduce((least, each) => Math.min(least, each.lacks), Infinity);
    // Parts of a citation that is not there would match every page with such a number on it.
    const kept = fewest && !/\p{L}{3}/u.test(key) ? [] : scored.filter((each) => each.lacks === fewest);
    const found = kept.sort((one, other) => other.points - one.points);
    const count = `${counted(found.length, "result")}${found.length > SHOWN ? `; these are the best ${SHOWN}` : ""}`;
    const partly = `Nothing has all of these words. With some of them: ${count}`;
    const said = !found.length ? "Nothing found. Try other words." : fewest ? partly : count;
    status.textContent = query.trim() ? said : "";
    const wanted = new Set(terms.flatMap(({ own, like }) => [...own, ...like]));
    list.replaceChildren(...found.slice(0, SHOWN).map(({ entry }) => hit(entry, wanted)));
  }

  input.value ||= new URLSearchParams(location.search).get("q") ?? "";
  input.addEventListener("input", () => {
    search();
    history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`);
  });
  input.focus();
  search();
})();
