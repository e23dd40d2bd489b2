"""Long lists of assumptions and citations, cut down for a reader."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable

from ordc.graph.nodes import Decision
from ordc.graph.program import Gap, Program
from ordc.graph.values import Value
from ordc.run.assumptions import assumed, states_of
from ordc.run.evaluate import evaluate
from ordc.run.facts.writing import with_answers
from ordc.run.gaps import gap_holds, gaps_of
from ordc.run.traces import Trace


def chief_assumptions(site: Trace, outcomes: Collection[str] = ()) -> dict[str, Value]:
    """Assumptions that are enough for these answers. A result's `assumed` also has those that matter if one fails.

    They are taken in rounds, the most telling first, until no answer waits for another.
    """
    program = site.program
    roots = [program.outcomes[key] for key in outcomes or program.outcomes]
    every = assumed(site, roots)
    taken: dict[str, Value] = {}
    while len(taken) < len(every):
        bare = evaluate(program, with_answers(program, site.facts, taken), site.as_of, assuming=False)
        missing = (bare.missing(state) for root in roots for state in states_of(bare, root))
        waiting = Counter(path for paths in missing for path in paths if path in every and path not in taken)
        if not waiting:
            break
        most = max(waiting.values())
        taken |= {path: every[path] for path, count in waiting.items() if 4 * count >= most}
    return {path: value for path, value in every.items() if path in taken}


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
