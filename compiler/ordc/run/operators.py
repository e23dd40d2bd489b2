"""An operation on values that are known and not `None`."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from fractions import Fraction
from typing import Any

from ordc.base.limits import MAX_RESULT_DIGITS
from ordc.graph.calendar import Calendar
from ordc.graph.nodes import Operation, Origin
from ordc.graph.operators import DATE_OUT_OF_RANGE, DIVISION_BY_ZERO, NUMBER_TOO_LONG, OPERATORS, Impossible
from ordc.graph.values import Value
from ordc.run.states import Fault

_TOO_LONG = 10**MAX_RESULT_DIGITS


def operate(node: Operation, values: Sequence[Any], calendar: Calendar, today: date) -> Value | Fault:
    meaning = OPERATORS[node.operator]
    if meaning.needs:
        values = [today if meaning.needs == "today" else calendar, *values]
    try:
        return within_limit(node.origin, meaning.apply(*values))
    except Impossible as cause:
        return Fault(node.origin, *cause.args)
    except ZeroDivisionError:
        return Fault(node.origin, *DIVISION_BY_ZERO)
    except OverflowError:
        return Fault(node.origin, *DATE_OUT_OF_RANGE)


def within_limit(origin: Origin, value: Value) -> Value | Fault:
    if isinstance(value, Fraction) and max(abs(value.numerator), value.denominator) >= _TOO_LONG:
        return Fault(origin, *NUMBER_TOO_LONG)
    return value
