// What a node can come to, besides a value.

export class Unsettled {}

export class Unknown extends Unsettled {
  /** `missing` has a bit for each absent fact; `unheld` lists the provisions with no text on the day asked about. */
  constructor(missing, unheld = []) {
    super();
    this.missing = missing;
    this.unheld = unheld;
  }
}

export class Conflict extends Unsettled {
  constructor(cites) {
    super();
    this.cites = cites;
  }
}

/** Arithmetic that cannot be done. It is an error only if an outcome turns on it. */
export class Fault extends Unsettled {
  constructor(origin, code, message) {
    super();
    Object.assign(this, { origin, code, message });
  }
}

export const isUnsettled = (state) => state instanceof Unsettled;

const union = (one, other) => (other.length ? [...new Set([...one, ...other])] : one);

/** All that these states are waiting for, or null. */
export function unknownAmong(states) {
  const waiting = states.filter((state) => state instanceof Unknown);
  const joined = (one, other) => new Unknown(one.missing | other.missing, union(one.unheld, other.unheld));
  return waiting.length ? waiting.reduce(joined) : null;
}

/** The first fault in these states, or else all their conflicts as one, or null. */
export function blockedAmong(states) {
  const cites = states.reduce((found, state) => (state instanceof Conflict ? union(found, state.cites) : found), []);
  return states.find((state) => state instanceof Fault) ?? (cites.length ? new Conflict(cites) : null);
}
