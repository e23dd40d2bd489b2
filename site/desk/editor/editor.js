import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { diff } from "@codemirror/merge";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, Transaction } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { Refusal } from "../python/client.js";
import { blockAt, indentAt, setting, spotlight } from "./setting.js";

/** @import { ChangeDesc, Extension } from "@codemirror/state" */
/** @typedef {{from: number, to: number}} Place */
/** @typedef {Place & {insert: string}} Change */

const CHANGED = { message: "the text has changed there meanwhile, so nothing was done", help: "Try again" };

/** In the law's words, Enter starts a paragraph, as it does in Word. @param {EditorView} view */
function newParagraph({ state, dispatch }) {
  const { from, to } = state.selection.main;
  const block = blockAt(state, from);
  const line = state.doc.lineAt(from);
  const isProse = ["prose", "marked", "heading"].includes(block.kind) && !/^\s*($|#|\||[a-z ]+:)/.test(line.text);
  const indent = " ".repeat(Math.min(indentAt(state, isProse ? block.from : from), isProse ? Infinity : from - line.from));
  const insert = (isProse ? "\n\n" : "\n") + indent;
  const selection = { anchor: from + insert.length };
  dispatch(state.update({ changes: { from, to, insert }, selection, scrollIntoView: true, userEvent: "input" }));
  return true;
}

/** The text, and a way to find a place in it that Python gave for an earlier version. */
export class Editor {
  /** Those made since the draft was opened. @type {ChangeDesc[]} */
  #changes = [];
  #first = 0;
  #text = "";
  /** Whether the selection is being set by the desk, and not by the user. */
  isShowing = false;

  /** @param {HTMLElement} parent @param {Extension} extensions @param {(edited: boolean) => void} updated */
  constructor(parent, extensions, updated) {
    const listener = EditorView.updateListener.of((update) => {
      if (update.docChanged) {
        this.#changes.push(update.changes.desc);
        this.#text = update.state.doc.toString();
      }
      if (update.docChanged || update.selectionSet) updated(update.docChanged);
    });
    this.extensions = [
      [extensions, setting, spotlight, listener, history(), search({ top: true }), EditorView.lineWrapping],
      keymap.of([{ key: "Enter", run: newParagraph }, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "Text of the ordinance", spellcheck: "false", tabindex: "0" }),
    ];
    this.view = new EditorView({ parent, extensions: this.extensions });
  }

  get text() {
    return this.#text;
  }

  get version() {
    return this.#first + this.#changes.length;
  }

  get selection() {
    return this.view.state.selection.main;
  }

  /** @param {string} text */
  open(text) {
    this.#first = this.version + 1;
    this.#changes = [];
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
    this.view.scrollDOM.scrollTop = 0;
    this.#text = this.view.state.doc.toString();
  }

  /** Where a place of that version is now. @param {Place} place @param {number} version */
  moved({ from, to }, version) {
    let touched = version < this.#first;
    for (const change of this.#changes.slice(Math.max(0, version - this.#first))) {
      touched ||= Boolean(change.touchesRange(from, to));
      [from, to] = [from, to].map((at) => change.mapPos(Math.min(at, change.length)));
    }
    const end = this.view.state.doc.length;
    return { from: Math.min(from, end), to: Math.min(to, end), touched };
  }

  /** One step to undo. @param {Change} change @param {number} version the one that it was worked out for */
  apply(change, version) {
    const { from, to, touched } = this.moved(change, version);
    if (touched) throw new Refusal([CHANGED]);
    this.view.dispatch({ changes: { from, to, insert: change.insert }, annotations: isolateHistory.of("full") });
    this.show({ from: from + change.insert.length, to: from + change.insert.length });
  }

  /**
   * Changes only what differs, so that the cursor and the scroll stay.
   * @param {string} text @param {{version?: number, undoable?: boolean}} [options]
   */
  replace(text, { version = this.version, undoable = true } = {}) {
    if (version !== this.version) throw new Refusal([CHANGED]);
    const changes = diff(this.text, text, { scanLimit: 5000, timeout: 300 }).map((each) => ({
      from: each.fromA,
      to: each.toA,
      insert: text.slice(each.fromB, each.toB),
    }));
    this.view.dispatch({ changes, annotations: [isolateHistory.of("full"), Transaction.addToHistory.of(undoable)] });
  }

  /** To a screen reader. @param {string} words */
  announce(words) {
    this.view.dispatch({ effects: EditorView.announce.of(words) });
  }

  /** @param {Place} place @param {boolean} [focus] @param {"center" | "start"} [y] */
  show({ from, to }, focus = false, y = "center") {
    this.isShowing = true;
    const effects = EditorView.scrollIntoView(from, { y, yMargin: 32 });
    this.view.dispatch({ selection: { anchor: from, head: to }, effects });
    this.isShowing = false;
    if (focus) this.view.focus();
  }
}
