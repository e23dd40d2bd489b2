// The interview's page: which screen is shown, and how it is kept in the browser's history.
//
// A screen is "result", "confirm", "letter", or a path after "ask:", "change:", "add:" or "divide:". "" is whichever
// comes next.
// Going back changes the screen and never the answers, unless it goes back to another project.

import { nextSteps } from "./advice.js";
import { Answers, linked, store, stored } from "./answers.js";
import { arrival } from "./arriving.js";
import { confirmation } from "./confirming.js";
import { button, byId, capitalized, el, fill, prompt } from "./dom.js";
import { load, save } from "./files.js";
import { ledger } from "./ledger.js";
import { Ordinance } from "./ordinance.js";
import { letterForm, setLetter } from "./printing.js";
import { question } from "./question.js";
import { results, topics } from "./results.js";
import { Standing } from "./standing.js";
import { banner, verdictCard } from "./verdict.js";

/** @typedef {typeof actions} Actions */

const PROJECT = "#project";
const ordinance = new Ordinance(published.guides[0]);
let standing = new Standing(new Answers(ordinance));
/** Tells the entries of this project, in the history, from those of another. */
let project = "";
/** @type {string[]} Assumptions that were said to be untrue, and so are asked before anything else. */
let doubted = [];
/** How many questions have been answered since the last result. */
let run = 0;
/** @type {boolean | undefined} As it was last chosen. */
let hasAppendix;

const actions = {
  go: (/** @type {string} */ screen) => show(screen),
  change: (/** @type {string} */ path) => show(`change:${path}`),
  choose: (/** @type {string[]} */ about) => show("", Object.assign(standing.answers.copy(), { about })),
  pursue(/** @type {Line} */ line, /** @type {string[]} */ roles) {
    const next = Object.assign(standing.answers.copy(), {
      about: [line.key],
      roles: [...standing.answers.roles, ...roles],
    });
    for (const path of line.waits) if (next.steps.get(path) === null) next.steps.delete(path);
    show("", next);
  },
  answerFor(/** @type {string} */ role, /** @type {boolean} */ isWanted) {
    const roles = [...standing.answers.roles.filter((each) => each !== role), ...(isWanted ? [role] : [])];
    redraw(Object.assign(standing.answers.copy(), { roles, about: [] }), `role-${role}`);
  },
  setDay: (/** @type {string} */ day) => redraw(Object.assign(standing.answers.copy(), { day }), "set-day"),
};

function upcoming() {
  doubted = doubted.filter((path) => !standing.answers.steps.has(path) && standing.answers.reaches(path));
  const [path] = [...doubted, ...standing.left.keys()];
  return standing.fault ? "result" : path ? `ask:${path}` : standing.toConfirm.length ? "confirm" : "result";
}

/** The browser's own Back where it leads to this project, and otherwise the question before. */
function backButton(/** @type {string} */ path = "") {
  const { trail } = standing.answers;
  const before = trail[(trail.includes(path) ? trail.indexOf(path) : trail.length) - 1];
  const back = history.state.depth
    ? () => history.back()
    : before && (() => show(`ask:${before}`, standing.answers, "replace"));
  return back && button("Back", back, { class: "button quiet", name: "back" });
}

function progress(/** @type {string} */ path) {
  const { left, answers } = standing;
  if (!left.has(path))
    return el(
      "p",
      { class: "trail" },
      answers.steps.has(path) ? "Your answer is kept until you change it" : "One more question",
    );
  const words = `${left.get(path)} · question ${run + 1} of about ${run + left.size}`;
  return el(
    "p",
    { class: "trail progress" },
    words,
    el("progress", { value: run, max: run + left.size, "aria-label": "Progress" }),
  );
}

function questionScreen(/** @type {string} */ mode, /** @type {string} */ path) {
  const { answers } = standing;
  const isAdding = mode === "add" || mode === "divide" || doubted.includes(path);
  function answered(/** @type {Answers} */ next) {
    const isSame = mode === "ask" && answers.trail.includes(path) && next.written() === answers.written();
    const following = isSame && answers.trail[answers.trail.indexOf(path) + 1];
    run += Number(!answers.steps.has(path));
    // A new item is asked what the others were.
    const own = [...ordinance.outcomes.values()].filter((each) => ordinance.around(each).includes(ordinance.at(path)));
    if (mode === "add" && !next.about.length) next.about = own.map(({ key }) => key);
    // Coming back to this question must not add one more.
    if (isAdding) history.replaceState({ ...history.state, screen: `change:${path}` }, "");
    show(following ? `ask:${following}` : "", next);
  }
  const divide = (/** @type {string} */ list) => show(`divide:${list}`);
  return question(standing, path, { above: progress(path), back: backButton(path), answered, divide, isAdding });
}

function printed(/** @type {object} */ details, /** @type {boolean} */ isWanted) {
  hasAppendix = isWanted;
  show("result", standing.answers.with("letter", details), "replace");
  print();
}

/** What goes on the stage, or nothing where the screen can no longer be shown. */
function staged(/** @type {string} */ screen) {
  const [, mode, path] = /^(\w+):(.*)/s.exec(screen) ?? [];
  if (path) return ordinance.at(path) && standing.answers.reaches(path) && questionScreen(mode, path);
  if (screen === "letter") return letterForm(standing, backButton(), printed);
  if (screen !== "confirm") return null;
  const offered = standing.toConfirm.length ? standing : new Standing(standing.answers.copy().unconfirm());
  function confirmed(/** @type {Answers} */ next, /** @type {string[]} */ untrue) {
    doubted = untrue;
    show("", next);
  }
  return offered.toConfirm.length > 0 && confirmation(offered, backButton(), confirmed);
}

function draw(/** @type {unknown} */ stage, /** @type {boolean} */ hasBanner = true) {
  const { answers } = standing;
  const isOpening = !stage && !answers.steps.size && standing.openTopics.length > 0;
  if (!stage) run = 0;
  if (stage) fill("stage", hasBanner && banner(standing, () => show("result")), el("div", { class: "stage" }, stage));
  else if (isOpening)
    fill(
      "stage",
      el("div", { class: "stage", id: "topics" }, prompt("What do you want to know about?"), topics(standing, actions)),
    );
  else fill("stage", verdictCard(standing), nextSteps(standing, actions));
  fill("results", !stage && !isOpening && results(standing, actions));
  fill("ledger", ledger(standing, actions));
  fill("determination");
  byId("interview").classList.toggle("begun", answers.steps.size > 0);
  for (const link of byId("interview").querySelectorAll("[data-carry]"))
    link.hash = `_from=${ordinance.id}&${answers.written()}`;
}

const address = () => Object.assign(new URL(location.href), { hash: standing.answers.written() }).href;

/**
 * @param {string} screen
 * @param {"push" | "replace" | "quietly"} how Whether it makes an entry in the history. "quietly" moves no focus either.
 */
function show(screen, answers = standing.answers, how = "push") {
  if (answers !== standing.answers) standing = new Standing(answers);
  const isOwn = history.state?.project === project;
  const state = {
    project,
    screen: screen || upcoming(),
    depth: isOwn ? history.state.depth + Number(how === "push") : 0,
  };
  history[how === "push" ? "pushState" : "replaceState"](state, "", address());
  answers.store();
  store(ordinance.id, project, PROJECT);
  draw(staged(state.screen));
  if (how !== "quietly") focusStage();
}

function focusStage() {
  (byId("stage").querySelector(".amount input, .names p:last-child input, #letter input") ?? byId("prompt")).focus({
    preventScroll: true,
  });
  const { top } = byId("stage").getBoundingClientRect();
  if (top < 60 || top > innerHeight / 3) byId("stage").scrollIntoView();
}

function redraw(/** @type {Answers} */ answers, /** @type {string} */ focused) {
  show(history.state.screen, answers, "quietly");
  byId(focused)?.focus();
}

/** @param {Answers} answers @param {"push" | "replace" | "quietly"} how */
function begin(answers, how, screen = "") {
  [project, doubted, run, standing] = [String(Math.random()), [], 0, new Standing(answers)];
  show(screen || (answers.steps.size && !standing.left.size ? "result" : ""), answers, how);
  if (answers.dropped)
    published.announce(`Left out ${published.counted(answers.dropped, "answer")} that this ordinance does not take.`);
}

/** Opens whatever the address and the history hold. */
async function open() {
  const [{ state }, written] = [history, linked()];
  if (state?.project) {
    // An entry's own address may be from before the project's last answers.
    const latest = state.project === stored(ordinance.id, PROJECT) ? stored(ordinance.id) : written;
    const answers = state.project === project ? standing.answers : new Answers(ordinance, latest ?? "");
    [project, run] = [state.project, Math.max(0, run - 1)];
    return show(state.screen, answers, "replace");
  }
  const from = new URLSearchParams(written ?? "").get("_from") ?? "";
  const others = [...byId("interview").querySelectorAll("[data-carry]")].map(({ dataset }) => dataset.carry);
  const isBrought = [ordinance.id, ...others].includes(from);
  const own = new Answers(ordinance, (!isBrought && written) || stored(ordinance.id));
  if (!isBrought) return begin(own, "quietly");
  const brought = new Answers(from === ordinance.id ? ordinance : await Ordinance.fetched(from), written ?? "");
  const choice = arrival(own, brought, (answers, news, isReplaced) => {
    begin(answers, isReplaced ? "push" : "replace");
    if (news) byId("stage").prepend(el("p", { class: "callout", id: "carried" }, news));
  });
  if (!choice) return;
  begin(own, "quietly");
  draw(choice, false);
}

async function loadFile(/** @type {any} */ { target }) {
  const [file] = target.files;
  try {
    if (file) begin(await load(ordinance, file), "push", "result");
    fill("unread");
  } catch (/** @type {any} */ error) {
    const causes = error.message
      .replace(/; the export .*/g, "")
      .split("\n")
      .slice(0, 5)
      .map((cause) => el("span", {}, `${capitalized(cause).replace(/[^.?]$/, "$&.")}`));
    fill("unread", `${file.name} was not loaded, and your answers are as they were.`, causes);
  }
  target.value = "";
}

function listen() {
  const on = (id, act) => byId(id).addEventListener("click", act);
  on("share", () => published.copy(address(), "Copied a link that holds your answers."));
  on("save", () => save(standing.answers));
  on("load", () => byId("file").click());
  on("print", () => show("letter"));
  on("restart", () => confirm("Clear all your answers?") && begin(new Answers(ordinance), "push"));
  byId("file").addEventListener("change", loadFile);
  addEventListener("beforeprint", () => setLetter(standing, hasAppendix));
  matchMedia("print").addEventListener("change", () => setLetter(standing, hasAppendix));
  // A jump within the page, such as "Skip to the page", is no other project.
  addEventListener("popstate", () => (history.state?.project || linked() ? open() : redrawInPlace()));
}

function redrawInPlace() {
  history.replaceState({ project, screen: "", depth: 0 }, "", address());
}

ordinance.withWords().then(listen).then(open);
