// An outcome in the few words that people are shown.

import { constants } from "./program.js";
import { noText } from "./outcomes.js";
import { compare, show, showQuantity } from "./values.js";
import { cite, listed } from "./words.js";

const official = (title) => (/^the /i.test(title) ? title : `the ${title}`);

export function answer({ status, state, type, judge, shortfalls }) {
  if (status === "not_applicable") return type.kind === "boolean" ? "no" : "not applicable";
  if (status === "conflict") return "the rules conflict";
  if (status === "unknown") {
    const provisions = noText(state).map((address) => (address === cite("") ? address : cite(address)));
    return provisions.length ? `the source holds no text of ${listed(provisions)} for that day` : "more facts needed";
  }
  const words = show(state, type) + (judge ? ` by ${official(judge)}` : "");
  return shortfalls.length ? `${words} (${shortfalls.map(shortfallWords).join("; ")})` : words;
}

function shortfallWords({ provided, required, by, type }) {
  const measure = type.unit.plural === "%" ? constants.get("POINTS") : type.unit;
  const [unit, under, over] =
    type.kind === "date" ? [constants.get("DAYS"), "early", "late"] : [measure, "short", "over"];
  const margin = `${showQuantity(by, unit)} ${compare(provided, required) > 0 ? over : under}`;
  return `${show(provided, type)} against ${show(required, type)}: ${by.top ? margin : "just at the limit"}`;
}
