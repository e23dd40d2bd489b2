// The panels beside the text, one shown at a time.
import { byId, h } from "../dom.js";

/** @import { Desk } from "../desk.js" */

/**
 * @typedef {object} Tab what a panel is given
 * @property {HTMLElement} body
 * @property {() => boolean} isShown
 * @property {() => void} select
 * @property {(count: number, tone: string) => void} badge
 *
 * @typedef {(desk: Desk, tab: Tab) => {name: string, shown?: () => void}} Panel
 */

/** @param {Desk} desk @param {Panel[]} makers */
export function showTabs(desk, makers) {
  const tabs = makers.map((make, index) => {
    const [id, badge] = [`tab-${index}`, h("span", { class: "badge", hidden: true })];
    const body = h("section", { id: `panel-${index}`, class: "panel", role: "tabpanel", "aria-labelledby": id, tabIndex: 0, hidden: true });
    const panel = make(desk, {
      body,
      isShown: () => !body.hidden,
      select: () => choose(index),
      badge: (count, tone) => Object.assign(badge, { hidden: !count, textContent: count > 99 ? "99+" : count, className: `badge ${tone}` }),
    });
    const tab = h("button", { id, role: "tab", "aria-controls": body.id, onclick: () => choose(index) }, panel.name, badge);
    tab.onkeydown = (event) => {
      const next = { ArrowRight: index + 1, ArrowLeft: index - 1, Home: 0, End: -1 }[event.key];
      if (next !== undefined) choose((next + makers.length) % makers.length).focus();
    };
    byId("tabs").append(tab);
    byId("side").append(body);
    return { tab, body, panel };
  });

  /** @param {number} chosen @returns {HTMLElement} */
  function choose(chosen) {
    tabs.forEach(({ tab, body }, index) => {
      tab.ariaSelected = String(index === chosen);
      tab.tabIndex = index === chosen ? 0 : -1;
      body.hidden = index !== chosen;
    });
    byId("desk").dataset.tab = tabs[chosen].panel.name;
    tabs[chosen].panel.shown?.();
    return tabs[chosen].tab;
  }

  desk.on(["open"], ({ staysInCode }) => choose(staysInCode ? Math.max(0, tabs.findIndex(({ body }) => !body.hidden)) : 0));
}
