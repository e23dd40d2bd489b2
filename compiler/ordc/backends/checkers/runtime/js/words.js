// Small pieces of English for messages, and the errors that carry them.

export const cite = (address) => (address ? `§ ${address}` : "this ordinance");
export const capitalized = (text) => text.replace(/^./su, (first) => first.toUpperCase());
export const folded = (text) => text.toLowerCase().replaceAll("ß", "ss").replaceAll("ς", "σ");

export function listed(items, joiner = "and") {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} ${joiner} ${items.at(-1)}` : items.join("");
}

function likeness(one, other) {
  let shared = new Array(other.length + 1).fill(0);
  for (const letter of one) {
    const above = shared;
    shared = [0];
    for (let at = 0; at < other.length; at += 1) {
      shared.push(letter === other[at] ? above[at] + 1 : Math.max(shared[at], above[at + 1]));
    }
  }
  return (2 * shared.at(-1)) / (one.length + other.length);
}

export function didYouMean(word, known) {
  const scored = [...known].map((candidate) => [likeness(folded(word).slice(0, 200), folded(candidate)), candidate]);
  const [score, match] = scored.sort((one, other) => other[0] - one[0])[0] ?? [0];
  return score >= 0.7 ? `did you mean "${match}"?` : "";
}

class CheckerError extends Error {
  constructor(diagnostics) {
    super(diagnostics.map(({ message, help }) => (help ? `${message}; ${help}` : message)).join("\n"));
    this.diagnostics = diagnostics;
  }
}

export class FactError extends CheckerError {
  name = "FactError";
}

export class EvaluationError extends CheckerError {
  name = "EvaluationError";
}

/** Why a value cannot be read. Its reader adds the fact's name. */
export class Unreadable extends Error {
  constructor(message, help = "") {
    super(message);
    this.help = help;
  }
}
