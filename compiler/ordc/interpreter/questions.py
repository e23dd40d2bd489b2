"""The questions that are still open, the most telling first."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable

from ordc.graph.nodes import Fact
from ordc.graph.program import Program
from ordc.interpreter.evaluate import Trace


def open_questions(traces: Iterable[Trace], outcomes: Collection[str] = ()) -> list[Fact]:
    """The facts that some outcome waits for, in any part of a site; only these `outcomes`, if any are named."""
    traces = list(traces)
    program = traces[0].program
    states = ((trace, trace.states[program.outcomes[key]]) for trace in traces for key in outcomes or program.outcomes)
    return most_telling(program, (trace.missing(state) for trace, state in states))


def most_telling(program: Program, missing: Iterable[Iterable[str]]) -> list[Fact]:
    """The more outcomes wait for a fact, the sooner it comes; among equals, the one declared first."""
    waiting = Counter(key for keys in missing for key in keys)
    return sorted(map(program.fact, waiting), key=lambda fact: (-waiting[fact.key], fact.index))
