// What is wrong, each finding beside its words, with its fixes.
import { setDiagnostics } from "@codemirror/lint";
import { button, byId, counted, download, field, fill, firstOf, h, refill } from "../dom.js";
import { dialog, sentence } from "../messages.js";
import { accountOf, needsOf } from "../screens/opening.js";

/** @import { Finding, Fix } from "../desk.js" */

const AT_A_TIME = 50;
const UNCHECKED = { findings: /** @type {Finding[]} */ ([]), version: 0 };

/** @type {import("./tabs.js").Panel} */
export function findingsPanel(desk, tab) {
  const { editor } = desk;
  const summary = h("h2", { "aria-live": "polite" });
  const steps = h("div", { class: "row" }, button("Previous", () => step(-1)), button("Next", () => step(1)));
  const list = h("ol", { class: "entries" });
  const account = h("div");
  const corrections = button("Download the correction list", async () => {
    download(await desk.job("Writing the correction list", desk.quick, "corrections", { draft: desk.draft }));
  });
  const foot = h("div", { class: "foot" }, corrections, h("p", { class: "soft small" }, "For the board, in Word. It lists what is still wrong in the text, so download it before you accept fixes."));
  let most = AT_A_TIME;
  /** @type {Finding | undefined} */
  let current;
  let place = 0;
  fill(tab.body, h("div", { class: "head" }, summary, steps), account, list, foot);

  /** @param {Finding} finding @param {Fix} fix @param {number} version */
  async function accept(finding, { change, needsReason }, version) {
    if (!needsReason) return editor.apply(change, version);
    const reason = h("input", { required: true, pattern: ".*\\S.*" });
    const act = () => editor.apply({ ...change, insert: change.insert + reason.value.trim() }, version);
    const note = h("p", { class: "soft" }, "The reason is written below the provision, and is printed in the correction list.");
    await dialog("Dismiss this finding", [h("p", null, sentence(finding.message)), field("Reason", reason), note], [{ label: "Dismiss", act }]);
  }

  /** @param {Finding} finding */
  function go(finding) {
    const { findings, version } = desk.review ?? UNCHECKED;
    [current, place] = [finding, findings.indexOf(finding)];
    most = Math.max(most, place + 1);
    editor.show(editor.moved(finding, version));
    editor.announce(`${finding.cite} ${finding.message}`);
    show();
    list.querySelector(".current")?.scrollIntoView({ block: "nearest" });
  }

  /** From the finding that is shown; or, once that is mended, to the one that took its place. @param {1 | -1} way */
  function step(way) {
    if (!desk.review?.findings.length) return;
    const { findings } = desk.review;
    const at = current ? findings.indexOf(current) : -1;
    tab.select();
    go(findings[at < 0 ? Math.min(place, findings.length - 1) : (at + way + findings.length) % findings.length]);
  }

  /** @param {Finding} finding @param {number} version */
  function card(finding, version) {
    const { severity, cite, message, help, fixes } = finding;
    const kind = h("span", { class: `tag ${severity === "error" ? "bad" : "wait"}` }, severity === "error" ? "Error" : "Query");
    const link = button([h("span", { class: "place" }, kind, cite), h("span", { class: "message" }, sentence(message))], () => go(finding), "entry");
    const offered = fixes.map((fix) => button(fix.needsReason ? "Dismiss…" : fix.title, () => accept(finding, fix, version), "small"));
    const advice = help.replace(/(^|[;,] |(?<=[.?]) )[^.;?]*add: erratum.*/i, "");
    return h("li", { class: finding === current ? "current" : "" }, link, advice && h("p", { class: "soft" }, sentence(advice)), offered.length > 0 && h("div", { class: "row" }, offered));
  }

  function show() {
    const { findings, version } = desk.review ?? UNCHECKED;
    const errors = findings.filter((each) => each.severity === "error").length;
    const queries = findings.length - errors;
    const counts = [errors && counted(errors, "error"), queries && counted(queries, "query").replace("querys", "queries")];
    const words = desk.review ? counts.filter(Boolean).join(" and ") || "No faults found" : "Checking…";
    if (summary.textContent !== words) summary.textContent = words;
    tab.badge(findings.length, errors ? "bad" : "wait");
    steps.hidden = !findings.length;
    foot.hidden = !desk.review;
    const clean = desk.review && !findings.length && h("li", { class: "soft plain" }, `Citations, numbering, defined terms, figures and rules were checked, in ${counted(desk.look.outline.length, "provision")}.`, desk.review.examplesDue && " The examples are still running.");
    const others = desk.review?.elsewhere.map((name) => h("li", { class: "plain note bad" }, button(name, () => desk.show({ file: name, from: 0, to: 0 }), "link"), " has errors, which keep this code's rules from being run.")) ?? [];
    refill(list, others, clean, firstOf(findings, most, (each) => card(each, version), () => ((most += AT_A_TIME), show())));
  }

  function underline() {
    const { findings, version } = desk.review ?? UNCHECKED;
    const marks = findings.map((finding) => ({
      ...finding,
      actions: finding.fixes.map((fix) => ({ name: fix.needsReason ? "Dismiss…" : fix.title, apply: () => accept(finding, fix, version) })),
    }));
    editor.view.dispatch(setDiagnostics(editor.view.state, marks));
  }

  function numberFrom() {
    const { keeper } = desk;
    const file = keeper.details.unnumbered;
    if (!file) return;
    const first = h("input", { required: true, value: file.start });
    async function act() {
      const { name, data } = /** @type {NonNullable<typeof file>} */ (file);
      const read = await desk.job(`Reading ${name}`, desk.quick, "read", { name, data, first_section: first.value }, needsOf(data));
      desk.replace(read.text, "Before numbering the sections");
      keeper.update({ before: read.text, account: read.account, unnumbered: { name, data, start: first.value } });
    }
    const note = h("p", { class: "soft" }, "The file is read again. Any edits that you have made are kept under Versions.");
    return dialog("Number the sections", [field("The first section's number", first), note], [{ label: "Read it again", act }]);
  }

  let told;
  function showAccount() {
    const { account: lines, unnumbered } = desk.keeper.details;
    if (told === (told = JSON.stringify([lines, unnumbered?.start]))) return;
    const guess = unnumbered && h("p", { class: "note wait" }, `The file prints no section numbers, so they start at ${unnumbered.start}. `, button("Change that", numberFrom, "link"));
    const needsLook = (lines?.length ?? 0) > 2;
    const heading = h("summary", null, lines?.[0], needsLook && h("strong", null, " See what to check."));
    fill(account, guess, lines?.length ? h("details", { class: "note" }, heading, accountOf(lines.slice(1))) : null);
  }

  desk.on(["open"], () => ([most, place] = [AT_A_TIME, 0]));
  desk.on(["open", "kept"], showAccount);
  desk.on(["open", "review"], () => {
    current = desk.review?.findings.find((each) => each.from === current?.from && each.message === current.message);
    byId("desk").dataset.checked = String(Boolean(desk.review));
    show();
    underline();
  });
  desk.on(["edit"], () => (byId("desk").dataset.checked = "false"));
  addEventListener("keydown", (event) => {
    if (event.key === "F8" && !document.querySelector("dialog")) step(event.shiftKey ? -1 : 1);
  });
  return { name: "Findings" };
}
