// The edits that the store has not taken yet. They are noted at once, so that they outlast a crash or a full store.

/** @param {string} text */
function checksum(text) {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (Math.imul(sum, 31) + text.charCodeAt(at)) | 0;
  return sum;
}

export class Journal {
  /** How much of each end has stayed the same through every edit since the last that was stored. */
  #head = Infinity;
  #tail = Infinity;

  /** @param {string} id */
  constructor(id) {
    this.key = `ordc-desk unkept ${id}`;
  }

  /** @param {string} old @param {string} text */
  note(old, text) {
    const shorter = Math.min(old.length, text.length);
    let [head, tail] = [0, 0];
    while (head < shorter && old[head] === text[head]) head++;
    while (tail < shorter - head && old[old.length - 1 - tail] === text[text.length - 1 - tail]) tail++;
    [this.#head, this.#tail] = [Math.min(head, this.#head), Math.min(tail, this.#tail)];
    const middle = text.slice(this.#head, text.length - this.#tail);
    attempt(() => localStorage.setItem(this.key, JSON.stringify([this.#head, middle, this.#tail, checksum(text)])));
  }

  clear() {
    this.#head = this.#tail = Infinity;
    attempt(() => localStorage.removeItem(this.key));
  }

  /** The stored text with what was noted, if that was noted against it. @param {string} stored */
  replayed(stored) {
    const [head, middle, tail, sum] = attempt(() => JSON.parse(localStorage.getItem(this.key) ?? "")) ?? [];
    const text = middle === undefined ? stored : stored.slice(0, head) + middle + stored.slice(stored.length - tail);
    return text !== stored && checksum(text) === sum ? text : stored;
  }
}

/** The store is what keeps a draft, and it reports its own faults. @param {() => any} act */
function attempt(act) {
  try {
    return act();
  } catch {
    return null;
  }
}
