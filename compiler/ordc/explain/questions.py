"""The questions that are still open, the most telling first."""

from __future__ import annotations

from collections import deque
from collections.abc import Collection, Iterable
from heapq import heappop, heappush

from ordc.explain.answers import waits_for
from ordc.explain.items import asked_for
from ordc.graph.nodes import Fact, ItemList
from ordc.graph.program import Program
from ordc.run.outcomes import outcome_of
from ordc.run.traces import Trace


def open_paths(traces: Iterable[Trace], outcomes: Collection[str] = ()) -> list[str]:
    """The paths of what some outcome waits for, in any part of a site; only these `outcomes`, if any are named."""
    traces = list(traces)
    program = traces[0].program
    found = (outcome_of(trace, program.decision(key)) for trace in traces for key in outcomes or program.outcomes)
    return most_telling(program, map(waits_for, found))


def open_questions(traces: Iterable[Trace], outcomes: Collection[str] = ()) -> list[Fact | ItemList]:
    """The facts and lists of `open_paths`, each once."""
    traces = list(traces)
    nodes = (asked_for(traces[0].program, path) for path in open_paths(traces, outcomes))
    return list({node.key: node for node in nodes}.values())


def most_telling(program: Program, missing: Iterable[Iterable[str]]) -> list[str]:
    """The more outcomes wait for a fact, the sooner its paths come.

    An ordinance takes up general matters first, so of the facts that at least two thirds as many outcomes wait for
    as for any other, the one declared first leads.
    """
    paths: dict[int, dict[str, None]] = {}
    waiting: dict[int, int] = {}
    for group in missing:
        places = {path: asked_for(program, path).index for path in group}
        for path, place in places.items():
            paths.setdefault(place, {})[path] = None
        for place in set(places.values()):
            waiting[place] = waiting.get(place, 0) + 1
    by_count = sorted(waiting, key=waiting.__getitem__, reverse=True)
    joining = deque(by_count)
    contenders: list[int] = []
    ordered: list[str] = []
    for place in by_count:
        while place in paths:
            while joining and 3 * waiting[joining[0]] >= 2 * waiting[place]:
                heappush(contenders, joining.popleft())
            ordered += paths.pop(heappop(contenders))
    return ordered
