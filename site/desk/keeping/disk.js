/// <reference path="../built.d.ts" />
// The user's own file: saving to it, and noticing that someone else has.
import { download, h } from "../dom.js";
import { dialog, notify, withdraw } from "../messages.js";
import { Refusal } from "../python/client.js";

/** @import { Desk } from "../desk.js" */
/** @import { Keeper } from "./keeper.js" */

const SOURCES = [{ description: "Ordinance source", accept: { "text/x-ord": [".ord"] } }];

/** Refuses a large file before it is read. @param {File} file */
export async function bytesOf(file) {
  if (file.size > BUILT.largestFile) {
    const message = `${file.name} is larger than the limit of ${Math.floor(BUILT.largestFile / 2 ** 20)} MB`;
    throw new Refusal([{ message, help: "Split it into smaller files" }]);
  }
  return new Uint8Array(await file.arrayBuffer());
}

/** @param {Desk} desk */
export function downloadCopy({ draft, keeper }) {
  download({ name: draft.name, data: draft.text });
  if (!keeper.details.handle) keeper.update({ saved: draft.text });
}

/** @param {Desk} desk */
export async function save(desk) {
  const { keeper } = desk;
  let { handle } = keeper.details;
  if (!handle && !window.showSaveFilePicker) {
    downloadCopy(desk);
    return saveSiblings(desk);
  }
  try {
    if (!handle) {
      const suggestedName = keeper.details.name.split("/").at(-1);
      handle = await window.showSaveFilePicker?.({ suggestedName, types: SOURCES });
    } else if ((await handle.requestPermission?.({ mode: "readwrite" })) === "denied") {
      throw new DOMException("permission was not given", "NotAllowedError");
    } else if (!(await agree(desk, true))) return;
    if (!handle) return;
    await write(desk, keeper, handle);
  } catch (error) {
    if (!(error instanceof DOMException) || error.name === "AbortError") throw error;
    if (error.name === "NotFoundError") keeper.update({ handle: undefined, saved: undefined });
    const cause = error.name === "NotFoundError" ? "it has been moved or deleted" : error.message.replace(/\.$/, "");
    const help = "Your text is still here. Press Save to try again, or Download for a copy";
    throw new Refusal([{ message: `cannot write ${keeper.details.name}: ${cause}`, help }]);
  }
  await saveSiblings(desk);
}

/** @param {Desk} desk @param {Keeper} keeper @param {FileSystemFileHandle} handle */
async function write(desk, keeper, handle) {
  const { text, details } = keeper;
  const draft = { name: details.name, text };
  const encoded = details.bytes && (await desk.quick.call("encode", { draft, like: details.bytes }));
  const bytes = encoded ? encoded.data : new TextEncoder().encode(text);
  // The browser writes to a file of its own, and puts that in place only on closing.
  const stream = await handle.createWritable();
  await stream.write(bytes);
  await stream.close();
  keeper.update({ handle, bytes, saved: text, name: details.folder ? details.name : handle.name });
  await keeper.mark("Saved", text);
}

/** The chapters of a code cite one another, so they are saved together. @param {Desk} desk */
async function saveSiblings(desk) {
  const changed = desk.siblings.filter((each) => each.text !== each.details.saved);
  const left = [];
  for (const keeper of changed) {
    const { handle, bytes, name } = keeper.details;
    try {
      if (handle && isSame(await bytesOf(await handle.getFile()), bytes)) await write(desk, keeper, handle);
      else left.push(name);
    } catch {
      left.push(name);
    }
  }
  if (left.length) notify("siblings", "wait", `Not saved yet: ${left.join(", ")}. Open each from the list above, and save it.`);
  else if (changed.length) notify("siblings", "good", `Saved ${changed.map((each) => each.details.name).join(", ")} too.`);
  else withdraw("siblings");
}

/** @param {Uint8Array} bytes @param {Uint8Array} [known] */
const isSame = (bytes, known) => bytes.length === known?.length && bytes.every((byte, index) => byte === known[index]);

let isLooking = false;

/** On coming back to the page. @param {Desk} desk */
export async function lookAtDisk(desk) {
  const handle = desk.isOpen && desk.keeper.details.handle;
  if (!handle || isLooking || document.querySelector("dialog")) return;
  isLooking = true;
  try {
    if (((await handle.queryPermission?.({ mode: "read" })) ?? "granted") === "granted") await agree(desk, false);
  } catch {
    // A file that is gone or unreadable is reported when it is saved to.
  }
  isLooking = false;
}

/**
 * If the file has changed, one text is chosen and the other becomes a version. Resolves to whether the desk's stands.
 * @param {Desk} desk @param {boolean} isSaving
 */
async function agree(desk, isSaving) {
  const { keeper } = desk;
  const { handle, bytes: known, name } = keeper.details;
  if (!handle) return true;
  const bytes = await bytesOf(await handle.getFile());
  if (isSame(bytes, known)) return true;
  const { text } = await desk.quick.call("read", { name: name.replace(/(\.ord)?$/i, ".ord"), data: bytes });
  const [mine, theirs] = [isSaving ? "Save mine over it" : "Keep mine", "Use the file's"];
  let choice = text === keeper.details.saved || text === keeper.text ? mine : theirs;
  if (choice === theirs && keeper.text !== keeper.details.saved) {
    const words = `${name} has been changed by someone else, or in another program, and you have changes here too.`;
    const content = [h("p", null, words), h("p", null, "Whichever you do not choose is kept under Versions.")];
    choice = await dialog("The file has changed", content, [{ label: mine }, { label: theirs }]);
  }
  if (!choice || keeper !== desk.keeper) return false;
  if (choice === theirs) {
    desk.replace(text, "Before the file changed on disk");
    notify("disk", "wait", `${name} was changed outside the desk, and its new text is shown. Your earlier text is under Versions.`);
  } else if (text !== keeper.details.saved && text !== keeper.text) {
    keeper.mark("Found on disk", text);
  }
  await keeper.update({ bytes, saved: text });
  return choice === mine;
}
