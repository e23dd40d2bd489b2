// A site and its items, each with what every node came to for it. It follows `ordc.run.traces`.

import { asked, bitOf, contents, nesting } from "./levels.js";
import { constants, decisionNamed, listNamed } from "./program.js";
import { rational } from "./rational.js";
import { Unknown, unknownAmong } from "./states.js";

/** @typedef {boolean | "findings"} Assuming Which `assume:` lines count: all, none, or those of officials' findings. */
/** @typedef {{ place: number[], path: string }} Absence */

const CLOSED_DAYS = constants.get("CLOSED_DAYS");
const NO_FACTS = new Map();

/** The facts and lists whose bits are set. @param {bigint} bits */
function setIn(bits) {
  const found = [];
  for (let rest = bits, first = 0; rest; rest >>= 30n, first += 30) {
    for (let word = Number(BigInt.asUintN(30, rest)); word; word &= word - 1) {
      found.push(asked[first + 31 - Math.clz32(word & -word)]);
    }
  }
  return found;
}

/** @param {Absence} one @param {Absence} other */
function byPlace({ place: one }, { place: other }) {
  const at = one.findIndex((number, step) => number !== other[step]);
  return at < 0 || at >= other.length ? one.length - other.length : one[at] - other[at];
}

/** What every node came to for one site, or for one item of it. */
export class Trace {
  /**
   * @param {Map<string, any>} given By key: a value, a list's items or a ruling. An item's lie over those further out.
   * @param {number} asOf
   * @param {Trace | null} outer
   * @param {string} level
   * @param {"there" | "supposed" | "any"} standing An item is there unless its list is unknown.
   */
  constructor(given, asOf, outer = null, level = "", standing = "there", name = "", number = 0) {
    this.given = given;
    this.asOf = asOf;
    this.outer = outer;
    this.level = level;
    this.standing = standing;
    this.name = name;
    /** @type {string} What stands before the key of one of its facts, such as "signs.front.". */
    this.path = (outer?.path ?? "") + (name && `${level}.${name}.`);
    /** @type {number[]} Where its facts sort among all that are missing. */
    this.place = name ? [...(outer?.place ?? []), listNamed(level).index, number] : (outer?.place ?? []);
    /** @type {boolean} */
    this.isThere = standing === "there" && (outer?.isThere ?? true);
    /** @type {any[]} By node. An item's include those of what it lies within. */
    this.states = [];
    /** @type {Map<string, Trace[]>} For each list directly within it. */
    this.items = new Map();
    /** @type {Trace[][]} The same, in the order declared. */
    this.lists = [];
    /** @type {Map<string, { node: any, value: any }> | undefined} Kept by `assumptionsOf`. */
    this.assumptions = undefined;
    /** @type {Map<number, Absence> | undefined} */
    this.absences = undefined;
    /** @type {Unknown | undefined} */
    this.doubt = undefined;
  }

  /** It and those that it lies within, out to the site. @returns {Trace[]} */
  lineage() {
    return this.outer ? [this, ...this.outer.lineage()] : [this];
  }

  /**
   * The items of a list that lie within it; or itself, where it lies within such an item or is one.
   * @param {string} level
   * @returns {Trace[]}
   */
  atLevel(level) {
    if (!level || level === this.level) return [this];
    let traces = this.items.get(level);
    if (traces) return traces;
    if (nesting(this.level).includes(level)) return [this];
    traces = [];
    for (const outer of this.atLevel(listNamed(level).within)) for (const item of outer.itemsOf(level)) traces.push(item);
    return traces;
  }

  itemsOf(/** @type {string} */ key) {
    return this.items.get(key) ?? [];
  }

  countOf(list) {
    const traces = this.itemsOf(list.key);
    return traces.length && traces[0].standing !== "there" ? new Unknown(bitOf(list)) : rational(traces.length);
  }

  /** The recorded ruling, from its date on. A source that this one uses may have an outcome of the same name. */
  rulingOn(decision) {
    const ruling = this.given.get(decision.key);
    return ruling?.form === "Ruling" && ruling.date <= this.asOf && decisionNamed(decision.key) === decision
      ? ruling
      : null;
  }

  afterRuling(decision, state) {
    const ruling = state === "needs judgment" && this.rulingOn(decision);
    return ruling ? (ruling.granted ? "excused" : "not met") : state;
  }

  /** An item's state as it is seen from just outside: what the item lacks is named by its path. */
  lifted(state) {
    if (!(this.name || this.standing === "any") || !(state instanceof Unknown)) return state;
    const own = BigInt(state.missing) & contents(this.level).bits;
    if (!own) return state;
    const ofItems = this.name ? [...new Set([...state.ofItems, ...setIn(own).map(this.absence, this)])] : state.ofItems;
    return new Unknown(state.missing ^ own, state.unheld, ofItems);
  }

  /** One object for each, so that a Set holds it once. */
  absence({ index, key }) {
    const absence = (this.absences ??= new Map()).get(index) ?? {
      place: [...this.place, index],
      path: this.path + key,
    };
    this.absences.set(index, absence);
    return absence;
  }

  /** The same as `lifted`, as it is seen from the site. */
  rooted(state) {
    return this.outer ? this.outer.rooted(this.lifted(state)) : state;
  }

  /** Where the item may not be there, nothing is known but that an outcome has no value either way. */
  forAllItMayBe(state) {
    if (this.isThere || state === null) return state;
    this.doubt ??= new Unknown(
      this.lineage().reduce(
        (bits, each) => (each.standing === "there" ? bits : bits | bitOf(listNamed(each.level))),
        0n,
      ),
    );
    if (!(state instanceof Unknown)) return this.doubt;
    return state.isPlain ? state.with(this.doubt) : unknownAmong([state, this.doubt]);
  }

  /** The paths of the facts and lists that a state waits for, in the order declared. @returns {string[]} */
  missing(state) {
    const waiting = this.rooted(state);
    if (!(waiting instanceof Unknown)) return [];
    const own = setIn(waiting.missing);
    if (!waiting.ofItems.length) return own.map(({ key }) => key);
    const absent = [...own.map(({ index, key }) => ({ place: [index], path: key })), ...waiting.ofItems];
    return absent.sort(byPlace).map(({ path }) => path);
  }
}

/** Whether any fact of a list's items is among these. @param {string} level @param {Map<string, any>} given */
export function describesItem(level, given) {
  for (const key of contents(level).asked) if (given.has(key)) return true;
  return false;
}

/** What a list that is left out is taken to be: "", "none" or "one". @param {any} list @param {Trace} trace */
export const assumptionOf = (list, trace) => (describesItem(list.key, trace.given) ? "one" : list.assumption);

/** @param {Trace} outer @param {any} list @param {boolean} assuming */
function openItems(outer, list, assuming) {
  const { given, asOf } = outer;
  if (given.has(list.key)) {
    const over = (own) => (own.size ? new Map([...given, ...own]) : given);
    return given
      .get(list.key)
      .map(({ name, facts }, at) => new Trace(over(facts), asOf, outer, list.key, "there", name, at));
  }
  const assumption = outer.standing === "any" ? "" : assumptionOf(list, outer);
  const items = assumption === "one" ? [new Trace(given, asOf, outer, list.key, assuming ? "there" : "supposed")] : [];
  if (assumption && assuming) return items;
  // One item with no fact or ruling stands for any that the list may have.
  const office = given.has(CLOSED_DAYS) ? new Map([[CLOSED_DAYS, given.get(CLOSED_DAYS)]]) : NO_FACTS;
  return [...items, new Trace(office, asOf, outer, list.key, "any")];
}

/** A trace for the site and each item, with nothing worked out yet. */
export function openTraces(/** @type {Map<string, any>} */ given, asOf, /** @type {Assuming} */ assuming) {
  const traces = [new Trace(given, asOf)];
  for (const trace of traces) {
    for (const list of contents(trace.level).lists) {
      const items = openItems(trace, list, assuming === true && trace.standing !== "any");
      trace.items.set(list.key, items);
      trace.lists.push(items);
      for (const item of items) traces.push(item);
    }
  }
  return traces[0];
}
