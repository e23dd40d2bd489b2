// Light or dark: the system's choice, until the user makes one.
import { byId } from "../dom.js";

const KEY = "ordc-desk theme";

export function theme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  let chosen = "";

  function show() {
    const isDark = chosen ? chosen === "dark" : system.matches;
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
    byId("theme").textContent = isDark ? "Light" : "Dark";
    byId("theme").ariaLabel = `${isDark ? "Light" : "Dark"} colors`;
  }

  /** Storage may be full or forbidden, and a color is not worth a complaint. @param {() => void} use */
  function trying(use) {
    try {
      use();
    } catch {}
    show();
  }

  system.onchange = show;
  byId("theme").onclick = () => {
    chosen = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
    trying(() => localStorage.setItem(KEY, chosen));
  };
  trying(() => (chosen = localStorage.getItem(KEY) ?? ""));
}
