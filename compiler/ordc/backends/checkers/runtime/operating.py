"""The table of operators, as a Python checker uses it for those that it has no code of its own for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Any

from ordc.backends.checkers.runtime.unpacking import unpack
from ordc.graph.calendar import Calendar
from ordc.graph.operators import OPERATORS, Impossible, Operator
from ordc.graph.values import Value

_LONGEST = 10**300
"""A longer result is left to the interpreter, which has the limit."""


@cache
def _calendars(packed: str) -> Mapping[str, Calendar]:
    calendars: Mapping[str, Calendar] = unpack(packed, Calendar)
    return calendars


def operate(operator: Operator, calendars: str, source: str, values: Sequence[Any]) -> Value:
    """A number comes as a numerator and a denominator. Raises `ArithmeticError`."""
    meaning = OPERATORS[operator]
    needed = [_calendars(calendars)[source]] if meaning.needs == "calendar" else []
    try:
        result = meaning.apply(*needed, *(Fraction(*value) if isinstance(value, tuple) else value for value in values))
    except Impossible:
        raise ArithmeticError from None
    if isinstance(result, Fraction) and max(abs(result.numerator), result.denominator) >= _LONGEST:
        raise OverflowError
    return result
