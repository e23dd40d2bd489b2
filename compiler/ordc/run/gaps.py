"""Whether a site falls into a gap that its source acknowledges."""

from __future__ import annotations

from ordc.graph.nodes import Decision
from ordc.graph.program import Gap
from ordc.run.states import State, joined, negated
from ordc.run.traces import Trace


def gap_holds(trace: Trace, gap: Gap) -> State:
    """Its condition holds, the outcome's provision is in play, and no rule holds. `trace` is at the outcome's level."""
    program, states = trace.program, trace.states
    decision = program.nodes[program.gap_in(gap)]
    assert isinstance(decision, Decision)
    in_play = states[program.gates[decision.origin.address].test]
    return joined([states[gap.when], in_play, negated(states[decision.some_rule_holds])], False)


def gaps_of(trace: Trace, decision: Decision) -> list[Gap]:
    program = trace.program
    return [gap for gap in program.gaps if program.nodes[program.gap_in(gap)] is decision]


def in_gap(trace: Trace, decision: Decision) -> State:
    return joined([gap_holds(trace, gap) for gap in gaps_of(trace, decision)], True)
