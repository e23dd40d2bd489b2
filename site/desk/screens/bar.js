// The top of the page: which draft this is, where it is kept, and its earlier versions.
import { button, byId, download, h, when } from "../dom.js";
import { downloadCopy, lookAtDisk, save } from "../keeping/disk.js";
import { unkept } from "../keeping/keeper.js";
import { dialog, notify, withdraw } from "../messages.js";

/** @import { Desk } from "../desk.js" */

/** @param {Desk} desk */
export function bar(desk) {
  function show() {
    const { details, text, failure } = desk.keeper;
    const title = details.title || details.name;
    byId("title").textContent = byId("heading").textContent = title;
    if (!byId("desk").hidden) document.title = `${title} · Ordinance desk`;
    const isSaved = details.saved === text;
    const state = isSaved ? "Saved" : failure ? "Not kept" : "Kept in this browser, not yet saved";
    const words = `${details.name} · ${state}`;
    if (byId("kept").textContent !== words) byId("kept").textContent = words;
    byId("kept").dataset.state = failure ? "failed" : unkept.has(desk.keeper) ? "writing" : "kept";
  }

  /** @param {boolean} overtaken */
  function report(overtaken) {
    const { keeper } = desk;
    if (overtaken) notify("tab", "wait", "This draft was changed in another tab at the same time. That tab's text is kept under Versions.");
    if (!keeper.failure) return withdraw("storage");
    if (document.querySelector(".unkept")) return;
    const cause = Object(keeper.failure).name === "QuotaExceededError" ? "This browser's storage is full" : "This browser will not store drafts";
    const words = [h("strong", { class: "unkept" }, `${cause}, so your latest edits are not being kept.`), " Save or download the draft before you close this tab."];
    notify("storage", "bad", words, [button("Download a copy", () => downloadCopy(desk)), button("Try again", () => keeper.flush())]);
  }

  desk.on(["open", "edit", "kept"], show);
  desk.on(["open"], () => report(false));
  desk.on(["kept"], report);
  desk.on(["open"], () => lookAtDisk(desk));
  addEventListener("focus", () => byId("desk").hidden || lookAtDisk(desk));
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key !== "s" || byId("desk").hidden) return;
    event.preventDefault();
    save(desk);
  });
  byId("save").onclick = () => save(desk);
  byId("copy").onclick = () => downloadCopy(desk);
  byId("versions").onclick = () => showVersions(desk);
}

/** @param {Desk} desk */
async function showVersions(desk) {
  const { keeper } = desk;
  const versions = await keeper.versions();
  let chosen = versions.find((each) => each.text !== keeper.text) ?? versions[0];
  const shown = h("pre", { class: "version-text", tabIndex: 0, role: "region", "aria-label": "Where that version first differs" });

  /** @param {typeof chosen} version */
  function choose(version) {
    chosen = version;
    const [then, now] = [version.text.split("\n"), keeper.text.split("\n")];
    const line = then.findIndex((each, index) => each !== now[index]);
    const first = Math.max(0, (line < 0 ? then.length : line) - 2);
    shown.textContent = version.text === keeper.text ? "The same as the present text." : then.slice(first, first + 40).join("\n");
  }

  const rows = versions.map((version) => {
    const radio = h("input", { type: "radio", name: "version", checked: version === chosen, onchange: () => choose(version) });
    return h("label", { class: "option" }, radio, h("span", null, version.label), h("span", { class: "soft" }, when(version.time)));
  });
  if (chosen) choose(chosen);
  const content = [
    h("p", { class: "soft" }, "Going back keeps the present text as a version too. Below the list is where the chosen one first differs."),
    h("div", { class: "versions", role: "radiogroup", "aria-label": "Versions" }, rows),
    shown,
  ];
  const choices = [
    { label: "Go back to it", act: () => desk.replace(chosen.text, "Before going back") },
    { label: "Download it", act: () => download({ name: keeper.details.name.replace(/(\.ord)?$/, "-earlier.ord"), data: chosen.text }) },
  ];
  await dialog("Earlier versions", content, chosen ? choices : [], "wide");
}
