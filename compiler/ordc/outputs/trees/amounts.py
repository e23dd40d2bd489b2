"""The algebra for one path of a tree, so that its rules come together as they do everywhere else.

A path is one case, so a mask is plain yes or no. A formula is a value that the tree does not know.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Flag
from fractions import Fraction
from functools import cache
from typing import Any

from ordc.backends.symbolic.algebra import Algebra
from ordc.backends.symbolic.ranking import Contender, Ranking
from ordc.backends.symbolic.states import State, calm, certain, unknown
from ordc.graph.nodes import Combination, NodeId
from ordc.graph.values import Kind, Value


@dataclass(frozen=True, slots=True)
class Amount:
    """The value of a rule: a constant, or else a formula."""

    node: NodeId
    fixed: bool
    value: Value = None


class _Truth(Flag):
    NO = 0
    YES = 1


class _Path(Algebra):
    yes, no = _Truth.YES, _Truth.NO

    def scalar(self, value: Any) -> Any:
        return value

    def merge_scalars(self, options: Sequence[tuple[_Truth, Any]], kind: Kind) -> Any:
        return options[0][1] if options else None

    def equal_scalars(self, left: Any, right: Any, kind: Kind) -> _Truth:
        return _Truth(left == right)

    def less(self, left: Any, right: Any) -> _Truth:
        return _Truth(None not in (left, right) and left < right)


_ON = _Path()
_KIND: Kind = "number"
"""Here a value of any type is held whole, as a number is."""

_HOLDS, _IN_DOUBT = certain(_ON, _ON.yes), unknown(_ON, "boolean")


class Manner:
    """How an outcome's rules come together."""

    def __init__(
        self, combination: Combination, gathers: bool, limits: Mapping[Amount, Fraction | None], may_conflict: bool
    ) -> None:
        """If it `gathers`, each amount is added on the way, so that later steps are not repeated for each of them."""
        self.combination, self.gathers, self.may_conflict = combination, gathers, may_conflict
        self._ranking, self._limits = Ranking(_ON, combination, _KIND), limits
        self.adds_nothing, self.telling = cache(self._adds_nothing), cache(self._telling)
        self.conflict = cache(self._conflict)

    def _adds_nothing(self, amount: Amount | None, won: frozenset[Amount]) -> bool:
        if amount is None or self.gathers or amount in won:
            return amount in won
        best, _ = self._ranking.best(self._rules(won))
        return any(each.fixed for each in won) and bool(self._ranking.adds_nothing(self._rule(amount), best))

    def _telling(self, won: frozenset[Amount]) -> frozenset[Amount]:
        """Those of the amounts that have won which the answer still turns on."""
        return frozenset(amount for amount in won if not self.adds_nothing(amount, won - {amount}))

    def _conflict(self, won: frozenset[Amount]) -> bool:
        """A rule whose value is a formula has one wherever it holds, and so conflicts with "not applicable"."""
        voided = len(won) > 1 and any(amount.fixed and amount.value is None for amount in won)
        return voided or bool(self._ranking.best(self._rules(won))[1])

    def agreed(self, doubtful: Sequence[Amount], some_holds: bool) -> bool:
        """Whether rules give one answer although it is in doubt which of them wins."""
        rules = [self._rule(amount, _IN_DOUBT) for amount in doubtful]
        return bool(self._ranking.settle(rules, _HOLDS if some_holds else _IN_DOUBT, _ON.no).state.settled)

    def _rules(self, won: Iterable[Amount]) -> list[Contender]:
        return [self._rule(amount) for amount in won]

    def _rule(self, amount: Amount, wins: State = _HOLDS) -> Contender:
        value = State(amount.value, _Truth(amount.value is None), calm(_ON)) if amount.fixed else unknown(_ON, _KIND)
        return Contender(wins, value, self._limits.get(amount))
