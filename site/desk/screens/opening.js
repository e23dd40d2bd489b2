/// <reference path="../built.d.ts" />
// Files, folders and examples become drafts. Whatever fails, the open draft stays as it is.
import { button, byId, fill, h } from "../dom.js";
import { bytesOf } from "../keeping/disk.js";
import { Keeper } from "../keeping/keeper.js";
import { complain, dialog, faults, isCancelled, withdraw } from "../messages.js";
import { Cancelled, Refusal } from "../python/client.js";
import { allDrafts } from "./routing.js";

/** @import { Desk } from "../desk.js" */
/** @typedef {{name: string, file: File, handle?: FileSystemFileHandle}} Chosen */

/** @type {[string, string, string][]} */
const EXAMPLES = [
  ["starter.ord", "Fences", "Two invented sections, to learn on."],
  ["bellevue.ord", "Bellevue stormwater", "A whole chapter, restated, with its rules."],
  ["somerset.ord", "Somerset stormwater", "The same subject in another village."],
];
const MOST_SOURCES = 200;
const DEEPEST = 3;

/** @param {string} name */
const isSource = (name) => /\.ord$/i.test(name);

/** The archives that reading it takes. @param {Uint8Array} data */
export const needsOf = (data) => (new TextDecoder().decode(data.subarray(0, 1024)).includes("%PDF") ? ["pdf"] : []);

const newId = () => [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");

/** @param {Record<string, unknown>} [properties] @returns {Promise<Chosen[]>} */
export function pickFiles(properties) {
  return new Promise((resolve) => {
    const input = h("input", { type: "file", ...properties });
    const named = (file) => ({ name: file.webkitRelativePath || file.name, file });
    input.onchange = () => resolve([...(input.files ?? [])].map(named));
    input.oncancel = () => resolve([]);
    input.click();
  });
}

/** @param {FileSystemFileHandle | FileSystemDirectoryHandle} handle @returns {Promise<Chosen[]>} */
async function within(handle, path = handle.name, depth = 0) {
  if (handle.kind === "file") return [{ name: path, file: await handle.getFile(), handle }];
  const found = [];
  for await (const entry of handle.values()) {
    const wanted = entry.kind === "file" ? isSource(entry.name) : depth < DEEPEST && !entry.name.startsWith(".");
    if (wanted) found.push(...(await within(entry, `${path}/${entry.name}`, depth + 1)));
  }
  return found;
}

/** Takes a newer text of the law into the open draft, whose rules stay. @param {Desk} desk @param {File} file */
async function bringIn(desk, file, force = false) {
  const data = await bytesOf(file);
  const { draft, editor, keeper } = desk;
  const { version } = editor;
  const done = await desk.job(`Reading ${file.name}`, desk.quick, "bring_in", { draft, name: file.name, data, force }, needsOf(data));
  desk.replace(done.text, `Before ${file.name}`, version);
  keeper.update({ account: done.account, unnumbered: undefined });
  return done.account;
}

/** @param {Desk} desk @param {File} file */
export async function bringInAndTell(desk, file) {
  const account = await bringIn(desk, file).catch(async (error) => {
    if (!(error instanceof Refusal && error.faults[0].help?.includes("anyway"))) throw error;
    const insists = await dialog("Is this the right file?", faults(error), [{ label: "Bring it in anyway" }]);
    if (!insists) throw new Cancelled();
    return bringIn(desk, file, true);
  });
  await dialog(`${file.name} is brought in`, [accountOf(account), h("p", { class: "soft" }, "The Amend tab shows what changed. Undo takes it back.")], [], "wide");
}

/** @param {string[]} account */
export const accountOf = (account) =>
  h("div", { class: "account" }, account.map((line) => h("p", { class: line.startsWith(" ") ? "detail" : "" }, line.trim())));

/** @param {Desk} desk */
export function opening(desk) {
  /** A file that is a draft already is opened as that draft, with its edits. @param {Chosen} chosen */
  async function draftOf({ name, file, handle }, { folder, inCode }) {
    for (const { keeper } of handle ? await allDrafts() : []) {
      if (!handle || !(await keeper.details.handle?.isSameEntry(handle).catch(() => false))) continue;
      if (folder) await keeper.update({ folder, inCode, name });
      return keeper;
    }
    const data = await bytesOf(file);
    const read = await desk.job(`Reading ${file.name}`, desk.quick, "read", { name, data }, needsOf(data));
    const own = isSource(name) ? { handle, bytes: data, saved: read.text } : { account: read.account };
    const unnumbered = read.guessedStart ? { name, data, start: read.guessedStart } : undefined;
    const details = { id: newId(), name: read.name, before: read.text, beforeName: file.name, folder, inCode, unnumbered, ...own };
    const keeper = new Keeper(details, read.text, 0);
    await keeper.mark("As opened");
    return keeper;
  }

  /** @param {Chosen[]} chosen */
  async function open(chosen, isFolder = false) {
    const wanted = isFolder ? chosen.filter(({ name }) => isSource(name)) : chosen;
    if (isFolder && !wanted.length) {
      throw new Refusal([{ message: "that folder holds no .ord source", help: "Choose one Word, PDF or text file from it instead" }]);
    }
    if (wanted.length > MOST_SOURCES) {
      throw new Refusal([{ message: `that is more than the limit of ${MOST_SOURCES} files`, help: "Open a smaller folder" }]);
    }
    const folder = wanted.length > 1 ? newId() : undefined;
    const keepers = [];
    for (const each of wanted.sort((one, other) => one.name.localeCompare(other.name))) {
      try {
        keepers.push(await draftOf(each, { folder, inCode: isFolder && Boolean(folder) }));
      } catch (error) {
        if (isCancelled(error)) return;
        complain(error);
      }
    }
    if (keepers.length) location.hash = keepers[0].details.id;
    navigator.storage?.persist?.().catch(() => {});
  }

  /** @param {Chosen[]} chosen */
  async function offer(chosen, isFolder = false) {
    const [first] = chosen;
    withdraw("fault");
    if (isFolder || chosen.length !== 1 || isSource(first.name) || byId("desk").hidden) return open(chosen, isFolder);
    await bytesOf(first.file);
    const words = `If ${first.name} is a newer text of this ordinance, its words replace these, and each rule stays with its provision.`;
    const [update, apart] = ["Update this ordinance", "Open it separately"];
    const choice = await dialog("Is this a newer text?", [h("p", null, words)], [{ label: update }, { label: apart }]);
    if (choice) await (choice === update ? bringInAndTell(desk, first.file) : open(chosen));
  }

  async function chooseFile() {
    const handles = await window.showOpenFilePicker?.({ multiple: true });
    const chosen = handles ? (await Promise.all(handles.map((each) => within(each)))).flat() : await pickFiles({ multiple: true });
    if (chosen.length) await offer(chosen);
  }

  async function chooseFolder() {
    const handle = await window.showDirectoryPicker?.({ mode: "readwrite" });
    const chosen = handle ? await within(handle) : await pickFiles({ webkitdirectory: true });
    if (handle || chosen.length) await offer(chosen, true);
  }

  /** @param {string} name */
  async function openExample(name) {
    const response = await fetch(BUILT.files[name].path);
    if (!response.ok) throw new Refusal([{ message: "the example could not be fetched", help: "Reload the page" }]);
    const text = await response.text();
    const keeper = new Keeper({ id: newId(), name, before: text, beforeName: name }, text, 0);
    await keeper.mark("As opened");
    location.hash = keeper.details.id;
  }

  const card = ([name, title, about]) =>
    h("li", null, button([h("strong", null, title), h("span", { class: "soft" }, about)], () => openExample(name)));
  fill(byId("examples"), EXAMPLES.map(card));
  byId("choose-file").onclick = byId("open").onclick = chooseFile;
  byId("choose-folder").onclick = chooseFolder;

  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dragging"));
  addEventListener("drop", async (event) => {
    document.body.classList.remove("dragging");
    const items = [...(event.dataTransfer?.items ?? [])].filter((item) => item.kind === "file");
    if (!items.length) return;
    event.preventDefault();
    // What was dropped can be asked for only until this handler first waits.
    const files = items.map((item) => item.getAsFile());
    const handles = await Promise.all(items.map((item) => (isSecureContext ? item.getAsFileSystemHandle?.().catch(() => null) : null)));
    const chosen = handles.map((handle, index) => (handle ? within(handle) : files[index] ? [{ name: files[index].name, file: files[index] }] : []));
    await offer((await Promise.all(chosen)).flat(), handles.some((handle) => handle?.kind === "directory"));
  });
}
