// What the edits change, in words and in effect: the board's packet, to read here and to download.
import { button, download, field, fill, h, refill, select, when } from "../dom.js";
import { bytesOf } from "../keeping/disk.js";
import { dialog, faults, isCancelled } from "../messages.js";
import { bringInAndTell, needsOf, pickFiles } from "../screens/opening.js";

const MARKS = { struck: "del", inserted: "ins" };

const words = (runs) => runs.map(({ text, bold, italic, mark }) => h(MARKS[mark] ?? (bold ? "strong" : italic ? "em" : "span"), null, text));

/** A paragraph or table of a printed document. */
function block({ rows, headed, runs, level, depth, marker }) {
  if (rows) {
    const row = (cells, index) => h("tr", null, cells.map((cell) => h(headed && !index ? "th" : "td", null, words(cell))));
    return h("table", null, h("tbody", null, rows.map(row)));
  }
  const element = h(level === null ? "p" : level > 1 ? "h4" : "h3", { class: marker ? "item" : "" }, words(runs));
  element.style.setProperty("--depth", String(depth));
  return element;
}

/** @type {import("./tabs.js").Panel} */
export function amendmentPanel(desk, tab) {
  const { editor } = desk;
  const [state, result] = [h("div"), h("div", { "aria-live": "polite" })];
  const other = h("div", { class: "foot" },
    h("h2", null, "A newer text from Word"),
    h("p", { class: "soft" }, "If the law was amended elsewhere, bring that file in. Its words replace these, and each rule stays with its provision."),
    button("Bring in a newer file…", async () => {
      const [chosen] = await pickFiles();
      if (chosen) await bringInAndTell(desk, chosen.file);
    }),
  );
  /** @type {{blocks: any[], packet: any, state: string} | null} */
  let compared = null;
  let isBusy = false;
  fill(tab.body, h("h2", null, "What your amendment changes"), state, result, other);

  /** In a code, an amendment takes in every chapter. */
  const amended = () => [desk.keeper, ...(desk.keeper.details.inCode ? desk.siblings : [])];
  const isUnchanged = () => amended().every((each) => each.details.before === each.text);
  let bases = 0;
  const now = () => `${editor.version} ${desk.changesBeside} ${bases}`;
  const isFresh = () => compared?.state === now();

  async function compare() {
    if (isBusy || isFresh()) return;
    const { draft, keeper } = desk;
    const { before: text } = keeper.details;
    const asked = now();
    const beside = { ...draft.beside, ...Object.fromEntries(amended().slice(1).map(({ details }) => [details.name, details.before])) };
    const before = { ...draft, beside, name: draft.in_code ? draft.name : draft.name.replace(/(\.ord)?$/i, "-before.ord"), text };
    isBusy = true;
    show();
    try {
      const done = await desk.job("Comparing", desk.slow, "amendment", { draft, before }, ["prover"]);
      if (keeper !== desk.keeper) return;
      compared = { ...done, state: asked };
      fill(result, h("article", { class: "printout" }, done.blocks.map(block)));
    } catch (error) {
      compared = null;
      fill(result, !isCancelled(error) && h("div", { class: "note bad" }, faults(error)));
    } finally {
      isBusy = false;
      show();
    }
  }

  async function changeBase() {
    const { keeper } = desk;
    async function fromFile() {
      const [chosen] = await pickFiles();
      if (!chosen) return;
      const data = await bytesOf(chosen.file);
      const read = await desk.job(`Reading ${chosen.name}`, desk.quick, "read", { name: chosen.name, data }, needsOf(data));
      keeper.update({ before: read.text, beforeName: chosen.name });
    }
    function fromNow() {
      for (const each of amended()) {
        each.mark("Start of an amendment");
        each.update({ before: each.text, beforeName: `the text of ${when(Date.now())}` });
      }
    }
    const versions = await keeper.versions();
    const chosen = select([["", "The present text"], ...versions.map(({ label, time }, index) => /** @type {[string, string]} */ ([String(index), `${label}, ${when(time)}`]))]);
    const version = () => versions[Number(chosen.value)];
    const act = () => (chosen.value ? keeper.update({ before: version().text, beforeName: `the version of ${when(version().time)}` }) : fromNow());
    const about = h("p", null, "Choose the law as it now stands, with its rules. Once an amendment is enacted, start the next from the present text.");
    if (await dialog("Compare with what?", [about, field("Text", chosen)], [{ label: "Compare with it", act }, { label: "Choose a file…", act: fromFile }])) bases++;
    show();
  }

  function show() {
    const beforeName = amended().length > 1 ? "the code before your changes" : desk.keeper.details.beforeName;
    const isSame = isUnchanged();
    const base = h("p", { class: "soft" }, `${isSame ? "The law is the same as in" : "Compared with"} ${beforeName}. `, button("Change that", changeBase, "link"));
    const fresh = isFresh() && compared;
    const main = fresh ? button("Download the board's packet", () => download(fresh.packet), "primary") : button(isBusy ? "Comparing…" : compared ? "Compare again" : "Compare", compare, "primary");
    const wider = fresh && button("Read it wide", () => dialog("The board's packet", [h("article", { class: "printout", tabIndex: 0 }, fresh.blocks.map(block))], [], "wide"));
    refill(state, base, !isSame && h("div", { class: "row" }, main, wider), compared && !fresh && !isSame && h("p", { class: "note wait" }, "The text has changed since this comparison."));
    result.hidden = isSame;
  }

  desk.on(["open"], () => {
    compared = null;
    fill(result);
  });
  desk.on(["edit", "beside"], () => tab.isShown() && show());
  return {
    name: "Amend",
    shown() {
      show();
      if (!isUnchanged()) compare();
    },
  };
}
