// Sets the source as an ordinance is set. Python says what each stretch is; between its answers, the last one moves
// along with the text.
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin, WidgetType } from "@codemirror/view";
import { counted, h } from "../dom.js";

/** @import { EditorState, Range } from "@codemirror/state" */
/** @import { ViewUpdate } from "@codemirror/view" */

/**
 * @typedef {{kind: string, from: number, to: number, joins: [number, number][], rows?: string[][], headed?: boolean}} Block
 * @typedef {{address: string, cite: string, marker: string, words: string, depth: number, from: number}} Provision
 * @typedef {{title: string, blocks: Block[], marks: [number, number, string][], outline: Provision[]}} Look
 */

/** @type {import("@codemirror/state").StateEffectType<Look>} */
export const setLook = StateEffect.define();

/** Stands for a line break that only wraps a paragraph, so that the paragraph fills the page's own width. */
class Space extends WidgetType {
  eq() {
    return true;
  }
  toDOM() {
    return h("span", null, " ");
  }
}

class PrintedTable extends WidgetType {
  /** @param {Block} block */
  constructor(block) {
    super();
    this.rows = block.rows ?? [];
    this.headed = block.headed;
  }
  /** @param {PrintedTable} other */
  eq(other) {
    return JSON.stringify(this.rows) === JSON.stringify(other.rows);
  }
  /** @param {EditorView} view */
  toDOM(view) {
    const row = (cells, index) => h("tr", null, cells.map((cell) => h(this.headed && !index ? "th" : "td", null, cell)));
    return opensOnClick(view, h("div", { class: "law-printed" }, h("table", null, h("tbody", null, this.rows.map(row)))));
  }
}

class FoldedRules extends WidgetType {
  /** @param {number} count */
  constructor(count) {
    super();
    this.count = count;
  }
  /** @param {FoldedRules} other */
  eq(other) {
    return this.count === other.count;
  }
  /** @param {EditorView} view */
  toDOM(view) {
    return opensOnClick(view, h("div", { class: "law-folded" }, `▸ ${counted(this.count, "formal line")}`));
  }
}

/** @param {EditorView} view @param {HTMLElement} element */
function opensOnClick(view, element) {
  element.onclick = () => {
    view.dispatch({ selection: { anchor: view.posAtDOM(element) } });
    view.focus();
  };
  return element;
}

/** @param {(look: Look) => Range<Decoration>[]} ranges */
function fromLook(ranges) {
  return StateField.define({
    create: () => Decoration.none,
    update(set, transaction) {
      const look = transaction.effects.find((effect) => effect.is(setLook))?.value;
      return look ? Decoration.set(ranges(look), true) : set.map(transaction.changes);
    },
  });
}

const join = Decoration.replace({ widget: new Space() });
const joins = fromLook((look) => look.blocks.flatMap((block) => block.joins.map(([from, to]) => join.range(from, to))));
const marks = fromLook((look) => look.marks.map(([from, to, role]) => Decoration.mark({ class: `law-${role}` }).range(from, to)));
const blocks = fromLook((look) =>
  look.blocks.map(({ kind, from, to }) => Decoration.mark({ kind, inclusiveEnd: true }).range(from, to)),
);
const tables = fromLook((look) =>
  look.blocks
    .filter((block) => block.rows)
    .map((block) => Decoration.replace({ widget: new PrintedTable(block), block: true }).range(block.from, block.to)),
);

const folds = fromLook((look) => {
  const runs = [];
  look.blocks.forEach(({ kind, from, to }, index) => {
    if (kind !== "formal") return;
    const above = look.blocks[index - 1]?.kind === "formal" ? runs.pop() : { from, count: 0 };
    runs.push({ from: above.from, to, count: above.count + 1 });
  });
  return runs.map(({ from, to, count }) => Decoration.replace({ widget: new FoldedRules(count), block: true }).range(from, to));
});

/** @type {import("@codemirror/state").StateEffectType<boolean>} */
export const setFolded = StateEffect.define();
export const isFolded = StateField.define({
  create: () => false,
  update: (folded, { effects }) => effects.find((effect) => effect.is(setFolded))?.value ?? folded,
});

/** A table or a fold opens when the cursor comes near, so that nothing unseen can be edited or deleted. */
const atRest = [tables, folds].map((field) =>
  EditorView.decorations.compute([field, isFolded, "selection"], (state) => {
    const { from, to } = state.selection.main;
    if (field === folds && !state.field(isFolded)) return Decoration.none;
    return state.field(field).update({ filter: (start, end) => to < start - 1 || from > end + 1 });
  }),
);

/** The innermost block there. @param {EditorState} state @param {number} at */
export function blockAt(state, at) {
  let found = { kind: "prose", from: at };
  state.field(blocks).between(at, at, (from, _, { spec }) => {
    if (found.kind !== "table") found = { kind: spec.kind, from };
  });
  return found;
}

/** @param {EditorState} state @param {number} at */
export const indentAt = (state, at) => /^ */.exec(state.doc.lineAt(at).text)?.[0].length ?? 0;

const lead = Decoration.mark({ class: "law-lead" });
const tie = Decoration.mark({ class: "law-tied" });

/** @param {EditorView} view */
function visibleLines({ state, viewportLineBlocks }) {
  const ranges = viewportLineBlocks.flatMap(({ from, to }) => {
    const { text } = state.doc.lineAt(from);
    const block = blockAt(state, from);
    const indent = indentAt(state, from);
    const words = text.trim();
    const kind = !words && block.kind !== "formal" ? "blank" : words[0] === "#" ? "remark" : block.kind;
    const style = `--lead: ${indent}; --base: ${indentAt(state, block.from)}`;
    const line = Decoration.line({ class: `line-${kind}${words[0] === "|" ? " line-row" : ""}`, attributes: { style } });
    const ties = [...state.sliceDoc(from, to).matchAll(/§ \S/g)].map(({ index }) => tie.range(from + index, from + index + 2));
    return [line.range(from), ...(indent ? [lead.range(from, from + indent)] : []), ...ties];
  });
  return Decoration.set(ranges, true);
}

const lines = ViewPlugin.define(
  (view) => ({
    set: visibleLines(view),
    /** @param {ViewUpdate} update */
    update(update) {
      if (update.docChanged || update.viewportChanged || update.transactions.length) this.set = visibleLines(update.view);
    },
  }),
  { decorations: (plugin) => plugin.set },
);

export const setting = [
  [blocks, joins, marks, tables, folds, isFolded, atRest, lines],
  EditorView.decorations.from(joins),
  EditorView.decorations.from(marks),
  EditorView.atomicRanges.of((view) => view.state.field(joins)),
];

/** A browser draws no selection where the keyboard is not, yet a finding must be seen beside its words. */
export const spotlight = EditorView.decorations.compute(["selection"], (state) => {
  const { from, to } = state.selection.main;
  return from < to ? Decoration.set(Decoration.mark({ class: "law-shown" }).range(from, to)) : Decoration.none;
});
