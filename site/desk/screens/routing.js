// The address names the open draft, so that a reload, Back and a second tab all do what is expected.
import { button, byId, counted, fill, h, when } from "../dom.js";
import { Keeper, tabs, unkept } from "../keeping/keeper.js";
import * as store from "../keeping/store.js";
import { dialog, notify } from "../messages.js";
import { forgetPreview } from "../offline/client.js";

/** @import { Desk } from "../desk.js" */

/** Every draft, with those that only this tab holds because they could not be stored. */
export async function allDrafts() {
  const stored = await store.readAll().catch(() => []);
  const own = [...unkept].map((keeper) => ({ keeper, updated: Date.now() }));
  const others = stored.filter(({ details }) => !own.some(({ keeper }) => keeper.details.id === details.id));
  return [...own, ...others.map(({ details, text }) => ({ keeper: new Keeper(details, text.text, text.revision), updated: text.updated }))];
}

/** @param {Keeper} keeper */
const isSaved = (keeper) => keeper.details.saved === keeper.text;

/** @param {Keeper} one @param {Keeper} other */
const isWith = (one, other) => one === other || (Boolean(one.details.folder) && one.details.folder === other.details.folder);

/** @param {Desk} desk */
export function routing(desk) {
  const inCode = /** @type {HTMLInputElement} */ (byId("in-code"));

  async function route() {
    const id = location.hash.slice(1);
    const drafts = await allDrafts();
    if (id !== location.hash.slice(1)) return;
    const keeper = drafts.find((each) => each.keeper.details.id === id)?.keeper;
    if (id && !keeper) notify("fault", "wait", "That draft is not in this browser. A draft stays on the computer where it was made.");
    document.body.classList.toggle("has-draft", Boolean(keeper));
    [byId("welcome").hidden, byId("desk").hidden] = [Boolean(keeper), !keeper];
    const folder = keeper?.details.folder;
    const siblings = drafts.map((each) => each.keeper).filter((each) => folder && each.details.folder === folder);
    siblings.sort((one, other) => one.details.name.localeCompare(other.details.name));
    fill(byId("siblings"), siblings.map((each) => h("option", { value: each.details.id, selected: each === keeper }, each.details.name)));
    byId("folder").hidden = siblings.length < 2;
    inCode.checked = Boolean(keeper?.details.inCode);
    inCode.onchange = async () => {
      await Promise.all(siblings.map((each) => (each.details.id === id ? desk.keeper : each).update({ inCode: inCode.checked })));
      await route();
    };
    if (!keeper) return welcome(drafts);
    await desk.open(keeper, siblings.filter((each) => each !== keeper));
  }

  /** @param {Awaited<ReturnType<typeof allDrafts>>} drafts */
  function welcome(drafts) {
    document.title = "Ordinance desk";
    byId("recent").hidden = !drafts.length;
    const firsts = drafts.filter(({ keeper }, index) => index === drafts.findIndex((each) => isWith(each.keeper, keeper)));
    const rows = firsts.map(({ keeper, updated }) => {
      const { id, title } = keeper.details;
      const all = drafts.map((each) => each.keeper).filter((each) => isWith(each, keeper));
      const name = `${keeper.details.name}${all.length > 1 ? ` and ${counted(all.length - 1, "other source")}` : ""}`;
      const remove = button("Remove", () => confirmRemoval(name, all), "quiet");
      remove.ariaLabel = `Remove ${name}`;
      const about = `${name} · ${when(updated)}${all.every(isSaved) ? "" : " · not saved to a file"}`;
      return h("li", null, h("a", { href: `#${id}` }, h("strong", null, title || name), h("span", { class: "soft" }, about)), remove);
    });
    fill(/** @type {Element} */ (byId("recent").lastElementChild), rows);
  }

  /** @param {string} name @param {Keeper[]} keepers */
  function confirmRemoval(name, keepers) {
    const risk = keepers.every(isSaved) ? "Your own files are not touched." : "The latest text has not been saved to any file.";
    async function act() {
      for (const keeper of keepers) {
        unkept.delete(keeper);
        keeper.journal.clear();
      }
      await Promise.all([...keepers.map((each) => store.remove(each.details.id)), forgetPreview()]);
      await route();
    }
    const words = `This erases ${name}, and all earlier versions, from this browser for good. ${risk}`;
    return dialog("Remove this draft?", [h("p", null, words)], [{ label: "Remove", act }]);
  }

  tabs.onmessage = async ({ data: id }) => {
    const { keeper, editor } = desk;
    if (await desk.siblings.find((each) => each.details.id === id)?.catchUp()) desk.changedBeside();
    if (id !== keeper.details.id || !(await keeper.catchUp()) || keeper !== desk.keeper) return;
    editor.replace(keeper.text, { undoable: false });
    desk.emit("kept");
  };
  byId("siblings").onchange = (event) => (location.hash = Object(event.target).value);
  addEventListener("hashchange", route);
  addEventListener("beforeunload", (event) => unkept.size && event.preventDefault());
  route();
}
