"""Each operator, on values that are known and not `None`."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping, Sequence
from datetime import date, timedelta
from fractions import Fraction
from math import ceil, floor
from typing import Any

from ordc.base.limits import MAX_RESULT_DIGITS
from ordc.graph.calendar import Calendar, add_business_days, add_months
from ordc.graph.nodes import Operation, Operator
from ordc.graph.values import Value
from ordc.run.states import Fault

_TOO_LONG = 10**MAX_RESULT_DIGITS

_SIMPLE: Mapping[Operator, Callable[..., Value]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "convert": operator.mul,
    "divide": operator.truediv,
    "greatest": max,
    "least": min,
    "round_nearest": lambda number, step: floor(number / step + Fraction(1, 2)) * step,
    "round_up": lambda number, step: ceil(number / step) * step,
    "round_down": lambda number, step: floor(number / step) * step,
    "days_between": lambda later, earlier: Fraction((later - earlier).days),
    "less": operator.lt,
    "at_most": operator.le,
    "more": operator.gt,
    "at_least": operator.ge,
    "equal": operator.eq,
    "unequal": operator.ne,
    "among": lambda choice, choices: choice in choices,
    "overlaps": lambda chosen, choices: not chosen.isdisjoint(choices),
    "disjoint": lambda chosen, choices: chosen.isdisjoint(choices),
    "is_yes": bool,
    "present": lambda _: True,
    "not": operator.not_,
}


def operate(node: Operation, values: Sequence[Any], calendar: Calendar, today: date) -> Value | Fault:
    if node.operator == "today":
        return today
    if node.operator not in _SIMPLE:
        return _count_from(node, values[0], values[1], calendar)
    if node.operator == "divide" and not values[1]:
        return Fault(node.origin, "division-by-zero", "divides by zero")
    result = _SIMPLE[node.operator](*values)
    if isinstance(result, Fraction) and max(abs(result.numerator), result.denominator) >= _TOO_LONG:
        return Fault(node.origin, "number-too-long", f"comes to a number of over {MAX_RESULT_DIGITS:,} digits")
    return result


def _count_from(node: Operation, start: date, count: Fraction, calendar: Calendar) -> date | Fault:
    if count.denominator != 1:
        return Fault(node.origin, "partial-period", "counts a period that is not a whole number of days or months")
    try:
        match node.operator:
            case "add_days":
                return start + timedelta(int(count))
            case "add_months":
                return add_months(start, int(count))
            case _:
                return add_business_days(calendar, start, int(count))
    except OverflowError:
        return Fault(node.origin, "date-out-of-range", "comes to a date outside the years 1 to 9999")
