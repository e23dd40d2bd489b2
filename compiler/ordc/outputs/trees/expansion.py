"""Asks what tells an outcome's rules apart, in the order that it is read, until every path has an answer."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from graphlib import TopologicalSorter
from typing import Any, NamedTuple

from ordc.graph.nodes import Combination, NodeId
from ordc.graph.program import Gap
from ordc.outputs.trees.amounts import Amount, Manner
from ordc.outputs.trees.clauses import NO, YES, Clause, Clauses, amounts_in, answers_apart, first_asked
from ordc.outputs.trees.diagram import IMPOSSIBLE, Diagram, End, Way
from ordc.outputs.trees.problems import Case, Problem

Possible = Callable[[Mapping[NodeId, bool]], bool]
"""Whether some site gives these yes/no nodes these values."""

_MOST_STATES, _MOST_WORK = 150, 40_000


class TooLargeError(Exception):
    pass


class _Open(NamedTuple):
    """A case that has neither won nor lost."""

    wins: Clause
    value: Clause
    place: int


class _State(NamedTuple):
    open: tuple[_Open, ...]
    gaps: tuple[tuple[Clause, Gap], ...]
    won: frozenset[tuple[Amount, int]] = frozenset()


def tiers(cases: Sequence[Case]) -> dict[int, int]:
    """How far down the ranking each case is, by its place. Each comes after those that outrank it."""
    above = {place: case.above for place, case in enumerate(cases)}
    found: dict[int, int] = {}
    for place in TopologicalSorter(above).static_order():
        found[place] = max((found[other] + 1 for other in above[place]), default=0)
    return found


class Expansion:
    def __init__(
        self, clauses: Clauses, diagram: Diagram, problem: Problem, combination: Combination, possible: Possible
    ) -> None:
        self._clauses, self._diagram, self._problem, self._possible = clauses, diagram, problem, possible
        self._combination, self._manner = combination, Manner(combination)
        self._ways: dict[_State, Way] = {}
        # The size of its tables is no reason to give up: no other way of showing them is shorter.
        self._room = sum(case.value.weight for case in problem.cases if case.value.form == "table")
        self._stop_at = clauses.work + _MOST_WORK + 10 * self._room

    def run(self) -> Way:
        """Raises `TooLargeError`."""
        clauses, cases = self._clauses, self._problem.cases
        higher: dict[int, Clause] = {}
        depths = tiers(cases)
        for place in depths:
            higher[place] = clauses.any(each for at in cases[place].above for each in (cases[at].holds, higher[at]))
            self._spend(len(higher[place].parts))
        found = [
            _Open(clauses.all([case.holds, clauses.negation(higher[place])]), case.value, place)
            for place, case in enumerate(cases)
            if case.holds is not NO
        ]
        if self._combination != "agree":
            found = _most_telling_first(found, self._combination == "greatest")
        else:
            found.sort(key=lambda case: depths[case.place])
        return self._after(_State(tuple(found), self._problem.gaps), lambda clause: clause)

    def _spend(self, work: int) -> None:
        self._clauses.work += work
        if self._clauses.work > self._stop_at or len(self._ways) > _MOST_STATES + self._room:
            raise TooLargeError

    def _after(self, state: _State, answer: Callable[[Clause], Clause]) -> Way:
        self._spend(len(state.open))
        left = [_Open(wins, answer(c.value), c.place) for c in state.open if (wins := answer(c.wins)) is not NO]
        won = state.won | {(case.value.amount, case.place) for case in left if case.wins is YES and case.value.amount}
        amounts = {amount for amount, _ in won}
        if self._manner.conflict(amounts):
            return self._clash(End("conflict"), won)
        if won:
            left = [c for c in left if not (c.value.amount and self._manner.adds_nothing(c.value.amount, amounts))]
        gaps = () if won else tuple((now, gap) for clause, gap in state.gaps if (now := answer(clause)) is not NO)
        state = _State(tuple(left), gaps, won)
        if state not in self._ways:
            self._ways[state] = IMPOSSIBLE
            self._ways[state] = self._ask(state) if left or any(c.support for c, _ in gaps) else self._end(state)
        return self._ways[state]

    def _ask(self, state: _State) -> Way:
        cases = self._problem.cases
        asked = [*(clause for case in state.open for clause in (case.wins, case.value)), *(c for c, _ in state.gaps)]
        variable = first_asked(next(clause for clause in asked if clause.support))
        cites = {gap.origin.address for clause, gap in state.gaps if variable in clause.support}
        cites.update(*(c.cites for c in cases if variable in c.holds.support or variable in c.value.support))
        self._spend(len(cases))

        def after(cell: int) -> Way:
            return self._after(state, lambda clause: self._clauses.answered(clause, variable, cell))

        edges = [(cells, after(cells.first)) for cells in answers_apart(asked, variable)]
        return self._diagram.fork(variable, edges, frozenset(cites))

    def _end(self, state: _State) -> Way:
        if not state.won:
            gap = next((gap for _, gap in state.gaps), None)
            return Way(End("gap", gap=gap), frozenset([gap.origin.address])) if gap else Way(End("none"))
        amounts = self._manner.telling({amount for amount, _ in state.won})
        if len(amounts) > 1 and self._combination == "agree":
            return self._clash(End("rivals", amounts), state.won)
        cites = frozenset[str]().union(*(self._problem.cases[at].cites for each, at in state.won if each in amounts))
        return Way(End("none") if amounts[0].is_none else End("value", amounts), cites)

    def _clash(self, end: End, won: frozenset[tuple[Amount, int]]) -> Way:
        """Questions that only arithmetic ties together could show a conflict that no site has."""
        cases = [self._problem.cases[place] for _, place in won]
        if not self._possible({case.rules[0].wins: True for case in cases if len(case.rules) == 1}):
            return IMPOSSIBLE
        return Way(end, frozenset[str]().union(*(case.cites for case in cases)))


def _most_telling_first(cases: list[_Open], greatest: bool) -> list[_Open]:
    """Once the greatest figure is known to apply, nothing need be asked about the smaller ones."""

    def figure(case: _Open) -> Any:
        amounts = amounts_in(case.value)
        best: list[Any] = [each.value if each.fixed else each.high if greatest else each.low for each in amounts]
        return None if None in best else max(best) if greatest else min(best)

    known = [case for case in cases if figure(case) is not None]
    return [*(case for case in cases if figure(case) is None), *sorted(known, key=figure, reverse=greatest)]
