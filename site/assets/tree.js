// Opens a shared step in place, and lights the path that the resident's answers take.
"use strict";

(async () => {
  const shared = /** @type {any} */ (globalThis).published;
  const { el, run, Answers } = shared;
  const page = /** @type {HTMLElement} */ (document.getElementById("page"));
  const id = page.dataset.ordinance;

  /** @type {(parent: Element, selector: string) => HTMLElement[]} */
  const within = (parent, selector) => Array.from(parent.querySelectorAll(`:scope > ${selector}`));
  /** @type {(tree: Element, number: string | undefined) => HTMLElement} */
  const stepOf = (tree, number) => within(tree, `.flow > [data-step="${number}"]`)[0];

  /** It has a site once there are answers. `item` is the path of the one whose way is lit.
   * @type {{ site?: any, answers?: any, lists: any[], item: string }} */
  const project = { lists: [], item: "" };
  /** @type {WeakMap<Element, HTMLElement>} */
  const panels = new WeakMap();

  /** @param {HTMLElement} link */
  function close(link) {
    panels.get(link)?.remove();
    panels.delete(link);
    link.setAttribute("aria-expanded", "false");
    link.focus();
  }

  /** @param {HTMLElement} link */
  async function open(link) {
    await run(id, "trees.js");
    if (panels.has(link)) return;
    const { title, html } = shared.charts[link.dataset.tree ?? ""];
    const place = link.closest(".step, .row, .remark, .only");
    const number = place instanceof HTMLElement && place.dataset.step;
    const words = number ? `Back to question ${number}` : "Back to where you were";
    const back = () => el("button", { type: "button", class: "back", click: () => close(link) }, words);
    const panel = el("section", { class: "opened", tabindex: -1 }, el("header", {}, el("b", {}, title), back()));
    panel.insertAdjacentHTML("beforeend", html);
    panel.append(back());
    for (const part of panel.querySelectorAll("[id]")) part.removeAttribute("id");
    place?.append(panel);
    panels.set(link, panel);
    link.setAttribute("aria-expanded", "true");
    if (project.site) light(within(panel, ".tree")[0]);
    panel.focus({ preventScroll: true });
    panel.firstChild.scrollIntoView({ block: "nearest" });
  }

  page.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest(".opens, .jump");
    if (!(link instanceof HTMLElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    // The address holds the answers, so a jump must not change it.
    event.preventDefault();
    const tree = link.closest(".tree");
    if (tree && link.matches(".jump")) stepOf(tree, link.parentElement?.dataset.to).focus();
    else if (panels.has(link)) close(link);
    else open(link);
  });

  /** The paths of a list's items. Where the item at `path` lies within an outer one, only those in that.
   * An item that has no name adds nothing to a path.
   * @param {string} key @param {string} path @returns {string[]} */
  function itemsOf(key, path) {
    const outer = project.lists.find((list) => list.key === key).within;
    const steps = path.split(".");
    const place = steps.findIndex((step, at) => at % 2 === 0 && step === outer);
    const holders = place >= 0 ? [steps.slice(0, place + 2).join(".")] : outer ? itemsOf(outer, path) : [""];
    return holders.flatMap((holder) => {
      const list = holder ? `${holder}.${key}` : key;
      const names = project.answers.names(list);
      return names.length ? names.map((name) => `${list}.${name}`) : [holder];
    });
  }

  /** Whether a check of `outputs/trees/checks.py` is met; undefined where the answers do not tell.
   * @param {any} check @param {string} item @returns {boolean | undefined} */
  function meets(check, item) {
    if (!Array.isArray(check)) return check;
    const [form, ...parts] = check;
    /** @type {(found: (boolean | undefined)[], settling: boolean) => boolean | undefined} */
    const joined = (found, settling) =>
      found.includes(settling) ? settling : found.includes(undefined) ? undefined : !settling;
    if (["all", "any", "not"].includes(form)) {
      const met = joined(
        parts.map((part) => meets(part, item)),
        form === "any",
      );
      return form === "not" && met !== undefined ? !met : met;
    }
    const [node, operand] = parts;
    const { status, value = null } = project.site.state(node, { item });
    if (status !== "decided" && status !== "not_applicable") return undefined;
    if (form === "some" || form === "every") {
      const items = value ? itemsOf(project.lists.find((list) => list.node === node).key, item) : [];
      return joined(
        items.map((path) => meets(operand, path)),
        form === "some",
      );
    }
    if (form === "is") return operand.includes(value);
    if (value === null) return false;
    if (form === "has") return value.includes(operand);
    const order = value < operand ? "less" : value > operand ? "more" : "equal";
    return form === order || (form === "at_most" && order !== "more") || (form === "at_least" && order !== "less");
  }

  /** @type {(part: HTMLElement, name?: string) => boolean | undefined} */
  const fits = (part, name = "when") => meets(JSON.parse(part.dataset[name] ?? "true"), project.item);

  /** Returns the leaf reached, or the step that the answers do not settle.
   * @param {Element} tree @param {HTMLElement} step @param {HTMLElement} from @returns {HTMLElement} */
  function follow(tree, step, from = step) {
    step.classList.add("lit");
    const taken = [...within(from, ".branches > li"), ...within(from, ".onward")].find((way) => fits(way) !== false);
    if (!taken || !fits(taken)) return step;
    taken.classList.add("lit");
    if (taken.dataset.to) return follow(tree, stepOf(tree, taken.dataset.to));
    return within(taken, ".leaf")[0] ?? follow(tree, step, taken);
  }

  /** Says how far the path goes. Where an exception may hold, the chart does not give this project's answer.
   * @param {HTMLElement} tree */
  function light(tree) {
    for (const part of tree.querySelectorAll(".lit")) part.classList.remove("lit");
    const exceptions = within(tree, ".notes > ul > li").filter((note) => !fits(note, "takes"));
    for (const note of exceptions) note.classList.add("lit");
    if (exceptions.length) return ["No path is lit, since an exception marked below may change the answer for your project. "];
    const first = stepOf(tree, "1");
    const end = first ? follow(tree, first) : within(tree, ".only > .leaf")[0];
    if (end.dataset.step) return [`Your path is lit as far as question ${end.dataset.step}, which your answers do not settle. `];
    end.classList.add("lit");
    if (!end.matches(".is-list")) {
      return ["Your path is lit. With your answers and our assumptions it ends at: ", el("b", {}, end.firstChild?.textContent), " · "];
    }
    for (const row of within(tree, ".rows > li")) row.classList.toggle("lit", fits(row) === true);
    return ["Your path is lit, and so is each line below that is known to fit. "];
  }

  if (!Answers.linked() && !Answers.stored(id)) return;
  await run(id, "checker.js");
  const answers = new Answers(id);
  const { effective } = answers.checker.ordinance;
  const main = within(page, ".tree")[0];
  const back = el("a", { href: `check.html#${answers.written()}` }, "Back to your answers");
  const report = el("span", {}, "No path is lit, since the ordinance is not in effect on the day that you asked about. ");
  document.getElementById("path")?.replaceChildren(el("span", {}, report, back));
  for (const link of page.querySelectorAll("a[href^='tree-']")) {
    link.setAttribute("href", `${link.getAttribute("href")}#${answers.written()}`);
  }
  if (effective && answers.asOf < effective) return;

  Object.assign(project, { site: answers.examine(), answers, lists: answers.checker.lists });
  /** @param {string} item */
  function show(item) {
    project.item = item;
    report.replaceChildren(...light(main));
    for (const tree of main.querySelectorAll(".tree")) light(/** @type {HTMLElement} */ (tree));
  }
  const items = main.dataset.each ? itemsOf(main.dataset.each, "") : [];
  if (items.length > 1) {
    const names = items.map((path) => el("option", { value: path }, path.split(".").filter((_, at) => at % 2).join(", ")));
    const menu = el("select", { change: () => show(menu.value) }, names);
    within(main, ".each")[0].append(el("label", {}, " Light the path of ", menu));
  }
  show(items.length > 1 ? items[0] : "");
})();
