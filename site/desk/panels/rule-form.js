// The short form that turns a figure in the words into a rule. Nothing is written until the person accepts it.
import { field, fill, h, select } from "../dom.js";
import { dialog, notify } from "../messages.js";
import { Refusal, settling } from "../python/client.js";

/** @import { Desk } from "../desk.js" */
/** @typedef {{from: number, to: number, cite: string, before: string, words: string, after: string, proposal: Record<string, string>}} Offer */

/** For each kind: its name, what it does, and what the form calls its result. */
export const KINDS = {
  limit: ["Limit", "a project must meet it", "Name of the requirement"],
  threshold: ["Threshold", "it decides a yes or no", "What is then yes"],
  definition: ["Definition", "it gives a term its meaning", "The term"],
  exemption: ["Exemption", "it takes a project out", ""],
  deadline: ["Deadline", "it is counted from a date", "Name of the deadline"],
  fee: ["Fee", "it is an amount to pay", "Name of the fee"],
};
const COMPARISONS = ["at least", "more than", "at most", "less than"];

/** The words around a figure. @param {Offer} offer @param {number} most characters on each side */
export function quoted({ before, words, after }, most) {
  const start = before.length > most ? `… ${before.slice(-most).replace(/^\S*\s/, "")}` : before;
  const end = after.length > most ? `${after.slice(0, most).replace(/\s\S*$/, "")} …` : after;
  return [start.replace(/[^(“"]$/, "$& "), h("mark", null, words), end.replace(/^[^.,;:)”]/, " $&")];
}

/** @param {Desk} desk @param {Offer} offer @param {number} version the one that the offer was made for */
export async function ruleForm(desk, offer, version) {
  const { editor, quick } = desk;
  const { proposal } = offer;
  const [known, conditions] = ["known-facts", "known-conditions"].map((id) => h("datalist", { id }));
  const inputs = {
    kind: select(Object.entries(KINDS).map(([kind, [name, does]]) => [kind, `${name}: ${does}`]), proposal.kind),
    fact: h("input", { value: proposal.fact, list: known.id, autocomplete: "off" }),
    comparison: select([]),
    amount: h("input", { value: proposal.amount }),
    question: h("input", { value: proposal.question }),
    outcome: h("input", { value: proposal.outcome }),
    scope: select([[proposal.scope, ""]]),
    closed: h("input", { value: proposal.closed }),
    condition: h("input", { list: conditions.id, autocomplete: "off", placeholder: "A yes-or-no fact, such as: corner lot" }),
  };
  const labels = { kind: "Kind of rule", fact: "Fact", comparison: "Comparison", amount: "Figure", question: "Question for the applicant", outcome: "", scope: "Exempt from", condition: "Only when (optional)", closed: "Days when the office is closed" };
  const fields = Object.fromEntries(Object.entries(inputs).map(([key, input]) => [key, field(labels[key], input)]));
  const reading = h("div", { class: "reading", "aria-live": "polite" }, h("p", { class: "soft" }, "Working it out…"));
  let facts = [];
  fields.closed.hidden = true;

  function adapt() {
    const kind = inputs.kind.value;
    const chosen = inputs.comparison.value || proposal.comparison;
    const ways = kind === "deadline" ? ["after", "before"] : COMPARISONS;
    fill(inputs.comparison, h("option", { value: "" }, "Choose"), ways.map((way) => h("option", { value: way, selected: way === chosen }, kind === "deadline" ? way : `is ${way}`)));
    fields.fact.hidden = kind === "fee" && !inputs.amount.value.includes(" per ");
    fields.comparison.hidden = kind === "fee" || (kind === "exemption" && !inputs.amount.value);
    fields.question.hidden = fields.fact.hidden || facts.includes(inputs.fact.value.trim());
    [fields.outcome.hidden, fields.scope.hidden] = [kind === "exemption", kind !== "exemption"];
    fill(/** @type {Element} */ (fields.outcome.firstChild), KINDS[kind][2]);
    test.classList.toggle("reversed", kind === "deadline");
  }

  async function composed() {
    const filled = Object.fromEntries(Object.entries(inputs).map(([key, input]) => [key, input.value]));
    const asked = editor.version;
    const request = { draft: desk.draft, at: editor.moved(offer, version).from, proposal: filled };
    const done = await quick.call("compose", request);
    if (done.text) fields.closed.hidden = !done.setsClosed;
    fill(
      reading,
      done.english.map((words) => h("p", { class: "english" }, words)),
      [...done.faults, ...done.cautions].map((words) => h("p", { class: "note wait" }, words)),
      done.lines.length > 0 && h("pre", null, done.lines.join("\n")),
    );
    return { ...done, asked, request };
  }

  async function act() {
    const { text, end, faults, asked, request } = await composed();
    if (faults.length) throw new Refusal([{ message: "the rule cannot be added as it stands", help: "See the note above" }]);
    const { keeper } = desk;
    const { before } = keeper.details;
    const adopted = await quick.call("adopt", { ...request, before: { ...request.draft, text: before } });
    editor.replace(text, { version: asked });
    editor.show({ from: end, to: end });
    if (adopted) desk.keepInStep([request.draft.text, editor.text], (side) => {
      if (keeper.details.before === [before, adopted][1 - side]) keeper.update({ before: [before, adopted][side] });
    });
    notify("rule", "good", `The rule is added below ${offer.cite}. Try a site to see it work.`);
  }

  const compose = settling(composed, 300);
  const test = h("div", { class: "triple" }, fields.fact, fields.comparison, fields.amount);
  const form = h("div", null, fields.kind, test, fields.question, h("div", { class: "pair even" }, fields.outcome, fields.scope, fields.condition), fields.closed, known, conditions);
  let fact = proposal.fact;
  form.oninput = ({ target }) => {
    // The question and the name follow the fact, for as long as they hold its name.
    for (const input of target === inputs.fact && fact && inputs.fact.value ? [inputs.question, inputs.outcome] : []) {
      input.value = input.value.replace(new RegExp(`(?<=^|the )${fact.replace(/\W/g, "\\$&")}`), () => inputs.fact.value);
    }
    fact = inputs.fact.value || fact;
    adapt();
    compose();
  };
  adapt();
  compose(0);
  quick.call("choices", { draft: desk.draft, at: editor.moved(offer, version).from }).then((found) => {
    facts = found.facts;
    fill(known, facts.map((value) => h("option", { value })));
    fill(conditions, found.conditions.map((value) => h("option", { value })));
    fill(inputs.scope, [["", "Choose"], ...found.scopes].map(([value, label]) => h("option", { value, selected: value === proposal.scope }, label)));
    adapt();
  });
  const caution = h("p", { class: "soft small" }, "This covers the marked words only. Read it against the whole provision, and add any other condition in the text afterward.");
  const content = [h("blockquote", null, quoted(offer, 260)), form, h("h3", null, "The rule will say"), reading, caution];
  await dialog(`Make a rule for ${offer.cite}`, content, [{ label: "Add the rule", act }], "wide");
}
