// The drafts in this browser's IndexedDB. A draft's text is kept apart from the rest, since it is written at every key.
import { openDB } from "idb";

/**
 * @typedef {object} Details
 * @property {string} id
 * @property {string} name its file's, within any folder
 * @property {string} before the text that an amendment is measured against
 * @property {string} beforeName
 * @property {string} [title]
 * @property {string} [folder] shared by the sources that were opened together
 * @property {boolean} [inCode] whether those are the chapters of one code
 * @property {string} [numbered] the text when it was last renumbered
 * @property {FileSystemFileHandle} [handle]
 * @property {Uint8Array} [bytes] the file, when it was last read or written
 * @property {string} [saved] the text that those bytes hold
 * @property {string[]} [account] what the import did
 * @property {{name: string, data: Uint8Array, start: string}} [unnumbered] a file whose section numbers were guessed
 * @property {{answers: Record<string, any>, asOf: string}} [site] the one being tried
 *
 * @typedef {{id: string, text: string, revision: number, updated: number, versioned: number}} Text
 * @typedef {{draft: string, text: string, time: number, label: string}} Version
 */

export const WHILE_EDITING = "While editing";
const MOST_OF_A_KIND = 50;
const BETWEEN_VERSIONS = 5 * 60 * 1000;
const LARGE_DELETION = 200;

/** @type {Promise<import("idb").IDBPDatabase> | undefined} */
let opening;

function database() {
  opening ??= openDB(`ordc-desk ${new URL(".", document.baseURI).pathname}`, 1, {
    upgrade(db) {
      for (const name of ["details", "texts", "looks"]) db.createObjectStore(name, { keyPath: "id" });
      db.createObjectStore("versions", { autoIncrement: true }).createIndex("draft", "draft");
    },
    terminated: () => (opening = undefined),
  });
  opening.catch(() => (opening = undefined));
  return opening;
}

/** @param {string} id @returns {Promise<{details: Details, text: Text} | null>} */
export async function read(id) {
  const transaction = (await database()).transaction(["details", "texts"]);
  const [details, text] = await Promise.all(["details", "texts"].map((name) => transaction.objectStore(name).get(id)));
  return details && text ? { details, text } : null;
}

/** The latest first. */
export async function readAll() {
  const found = await Promise.all((await (await database()).getAllKeys("details")).map((id) => read(String(id))));
  return found.filter((each) => each !== null).sort((one, other) => other.text.updated - one.text.updated);
}

/**
 * Writes all or nothing. A text that another tab has written since `revision` is kept as a version, never lost.
 * @param {object} edit
 * @param {Details} edit.details
 * @param {Partial<Details>} edit.changed
 * @param {string | undefined} edit.text
 * @param {number} edit.revision
 * @param {Version[]} edit.versions
 */
export async function write({ details, changed, text, revision, versions }) {
  const { id } = details;
  const transaction = (await database()).transaction(["details", "texts", "versions"], "readwrite");
  const [allDetails, texts, allVersions] = ["details", "texts", "versions"].map((name) => transaction.objectStore(name));

  async function steps() {
    /** @type {Text | undefined} */
    const old = await texts.get(id);
    if (!old || Object.keys(changed).length) await allDetails.put({ ...((await allDetails.get(id)) ?? details), ...changed });
    const time = Date.now();
    const differs = old && text !== undefined && old.text !== text;
    const overtaken = Boolean(differs && old.revision !== revision);
    const due = differs && (time - old.versioned > BETWEEN_VERSIONS || old.text.length - text.length > LARGE_DELETION);
    const added = [...versions];
    if (old && (overtaken || (due && !added.some((each) => each.text === old.text)))) {
      added.push({ draft: id, text: old.text, time: old.updated, label: overtaken ? "From another tab" : WHILE_EDITING });
    }
    for (const version of added) await allVersions.add(version);
    if (added.length) await thin(allVersions, id);
    if (text === undefined) return { revision, overtaken };
    const next = (old?.revision ?? 0) + 1;
    await texts.put({ id, text, revision: next, updated: time, versioned: added.length || !old ? time : old.versioned });
    return { revision: next, overtaken };
  }

  return (await Promise.all([steps(), transaction.done]))[0];
}

/** The first version always stays, and so do the latest of those with a name and of those without. */
async function thin(store, id) {
  const [keys, versions] = await Promise.all([store.index("draft").getAllKeys(id), store.index("draft").getAll(id)]);
  for (const unnamed of [true, false]) {
    const ofKind = keys.filter((_, index) => index && (versions[index].label === WHILE_EDITING) === unnamed);
    for (const key of ofKind.slice(0, -MOST_OF_A_KIND)) await store.delete(key);
  }
}

/** The latest first. @param {string} id @returns {Promise<Version[]>} */
export const versionsOf = async (id) => (await (await database()).getAllFromIndex("versions", "draft", id)).reverse();

/** @param {string} id */
export async function remove(id) {
  const transaction = (await database()).transaction(["details", "texts", "looks", "versions"], "readwrite");
  const versions = transaction.objectStore("versions");
  for (const key of await versions.index("draft").getAllKeys(id)) await versions.delete(key);
  for (const name of ["details", "texts", "looks"]) await transaction.objectStore(name).delete(id);
  await transaction.done;
}

// How a text was last set, so that it is readable at once after a reload. Losing this loses nothing.

/** @param {string} id @param {string} text @param {object} look */
export const keepLook = (id, text, look) => database().then((db) => db.put("looks", { id, text, look })).catch(() => {});

/** @param {string} id */
export const keptLook = (id) => database().then((db) => db.get("looks", id)).catch(() => null);
