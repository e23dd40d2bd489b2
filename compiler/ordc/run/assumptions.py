"""What was taken to be so because it was not given."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ordc.graph.nodes import Fact, ItemList, NodeId
from ordc.graph.values import Value
from ordc.run.evaluate import evaluate, is_asked
from ordc.run.states import State, Unsettled, unknown_among
from ordc.run.traces import Trace, assumption_of


def assumptions(site: Trace) -> Iterator[tuple[str, Fact | ItemList, State]]:
    """Every one, whether it matters or not, with its path. A list is assumed to be "none" or "one"."""
    program = site.program
    traces = {level: [each for each in site.at_level(level) if each.is_there] for level in ("", *program.lists)}
    for node in program.asked:
        if isinstance(node, ItemList):
            for trace in traces[node.within]:
                if node.key not in trace.facts and (taken := assumption_of(node, trace)):
                    yield trace.path + node.key, node, taken
        elif node.is_assumed:
            absent = (trace for trace in traces[node.each] if node.key not in trace.facts and not is_asked(node, trace))
            yield from ((trace.path + node.key, node, trace.states[program.facts[node.key]]) for trace in absent)


def states_of(site: Trace, node: NodeId) -> Iterator[State]:
    """An outcome's state for the site, or for each item that it is for, as it is seen from the site."""
    for trace in site.at_level(site.program.levels[node]):
        yield trace.rooted(trace.for_all_it_may_be(trace.states[node]))


def assumed(site: Trace, outcomes: Iterable[NodeId] | None = None, bare: Trace | None = None) -> dict[str, Value]:
    """The assumed facts and lists that would be asked for, were nothing assumed. `bare` is the site worked out so."""
    program = site.program
    taken = {path: value for path, _, value in assumptions(site) if not isinstance(value, Unsettled)}
    if not taken:
        return {}
    bare = bare or evaluate(program, site.facts, site.as_of, assuming=False)
    waiting = unknown_among(state for node in outcomes or program.outcomes.values() for state in states_of(bare, node))
    return {path: taken[path] for path in bare.missing(waiting) if path in taken}
