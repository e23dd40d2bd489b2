// The examples, which run at every change, and the prover, which runs when it is asked to.
import { button, counted, fill, firstOf, h, refill } from "../dom.js";
import { faults, isCancelled, sentence } from "../messages.js";

const AT_A_TIME = 8;

/** @type {import("./tabs.js").Panel} */
export function testsPanel(desk, tab) {
  const { editor } = desk;
  const [heading, examples] = [h("h2"), h("ol", { class: "entries tight" })];
  const [proof, stale] = [h("div", { class: "proof", "aria-live": "polite" }), h("p", { class: "note wait", hidden: true }, "The text has changed since. Run the prover again.")];
  const run = button("Run the prover", prove, "primary");
  const about = h("p", { class: "soft" }, "It searches every possible site for rules that conflict, cases with no answer, and rules that never apply.");
  let most = AT_A_TIME;
  fill(tab.body, heading, examples, h("h2", null, "Conflicts and gaps"), about, run, stale, proof);

  function showExamples() {
    const { examples: all, exampleCount, version } = desk.review ?? { examples: [], exampleCount: 0, version: 0 };
    const failed = all.filter((each) => each.faults.length);
    const total = counted(exampleCount, "example");
    heading.textContent = !all.length ? "Examples" : failed.length ? `${failed.length} of ${total} failed` : `${total} passed`;
    if (!desk.review?.examplesDue) tab.badge(failed.length, "bad");
    const row = (example) => {
      const mark = h("span", { class: `tag ${example.faults.length ? "bad" : "good"}` }, example.faults.length ? "Fails" : "Passes");
      const open = button("Try it", async () => desk.emit("try", await desk.quick.call("example_site", { draft: desk.draft, at: editor.moved(example, version).from })), "link");
      open.ariaLabel = `Try it: ${example.title}`;
      const title = button([mark, h("span", null, example.title)], () => editor.show(editor.moved(example, version)), "entry inline");
      return h("li", null, h("div", { class: "head" }, title, open), example.faults.map((fault) => h("p", { class: "soft" }, sentence(fault[0].toUpperCase() + fault.slice(1)))));
    };
    const none = !desk.review || desk.review.examplesDue ? "Running them…" : exampleCount ? "They cannot run until the errors under Findings are mended." : "There are none yet. Try a site, and keep it as an example: it is then checked at every change.";
    const sorted = [...failed, ...all.filter((each) => !each.faults.length)];
    refill(examples, !all.length && h("li", { class: "soft plain" }, none), firstOf(sorted, most, row, () => ((most += 10 * AT_A_TIME), showExamples())));
  }

  async function prove() {
    const { version } = editor;
    const { keeper, draft } = desk;
    const card = (entry) => {
      const title = h("span", { class: "message" }, entry.title);
      const place = entry.from === undefined ? title : button(title, () => desk.show(entry, version), "entry");
      const open = entry.site && button("Open this site", () => desk.emit("try", entry.site), "small");
      return h("li", { class: `edged ${entry.state}` }, place, entry.sentence && h("p", null, entry.sentence), open);
    };
    if (run.ariaDisabled) return;
    run.ariaDisabled = "true";
    try {
      for (const thorough of [false, true]) {
        const label = thorough ? "Looking for dead rules and risky assumptions" : "Proving";
        const done = await desk.job(label, desk.slow, "prove", { draft, thorough }, ["prover"]);
        if (keeper !== desk.keeper) return;
        refill(proof, h("p", { class: `note ${!done.sound ? "bad" : thorough ? "good" : "wait"}` }, sentence(done.summary)), h("ol", { class: "entries" }, done.entries.map(card)));
        stale.hidden = version === editor.version;
      }
    } catch (error) {
      if (!isCancelled(error)) fill(proof, h("div", { class: "note bad" }, faults(error)));
    } finally {
      run.ariaDisabled = null;
    }
  }

  desk.on(["open"], () => {
    [most, stale.hidden] = [AT_A_TIME, true];
    fill(proof);
  });
  desk.on(["open", "review"], showExamples);
  desk.on(["edit", "beside"], () => (stale.hidden = !proof.firstChild));
  return { name: "Test" };
}
