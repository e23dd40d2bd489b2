// Notices, dialogs and progress.
import { button, byId, fill, h } from "./dom.js";
import { Cancelled, Refusal } from "./python/client.js";

/** @import { Child } from "./dom.js" */

/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/**
 * A line across the top, which takes the place of the last on that topic. Good news leaves by itself.
 * @param {string} topic @param {"good" | "wait" | "bad"} tone @param {Child | Child[]} words @param {Child[]} [actions]
 */
export function notify(topic, tone, words, actions = []) {
  if (tone === "good") byId("notices").querySelector(".good")?.remove();
  withdraw(topic);
  const close = button("Close", () => withdraw(topic), "quiet");
  const role = tone === "bad" ? "alert" : "status";
  const notice = h("div", { class: `notice ${tone}`, role }, h("div", null, words), actions, close);
  shown.set(topic, notice);
  byId("notices").append(notice);
  if (tone === "good") setTimeout(() => shown.get(topic) === notice && withdraw(topic), 8000);
}

/** @param {string} topic */
export function withdraw(topic) {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

/** What went wrong, and the way out. @param {unknown} error */
export function faults(error) {
  const found = error instanceof Refusal ? error.faults : [{ message: String(Object(error).message ?? error) }];
  return found.slice(0, 5).map(({ message, help, cite }) => {
    const keepsItsCase = /^(ordc\b|\S+\.\w+\b)/.test(message);
    const words = cite ? `In ${cite}, ${message}` : keepsItsCase ? message : message[0].toUpperCase() + message.slice(1);
    return h("p", null, h("strong", null, sentence(words)), help && ` ${sentence(help)}`);
  });
}

/** @param {string} words */
export const sentence = (words) => (/[.?!:]"?$/.test(words) ? words : `${words}.`);

/** A choice to stop is no fault. @param {unknown} error */
export const isCancelled = (error) => error instanceof Cancelled || Object(error).name === "AbortError";

/** @param {unknown} error */
export function complain(error) {
  if (!isCancelled(error)) notify("fault", "bad", faults(error));
}

/**
 * @typedef {object} Choice
 * @property {string} label
 * @property {() => unknown} [act] If it throws, the dialog stays open and shows why.
 */

/**
 * The first choice is the one that Enter takes. Resolves to the label of the one taken, or to "".
 * @param {string} title @param {Child[]} content @param {Choice[]} [choices] @param {string} [kind]
 * @returns {Promise<string>}
 */
export function dialog(title, content, choices = [], kind = "") {
  const id = `dialog-${document.querySelectorAll("dialog").length}`;
  const trouble = h("div", { class: "trouble", role: "alert" });
  const buttons = choices.map(({ label }, index) => h("button", { class: index ? "" : "primary", value: label }, label));
  const close = button(choices.length ? "Cancel" : "Close", () => box.close(""));
  const form = h("form", null, h("h2", { id }, title), content, trouble, h("div", { class: "row end" }, buttons, close));
  const box = h("dialog", { class: kind, "aria-labelledby": id }, form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const choice = choices[Math.max(0, buttons.findIndex((each) => each === event.submitter))];
    if (form.ariaBusy || !choice) return;
    form.ariaBusy = "true";
    try {
      await choice.act?.();
      box.close(choice.label);
    } catch (error) {
      fill(trouble, isCancelled(error) ? [] : faults(error));
    }
    form.ariaBusy = null;
  };
  document.body.append(box);
  box.showModal();
  return new Promise((resolve) => {
    box.onclose = () => {
      box.remove();
      resolve(box.returnValue);
    };
  });
}

/**
 * A bar with a name, shown until `end` is called. It stands in the open dialog, if there is one, so as to be reachable.
 * @param {string} label @param {() => void} [cancel]
 */
export function progress(label, cancel) {
  const words = h("span", null, label);
  const bar = h("progress", { "aria-label": label });
  const job = h("div", { class: "job" }, words, bar, cancel && button("Stop", cancel));
  ((cancel && document.querySelector("dialog:last-of-type form")) || byId("jobs")).append(job);
  return {
    /** @param {number | null} share @param {string} [stage] */
    advance(share, stage) {
      if (words.textContent !== (stage || label)) words.textContent = stage || label;
      if (share === null || share >= 1) bar.removeAttribute("value");
      else bar.value = share;
    },
    end: () => job.remove(),
  };
}
