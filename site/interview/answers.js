// A project's answers. They live in the address after "#", which no server is sent, and in this tab's storage.

import { keyAt, pathOf, prefixOf } from "./ordinance.js";

/** @typedef {import("./ordinance.js").Ordinance} Ordinance */

/** What a facts file may hold besides facts and lists. Each is kept whole, as the file has it. */
const TABLES = ["rulings", "closed_days", "parts", "letter"];
const CONFIRMED = "*";
const LAST_USED = "#last";

const isTable = (value) => Boolean(value) && typeof value === "object" && !Array.isArray(value);
const isBlank = (value) => value === null || value === undefined || (typeof value === "string" && !value.trim());
export const isAssumed = (/** @type {Asked} */ asked) => "assume" in asked || "assumeFrom" in asked;

/** A browser may have storage switched off. The address still holds the answers. */
function inStorage(/** @type {(storage: Storage) => string | null | void} */ use) {
  try {
    return use(sessionStorage) ?? "";
  } catch {
    return "";
  }
}

export const linked = () => (location.hash.includes("=") ? location.hash.slice(1) : null);
/** An ordinance's answers, or with a `name` something else that is kept for it. */
export const stored = (/** @type {string} */ id, name = "") =>
  inStorage((storage) => storage.getItem(published.url(id, name)));
export const store = (/** @type {string} */ id, /** @type {string} */ text, name = "") =>
  inStorage((storage) => storage.setItem(published.url(id, name), text));
export const lastUsed = () => stored(".", LAST_USED);

export class Answers {
  /** @type {Map<string, Answer>} By path, in the order given. */
  steps = new Map();
  /** @type {Set<string>} The steps that are assumptions, confirmed and not asked. */
  confirmed = new Set();
  /** @type {string[]} The topics and outcomes to ask about. */
  about = [];
  /** @type {string[]} Whose questions to ask, besides those for anyone. */
  roles = [];
  day = "";
  /** How many answers in the link this ordinance cannot take. */
  dropped = 0;

  constructor(/** @type {Ordinance} */ ordinance, written = "") {
    this.ordinance = ordinance;
    for (const [name, text] of new URLSearchParams(written)) {
      try {
        this.#read(name, text);
      } catch {
        this.dropped++;
      }
    }
    if (written) this.dropFaulty();
  }

  #read(/** @type {string} */ name, /** @type {string} */ text) {
    if (name === "_about") {
      this.about = text.split(" ").filter(Boolean);
    } else if (name === "_for") {
      this.roles.push(text);
    } else if (name === "_on") {
      if (!/^\d{4}-\d\d-\d\d$/.test(text)) throw new RangeError(text);
      this.ordinance.checker.examine({}, { asOf: text });
      this.day = text;
    } else if (name !== "_from") {
      const path = name.startsWith(CONFIRMED) ? name.slice(1) : name;
      const type = this.ordinance.at(path)?.type ?? "table";
      const isJson = ["set", "list", "table"].includes(type) && /^[[{]/.test(text);
      const given = isJson ? JSON.parse(text) : text;
      this.take(path, type === "list" && Array.isArray(given) ? given.map((name) => ({ name })) : given);
      if (path !== name && this.ordinance.at(path)) this.confirmed.add(path);
    }
  }

  /** Takes one entry of a facts file or a link, however it is spelled, and keeps it as a question would. */
  take(/** @type {string} */ written, /** @type {any} */ given) {
    const { items, key } = this.ordinance.parse(written);
    const [path, asked] = [pathOf(items) + key, this.ordinance.asked.get(key)];
    if (!asked && !(TABLES.includes(key) && typeof given === "object")) throw new RangeError(written);
    const value = isBlank(given) ? null : !asked || asked.type === "list" ? given : this.#plain(asked, given);
    for (const [at, { list, name }] of items.entries()) {
      const holder = pathOf(items.slice(0, at)) + list.key;
      if (!this.names(holder).includes(name)) this.steps.set(holder, [...this.names(holder), name]);
    }
    if (asked?.type === "list" && value !== null) this.#takeItems(path, value);
    else if (!this.names(path).length || asked?.type !== "list") this.steps.set(path, value);
  }

  #takeItems(/** @type {string} */ path, /** @type {any} */ given) {
    const word = typeof given === "string" ? given.trim().toLowerCase() : "";
    if (word && !["one", "none"].includes(word)) throw new RangeError(word);
    const named = (row, at) => {
      const { name, ...own } = row ?? {};
      return this.ordinance.asked.has("name") && Object.keys(own).length ? [at + 1, row] : [name || at + 1, own];
    };
    const rows = word ? [] : Array.isArray(given) ? given.map(named) : Object.entries(given);
    const names = rows.map(([name]) => String(name).trim());
    this.steps.set(path, word === "one" ? word : [...new Set([...names, ...this.names(path)])]);
    for (const [at, [, own]] of rows.entries()) {
      for (const [key, value] of Object.entries(own ?? {})) {
        if (!isBlank(value)) this.take(`${path}.${names[at]}.${key}`, value);
      }
    }
  }

  /** A number keeps its words. Anything else is spelled as the checker spells it. */
  #plain(/** @type {Asked} */ fact, /** @type {any} */ given) {
    if (fact.type === "number")
      return String(given)
        .trim()
        .replace(/^none$/i, "none");
    if (fact.type === "boolean" && [true, false, "yes", "no"].includes(given))
      return given === true ? "yes" : given || "no";
    if (fact.type === "choice" && fact.choices.includes(given)) return given;
    if (fact.type === "set" && Array.isArray(given) && given.every((each) => fact.choices.includes(each))) return given;
    if (fact.type === "date" && /^\d{4}-\d\d-\d\d$/.test(given)) return given;
    const { value } = this.ordinance.checker.examine({ [fact.key]: given }).state(fact.node);
    return fact.type === "boolean" && typeof value === "boolean" ? (value ? "yes" : "no") : (value ?? "none");
  }

  /** Leaves out, and counts, whatever the checker refuses. */
  dropFaulty() {
    for (let size = Infinity; this.steps.size < size;) {
      size = this.steps.size;
      try {
        this.examine();
      } catch (/** @type {any} */ error) {
        if (!(error instanceof this.ordinance.checker.FactError)) throw error;
        const named = error.diagnostics.map(({ path }) => path).filter((path) => this.steps.has(path));
        const tables = [...this.steps.keys()].filter((path) => !this.ordinance.at(path));
        for (const path of named.length ? named : tables) this.dropped += Number(this.steps.delete(path));
      }
    }
  }

  copy() {
    const { steps, confirmed, about, roles, day } = this;
    const own = { steps: new Map(steps), confirmed: new Set(confirmed), about, roles, day };
    return Object.assign(new Answers(this.ordinance), own);
  }

  /** A copy with one more answer. What was confirmed as following from another fact lapses when an answer changes. */
  with(/** @type {string} */ path, /** @type {Answer} */ value) {
    const [next, asked] = [this.copy(), this.ordinance.at(path)];
    if (asked && !this.holds(path, value) && (this.steps.has(path) || isAssumed(asked))) {
      next.unconfirm((each) => "assumeFrom" in each);
    }
    next.confirmed.delete(path);
    next.steps.set(path, value);
    return next;
  }

  unconfirm(/** @type {(asked: Asked) => boolean} */ isMeant = () => true) {
    for (const path of this.confirmed) {
      if (!isMeant(this.ordinance.at(path))) continue;
      this.confirmed.delete(path);
      this.steps.delete(path);
    }
    return this;
  }

  holds(/** @type {string} */ path, /** @type {Answer} */ value) {
    return JSON.stringify(this.steps.get(path)) === JSON.stringify(value);
  }

  /** Of the list at a path. @returns {string[]} */
  names(/** @type {string} */ path) {
    return Array.isArray(this.steps.get(path)) ? this.steps.get(path) : [];
  }

  /** Whether each item that a path leads through is one of these answers', and not one of a part's. */
  reaches(/** @type {string} */ path) {
    const { items } = this.ordinance.parse(path);
    return items.every(({ list, name }, at) => this.names(pathOf(items.slice(0, at)) + list.key).includes(name));
  }

  /** The paths of the questions that were answered, in order. */
  get trail() {
    return [...this.steps.keys()].filter((path) => this.ordinance.at(path) && !this.confirmed.has(path));
  }

  table(/** @type {string} */ key) {
    return !this.ordinance.asked.has(key) && isTable(this.steps.get(key)) ? this.steps.get(key) : {};
  }

  /** The day asked about, as ISO writes it. */
  get asOf() {
    return this.day || new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  }

  /** As a facts file has them, with each item in a table of its own. Maps keep "2" before "1" if it was given so. */
  get given() {
    const tables = new Map();
    const tableAt = (prefix) => tables.get(prefix) ?? tables.set(prefix, new Map()).get(prefix);
    for (const [path, value] of [...this.steps].filter(([, each]) => each !== null)) {
      const isNamed = this.ordinance.at(path)?.type === "list" && this.names(path).length;
      const items = isNamed && new Map(value.map((name) => [name, tableAt(`${path}.${name}.`)]));
      tableAt(prefixOf(path)).set(keyAt(path), items || value);
    }
    return tableAt("");
  }

  examine() {
    return this.ordinance.checker.examine(this.given, { asOf: this.asOf });
  }

  decide() {
    return this.ordinance.checker.decide(this.given, { asOf: this.asOf });
  }

  /** As the address holds them. */
  written() {
    const steps = [...this.steps].map(([path, value]) => [
      this.confirmed.has(path) ? CONFIRMED + path : path,
      typeof value === "string" ? value : value ? JSON.stringify(value) : "",
    ]);
    const rest = [["_about", this.about.join(" ")], ...this.roles.map((role) => ["_for", role]), ["_on", this.day]];
    return new URLSearchParams([...steps, ...rest.filter(([, text]) => text)]).toString();
  }

  store() {
    store(this.ordinance.id, this.written());
    if (this.steps.size) store(".", this.ordinance.id, LAST_USED);
  }
}
