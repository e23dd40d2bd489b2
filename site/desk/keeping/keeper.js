// Keeps every edit of one draft, and tells the other tabs.
import { Journal } from "./journal.js";
import * as store from "./store.js";

/** @import { Details, Version } from "./store.js" */

export const tabs = new BroadcastChannel("ordc-desk");

/** Those that hold something which the browser has not yet stored. @type {Set<Keeper>} */
export const unkept = new Set();

export class Keeper {
  /** @type {Partial<Details>} */
  #changed = {};
  /** @type {Version[]} */
  #versions = [];
  #edited = false;
  /** @type {Promise<void> | null} */
  #writing = null;
  /** Why the last write failed, if it did. @type {unknown} */
  failure = null;
  /** @type {(overtaken: boolean) => void} */
  written = () => {};

  /** @param {Details} details @param {string} text @param {number} revision 0 for a new draft */
  constructor(details, text, revision) {
    this.details = details;
    this.text = text;
    this.revision = revision;
    this.#edited = !revision;
    this.journal = new Journal(details.id);
    if (revision) this.edit(this.journal.replayed(text));
  }

  /** @param {string} text */
  edit(text) {
    if (text === this.text) return;
    this.journal.note(this.text, text);
    this.text = text;
    this.#edited = true;
    this.flush();
  }

  /** @param {Partial<Details>} changed */
  update(changed) {
    Object.assign(this.details, changed);
    Object.assign(this.#changed, changed);
    return this.flush();
  }

  /** @param {string} label @param {string} [text] */
  mark(label, text = this.text) {
    this.#versions.push({ draft: this.details.id, text, time: Date.now(), label });
    return this.flush();
  }

  /** The latest first, with any that could not be stored. */
  async versions() {
    await this.#writing;
    return [...this.#versions.toReversed(), ...(await store.versionsOf(this.details.id).catch(() => []))];
  }

  /** Takes up what another tab has written, unless this one has edits of its own. Resolves to whether it did. */
  async catchUp() {
    const found = await store.read(this.details.id);
    if (!found || unkept.has(this) || found.text.revision < this.revision) return false;
    Object.assign(this, { details: found.details, text: found.text.text, revision: found.text.revision });
    return true;
  }

  /** Never rejects. What could not be written waits for the next try. */
  flush() {
    unkept.add(this);
    return (this.#writing ??= this.#drain());
  }

  async #drain() {
    let [overtaken, hasText] = [false, false];
    do {
      const [changed, versions, edited] = [this.#changed, [...this.#versions], this.#edited];
      [this.#changed, this.#edited] = [{}, false];
      try {
        const text = edited ? this.text : undefined;
        const done = await store.write({ details: this.details, changed, text, revision: this.revision, versions });
        this.revision = done.revision;
        overtaken ||= done.overtaken;
        hasText ||= edited;
        this.#versions.splice(0, versions.length);
        this.failure = null;
        tabs.postMessage(this.details.id);
      } catch (error) {
        this.#changed = { ...changed, ...this.#changed };
        this.#edited ||= edited;
        this.failure = error ?? new Error("the write was refused");
      }
    } while (!this.failure && (this.#edited || this.#versions.length || Object.keys(this.#changed).length));
    this.#writing = null;
    if (!this.failure) unkept.delete(this);
    if (!this.failure && hasText) this.journal.clear();
    this.written(overtaken);
  }
}
