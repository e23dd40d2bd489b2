// A site beside the source. Its verdict and reasons follow every answer and every edit.
import { button, counted, field, fill, h, refill } from "../dom.js";
import { faults, notify } from "../messages.js";
import { Cancelled, settling } from "../python/client.js";
import { questionnaire } from "./questions.js";

const TONES = { complies: "good", does_not_comply: "bad", inconsistent: "bad", met: "good", unmet: "bad", conflict: "bad", judgment: "wait", gap: "wait" };
const MOST_CITES = 3;

/** @type {import("./tabs.js").Panel} */
export function tryPanel(desk, tab) {
  const { editor } = desk;
  let site = { answers: {}, asOf: "" };
  let form = questionnaire(site.answers, changed);
  /** Whether the user has opened or closed an answer, by its id. @type {Map<string, boolean>} */
  const toggled = new Map();
  let asked = "";

  const holder = h("div");
  const everything = h("input", { type: "checkbox", onchange: () => refresh(0) });
  const more = h("label", { class: "option" }, everything, "Show every question");
  const asOf = h("input", { type: "date", max: "9999-12-31", oninput: () => ((site.asOf = asOf.value), changed()) });
  const head = h("div", { class: "head" }, h("h2", null, "The site"), button("Start again", () => load({ answers: {}, asOf: "" }), "small quiet"));
  const questions = h("div", { class: "questions" }, head, holder, more, field("Decide as of (today, if blank)", asOf));
  const [verdict, words] = [h("div", { class: "verdict" }), h("div", { role: "status" })];
  const keep = button("Keep as an example", keepExample, "small");
  const answers = h("div", { class: "answers", tabIndex: 0, role: "region", "aria-label": "Answers and reasons" });
  fill(verdict, words, keep);
  fill(tab.body, questions, verdict, answers);
  tab.body.classList.add("trial");

  function changed() {
    desk.keeper.update({ site });
    waiting();
    refresh();
  }

  /** The verdict on show is for other facts or other rules, until the next one comes. */
  function waiting() {
    tab.body.ariaBusy = "true";
  }

  /** @param {typeof site} given */
  function load(given, isNew = true) {
    site = given;
    form = questionnaire(site.answers, changed);
    [asOf.value, asked] = [site.asOf, ""];
    fill(holder, form.element);
    toggled.clear();
    if (isNew) changed();
  }

  /** @param {string[]} cites */
  const links = (cites) => [
    ...cites.filter(Boolean).slice(0, MOST_CITES).map((address) => button(`§ ${address}`, () => desk.showProvision(address), "link")),
    cites.length > MOST_CITES && h("span", { class: "soft" }, ` and ${cites.length - MOST_CITES} more`),
  ];

  const reasonList = (reasons) =>
    reasons.length > 0 && h("ul", { class: "reasons" }, reasons.map((each) => h("li", null, each.text, links(each.cites), reasonList(each.reasons))));

  function answer(line) {
    const open = toggled.get(line.id) ?? line.isFirst;
    const name = `${line.name}${line.place ? ` (${line.place})` : ""}: `;
    const summary = h("summary", { class: TONES[line.kind] }, name, h("strong", null, line.items.length ? counted(line.items.length, "item") : line.result));
    summary.onclick = () => (toggled.set(line.id, !details.open), refresh(0));
    const own = [
      { text: [line.sentence, line.detail].filter(Boolean).join(" ") || "Under", cites: line.cites, reasons: [] },
      ...line.items.map(([text, address]) => ({ text, cites: [address], reasons: [] })),
    ];
    const details = h("details", { class: "answer", open }, summary, reasonList([...own, ...(line.reasons ?? [])]));
    return details;
  }

  function show(found) {
    form.update(found.questions);
    more.hidden = !found.hasMore;
    keep.hidden = !found.hasRules;
    // An answer that could not be read is not counted, so no verdict may be shown beside it as if it were.
    const [tone, headline, sentence] = !found.hasRules
      ? ["", "There are no rules yet", "Select a figure in the words to make one, or see the drafts under Rules."]
      : found.faults
        ? ["wait", `${counted(found.faults, "answer")} cannot be read`, "Below is what follows without it."]
        : [TONES[found.verdict] ?? (found.verdict ? "wait" : ""), found.headline, found.sentence];
    verdict.className = `verdict ${tone}`;
    if (words.textContent !== headline + sentence) fill(words, h("h2", null, headline), h("p", null, sentence));
    const noted = ({ text, place, cites }) => ({ text: place ? `${text} (${place})` : text, cites, reasons: [] });
    const [contradictions, notes] = [true, false].map((isFirst) =>
      found.notes
        .filter((_, index) => isFirst === (!index && found.verdict === "inconsistent"))
        .flatMap(({ title, notes: each }) => [h("h3", null, title), reasonList(each.map(noted))]),
    );
    refill(answers, contradictions, found.groups.flatMap(({ title, lines }) => [h("h3", null, title), ...lines.map(answer)]), notes);
  }

  const request = () => {
    const explained = [...toggled].filter(([, open]) => open).map(([id]) => id);
    return { answers: site.answers, as_of: site.asOf, everything: everything.checked, explained };
  };
  const state = () => JSON.stringify([editor.version, request(), desk.changesBeside]);

  const refresh = settling(async () => {
    const wanted = state();
    if (!tab.isShown()) return;
    try {
      const found = wanted !== asked && (await desk.quick.call("try_site", { draft: desk.draft, ...request() }));
      if (wanted !== state()) return;
      if (found) show(found);
    } catch (error) {
      if (error instanceof Cancelled) throw error;
      if (wanted !== state()) return;
      [verdict.className, keep.hidden] = ["verdict wait", true];
      fill(words, faults(error));
      fill(answers);
    }
    [asked, tab.body.ariaBusy] = [wanted, "false"];
  }, 150);

  async function keepExample() {
    const { version } = editor;
    const request = { draft: desk.draft, answers: site.answers, as_of: site.asOf };
    const { title, change } = await desk.job("Writing the example", desk.quick, "keep_example", request);
    editor.apply(change, version);
    const start = change.from + change.insert.indexOf(title);
    editor.show({ from: start, to: start + title.length }, true, "start");
    notify("example", "good", `Kept as “${title}”, at the end of the text. Type a better title, if you like.`);
  }

  desk.on(["open"], () => {
    load(desk.keeper.details.site ?? { answers: {}, asOf: "" }, false);
    [verdict.className, keep.hidden] = ["verdict", true];
    fill(words, "Working it out…");
    fill(answers);
  });
  desk.on(["edit"], waiting);
  desk.on(["review"], () => refresh(0));
  desk.on(["try"], (given) => (load(structuredClone(given)), tab.select()));
  return { name: "Try a site", shown: () => refresh(0) };
}
