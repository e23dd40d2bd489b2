// How much is encoded, and the drafts of rules that were found in the words.
import { button, counted, field, fill, firstOf, h, refill } from "../dom.js";
import { dialog } from "../messages.js";
import { settling } from "../python/client.js";
import { COVERAGE, dot } from "../screens/outline.js";
import { KINDS, quoted, ruleForm } from "./rule-form.js";

/** @import { Offer } from "./rule-form.js" */

const AT_A_TIME = 30;

/** @type {import("./tabs.js").Panel} */
export function rulesPanel(desk, tab) {
  const { editor } = desk;
  const [coverage, heading, list] = [h("div"), h("h2"), h("ol", { class: "entries" })];
  const about = h("p", { class: "soft" }, "These are guesses from the words. None is a rule until you accept it. For any other figure, select it in the text.");
  let most = AT_A_TIME;
  /** @type {{offers: Offer[], version: number} | null} */
  let found = null;
  fill(tab.body, h("h2", null, "What is encoded"), coverage, heading, about, list);

  function showCoverage() {
    const states = desk.review?.coverage ?? {};
    const count = (state) => Object.values(states).filter((each) => each === state).length;
    const bar = h("div", { class: "shares", "aria-hidden": true });
    for (const state of Object.keys(COVERAGE)) {
      bar.appendChild(h("span", { class: state.replace(" ", "-") })).style.flexGrow = String(count(state));
    }
    const key = Object.entries(COVERAGE).map(([state, name]) => h("li", null, dot(state), `${name}: ${count(state).toLocaleString("en-US")}`));
    const left = desk.look.outline.filter((each) => states[each.address] === "untouched");
    const next = () => desk.showProvision((left.find((each) => each.from > (desk.here?.from ?? -1)) ?? left[0]).address);
    const mark = () => leaveOut(editor.selection.from, desk.here?.cite ?? "this provision", editor.version);
    const actions = left.length > 0 && h("div", { class: "row" }, button("Next not encoded", next, "small"), button("This one needs no rule…", mark, "small"));
    refill(coverage, bar, h("ul", { class: "key" }, key), actions);
  }

  /** @param {number} at @param {string} cite @param {number} version */
  function leaveOut(at, cite, version) {
    const reason = h("input", { required: true, pattern: ".*\\S.*" });
    async function act() {
      const asked = editor.version;
      const request = { draft: desk.draft, at: editor.moved({ from: at, to: at }, version).from, reason: reason.value };
      editor.apply(await desk.quick.call("leave_out", request), asked);
    }
    const note = h("p", { class: "soft" }, "This covers the provision and all its parts. The reason is written below it.");
    return dialog(`No rule for ${cite}`, [field("Why it needs none", reason), note], [{ label: "Record it", act }]);
  }

  /** @param {Offer} offer @param {number} version */
  function card(offer, version) {
    const place = h("span", { class: "place" }, h("span", { class: "tag" }, KINDS[offer.proposal.kind][0]), offer.cite);
    const show = () => editor.show(editor.moved(offer, version));
    const review = button("Review the draft…", () => (show(), ruleForm(desk, offer, version)), "small");
    const decline = button("Needs no rule…", () => leaveOut(offer.from, offer.cite, version), "small quiet");
    return h("li", null, button([place, h("span", { class: "law" }, quoted(offer, 70))], show, "entry"), h("div", { class: "row" }, review, decline));
  }

  function showDrafts() {
    const { offers, version } = found ?? { offers: [], version: 0 };
    heading.textContent = !found ? "Looking for drafts…" : offers.length ? `${counted(offers.length, "draft")} to review` : "No drafts to review";
    refill(list, firstOf(offers, most, (offer) => card(offer, version), () => ((most += AT_A_TIME), showDrafts())));
  }

  const refresh = settling(async () => {
    const { version } = editor;
    if (!tab.isShown() || found?.version === version) return;
    const offers = await desk.quick.call("drafts", { draft: desk.draft });
    if (version !== editor.version) return;
    found = { offers, version };
    showDrafts();
  }, 0);

  desk.on(["open"], () => {
    [found, most] = [null, AT_A_TIME];
    showDrafts();
  });
  desk.on(["open", "review"], () => (showCoverage(), refresh()));
  desk.on(["make-rule"], async () => {
    const { version, selection } = editor;
    const request = { draft: desk.draft, start: selection.from, end: selection.to };
    await ruleForm(desk, await desk.job("Reading the words", desk.quick, "propose", request), version);
  });
  return { name: "Rules", shown: refresh };
}
