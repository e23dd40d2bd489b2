// The public site: a preview, and a zip for whoever keeps the town's website.
import { button, counted, download, field, fill, h } from "../dom.js";
import { dialog, faults, isCancelled } from "../messages.js";
import { hostPreview } from "../offline/client.js";

/** @type {import("./tabs.js").Panel} */
export function publishPanel(desk, tab) {
  const name = h("input", { placeholder: "The town's name, from the source" });
  const color = h("input", { type: "color", value: "#14527a" });
  const everything = h("input", { type: "checkbox" });
  const ofFolder = h("label", { class: "option" }, everything, "Every source in this folder");
  const findings = h("input", { type: "checkbox", checked: true });
  const result = h("div", { "aria-live": "polite" });
  /** @type {{order: string, site: any} | null} */
  let built = null;
  let isBusy = false;

  /** Builds it, unless nothing has changed since the last time. @param {(site: any) => unknown} use */
  async function withSite(use) {
    if (isBusy) return;
    const request = { draft: desk.draft, name: name.value, color: color.value, whole_folder: everything.checked, findings: findings.checked };
    const order = JSON.stringify(request);
    isBusy = true;
    try {
      if (built?.order !== order) built = { order, site: await desk.job("Building the site", desk.slow, "site", request, ["prover", "site"]) };
      const { pages, zip } = built.site;
      fill(result, h("p", { class: "note good" }, `Built ${counted(pages, "page")}, ${(zip.data.length / 1e6).toFixed(1)} MB as a zip.`));
      await use(built.site);
    } catch (error) {
      if (!isCancelled(error)) fill(result, h("div", { class: "note bad" }, faults(error)));
    } finally {
      isBusy = false;
    }
  }

  async function preview({ files }) {
    const src = await hostPreview(files);
    const apart = h("p", { class: "soft small" }, "Only this browser can see it. ", h("a", { href: src, target: "_blank" }, "Open it in a new tab"));
    dialog("Preview of the public site", [h("iframe", { src, title: "The public site" }), apart], [], "whole");
  }

  fill(
    tab.body,
    h("h2", null, "The public site"),
    h("p", { class: "soft" }, "It has the text with live citations, decision trees, and a questionnaire that tells residents what applies to them and why."),
    field("Name at the top of each page", name),
    field("Color", color),
    h("label", { class: "option" }, findings, "Include the page of findings"),
    ofFolder,
    h("div", { class: "row" }, button("Preview", () => withSite(preview), "primary"), button("Download as a zip", () => withSite((site) => download(site.zip)))),
    result,
    h("p", { class: "soft small" }, "Nothing is published from here. Give the zip to whoever keeps the town's website: it holds plain files, which any web server can host."),
    h("div", { class: "foot" },
      h("h2", null, "The text in Word"),
      h("p", { class: "soft" }, "The words and tables, without the rules. If someone edits that file, drop it here to take in their changes."),
      button("Download as Word", async () => download(await desk.job("Writing it", desk.quick, "as_word", { draft: desk.draft }))),
    ),
  );
  desk.on(["open"], () => {
    [built, everything.checked, ofFolder.hidden] = [null, false, desk.draft.in_code || !desk.siblings.length];
    fill(result);
  });
  desk.on(["edit"], () => fill(result));
  return { name: "Publish" };
}
