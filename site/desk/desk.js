// The open draft: its text, who keeps it, and what Python last said of it. Each part of the page listens to this.
import { byId } from "./dom.js";
import { assisting } from "./editor/assisting.js";
import { Editor } from "./editor/editor.js";
import { setLook } from "./editor/setting.js";
import { Keeper } from "./keeping/keeper.js";
import { keepLook, keptLook } from "./keeping/store.js";
import { notify, progress } from "./messages.js";
import { Python, settling } from "./python/client.js";

/** @import { Place, Change } from "./editor/editor.js" */
/** @import { Look } from "./editor/setting.js" */

/**
 * @typedef {{title: string, change: Change, needsReason: boolean}} Fix
 * @typedef {Place & {code: string, severity: "error" | "warning", message: string, help: string, cite: string,
 *   words: string, fixes: Fix[]}} Finding
 * @typedef {{version: number, findings: Finding[], examples: (Place & {title: string, faults: string[]})[],
 *   exampleCount: number, examplesDue: boolean, elsewhere: string[], coverage: Record<string, string>}} Review
 * @typedef {"open" | "edit" | "beside" | "cursor" | "look" | "review" | "kept" | "make-rule" | "try"} Happening
 */

const NO_LOOK = { version: 0, title: "", blocks: [], marks: [], outline: [] };

export class Desk {
  /** Answers while the user types. */
  quick = new Python();
  /** Proves, compares and builds, so that checking goes on meanwhile. It starts when it is first needed. */
  slow = new Python();
  keeper = new Keeper({ id: "", name: "", before: "", beforeName: "" }, "", 1);
  /** The other sources of its folder. @type {Keeper[]} */
  siblings = [];
  /** How often one of those has changed. */
  changesBeside = 0;
  /** What to show once another source is open. @type {Place | null} */
  #wanted = null;
  /** @type {Look & {version: number}} */
  look = NO_LOOK;
  /** @type {Review | null} */
  review = null;
  /** @type {{texts: string[], follow: (side: number) => void}[]} */
  #steps = [];
  #events = new EventTarget();
  #check = settling(() => this.#checked(), 200);
  #runExamples = settling(async () => this.review?.version === this.editor.version && this.#reviewed(false), 1500);

  constructor() {
    /** @type {Editor} */
    this.editor = new Editor(byId("editor"), assisting(this), (edited) => {
      if (edited) {
        this.keeper.edit(this.editor.text);
        for (const { texts, follow } of this.#steps) if (texts.includes(this.editor.text)) follow(texts.indexOf(this.editor.text));
        this.#check();
        this.emit("edit");
      }
      this.emit("cursor");
    });
  }

  get isOpen() {
    return Boolean(this.keeper.details.id);
  }

  get draft() {
    const { name, inCode = false } = this.keeper.details;
    const beside = Object.fromEntries(this.siblings.map((each) => [each.details.name, each.text]));
    return { name, text: this.editor.text, beside, in_code: inCode };
  }

  /** The provision that holds the cursor. */
  get here() {
    const { editor, look } = this;
    const end = editor.view.state.doc.lineAt(editor.selection.from).to;
    let [low, high] = [0, look.outline.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      const { from } = look.outline[middle];
      if (editor.moved({ from, to: from }, look.version).from <= end) low = middle + 1;
      else high = middle;
    }
    return low ? look.outline[low - 1] : null;
  }

  /** @param {Happening[]} names @param {(detail: any) => void} listener */
  on(names, listener) {
    for (const name of names) this.#events.addEventListener(name, (event) => listener(Object(event).detail));
  }

  /** @param {Happening} name @param {unknown} [detail] */
  emit(name, detail) {
    return this.#events.dispatchEvent(new CustomEvent(name, { detail }));
  }

  /** @param {Keeper} keeper @param {Keeper[]} siblings */
  async open(keeper, siblings) {
    const kept = await keptLook(keeper.details.id);
    const staysInCode = Boolean(keeper.details.inCode) && keeper.details.folder === this.keeper.details.folder;
    if (staysInCode && this.keeper.details.site) keeper.update({ site: this.keeper.details.site });
    this.#steps = [];
    Object.assign(this, { keeper, siblings, look: NO_LOOK, review: null });
    keeper.written = (overtaken) => this.emit("kept", overtaken);
    this.editor.open(keeper.text);
    this.emit("open", { staysInCode });
    if (kept?.text === keeper.text) this.#setLook(kept.look);
    if (this.#wanted) this.editor.show(this.#wanted, true);
    this.#wanted = null;
    this.#check(0);
  }

  /**
   * For a change that reaches beyond this text, so that Undo and Redo take the rest along.
   * @param {string[]} texts this one before and after @param {(side: number) => void} follow told which of them stands
   */
  keepInStep(texts, follow) {
    this.#steps.push({ texts, follow });
    follow(1);
  }

  /** Another source of the folder has a new text. */
  changedBeside() {
    this.changesBeside++;
    this.#check();
    this.emit("beside");
  }

  /** Goes to a place, in this source or in another `file`. @param {Place & {file?: string}} place */
  show(place, version = this.editor.version, focus = false) {
    const other = this.siblings.find((each) => each.details.name === place.file);
    if (!other) return this.editor.show(this.editor.moved(place, version), focus);
    this.#wanted = place;
    location.hash = other.details.id;
  }

  /** Puts another text in place, and keeps this one as a version. @param {string} text @param {string} label */
  replace(text, label, version = this.editor.version) {
    if (version === this.editor.version && text !== this.editor.text) this.keeper.mark(label);
    this.editor.replace(text, { version });
  }

  /** @param {string} address */
  async showProvision(address) {
    const provision = this.look.outline.find((each) => each.address === address);
    if (provision) return this.editor.show(this.editor.moved({ ...provision, to: provision.from }, this.look.version), false, "start");
    const place = await this.quick.call("find", { draft: this.draft, address });
    if (place) this.show(place);
    else notify("elsewhere", "good", `§ ${address} is in a source that is not open here.`);
  }

  /**
   * A call that the user waits for, with its progress and a way to stop it.
   * @param {string} label @param {Python} python @param {string} name @param {Record<string, unknown>} request
   * @param {string[]} [needs]
   */
  async job(label, python, name, request, needs = []) {
    const bar = progress(label, () => python.stop());
    try {
      return await python.call(name, request, { needs, advance: bar.advance });
    } finally {
      bar.end();
    }
  }

  /** @param {Look} look */
  #setLook(look) {
    this.look = { ...look, version: this.editor.version };
    this.editor.view.dispatch({ effects: setLook.of(look) });
    this.emit("look");
  }

  async #checked() {
    const { draft, keeper, editor } = this;
    const { version } = editor;
    const look = await this.quick.call("look", { draft });
    if (version !== editor.version) return;
    this.#setLook(look);
    if (look.title !== keeper.details.title) keeper.update({ title: look.title });
    if (await this.#reviewed(true)) keepLook(keeper.details.id, draft.text, look);
  }

  /** Resolves to whether the text was still the same when the answer came. @param {boolean} hurried */
  async #reviewed(hurried) {
    const { version } = this.editor;
    const review = await this.quick.call("review", { draft: this.draft, hurried });
    if (version !== this.editor.version) return false;
    this.review = { ...review, version };
    this.emit("review");
    if (review.examplesDue) this.#runExamples();
    return true;
  }
}
