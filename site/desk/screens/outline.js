// The sections, with the provisions of the one that holds the cursor, and how far each is encoded.
import { byId, fill, h, refill } from "../dom.js";

/** @import { Desk } from "../desk.js" */
/** @import { Provision } from "../editor/setting.js" */

export const COVERAGE = { encoded: "Encoded", "no rule": "Needs no rule", untouched: "Not encoded" };

/** @param {string} state */
export const dot = (state) => h("span", { class: `dot ${state.replace(" ", "-")}`, role: "img", "aria-label": COVERAGE[state], title: COVERAGE[state] });

/** @param {Desk} desk */
export function outline(desk) {
  const list = h("ul");
  const toggle = byId("show-outline");
  /** @type {Provision | null} */
  let current = null;
  let coverage = {};

  /** Sections, and the children of each provision that leads to the cursor's. */
  function visible() {
    const all = desk.look.outline;
    const path = new Set();
    for (let index = current ? all.indexOf(current) : -1, depth = Infinity; index >= 0 && depth; index--) {
      if (all[index].depth < depth) path.add(all[index]);
      depth = Math.min(depth, all[index].depth);
    }
    const above = [];
    return all.filter((each) => {
      above[each.depth] = each;
      return !each.depth || path.has(above[each.depth - 1]);
    });
  }

  /** @param {Provision} provision */
  function row(provision) {
    const { address, depth, marker, words } = provision;
    const link = h(
      "button",
      { tabIndex: -1, "aria-current": provision === current ? "location" : undefined, onclick: () => desk.showProvision(address) },
      coverage[address] ? dot(coverage[address]) : h("span", { class: "dot" }),
      h("span", { class: "words" }, h("span", { class: "marker" }, depth ? marker : `§ ${marker}`), ` ${words}`),
    );
    link.style.setProperty("--depth", String(depth));
    return h("li", { class: depth ? "part" : "section" }, link);
  }

  function show() {
    const hadKeyboard = list.contains(document.activeElement);
    current = desk.here;
    coverage = desk.review?.coverage ?? {};
    byId("here").textContent = current?.cite ?? "";
    refill(list, visible().map(row));
    const marked = /** @type {HTMLElement | null} */ (list.querySelector("[aria-current]") ?? list.querySelector("button"));
    if (!marked) return;
    marked.tabIndex = 0;
    if (hadKeyboard) marked.focus();
    const [box, within] = [marked, byId("outline")].map((each) => each.getBoundingClientRect());
    if (box.top < within.top || box.bottom > within.bottom) byId("outline").scrollTop += box.top - within.top - within.height / 2;
  }

  list.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    const buttons = [...list.querySelectorAll("button")];
    buttons[buttons.findIndex((each) => each === document.activeElement) + step]?.focus();
    event.preventDefault();
  };
  toggle.onclick = () => (toggle.ariaExpanded = String(byId("desk").classList.toggle("with-outline")));
  fill(byId("outline"), h("h2", null, "Outline"), list);
  desk.on(["open", "look", "review"], show);
  desk.on(["cursor"], () => desk.here !== current && show());
}
