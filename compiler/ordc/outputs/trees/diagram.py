"""A tree while it is being built. Equal parts are one object, so it stays small where a plain tree would not."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from ordc.graph.program import Gap
from ordc.outputs.trees.amounts import Amount
from ordc.outputs.trees.cells import AFFIRMED, Cells
from ordc.outputs.trees.clauses import YES, Clause, Variable

Known = Mapping[Variable, Cells]
"""The answers that a site can have given on its way."""


@dataclass(frozen=True, slots=True)
class End:
    """`rivals` are amounts that conflict unless they come to the same. At a `list`, the rules are set out in turn."""

    kind: Literal["value", "none", "gap", "conflict", "rivals", "no text", "list", "impossible"]
    amounts: tuple[Amount, ...] = ()
    gap: Gap | None = None

    @property
    def is_clash(self) -> bool:
        return self.kind in ("conflict", "rivals")


class Way(NamedTuple):
    to: Fork | End
    cites: frozenset[str] = frozenset()
    """What an end rests on."""


@dataclass(eq=False, slots=True)
class Fork:
    variable: Variable
    edges: list[tuple[Cells, Way]]
    """Yes before no, and otherwise from the least answer up."""
    cites: frozenset[str]

    @property
    def below(self) -> list[Fork]:
        return [way.to for _, way in self.edges if isinstance(way.to, Fork)]


IMPOSSIBLE = Way(End("impossible"))


def forks(start: Way) -> list[Fork]:
    """Each before all that it leads to, and otherwise in reading order."""
    found: list[Fork] = []
    seen: set[Fork] = set()
    pending = [(start.to, False)] if isinstance(start.to, Fork) else []
    while pending:
        fork, finished = pending.pop()
        if finished:
            found.append(fork)
        elif fork not in seen:
            seen.add(fork)
            pending += [(fork, True), *((other, False) for other in fork.below)]
    return found[::-1]


class Diagram:
    def __init__(self, always: Known) -> None:
        self._always = always
        self._known: dict[Hashable, Fork] = {}

    def fork(self, variable: Variable, edges: Iterable[tuple[Cells, Way]], cites: frozenset[str]) -> Way:
        """Answers that lead to the same are one branch, and a question with one branch is not asked."""
        merged: dict[Fork | End, tuple[Cells, Way]] = {}
        for cells, way in edges:
            if cells and way != IMPOSSIBLE:
                others, other = merged.get(way.to, (cells, way))
                merged[way.to] = (cells | others, Way(way.to, way.cites | other.cites))
        if len(merged) < 2:
            return next((way for _, way in merged.values()), IMPOSSIBLE)
        yes = AFFIRMED if variable.is_yes_or_no else Cells()
        ordered = sorted(merged.values(), key=lambda edge: (not yes & edge[0], edge[0].first))
        shape = (variable, *((cells, way.to) for cells, way in ordered))
        same = self._known.setdefault(shape, Fork(variable, ordered, cites))
        same.cites |= cites
        same.edges = [
            (cells, Way(way.to, way.cites | other.cites))
            for (cells, way), (_, other) in zip(same.edges, ordered, strict=True)
        ]
        return Way(same)

    def condition(self, clause: Clause, yes: Way, no: Way, cites: frozenset[str]) -> Way:
        """Asks a condition's tests as they are written, so it is no larger than the condition."""
        if variable := clause.variable:
            return self.fork(variable, [(clause.cells, yes), (variable.possible - clause.cells, no)], cites)
        if clause.form == "truth":
            return yes if clause is YES else no
        if clause.form == "table":
            way = IMPOSSIBLE
            for key, entry in reversed(list(clause.entries)):
                way = self.condition(key, self.condition(entry, yes, no, cites), way, cites)
            return way
        way = no if clause.form == "any" else yes
        for part in reversed(clause.parts):
            way = self.condition(part, *((yes, way) if clause.form == "any" else (way, no)), cites)
        return way

    def pruned(self, start: Way) -> Way:
        """Without the questions whose answer is known by then, and the answers that are ruled out."""
        while True:
            before, start = _size(start), self._pass(start)
            if _size(start) == before:
                return start

    def _pass(self, start: Way) -> Way:
        order = forks(start)
        arriving: dict[Fork | End, Known] = {start.to: {}}
        edges: dict[Fork, list[tuple[Cells, Way]]] = defaultdict(list)
        cites = {fork: fork.cites for fork in order}
        for fork in order:
            for known, way, passed in _ways_out(fork, arriving[fork], self._always) if fork in arriving else ():
                edges[fork].append((known[fork.variable], way))
                cites[fork] = cites[fork].union(*(other.cites for other in passed if other.variable is fork.variable))
                if isinstance(way.to, Fork):
                    other = arriving.get(way.to, known)
                    arriving[way.to] = {each: known[each] | other[each] for each in known if each in other}
        made: dict[Fork | End, Way] = {}
        for fork in reversed(order):
            onward = [(cells, made.get(way.to, way)) for cells, way in edges[fork]]
            made[fork] = self.fork(fork.variable, onward, cites[fork])
        return made.get(start.to, start)

    def asking_once(self, start: Way, variable: Variable) -> Way:
        """Moves a question up to where the ways to its repeats part, or to just below other choices that are there."""
        asking = [fork for fork in forks(start) if fork.variable is variable]
        if len(asking) < 2:
            return start
        top, cites = _last_before_all(start, asking), frozenset[str]().union(*(fork.cites for fork in asking))
        runs = variable.possible.runs(cells for fork in asking for cells, _ in fork.edges)

        def answered(way: Way, run: Cells) -> Way:
            def taken(fork: Fork) -> Way | None:
                ways = (way for cells, way in fork.edges if cells & run)
                return answered(next(ways, IMPOSSIBLE), run) if fork.variable is variable else None

            return self._rewritten(way, taken)

        def raised(fork: Fork) -> Way | None:
            if fork.variable.has_many_choices and fork.variable is not variable:
                return None
            return self.fork(variable, [(run, answered(Way(fork), run)) for run in runs], cites)

        return self.pruned(
            self._rewritten(start, lambda fork: self._rewritten(Way(top), raised) if fork is top else None)
        )

    def _rewritten(self, start: Way, instead: Callable[[Fork], Way | None]) -> Way:
        @cache
        def rewritten(way: Way) -> Way:
            if isinstance(fork := way.to, End):
                return way
            edges = ((cells, rewritten(onward)) for cells, onward in fork.edges)
            return instead(fork) or self.fork(fork.variable, edges, fork.cites)

        return rewritten(start)


def _ways_out(fork: Fork, known: Known, always: Known) -> Iterator[tuple[Known, Way, tuple[Fork, ...]]]:
    """Each goes on past the forks whose answer it knows, and past those that ask the same again."""
    pending: list[tuple[Known, Way, tuple[Fork, ...]]] = [(known, Way(fork), ())]
    while pending:
        known, way, passed = pending.pop()
        if isinstance(at := way.to, Fork):
            still = known.get(at.variable) or always.get(at.variable, at.variable.possible)
            left = [(cells & still, onward) for cells, onward in at.edges if cells & still]
            if at.variable is fork.variable or len(left) == 1:
                pending += [({**known, at.variable: cells}, onward, (*passed, at)) for cells, onward in left]
                continue
        yield known, way, passed


def _last_before_all(start: Way, targets: list[Fork]) -> Fork:
    """The last fork that every way to any of the targets goes through."""
    order = forks(start)
    through = {order[0]: {order[0]}}
    for fork in order:
        for other in fork.below:
            through[other] = through.get(other, through[fork]) & through[fork] | {other}
    return max(set.intersection(*(through[target] for target in targets)), key=order.index)


def _size(start: Way) -> int:
    return sum(len(fork.edges) for fork in forks(start))
