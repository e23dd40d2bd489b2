"""The questions that are still open, the most telling first."""

from __future__ import annotations

from collections import deque
from collections.abc import Collection, Iterable
from heapq import heappop, heappush

from ordc.explain.answers import waits_for
from ordc.explain.items import asked_for
from ordc.graph.nodes import Decision
from ordc.graph.program import Program
from ordc.run.outcomes import outcome_of
from ordc.run.traces import Trace


def open_paths(traces: Iterable[Trace], outcomes: Collection[str] = ()) -> list[str]:
    """The paths of what some outcome waits for, in any part of a site; only these `outcomes`, if any are named."""
    traces = list(traces)
    program = traces[0].program
    wanted = [program.decision(key) for key in outcomes or program.outcomes]
    return most_telling(program, (_awaited(trace, decision) for trace in traces for decision in wanted))


def _awaited(site: Trace, decision: Decision) -> list[str]:
    """Item by item: one that fails a requirement settles it for the site, but not for the others."""
    return [path for item in site.at_level(decision.each) for path in waits_for(outcome_of(item, decision))]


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
