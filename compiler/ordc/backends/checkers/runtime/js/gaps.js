// Whether a site falls into a gap that its source acknowledges. It follows `ordc.run.gaps`.

import { nodes, program } from "./program.js";
import { joined, negated } from "./states.js";

/** The node of the outcome that it is a gap in. @returns {number} */
export const gapIn = (gap) => gap.foreign ?? program.outcomes.get(gap.outcome);

/** Its condition holds, the outcome's provision is in play, and no rule holds. The trace is at the outcome's level. */
export function gapHolds({ states }, gap) {
  const decision = nodes[gapIn(gap)];
  const inPlay = states[program.gates.get(decision.origin.address).test];
  return joined([states[gap.when], inPlay, negated(states[decision.some_rule_holds])], false);
}

export const gapsOf = (decision) => (decision.gaps ??= program.gaps.filter((gap) => nodes[gapIn(gap)] === decision));

export const inGap = (trace, decision) =>
  joined(
    gapsOf(decision).map((gap) => gapHolds(trace, gap)),
    true,
  );
