"""The algebra, on columns. A date is a number of days, a time one of minutes, and a choice a set of one."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date, time
from fractions import Fraction

from ordc.backends.polars import numbers
from ordc.backends.polars.dates import day_number
from ordc.backends.polars.numbers import Number
from ordc.backends.polars.terms import FALSE, TRUE, null
from ordc.backends.symbolic.algebra import Algebra, Mask, Values
from ordc.graph.values import Kind


class _Columns(Algebra):
    yes, no = TRUE, FALSE

    def scalar(self, value: Fraction | date | time | str) -> Values:
        match value:
            case str():
                return {value: TRUE}
            case date():
                return Number(Fraction(day_number(value)))
            case time():
                return Number(Fraction(value.hour * 60 + value.minute))
            case _:
                return Number(value)

    def merge_scalars(self, options: Sequence[tuple[Mask, Values]], kind: Kind) -> Values:
        return self.merge(options, "set") if kind == "choice" else numbers.merge(options)

    def equal_scalars(self, left: Values, right: Values, kind: Kind) -> Mask:
        return self.overlaps(left, right) if kind == "choice" else numbers.is_equal(left, right)

    def less(self, left: Values, right: Values) -> Mask:
        return numbers.is_less(left, right)

    def untold(self) -> Mask:
        return null()


COLUMNS = _Columns()
