"""A tree while it is being built. Equal parts are one object, so it stays small where a plain tree would not."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Literal

from ordc.graph.program import Gap
from ordc.outputs.trees.amounts import Amount
from ordc.outputs.trees.clauses import Cells, Variable

Reason = tuple[Amount | None, str]
"""The address of a line that gave an amount, or that settled the answer some other way."""


@dataclass(frozen=True, slots=True)
class End:
    """`rivals` are amounts that conflict unless they come to the same.

    The answer at a `listed` or `gathered` end is made of what was added on the way; a `gathered` one may conflict.
    """

    kind: Literal["yes", "no", "value", "none", "gap", "conflict", "rivals", "doubt", "no text", "listed", "gathered"]
    amounts: tuple[Amount, ...] = ()
    gap: Gap | None = None


@dataclass(frozen=True, slots=True)
class Edge:
    cells: Cells
    adds: tuple[tuple[Amount, str], ...]
    to: Fork | End
    reasons: frozenset[Reason] = frozenset()

    def then(self, next: Edge) -> Edge:
        """This edge, carried past the step that it leads to."""
        return Edge(self.cells, self.adds + next.adds, next.to, self.reasons | next.reasons)


@dataclass(eq=False, slots=True)
class Fork:
    variable: Variable
    edges: list[Edge]
    addresses: set[str]


def forks(start: Edge) -> list[Fork]:
    """Each before all that it leads to, and otherwise in reading order."""
    found: list[Fork] = []
    seen: set[Fork] = set()
    pending = [(start.to, False)]
    while pending:
        fork, finished = pending.pop()
        if isinstance(fork, End):
            continue
        if finished:
            found.append(fork)
        elif fork not in seen:
            seen.add(fork)
            pending += [(fork, True), *((edge.to, False) for edge in fork.edges)]
    return found[::-1]


def reduced(start: Edge) -> Edge:
    """Branches that lead to the same become one, as do equal steps; a step with one branch is left out."""
    instead: dict[Fork | End, Edge] = {}
    known: dict[Hashable, Fork] = {}

    def onward(edge: Edge) -> Edge:
        return edge.then(instead[edge.to]) if edge.to in instead else edge

    for fork in reversed(forks(start)):
        edges = _merged(map(onward, fork.edges))
        if len(edges) == 1:
            instead[fork] = edges[0]
            continue
        shape = (fork.variable, *((edge.cells, edge.adds, edge.to) for edge in edges))
        same = known.setdefault(shape, Fork(fork.variable, [], set()))
        same.edges = _merged([*same.edges, *edges])
        same.addresses |= fork.addresses
        instead[fork] = Edge(0, (), same)
    return onward(start)


def _merged(edges: Iterable[Edge]) -> list[Edge]:
    found: dict[Hashable, Edge] = {}
    for edge in edges:
        other = found.get((edge.adds, edge.to), edge)
        found[edge.adds, edge.to] = Edge(edge.cells | other.cells, edge.adds, edge.to, edge.reasons | other.reasons)
    return list(found.values())
