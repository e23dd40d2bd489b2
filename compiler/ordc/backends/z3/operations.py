"""`ordc.run.operators`, as formulas."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import reduce

import z3

from ordc.backends.z3.logic import TRUE, Formula, both, equal, if_else, negated, real, some
from ordc.backends.z3.terms import code, equal_values, paired
from ordc.graph.nodes import Operator


def _floor(number: Formula) -> Formula:
    return z3.ToReal(z3.ToInt(number))


def _overlap(one: Mapping[str, Formula], other: Mapping[str, Formula]) -> Formula:
    return some(both(*flags) for flags in paired(one, other).values())


def _extreme(beats: Callable[[Formula, Formula], Formula]) -> Callable[..., Formula]:
    def of(*values: Sequence[Formula]) -> Formula:
        return reduce(lambda best, value: if_else(beats(value, best), value, best), values)

    return of


OPERATIONS: Mapping[Operator, Callable[..., Formula]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "convert": operator.mul,
    "divide": operator.truediv,
    "greatest": _extreme(operator.gt),
    "least": _extreme(operator.lt),
    "round_nearest": lambda number, step: _floor(number / step + real(Fraction(1, 2))) * step,
    "round_up": lambda number, step: -_floor(-number / step) * step,
    "round_down": lambda number, step: _floor(number / step) * step,
    "days_between": lambda later, earlier: z3.ToReal(later - earlier),
    "less": operator.lt,
    "at_most": operator.le,
    "more": operator.gt,
    "at_least": operator.ge,
    "equal": equal_values,
    "unequal": lambda one, other: negated(equal_values(one, other)),
    "among": lambda choice, choices: some(both(member, equal(choice, code(name))) for name, member in choices.items()),
    "overlaps": _overlap,
    "disjoint": lambda chosen, choices: negated(_overlap(chosen, choices)),
    "is_yes": lambda answer: answer,
    "present": lambda _: TRUE,
    "not": negated,
}
"""All but `today` and the periods."""
