"""The questions that are still open, the most telling first."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Collection, Iterable
from heapq import heappop, heappush

from ordc.graph.nodes import Fact
from ordc.graph.program import Program
from ordc.run.evaluate import Trace


def open_questions(traces: Iterable[Trace], outcomes: Collection[str] = ()) -> list[Fact]:
    """The facts that some outcome waits for, in any part of a site; only these `outcomes`, if any are named."""
    traces = list(traces)
    program = traces[0].program
    states = ((trace, trace.states[program.outcomes[key]]) for trace in traces for key in outcomes or program.outcomes)
    return most_telling(program, (trace.missing(state) for trace, state in states))


def most_telling(program: Program, missing: Iterable[Iterable[str]]) -> list[Fact]:
    """The more outcomes wait for a fact, the sooner it comes.

    An ordinance takes up general matters first, so of the facts that at least two thirds as many outcomes wait for
    as for any other, the one declared first leads.
    """
    waiting = Counter(key for keys in missing for key in keys)
    left = set(waiting)
    joining = deque(key for key, _ in waiting.most_common())
    contenders: list[tuple[int, str]] = []
    ordered = []
    for key, most in waiting.most_common():
        while key in left:
            while joining and 3 * waiting[joining[0]] >= 2 * most:
                heappush(contenders, (program.fact(joining[0]).index, joining.popleft()))
            ordered.append(program.fact(heappop(contenders)[1]))
            left.remove(ordered[-1].key)
    return ordered
