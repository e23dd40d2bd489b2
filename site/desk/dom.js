// Every word reaches the page through here, as text: nothing is ever parsed as HTML.

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * An element. A property whose name has a hyphen, and `class`, `role`, `list` and `for`, are set as attributes.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown> | null} [properties]
 * @param {...(Child | Child[])} children
 */
export function h(tag, properties, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (value === undefined) continue;
    if (/-|^(class|role|list|for)$/.test(name)) element.setAttribute(name, String(value));
    else Reflect.set(element, name, value);
  }
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {...(Child | Child[])} children */
export function fill(element, ...children) {
  const shown = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : tied(String(child)))));
}

/**
 * Fills it afresh. If the keyboard was on a control in it, it goes to the one that has taken that place.
 * @param {HTMLElement} element @param {...(Child | Child[])} children
 */
export function refill(element, ...children) {
  const controls = () => [...element.querySelectorAll("button, summary, a, input")];
  const place = controls().findIndex((control) => control === document.activeElement);
  fill(element, ...children);
  const next = place < 0 ? null : (controls()[place] ?? controls().at(-1));
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/** No line ends between a section sign and its number. @param {string} text */
const tied = (text) => text.replaceAll("§ ", "§\u00a0");

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Child | Child[]} label @param {() => unknown} onclick @param {string} [kind] */
export const button = (label, onclick, kind) =>
  h("button", { type: "button", class: kind, onclick: () => onclick() }, label);

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => h("label", { class: "field" }, h("span", null, label), control);

/** @param {[string, string][]} options value and label @param {string} [value] */
export function select(options, value) {
  const element = h("select", null, ...options.map(([key, label]) => h("option", { value: key }, label)));
  if (value !== undefined) element.value = value;
  return element;
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} time */
export const when = (time) => new Date(time).toLocaleString("en-US", { dateStyle: "medium", timeStyle: "short" });

/** @param {{name: string, data: BlobPart}} file */
export function download({ name, data }) {
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  h("a", { href, download: name.split("/").at(-1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * The first of a long list, and a button for more.
 * @template T
 * @param {T[]} entries @param {number} most @param {(entry: T, index: number) => Child} show @param {() => void} more
 */
export function firstOf(entries, most, show, more) {
  const rest = entries.length - most;
  const last = rest > 0 && h("li", { class: "more" }, button(`Show more (${rest.toLocaleString("en-US")} left)`, more));
  return [...entries.slice(0, most).map(show), last];
}
