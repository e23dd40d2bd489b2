// The tools above the text: inserting, moving and deleting provisions, each with its renumbering.
import { redo, undo } from "@codemirror/commands";
import { openSearchPanel } from "@codemirror/search";
import { button, byId, counted, field, h, select } from "../dom.js";
import { isFolded, setFolded } from "../editor/setting.js";
import { dialog, notify, sentence, withdraw } from "../messages.js";
import { Refusal } from "../python/client.js";

/** @import { Desk } from "../desk.js" */

/** @type {[string, string][]} */
const PLACES = [
  ["after", "After"],
  ["before", "Before"],
  ["within", "As the last part of"],
];

/** @param {Desk} desk */
export function arranging(desk) {
  const { editor } = desk;

  /** @param {{name: string, texts: string[]}[]} others with their texts before and after @param {number} side */
  function follow(others, side) {
    for (const { name, texts } of others) {
      const keeper = desk.siblings.find((each) => each.details.name === name);
      if (keeper?.text !== texts[1 - side] || keeper.text === texts[side]) continue;
      keeper.mark(`Before renumbering ${desk.keeper.details.name}`);
      keeper.edit(texts[side]);
      desk.changedBeside();
    }
  }

  function provisions() {
    if (!desk.look.outline.length) {
      throw new Refusal([{ message: "no provision has been read yet", help: 'Wait a moment, or type a heading such as "§ 1-1. Purpose."' }]);
    }
    const options = desk.look.outline.map(({ address, cite, words }) => /** @type {[string, string]} */ ([address, `${cite}  ${words.slice(0, 50)}`]));
    return select(options, desk.here?.address);
  }

  /** @param {string} name @param {Record<string, unknown>} request @param {string} label */
  async function change(name, request, label) {
    const { version, text } = editor;
    const { draft } = desk;
    const done = await desk.job("Renumbering", desk.quick, name, { draft, ...request });
    desk.replace(done.text, label, version);
    const others = done.elsewhere.map((each) => ({ name: each.name, texts: [draft.beside[each.name], each.text] }));
    if (others.length) desk.keepInStep([text, done.text], (side) => follow(others, side));
    desk.keeper.update({ numbered: done.text });
    if (done.focus) editor.show(done.focus);
    report(done);
  }

  function report({ moves, citations: own, reviews, elsewhere }) {
    const citations = [...own, ...elsewhere.flatMap((each) => each.citations)];
    const changed = elsewhere.filter((each) => each.citations.length).map((each) => each.name);
    const { version } = editor;
    const renumbered = moves.filter((move) => move.old && move.new).length;
    const added = moves.find((move) => !move.old);
    const counts = `${counted(renumbered, "provision")} and ${counted(citations.length, "citation")} renumbered.${changed.length ? ` That changed ${changed.join(", ")} too.` : ""}`;
    const words = moves.length ? `${added ? `Added § ${added.new}. ` : ""}${counts}` : "Nothing needed renumbering.";
    const table = (headings, rows) =>
      rows.length && h("table", null, h("tr", null, headings.map((each) => h("th", null, each))), rows.map((row) => h("tr", null, row.map((cell) => h("td", null, cell)))));
    const details = () =>
      dialog("What was renumbered", [
        table(["Provision", "Is now"], moves.map((move) => [move.old ?? "(new)", move.new ?? "(deleted)"])) || null,
        table(["In", "Citation", "Is now"], citations.map((each) => [`§ ${each.address}`, each.old, each.new])) || null,
      ]);
    const doubts = reviews.map((each) =>
      h("p", null, "Please review ", button(each.cite || "this", () => editor.show(editor.moved(each, version), true), "link"), `: ${sentence(each.message)}`),
    );
    doubts.push(...elsewhere.flatMap(({ name, reviews: theirs }) => theirs.map((each) => h("p", null, `Please review ${name}: ${sentence(each)}`))));
    notify("renumber", doubts.length ? "wait" : "good", [h("p", null, words), ...doubts], moves.length ? [button("Details", details)] : []);
  }

  function insert() {
    const [where, beside] = [select(PLACES), provisions()];
    const [title, words] = [h("input"), h("textarea", { rows: 4 })];
    const titled = field("Title of the new section", title);
    function adapt() {
      const isSection = where.value !== "within" && !desk.look.outline[beside.selectedIndex].depth;
      [titled.hidden, title.required, words.required] = [!isSection, isSection, !isSection];
    }
    where.onchange = beside.onchange = adapt;
    adapt();
    const act = () => change("insert", { where: where.value, address: beside.value, words: words.value, title: title.value }, "Before inserting");
    const note = h("p", { class: "soft" }, "Leave out its number. Cite other provisions as they are numbered now: every citation is brought up to date.");
    const place = h("div", { class: "pair" }, field("Place", where), field("Provision", beside));
    return dialog("Insert a provision", [place, titled, field("Its words", words), note], [{ label: "Insert", act }]);
  }

  function move() {
    const [moved, where, beside] = [provisions(), select(PLACES), provisions()];
    const act = () => change("move", { moved: moved.value, where: where.value, address: beside.value }, "Before moving");
    const note = h("p", { class: "soft" }, "Its parts and its rules go with it, and every citation is brought up to date.");
    const place = h("div", { class: "pair" }, field("Place", where), field("Provision", beside));
    return dialog("Move a provision", [field("Provision to move", moved), place, note], [{ label: "Move", act }]);
  }

  function remove() {
    const chosen = provisions();
    const act = () => change("delete", { address: chosen.value }, "Before deleting");
    const note = h("p", { class: "soft" }, 'Its parts and its rules go too, and the gap closes. To keep the other numbers, type "Reserved." over its words instead.');
    return dialog("Delete a provision", [field("Provision", chosen), note], [{ label: "Delete", act }]);
  }

  function renumber() {
    const { numbered, before } = desk.keeper.details;
    return change("renumber", { earlier: [numbered ?? before, before] }, "Before renumbering");
  }

  const tools = {
    insert,
    move,
    renumber,
    delete: remove,
    undo: () => undo(editor.view),
    redo: () => redo(editor.view),
    find: () => openSearchPanel(editor.view),
    "make-rule": () => desk.emit("make-rule"),
    fold() {
      const folded = !editor.view.state.field(isFolded);
      editor.view.dispatch({ effects: setFolded.of(folded) });
      byId("fold").textContent = folded ? "Show rules" : "Fold rules";
    },
  };
  desk.on(["open"], () => withdraw("renumber"));
  desk.on(["open"], () => (byId("fold").textContent = "Fold rules"));
  for (const [id, act] of Object.entries(tools)) byId(id).onclick = async () => void (await act());
}
