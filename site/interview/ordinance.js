// One ordinance as a page knows it: its checker, its guide, and how its facts lie within its lists.

import { capitalized, el } from "./dom.js";

/** @typedef {{ list: Asked, name: string }} Item */

/** What stands before the key in a path, such as "signs.front.". */
export const prefixOf = (/** @type {string} */ path) => path.slice(0, path.lastIndexOf(".") + 1);
export const keyAt = (/** @type {string} */ path) => path.slice(prefixOf(path).length);
export const pathOf = (/** @type {Item[]} */ items) => items.map(({ list, name }) => `${list.key}.${name}.`).join("");

/** A name as a facts file may spell it, as a key. */
export const keyOf = (/** @type {string} */ name) =>
  (
    name
      .toLowerCase()
      .replace(/['’]/g, "")
      .match(/[\p{L}\p{N}]+/gu) ?? []
  ).join("_");

export class Ordinance {
  /** @type {any} Its provisions and terms, once `withWords` has loaded them. */
  words = null;

  constructor(/** @type {Guide} */ guide) {
    this.guide = guide;
    this.id = guide.id;
    this.name = guide.name;
    this.checker = ordc[guide.id];
    const lists = this.checker.lists.map((list) => ({ ...list, type: "list", each: list.within }));
    /** @type {Map<string, Asked>} */
    this.asked = new Map([...this.checker.facts, ...lists].map((each) => [each.key, each]));
    /** @type {Map<string, Outcome>} */
    this.outcomes = new Map(this.checker.outcomes.map((each, at) => [each.key, { ...each, ...guide.outcomes[at] }]));
    this.concepts = new Map(guide.concepts);
  }

  /** Another of the site's, whose scripts this page does not have yet. */
  static async fetched(/** @type {string} */ id) {
    await Promise.all([published.run(id, "checker.js"), published.run(id, "guide.js")]);
    return new Ordinance(/** @type {Guide} */ (published.guides.find((guide) => guide.id === id)));
  }

  async withWords() {
    this.words = await published.wordsOf(this.id);
    return this;
  }

  /** The fact or list at the end of a path. */
  at(/** @type {string} */ path) {
    return /** @type {Asked} */ (this.asked.get(keyAt(path)));
  }

  outcome(/** @type {string} */ key) {
    return /** @type {Outcome} */ (this.outcomes.get(key));
  }

  /** The lists that it lies within, outermost first. @returns {Asked[]} */
  around(/** @type {{ each: string }} */ { each }) {
    return each ? [...this.around(this.at(each)), this.at(each)] : [];
  }

  /** The items that a path leads through, and its key. An item's name may hold dots, as the checker allows. */
  parse(/** @type {string} */ path) {
    /** @type {Item[]} */
    const items = [];
    const listAt = (word) => (this.asked.get(keyOf(word))?.type === "list" ? this.at(keyOf(word)) : null);
    let words = path.split(".");
    for (let list; words.length > 2 && (list = listAt(words[0]));) {
      const inner = words.findIndex((word, at) => at > 1 && at < words.length - 2 && listAt(word));
      const end = inner < 0 ? words.length - 1 : inner;
      items.push({ list, name: words.slice(1, end).join(".") });
      words = words.slice(end);
    }
    const written = words.join(".");
    return { items, key: this.asked.has(written) ? written : keyOf(written) };
  }

  /** The item that a path or a prefix leads to, as the checker names it: basin “A”, well “1”. */
  placeOf(/** @type {string} */ path) {
    const { items } = this.parse(path);
    return items.map(({ list, name }) => this.say("item", { kind: list.singular, name })).join(", ");
  }

  /** One of the checker's phrases. */
  say(/** @type {string} */ phrase, values = {}) {
    const { phrases } = this.guide.paper;
    const words = (values.count === 1 && phrases[`${phrase} (one)`]) || phrases[phrase];
    return words.replace(/\{(\w+)\}/g, (_, name) => values[name]);
  }

  choiceOf(/** @type {Asked} */ fact, /** @type {string} */ choice) {
    const { label, hint = "", sameAs = "" } = fact.choiceWords.find((each) => each.choice === choice) ?? {};
    return { label: label || capitalized(choice), hint, sameAs };
  }

  /** @returns {string} */
  cite(/** @type {string} */ address) {
    return this.words.byAddress.get(address)?.cite ?? published.cite(address);
  }

  citations(/** @type {string[]} */ addresses) {
    const linked = (address) => {
      const [href, words] = [this.words.byAddress.get(address)?.href, this.cite(address)];
      return href ? el("a", { class: "cite", href: published.url(this.id, href), "data-cite": address }, words) : words;
    };
    return el("small", { class: "cites", "data-ordinance": this.id }, published.joined(addresses.map(linked), ", "));
  }
}
