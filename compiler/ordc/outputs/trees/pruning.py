"""Takes out the branches that no site can reach, and the steps whose answer is already known."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from ordc.graph.nodes import NodeId
from ordc.outputs.trees.checks import checks
from ordc.outputs.trees.clauses import Cells, Variable
from ordc.outputs.trees.diagram import Edge, End, Fork, forks, reduced
from ordc.outputs.trees.regions import ANYWHERE, NOWHERE, Region
from ordc.outputs.trees.translation import Translation

Possible = Callable[[Mapping[NodeId, bool]], bool]
Path = frozenset[tuple[Variable, Cells]]

_MOST_PATHS = 6


@dataclass(frozen=True, slots=True)
class Pruned:
    start: Edge
    reach: Mapping[Fork | End, Region]


@dataclass(frozen=True, slots=True)
class _Sites:
    """The sites that come one way. `paths` are for the prover: each site gives the answers of one of them."""

    region: Region
    paths: Sequence[Path] = ()


class Pruner:
    def __init__(self, translation: Translation, possible: Possible | None) -> None:
        self._regions, self._variables = translation.regions, translation.variables
        self._possible = possible
        self._admits = cache(self._ask_prover)
        self._checks = cache(checks)

    def prune(self, start: Edge) -> Pruned:
        while True:
            before = _size(start)
            start, reach = self._pass(start)
            if _size(start) == before and _size(reduced(start)) == before:
                return Pruned(start, reach)
            start = reduced(start)

    def _pass(self, start: Edge) -> tuple[Edge, dict[Fork | End, Region]]:
        arriving: dict[Fork | End, _Sites] = {}

        def follow(edge: Edge, sites: _Sites) -> Edge:
            while isinstance(edge.to, Fork) and len(ways := self._ways(edge.to, sites)) == 1:
                edge = edge.then(ways[0][0])
            other = arriving.get(edge.to, _Sites(NOWHERE))
            paths = [*other.paths, *sites.paths]
            paths = [frozenset.intersection(*paths)] if len(paths) > _MOST_PATHS else paths
            arriving[edge.to] = _Sites(self._regions.either(other.region, sites.region), paths)
            return edge

        order = forks(start)
        start = follow(start, _Sites(ANYWHERE, [frozenset()] if self._possible else []))
        for fork in order:
            if fork in arriving:
                fork.edges = [follow(edge, sites) for edge, sites in self._ways(fork, arriving[fork])]
        return start, {to: sites.region for to, sites in arriving.items()}

    def _ways(self, fork: Fork, sites: _Sites) -> list[tuple[Edge, _Sites]]:
        """The branches that some of these sites take. Where none is left, no site comes here, and any will do."""
        ways = []
        for edge in fork.edges:
            if region := self._regions.both(sites.region, self._variables.within(fork.variable, edge.cells)):
                answer = (fork.variable, edge.cells)
                paths = [path | {answer} for path in sites.paths if self._allows(path, answer)]
                if paths or not self._possible:
                    ways.append((edge, _Sites(region, paths)))
        return ways or [(fork.edges[0], sites)]

    def _allows(self, path: Path, answer: tuple[Variable, Cells]) -> bool:
        """The prover is slow, so it is asked only where arithmetic ties the answer to those before it."""
        last = answer[0]
        if any(last.computed & other.inputs or last.inputs & other.computed for other, _ in path):
            return self._admits(path | {answer})
        return not last.computed or self._admits(frozenset([answer]))

    def _ask_prover(self, path: Path) -> bool:
        answers: dict[NodeId, bool] = {}
        for variable, cells in path:
            if variable.kind != "member" and not cells & variable.doubt:
                first, *others = self._checks(variable, cells)
                answers |= {check.node: bool(check.answer) for check in first if all(check in one for one in others)}
        return self._possible is None or self._possible(answers)


def _size(start: Edge) -> int:
    return sum(len(fork.edges) for fork in forks(start))
