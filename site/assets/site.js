// What every page shares: the menu, copying citations, previews, and the helpers that the other scripts use.
// All are classic scripts, and data comes as scripts too, since modules and fetch fail from file://.
"use strict";

globalThis.published = (() => {
  const root = new URL("../../", document.currentScript.src);
  const loading = new Map();
  const words = new Map();

  /** An element. Strings among the children stay text; `null` and `false` are left out. A function is a listener. */
  function el(tag, attributes, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes ?? {})) {
      if (typeof value === "function") made.addEventListener(name, value);
      else if (value !== false && value != null) made.setAttribute(name, value === true ? "" : value);
    }
    made.append(...children.flat(Infinity).filter((child) => child !== false && child != null));
    return made;
  }

  const url = (id, href) => new URL(`${id}/${href}`, root).href;
  const cite = (address) => (address ? `§\u00a0${address}` : "this ordinance");
  const counted = (count, noun) => `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
  const joined = (items, between) => items.flatMap((item, at) => (at ? [between, item] : [item]));

  /** Runs one of an ordinance's scripts, once. */
  function run(id, file) {
    const src = url(id, file);
    const arrival = (load, error) => document.head.append(el("script", { src, load, error }));
    return loading.get(src) ?? loading.set(src, new Promise(arrival)).get(src);
  }

  /** An ordinance's provisions, terms and outcomes. Its `words.js` calls `provideWords`. */
  const wordsOf = (id) => run(id, "words.js").then(() => words.get(id));

  function provideWords(data) {
    data.byAddress = new Map(data.provisions.map((provision, index) => [provision.address, { ...provision, index }]));
    words.set(data.id, data);
  }

  /** A provision's words, running on into those below it while there is room. */
  function excerpt(data, address, room = 420) {
    const found = data.byAddress.get(address);
    let text = found?.text ?? "";
    for (let at = found?.index + 1; at < found?.end && text.length <= room; at++) {
      text += ` ${data.provisions[at].marker} ${data.provisions[at].text}`;
    }
    return text.length > room ? `${text.slice(0, room).replace(/\s+\S*$/, "")} …` : text.trim();
  }

  const announcer = el("p", { class: "toast", role: "status" });
  let announced;
  function announce(message) {
    announcer.textContent = message;
    clearTimeout(announced);
    announced = setTimeout(() => announcer.replaceChildren(), 4000);
  }

  async function copy(text, message) {
    try {
      await navigator.clipboard.writeText(text);
      announce(message);
    } catch {
      prompt("Copy this:", text);
    }
  }

  document.body.append(announcer);
  return { guides: [], el, url, cite, counted, joined, run, wordsOf, provideWords, excerpt, announce, copy };
})();

(function menu() {
  const button = document.querySelector(".masthead-menu");
  const drawer = document.getElementById("__drawer");
  button.addEventListener("click", () => drawer.click());
  drawer.addEventListener("change", () => button.setAttribute("aria-expanded", drawer.checked));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && drawer.checked) {
      drawer.click();
      button.focus();
    }
    // The theme turns the page on these keys, and "n" is what someone may press for "No".
    if (["n", "p", ",", "."].includes(event.key)) event.stopPropagation();
  });
})();

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (button) {
    const { source, restated } = target.closest("[data-source]").dataset;
    const place = button.textContent.replaceAll("\u00a0", " ");
    const citation = `${source}${place.startsWith("§") ? "" : ","} ${place}`;
    const whose = restated === undefined ? "" : " (a restatement, not the enacted text)";
    const link = new URL(`${location.pathname}#${button.dataset.anchor}`, location.href);
    published.copy(`${citation}${whose} ${link}`, `Copied, with its link: ${citation}`);
  }
});

(function previews() {
  const { el, cite, wordsOf, excerpt } = published;
  const box = el("div", { class: "preview md-typeset", id: "preview", role: "tooltip", hidden: true });
  const previewed = (target) => target.closest?.("a[data-cite], a[data-term]");
  let owner = null;
  let timer;
  let touched = false;

  async function show(link) {
    const data = await wordsOf(link.closest("[data-ordinance]").dataset.ordinance);
    const term = data.terms.find((each) => each.anchor === link.dataset.term);
    const text = term ? term.text : excerpt(data, link.dataset.cite);
    if (owner !== link || !text) return;
    const title = term?.name ?? data.byAddress.get(link.dataset.cite)?.cite ?? cite(link.dataset.cite);
    box.replaceChildren(el("strong", {}, title), el("p", {}, text));
    box.hidden = false;
    link.setAttribute("aria-describedby", box.id);
    const at = link.getBoundingClientRect();
    const left = Math.max(8, Math.min(at.left, document.documentElement.clientWidth - box.offsetWidth - 8));
    const above = at.bottom + box.offsetHeight + 12 > innerHeight && at.top > box.offsetHeight + 70;
    box.style.left = `${left + scrollX}px`;
    box.style.top = `${(above ? at.top - box.offsetHeight - 6 : at.bottom + 6) + scrollY}px`;
  }

  function turnTo(link, delay = 0) {
    clearTimeout(timer);
    if (link === owner) return;
    timer = setTimeout(() => {
      owner?.removeAttribute("aria-describedby");
      owner = link;
      box.hidden = true;
      if (link) show(link);
    }, delay);
  }

  document.body.append(box);
  document.addEventListener("pointerover", ({ target, pointerType }) => {
    touched = pointerType === "touch";
    if (!touched) turnTo(box.contains(target) ? owner : previewed(target), 200);
  });
  document.addEventListener("focusin", ({ target }) => {
    if (target.matches(":focus-visible")) turnTo(previewed(target));
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && turnTo(null));
  // A finger cannot hover: its first tap on a term shows the meaning, and the second follows the link.
  document.addEventListener("click", (event) => {
    const link = previewed(event.target);
    const reveals = touched && link?.dataset.term && link !== owner;
    if (reveals) event.preventDefault();
    if (!box.contains(event.target)) turnTo(reveals ? link : null);
  });
})();
