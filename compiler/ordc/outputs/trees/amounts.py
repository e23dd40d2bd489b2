"""The algebra for one path of a tree, so that its rules come together as they do everywhere else.

A path is one case, so a mask is plain yes or no. A formula is a value that the tree does not know.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Flag
from fractions import Fraction
from typing import Any

from ordc.backends.symbolic.algebra import Algebra
from ordc.backends.symbolic.ranking import Contender, Ranking
from ordc.backends.symbolic.states import State, calm, certain, unknown
from ordc.graph.nodes import Combination, NodeId
from ordc.graph.values import Kind, Value


@dataclass(frozen=True, slots=True)
class Amount:
    """The value of a rule: a constant, or else a formula, which may be known to lie between two numbers."""

    node: NodeId
    fixed: bool
    value: Value = field(default=None, compare=False)
    low: Fraction | None = field(default=None, compare=False)
    high: Fraction | None = field(default=None, compare=False)

    @property
    def is_none(self) -> bool:
        return self.fixed and self.value is None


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

_HOLDS = certain(_ON, _ON.yes)


class Manner:
    """How the amounts of an outcome's rules come together. It is not for checklists, which are never expanded."""

    def __init__(self, combination: Combination) -> None:
        self._ranking, self._is_least = Ranking(_ON, combination, _KIND), combination == "least"

    def adds_nothing(self, amount: Amount, won: set[Amount]) -> bool:
        if amount in won:
            return True
        assured = [self._assured(each) for each in won if each.fixed or self._ranking.combination != "agree"]
        known = [rule for rule in assured if rule.won]
        return bool(known and self._ranking.adds_nothing(self._rule(amount), self._ranking.best(known)[0]))

    def telling(self, won: Iterable[Amount]) -> tuple[Amount, ...]:
        """Those of the amounts that have won which the answer turns on, constants first."""
        left = sorted(won, key=lambda amount: (not amount.fixed, amount.node))
        for amount in left[::-1]:
            if self.adds_nothing(amount, set(left) - {amount}):
                left.remove(amount)
        return tuple(left)

    def conflict(self, won: set[Amount]) -> bool:
        """A rule whose value is a formula has one wherever it holds, and so conflicts with "not applicable"."""
        if len(won) < 2:
            return False
        return any(amount.is_none for amount in won) or bool(self._ranking.best([*map(self._rule, won)])[1])

    def _assured(self, amount: Amount) -> Contender:
        """The least that an amount does for the answer."""
        worst = amount.high if self._is_least else amount.low
        return self._rule(amount) if amount.fixed or worst is None else Contender(_HOLDS, certain(_ON, worst))

    def _rule(self, amount: Amount) -> Contender:
        value = State(amount.value, _Truth(amount.is_none), calm(_ON)) if amount.fixed else unknown(_ON, _KIND)
        ranged = self._ranking.combination != "agree"
        return Contender(_HOLDS, value, (amount.low if self._is_least else amount.high) if ranged else None)
