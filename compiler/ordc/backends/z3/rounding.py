"""The values that a witness should have if it can, the plainest first."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import date
from fractions import Fraction

import z3

from ordc.backends.z3.logic import Formula, both, equal, negated, real, some
from ordc.backends.z3.variables import Variable
from ordc.graph.values import Value

_FINEST = -12
"""The power of ten at which the search for a short decimal stops."""

_SERIES = [Fraction(number) for number in (10, 20, 50, 100, 5, 2, 1, 200, 500, 1000, 2000, 5000, 10_000, 100_000)]
_BESIDE = [Fraction(share) for share in ("1/2", "2", "3/4", "3/2", "5", "10", "9/10", "11/10", "1/10", "100")]
_MOST_EDGES = 12


def plain_values(variable: Variable, now: Value, edges: Sequence[Value], today: date) -> Iterator[Formula]:
    """Conditions on a fact. `edges` are the values that the source compares it with."""
    type, stated = variable.fact.type, both(negated(variable.omitted), negated(variable.state.none))
    if type.kind == "number":
        numbers = [edge for edge in edges if isinstance(edge, Fraction)]
        near = sorted(numbers, key=lambda edge: abs(edge - now) if isinstance(now, Fraction) else 0)[:_MOST_EDGES]
        yield from (both(stated, option) for option in _numbers(variable.state.value, now, sorted(near)))
    elif type.kind == "date":
        yield from (both(stated, option) for option in plain_days(variable.state.value, edges, today))
    elif type.kind == "time":
        yield from (both(stated, variable.state.value % step == 0) for step in (720, 60, 30, 5))
    elif type.kind == "set":
        yield from map(variable.being, [frozenset(), *(frozenset([choice]) for choice in type.choices)])


def _numbers(value: Formula, now: Value, edges: Sequence[Fraction]) -> Iterator[Formula]:
    beside = (edge * share for share in _BESIDE for edge in edges)
    plain = [*filter(None, edges), *filter(None, beside), *_SERIES]
    for number in dict.fromkeys(plain):
        yield equal(value, real(number))
    size = max([abs(now) if isinstance(now, Fraction) else 0, *map(abs, edges), 1])
    multiple = z3.ToReal(z3.FreshInt())
    for power in range(len(str(int(size))), _FINEST - 1, -1):
        for step in (Fraction(10) ** power, Fraction(10) ** power / 2):
            yield both(value == multiple * real(step), multiple >= 1, multiple <= 9)
        yield both(value == multiple * real(Fraction(10) ** power), multiple != 0)
        if power == 0:
            yield value == 0


def likely_day(day: Formula) -> Formula:
    return both(day >= date(1800, 1, 1).toordinal(), day <= date(2200, 1, 1).toordinal())


def plain_days(day: Formula, edges: Sequence[Value], today: date) -> Iterator[Formula]:
    ordinals = sorted(edge.toordinal() for edge in edges if isinstance(edge, date))[-_MOST_EDGES:]
    for ordinal in (*ordinals, *(edge + step for step in (-1, 1) for edge in ordinals)):
        yield day == ordinal
    for month in range(1, 13):
        yield day == date(today.year, month, 1).toordinal()
    start = date(today.year, 1, 1).toordinal()
    for years in (1, 5, 30):
        yield both(day >= start, day < start + 365 * years)
    yield some(both(day >= near - 3650, day <= near + 3650) for near in (start, *ordinals))
