// A whole site: its facts, its lists of items, and its named parts. It follows `ordc.run.facts.sites`.

import { today } from "./calendar.js";
import { entriesOf, isAbsent, isTable, keyOf, readDate, readValue } from "./facts.js";
import { contents } from "./levels.js";
import { namedItems, splitPaths } from "./listing.js";
import { ambiguousRulings, readClosedDays, readRuling } from "./offices.js";
import { constants, factNamed, listNamed, program } from "./program.js";
import { didYouMean, FactError, Unreadable } from "./words.js";

const MAX_ERRORS = 50;
const declared = contents("").asked;
const orEmpty = (table) => (!table || (Array.isArray(table) && !table.length) ? {} : table);

export const badFacts = (message, help = "") => new FactError([{ code: "bad-facts", message, help }]);

function helpForUnknown(/** @type {string} */ key) {
  if (program.outcomes.has(key) || program.definitions.has(key)) {
    return "the ordinance works it out from other facts; leave it out";
  }
  return didYouMean(key, declared) || "the export `facts` lists every fact that the ordinance asks for";
}

class SiteReader {
  /** @type {{ code: string, fact: string, path?: string, message: string, help: string }[]} */
  faults = [];
  hasRulings = false;

  /** Those of the site, or of one item of the list `level`. `path` is what stands before that item's keys. */
  facts(/** @type {[any, any][]} */ given, level = "", where = "", path = "") {
    const read = new Map();
    const { entries, byPath } = splitPaths(given);
    const report = (code, name, key, rest, help) =>
      this.faults.push({ code, fact: key, path: path + key, message: `"${name}"${where}${rest}`, help });
    for (const [name, value] of entries) {
      if (this.faults.length >= MAX_ERRORS) break;
      const isSpelled = declared.has(name);
      const key = isSpelled ? name : keyOf(String(name));
      if (!(
        isSpelled ||
        declared.has(key) ||
        key === "rulings" ||
        (!level && ["closed_days", "letter"].includes(key))
      )) {
        report("unknown-fact", name, key, ` is not a fact of ${program.id}`, helpForUnknown(key));
      } else if (level && declared.has(key) && !contents(level).asked.has(key)) {
        report(
          "misplaced-fact",
          name,
          key,
          ` is not a fact of each ${listNamed(level).singular}`,
          "give it further out",
        );
      } else if (isAbsent(value) && !byPath.has(key)) {
        continue;
      } else if (read.has(key)) {
        report("repeated-fact", name, key, " is given twice", "keep one of them");
      } else {
        try {
          if (program.facts.has(key)) read.set(key, readValue(factNamed(key), value));
          else if (program.lists.has(key))
            read.set(key, this.items(listNamed(key), value, byPath.get(key), where, path));
          else this.reserved(read, key, value, level);
        } catch (cause) {
          if (!(cause instanceof Unreadable)) throw cause;
          report("bad-value", name, key, `: ${cause.message}`, cause.help);
        }
      }
    }
    return read;
  }

  items(list, given, byPath, /** @type {string} */ where, /** @type {string} */ path) {
    return [...namedItems(list, given, byPath)].map(([name, own]) => ({
      name,
      facts: this.facts([...own], list.key, ` of ${list.singular} "${name}"${where}`, `${path}${list.key}.${name}.`),
    }));
  }

  reserved(/** @type {Map<string, any>} */ read, /** @type {string} */ key, given, /** @type {string} */ level) {
    if (key === "closed_days") {
      read.set(constants.get("CLOSED_DAYS"), readClosedDays(given));
    } else if (!isTable(given)) {
      throw new Unreadable("it holds named entries", `write it as { ${key}: { name: {} } }`);
    } else if (key === "rulings") {
      this.hasRulings = true;
      for (const found of entriesOf(given).map(([name, own]) => readRuling(level, String(name), own)))
        read.set(found.key, found.ruling);
    }
  }
}

/** The checked facts of the whole site, and those that each named part gives of its own. */
export function readSite(given) {
  if (!isTable(given)) throw badFacts("facts are names with values, such as { lot_area: 5000 }");
  const [reader, entries] = [new SiteReader(), entriesOf(given)];
  const at = program.lists.has("parts") ? -1 : entries.findIndex((entry) => entry[0] === "parts");
  const divided = orEmpty(at >= 0 && entries.splice(at, 1)[0][1]);
  const whole = reader.facts(entries);
  if (!isTable(divided) || entriesOf(divided).some(([name, part]) => name === "" || !isTable(orEmpty(part)))) {
    throw badFacts('"parts" holds named parts, each with its own facts');
  }
  /** @type {Map<string, Map<string, any>>} */
  const parts = new Map();
  for (const [name, part] of entriesOf(divided))
    parts.set(String(name), reader.facts(entriesOf(orEmpty(part)), "", ` of part "${name}"`));
  if (reader.hasRulings) {
    const found = (parts.size ? [...parts.values()] : [whole]).flatMap((own) => [
      ...ambiguousRulings(new Map([...whole, ...own])),
    ]);
    reader.faults.push(...new Map(found.map((fault) => [fault.message, fault])).values());
  }
  if (reader.faults.length) throw new FactError(reader.faults);
  return { whole, parts };
}

export function dayAsked(/** @type {any} */ options = {}) {
  if (!isTable(options) || Object.keys(options).some((name) => name !== "asOf")) {
    throw badFacts('the only option is asOf, as in { asOf: "2025-07-01" }');
  }
  try {
    return options.asOf === undefined || options.asOf === null ? today() : readDate(options.asOf);
  } catch (cause) {
    if (!(cause instanceof Unreadable)) throw cause;
    const message = `as of: ${[cause.message, cause.help].filter(Boolean).join("; ")}`;
    throw new FactError([{ code: "bad-value", message, help: "" }]);
  }
}
