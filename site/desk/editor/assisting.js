// Hover, links and completion. Python is asked, and an answer that comes after the text has changed is dropped.
import { autocompletion } from "@codemirror/autocomplete";
import { activateHover, EditorView, hoverTooltip, keymap, showTooltip } from "@codemirror/view";
import { button, h } from "../dom.js";
import { blockAt } from "./setting.js";

/** @import { Desk } from "../desk.js" */

/** @param {Desk} desk */
export function assisting(desk) {
  /** @param {string} name @param {number} at */
  async function ask(name, at) {
    const version = desk.editor.version;
    const answer = await desk.quick.call(name, { draft: desk.draft, at }).catch(() => null);
    return version === desk.editor.version ? answer : null;
  }

  /** @param {number} at */
  function follow(at) {
    ask("hover", at).then((found) => found?.target && desk.show(found.target, desk.editor.version, true));
    return true;
  }

  const hover = hoverTooltip(async (_, at) => {
    const found = await ask("hover", at);
    if (!found) return null;
    const paragraphs = found.paragraphs.map(({ code, runs }) =>
      h(code ? "pre" : "p", null, runs.map(({ text, bold }) => (bold ? h("strong", null, text) : text))),
    );
    const leads = found.target && (found.target.file || found.target.from !== found.from);
    const link = leads && button("Go there", () => desk.show(found.target, desk.editor.version, true), "link");
    const dom = h("div", { class: "meaning", role: "status" }, paragraphs, link);
    return { pos: found.from, end: found.to, create: () => ({ dom }) };
  }, { hideOnChange: true });

  /** @param {import("@codemirror/autocomplete").CompletionContext} context */
  async function offers({ state, pos, explicit }) {
    const line = state.doc.lineAt(pos);
    const typed = line.text.slice(0, pos - line.from);
    // Someone who is writing the law's own words is not interrupted, except to finish a citation.
    const isFormal = ["formal", "header"].includes(blockAt(state, pos).kind) || /^\s*[a-z ]+:|^\s+[a-z]+$/.test(typed);
    if (!explicit && !isFormal && !/(§ ?|[Ss]ections? )[^ ]*$/.test(typed)) return null;
    const found = await ask("complete", pos);
    if (!found?.length) return null;
    const options = found.map(({ from, to, text, detail }) => ({
      label: text,
      detail,
      apply: (view) => view.dispatch({ changes: { from, to, insert: text }, selection: { anchor: from + text.length } }),
    }));
    return { from: pos, options, filter: false };
  }

  const offerRule = showTooltip.compute(["selection"], (state) => {
    const { from, to } = state.selection.main;
    if (to - from > 120 || !["prose", "marked"].includes(blockAt(state, from).kind)) return null;
    if (!/\d|\w \w/.test(state.sliceDoc(from, to)) || desk.editor.isShowing) return null;
    const dom = h("div", { class: "bubble" }, button("Make a rule from this", () => desk.emit("make-rule"), "primary"));
    return { pos: from, above: true, create: () => ({ dom }) };
  });

  return [
    hover,
    offerRule,
    // Nothing is chosen until an arrow key is pressed, so that Enter still starts a new line.
    autocompletion({ override: [offers], icons: false, selectOnOpen: false, activateOnTypingDelay: 250 }),
    keymap.of([
      { key: "Mod-Enter", run: (view) => follow(view.state.selection.main.head) },
      { key: "Mod-Shift-Enter", run: () => desk.emit("make-rule") },
      { key: "Mod-k", run: (view) => (activateHover(view, view.state.selection.main.head, 1), true) },
    ]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const at = view.posAtCoords(event);
        return (event.ctrlKey || event.metaKey) && at !== null && follow(at);
      },
      // A dropped file is opened, and not pasted in.
      drop: (event) => Boolean(event.dataTransfer?.files.length),
    }),
  ];
}
