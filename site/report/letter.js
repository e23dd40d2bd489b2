// The letter of `ordc report`, for a browser. It follows `ordc.outputs.report.letter`.
//
//   const letter = ordcLetter.write(checker.examine(facts).overview(), stationery, { project: "Corner shop" });
//   page.append(ordcLetter.render(letter));
//
// `stationery` is what `ordc.outputs.report.particulars.for_browser` gives, and printed.css styles the result.
"use strict";

/** @type {any} */ (globalThis).ordcLetter = (() => {
  const [MOST_LISTED, MOST_ASKED] = [15, 8];
  const SET_ASIDE = ["exempt", "inapplicable"];

  const capitalized = (text) => text.replace(/^./su, (first) => first.toUpperCase());
  const unbroken = (text) => text.replaceAll("§ ", "§\u00a0");
  const cites = (addresses) => unbroken(addresses.map((at) => (at ? `§ ${at}` : "this ordinance")).join(", "));
  const placed = (words, place) => (place ? `${words} (${place})` : words);
  const stop = (words) => (!words || /[.?!]$/.test(words) ? words : `${words}.`);
  const linesIn = (...texts) =>
    texts.flatMap((text) => (text ?? "").split("\n").map((line) => line.trim())).filter(Boolean);
  const entry = (text, cited = "") => ({ title: "", text, cites: cited, points: [], number: 0 });
  const noted = (note) => entry(stop(placed(note.text, note.place)), cites(note.cites));

  /** @param {Array<[any, any]>} pairs @returns {Map<any, any[]>} */
  function grouped(pairs) {
    const groups = new Map();
    for (const [key, each] of pairs) (groups.get(key) ?? groups.set(key, []).get(key)).push(each);
    return groups;
  }

  function answered(line) {
    if (line.sentence) return entry(stop(placed(line.sentence, line.place)), cites(line.cites));
    const detail = ["conflict", "gap"].includes(line.kind) ? line.detail : "";
    return entry(`${placed(line.name, line.place)}: ${stop(line.result)} ${detail}`.trim(), cites(line.cites));
  }

  function deficiency(say, line, number) {
    const excuse = line.judge ? ` ${capitalized(say("letter excuse", { judge: line.judge }))}` : "";
    const points = {
      required: stop(line.required),
      provided: stop(line.margin ? say("letter margin", line) : line.provided),
      ruling: line.is_ruled ? `${stop(line.result)} ${stop(line.reasons)}`.trim() : "",
      cure: line.kind === "excused" ? "" : stop(line.cure) + excuse,
    };
    const labelled = Object.entries(points).flatMap(([name, words]) => (words ? [[say(`letter ${name}`), words]] : []));
    return { title: placed(line.name, line.place), text: "", cites: cites(line.cites), points: labelled, number };
  }

  /** Each list's name, item and citation. An item says where it binds, unless that is wherever its list does. */
  function itemsIn(checklists) {
    const lists = grouped(checklists.filter(({ items }) => items.length).map((line) => [line.key, line]));
    return [...lists.values()].flatMap((lines) => {
      const places = grouped(lines.flatMap(({ items, place }) => items.map((item) => [JSON.stringify(item), place])));
      return [...places].map(([key, own]) => {
        const [item, address] = JSON.parse(key);
        const where = own.length < lines.length || lines.length === 1 ? own.join("; ") : "";
        return [lines[0].name, placed(item, where), cites([address])];
      });
    });
  }

  function conditions(say, lines) {
    const marked = lines.filter(({ role }) => role === "condition");
    const unmarked = marked.length ? [] : lines.filter(({ items, role }) => items.length && !role);
    const entries = [
      ...marked
        .filter(({ kind, sentence, result }) => kind === "answer" && (sentence || result !== "No"))
        .map(answered),
      ...itemsIn(marked).map(([, item, cited]) => entry(stop(capitalized(item)), cited)),
      ...unmarked.map(({ name }) => entry(say("letter checklist", { name }))),
    ];
    return [...new Map(entries.map((each) => [JSON.stringify(each), each])).values()];
  }

  function sections(say, found, paper, appendix) {
    function section(name, entries, most = 0) {
      const shown = most && appendix && entries.length > most + 1 ? entries.slice(0, most) : entries;
      const rest = shown.length < entries.length ? say("letter rest", { count: entries.length - shown.length }) : "";
      return entries.length
        ? { heading: say(`letter ${name}`), lead: say(`letter ${name} lead`), entries: shown, rest }
        : null;
    }
    const fixed = (name, lead, entries = []) => ({ heading: say(`letter ${name}`), lead, entries, rest: "" });
    const ofKind = (...kinds) => found.lines.filter(({ kind }) => kinds.includes(kind));
    const inRole = (wanted, lines) => lines.filter(({ role }) => role === wanted);
    const asked = ({ text, judge, place, cites: cited }) =>
      entry(placed(judge ? say("letter finding", { question: text, judge }) : text, place), cites(cited));
    let number = 0;
    const short = (kind) => ofKind(kind).map((line) => deficiency(say, line, (number += 1)));
    const plain = inRole("", ofKind("answer"));
    const answers = [
      ...inRole("scope", ofKind("answer", "no", "exempt")),
      ...inRole("target", ofKind("answer")),
      ...(plain.length <= MOST_LISTED ? plain : []),
    ];
    const dates = inRole("deadline", found.lines).filter(({ day }) => day >= found.day);
    const notices = paper.appeals.map(([text, address]) => entry(text, cites([address])));
    return [
      section("contradictions", found.contradictions.map(noted)),
      section("unmet", short("unmet")),
      section("judgments", short("judgment")),
      section("rulings", short("excused")),
      section("unclear", ofKind("conflict", "gap", "no_text").map(answered)),
      section("questions", found.questions.map(asked), MOST_ASKED),
      section("answers", answers.map(answered), MOST_LISTED),
      section("deadlines", dates.sort((one, other) => one.day.localeCompare(other.day)).map(answered), MOST_LISTED),
      section("conditions", conditions(say, found.lines)),
      section(
        "to_confirm",
        found.to_confirm.map(noted),
        ["provisional", "needs_judgment"].includes(found.verdict) ? 0 : MOST_LISTED,
      ) ?? fixed("to_confirm", say("letter on your word")),
      fixed("not encoded", unbroken(paper.uncovered)),
      fixed("appeal", notices.length ? "" : say("letter appeal unknown"), notices),
    ].filter(Boolean);
  }

  function tables(say, found) {
    const table = (name, rows) => ({
      heading: say(`appendix ${name}`),
      columns: say(`appendix ${name} columns`).split("|"),
      rows,
    });
    const notes = (...groups) => groups.flat().map((note) => [placed(note.text, note.place), cites(note.cites)]);
    const joined = (pairs) => [...grouped(pairs)].map(([key, words]) => [key, words.join("; ")]);
    const named = (line) => placed(line.name, line.place);
    const provided = (line) =>
      line.provided && line.provided === line.required ? say("appendix as required") : line.provided;
    const given = ({ value, judge }) => (judge ? say("letter as found", { words: value, judge }) : value);
    const live = found.lines.filter(({ kind }) => !SET_ASIDE.includes(kind));
    const tested = live.filter(({ role }) => role === "requirement");
    const others = live.filter(({ role, kind }) => !["requirement", "detail"].includes(role) && kind !== "checklist");
    const aside = found.lines.filter(({ kind, role }) => SET_ASIDE.includes(kind) && role === "requirement");
    const items = itemsIn(live.filter(({ role }) => role !== "condition"));
    return [
      table(
        "requirements",
        tested.map((line) => [named(line), line.required, provided(line), line.result, cites(line.cites)]),
      ),
      table(
        "answers",
        others.map((line) => [named(line), line.result, cites(line.cites)]),
      ),
      table("questions", notes(found.questions, found.other_questions)),
      table("checklists", joined(items.map(([name, item, cited]) => [name, `${item} (${cited})`]))),
      table("inapplicable", joined(aside.map((line) => [cites(line.cites), named(line)]))),
      table(
        "facts",
        joined(found.facts.map((note) => [note.text, note.place ? `${note.place}: ${given(note)}` : given(note)])),
      ),
      table("assumed", notes(found.to_confirm, found.assumed)),
      table("readings", notes(found.readings)),
    ].filter(({ rows }) => rows.length);
  }

  /** The letter as plain data. `details` may have addressee, address, project, parcel, file, signer, title and office. */
  function write(found, paper, details = {}, appendix = true) {
    const say = (phrase, values = {}) => paper.phrases[phrase].replace(/\{(\w+)\}/g, (_, name) => values[name]);
    const [office, addressee] = [details.office || paper.office, linesIn(details.addressee)];
    const [letterhead, known] = [
      linesIn(paper.jurisdiction, office),
      ["project", "parcel", "file"].filter((name) => details[name]),
    ];
    return {
      letterhead: letterhead.length ? letterhead : [say("letter title")],
      date: found.as_of,
      recipient: [...addressee, ...linesIn(details.address)],
      reference: [[say("letter subject"), paper.title], ...known.map((name) => [say(`letter ${name}`), details[name]])],
      greeting: say("letter greeting", { addressee: addressee[0] ?? say("letter applicant") }),
      opening: say("letter opening", { date: found.as_of }),
      conclusion: `${found.decision} ${found.counts}`.trim(),
      sections: sections(say, found, paper, appendix),
      closing: say("letter closing"),
      signature: [say("letter signature"), ...linesIn(details.signer || say("letter signer"), details.title, office)],
      caution: say("letter caution"),
      notice: paper.notice,
      appendix: say("letter appendix"),
      tables: appendix ? tables(say, found) : [],
      source: say("letter source", { hash: paper.source_hash }),
    };
  }

  /** All words go in as text. An element with nothing in it is left out. @returns {any} */
  function element(tag, ...children) {
    const content = children.flat(Infinity).filter(Boolean);
    const made = document.createElement(tag);
    made.append(...content);
    return content.length || ["td", "br", "hr"].includes(tag) ? made : null;
  }

  const stacked = (lines) => lines.map((line, at) => [at ? element("br") : null, line]);

  function renderSection({ heading, lead, entries, rest }) {
    const item = ({ title, text, cites: cited, points }) =>
      points.length
        ? stacked([
            [element("strong", title), `, ${cited}`],
            ...points.map(([label, words]) => [element("em", `${label}:`), ` ${words}`]),
          ])
        : placed(text, cited);
    const list = element(
      entries[0]?.number ? "ol" : "ul",
      entries.map((each) => element("li", item(each))),
    );
    if (entries[0]?.number) list.start = entries[0].number;
    return [element("h2", heading), element("p", lead), list, element("p", rest)];
  }

  function renderTable({ heading, columns, rows }) {
    const row = (tag, cells) =>
      element(
        "tr",
        cells.map((cell) => element(tag, cell)),
      );
    const table = element(
      "table",
      element("thead", row("th", columns)),
      element(
        "tbody",
        rows.map((cells) => row("td", cells)),
      ),
    );
    return [element("h2", heading), Object.assign(element("div", table), { className: "table", tabIndex: 0 })];
  }

  /** @returns {HTMLElement} */
  function render(letter) {
    const whole = element(
      "div",
      element("h1", letter.letterhead[0]),
      [letter.letterhead.slice(1), [letter.date], letter.recipient].map((lines) => element("p", stacked(lines))),
      element("p", stacked(letter.reference.map(([label, words]) => [element("strong", `${label}:`), ` ${words}`]))),
      element("p", letter.greeting),
      element("p", letter.opening),
      element("blockquote", element("p", element("strong", letter.conclusion))),
      letter.sections.map(renderSection),
      element("p", stacked([letter.closing, "\u00a0", ...letter.signature])),
      element("p", element("em", `${letter.caution} ${letter.notice}`.trim())),
      letter.tables.length ? [element("hr"), element("h1", letter.appendix), letter.tables.map(renderTable)] : null,
      element("p", letter.source),
    );
    return Object.assign(whole, { className: "printed" });
  }

  return { write, render };
})();
