// Small pieces of a page.

export const el = published.el;
export const capitalized = (/** @type {string} */ words) => words.replace(/^./su, (first) => first.toUpperCase());
export const placed = (/** @type {string} */ words, place = "") => (place ? `${words} (${place})` : words);
export const official = (/** @type {string} */ title) => (/^the /i.test(title) ? title : `the ${title}`);
export const unique = (/** @type {Iterable<any>} */ items) => [...new Set(items)];
export const byId = (/** @type {string} */ id) => /** @type {any} */ (document.getElementById(id));
export const fill = (/** @type {string} */ id, ...content) =>
  byId(id).replaceChildren(...el("div", {}, content).childNodes);

/** The second click of a double click is passed over, for it would land on the next question. */
export function button(/** @type {unknown} */ words, /** @type {() => unknown} */ act, attributes = {}) {
  const click = (/** @type {MouseEvent} */ event) => event.detail < 2 && act();
  return el("button", { type: "button", class: "button", ...attributes, click }, words);
}

export function form(/** @type {object} */ attributes, /** @type {() => unknown} */ act, ...content) {
  const submit = (/** @type {Event} */ event) => (event.preventDefault(), act());
  return el("form", { ...attributes, novalidate: true, submit }, content);
}

/** Nothing, if it has no items. */
export function list(/** @type {unknown[]} */ items, attributes = {}, tag = "ul") {
  const rows = items.filter(Boolean).map((item) => el("li", {}, item));
  return rows.length > 0 && el(tag, attributes, rows);
}

/** Nothing, if it has no content. */
export function section(/** @type {string} */ title, attributes = {}, ...content) {
  return content.flat(Infinity).some(Boolean) && el("section", attributes, el("h2", {}, title), content);
}

const opened = new Set();

/** It stays open when the page is drawn again, and its content is made only once it is opened. */
export function fold(/** @type {string} */ name, summary, /** @type {() => unknown} */ content, attributes = {}) {
  const made = el("details", { class: "fold", ...attributes, open: opened.has(name) }, el("summary", {}, summary));
  const draw = () => made.children.length > 1 || made.append(el("div", { class: "inside" }, content()));
  made.addEventListener("toggle", () => (made.open ? opened.add(name) && draw() : opened.delete(name)));
  // A click draws it at once, since "toggle" comes a moment after it has opened.
  made.firstChild.addEventListener("click", draw);
  if (made.open) draw();
  return made;
}

/** The heading of what is being asked, which takes the focus. */
export const prompt = (/** @type {string} */ words) => el("h2", { id: "prompt", tabindex: -1 }, words);
export const badge = (/** @type {string} */ look, words) => el("span", { class: `badge is-${look}` }, words);
