"""Long lists of assumptions and citations, cut down for a reader."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from ordc.explain.items import asked_for
from ordc.graph.nodes import Decision, Fact, ItemList
from ordc.graph.program import Gap, Program
from ordc.graph.values import Value
from ordc.run.assumptions import states_of
from ordc.run.evaluate import evaluate
from ordc.run.facts.writing import with_answers
from ordc.run.gaps import gap_holds, gaps_of
from ordc.run.traces import Trace
from ordc.run.verdict import open_matters


def chief_assumptions(site: Trace, taken: Mapping[str, Value], outcomes: Collection[str] = ()) -> list[str]:
    """Enough of the assumptions `taken` to carry these outcomes, or else the verdict, officials' findings aside.

    A result's `assumed` and `to_confirm` also have those that matter only if another fails. These are chosen in
    rounds, a list or else the most telling facts first, until nothing waits for another.
    """
    program = site.program
    chosen: dict[str, Value] = {}
    while len(chosen) < len(taken):
        bare = evaluate(program, with_answers(program, site.facts, chosen), site.as_of, assuming="findings")
        states = [state for key in outcomes for state in states_of(bare, program.outcomes[key])]
        missing = map(bare.missing, states if outcomes else open_matters(bare))
        waiting = Counter(path for paths in missing for path in paths if path in taken and path not in chosen)
        most = max(waiting.values(), default=0)
        telling = [path for path in taken if 4 * waiting[path] >= most > 0]
        if not telling:
            break
        lists = [node for path in telling if isinstance(node := asked_for(program, path), ItemList)]
        first = min(lists, key=lambda node: node.index, default=None)
        chosen |= {path: taken[path] for path in telling if not first or asked_for(program, path) is first}
    return lists_first(program, (path for path in taken if path in chosen))


def lists_first(program: Program, paths: Iterable[str]) -> list[str]:
    return sorted(paths, key=lambda path: isinstance(asked_for(program, path), Fact))


def gap_at(trace: Trace, decision: Decision) -> Gap | None:
    """The acknowledged gap that a site is known to fall into."""
    return next((gap for gap in gaps_of(trace, decision) if gap_holds(trace, gap) is True), None)


def in_brief(program: Program, addresses: Iterable[str], most: int = 3) -> tuple[str, ...]:
    """A long list of citations, shortened by naming the provision above each group of them."""
    found = program.in_document_order(addresses)
    while len(found) > most:
        parents = Counter(program.parents[address] for address in found)
        shared = [parent for parent, count in parents.items() if parent and (count > 1 or parent in found)]
        if not shared:
            break
        depth = max(len(program.lineage(parent)) for parent in shared)
        if depth == 1 and len(found) <= 2 * most:
            break
        merged = {parent for parent in shared if len(program.lineage(parent)) == depth}
        found = program.in_document_order(min(merged.intersection(program.lineage(at)), default=at) for at in found)
    return found
