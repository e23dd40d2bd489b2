// What a node can come to, besides a value.

const NOTHING = Object.freeze([]);

export class Unsettled {}

export class Unknown extends Unsettled {
  /** `missing` has a bit for each absent fact; `unheld` lists the provisions with no text on the day asked about.
   * `ofItems` holds what is absent from named items, once a fold has looked into them, each with its place and path. */
  constructor(missing, unheld = NOTHING, ofItems = NOTHING) {
    super();
    this.missing = missing;
    this.unheld = unheld;
    this.ofItems = ofItems;
    this.isPlain = unheld === NOTHING && ofItems === NOTHING;
  }

  /** All that this and another wait for, where both are plain. */
  with(other) {
    return other === this ? this : new Unknown(this.missing | other.missing);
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

/** Ten thousand items may all wait for one large set, so none is copied or read twice. */
function unionOf(sets) {
  const distinct = [...new Set(sets)].filter((each) => each.length);
  return distinct.length > 1 ? [...new Set(distinct.flat())] : (distinct[0] ?? NOTHING);
}

/** All that these states are waiting for, or null. */
export function unknownAmong(states) {
  let found = null;
  let isPlain = true;
  for (let at = 0; at < states.length && isPlain; at += 1) {
    const state = states[at];
    if (!(state instanceof Unknown)) continue;
    isPlain = state.isPlain;
    found = found ? found.with(state) : state;
  }
  if (isPlain) return found;
  const waiting = states.filter((state) => state instanceof Unknown);
  const missing = waiting.reduce((bits, state) => bits | state.missing, 0n);
  return new Unknown(
    missing,
    unionOf(waiting.map(({ unheld }) => unheld)),
    unionOf(waiting.map(({ ofItems }) => ofItems)),
  );
}

/** The first fault in these states, or else all their conflicts as one, or null. */
export function blockedAmong(states) {
  let cites = NOTHING;
  for (const state of states) {
    if (state instanceof Fault) return state;
    if (state instanceof Conflict) cites = union(cites, state.cites);
  }
  return cites.length ? new Conflict(cites) : null;
}

/** `or` of conditions where `settling` is true, `and` where it is false. One that settles it hides all the rest. */
export function joined(states, settling) {
  return states.includes(settling) ? settling : (unknownAmong(states) ?? blockedAmong(states) ?? !settling);
}

export const negated = (state) => (typeof state === "boolean" ? !state : state);
