"""The operators that the algebra leaves to a back end, on columns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction
from functools import reduce
from typing import assert_never

from ordc.backends.polars import dates, numbers
from ordc.backends.polars.algebra import COLUMNS
from ordc.backends.polars.numbers import Number, as_whole
from ordc.backends.polars.terms import FALSE, ONE, Vector, any_of, equal, null, untold, whole
from ordc.backends.symbolic.algebra import Values
from ordc.backends.symbolic.operations import Calculation, within_cycle
from ordc.graph.calendar import Calendar
from ordc.graph.clock import MINUTES_A_DAY
from ordc.graph.values import DAY_NAMES

_HIGHEST_POWER = 40


def calculate(
    operator: Calculation, values: Sequence[Values], calendar: Calendar, today: date
) -> tuple[Values, Vector]:
    """The result, and the rows in which it cannot be worked out."""
    value, fault = _calculate(operator, values, calendar, today)
    if isinstance(value, Vector):
        return value, fault
    value = numbers.bounded(value)
    # What the columns cannot work out may be a fault, such as a date past the year 9999.
    return value, fault | ((untold(value.top) | untold(value.bottom)) & null())


def _calculate(
    operator: Calculation, values: Sequence[Values], calendar: Calendar, today: date
) -> tuple[Number | Vector, Vector]:
    found: Number | Vector
    match operator:
        case "add":
            found = numbers.add(*values)
        case "subtract" | "days_between":
            found = numbers.add(values[0], numbers.negated(values[1]))
        case "multiply" | "convert":
            found = numbers.multiply(*values)
        case "divide":
            return numbers.divide(*values), numbers.is_zero(values[1])
        case "remainder":
            taken = numbers.round_down(*values)
            return numbers.add(values[0], numbers.negated(taken)), numbers.is_zero(values[1])
        case "power":
            return _power(*values)
        case "round_nearest":
            found = numbers.round_nearest(*values)
        case "round_up":
            found = numbers.round_up(*values)
        case "round_down":
            found = numbers.round_down(*values)
        case "today":
            found = COLUMNS.scalar(today)
        case "add_days" | "add_months" | "add_business_days":
            count, partial = as_whole(values[1])
            return _number(dates.count_from(operator, _day(values[0]), count, calendar)), partial
        case "next_business_day":
            found = _number(dates.count_from("add_business_days", _day(values[0]) - ONE, ONE, calendar))
        case "business_days_between":
            found = _number(dates.business_days_between(_day(values[0]), _day(values[1]), calendar))
        case "add_minutes":
            found = _on_the_clock(numbers.add(*values))
        case "minutes_between":
            found = _on_the_clock(numbers.add(values[1], numbers.negated(values[0])))
        case "months_between":
            found = _number(dates.months_between(*map(_day, values)))
        case "year_of":
            found = _number(dates.year_of(_day(values[0])))
        case "on_weekday":
            weekday = dates.weekday_of(_day(values[0]))
            found = any_of(rows & equal(weekday, whole(DAY_NAMES.index(name))) for name, rows in values[1].items())
        case "is_business_day":
            found = dates.is_open(_day(values[0]), calendar)
        case "is_holiday":
            found = ~dates.is_open(_day(values[0]), replace(calendar, weekdays=frozenset()))
        case "in_season":
            day, first, last = (_number(dates.month_and_day(_day(value))) for value in values)
            found = within_cycle(COLUMNS, day, first, last, closed=True)
        case _:
            assert_never(operator)
    return found, FALSE


def _on_the_clock(minutes: Number) -> Number:
    return numbers.add(minutes, numbers.negated(numbers.round_down(minutes, Number(Fraction(MINUTES_A_DAY)))))


def _day(value: Number) -> Vector:
    return as_whole(value)[0]


def _number(wholes: Vector) -> Number:
    return Number(Fraction(1), wholes)


def _power(base: Number, exponent: Number) -> tuple[Number, Vector]:
    """A high power is left to the interpreter, as is any but a fixed one of a column."""
    times, partial = as_whole(exponent)
    if times.constant is not None:
        tried = [times.constant] * (abs(times.constant) <= _HIGHEST_POWER)
    else:
        tried = list(range(max(times.low, -4), min(times.high, 24) + 1)) * (base.constant is not None)
    options, fault = [], partial
    for count in tried:
        rows, power = equal(times, whole(count)), reduce(numbers.multiply, [base] * abs(count), _number(ONE))
        options.append((rows, power if count >= 0 else numbers.divide(_number(ONE), power)))
        fault |= rows & numbers.is_zero(base) if count < 0 else FALSE
    return numbers.merge(options), fault | (~any_of(rows for rows, _ in options) & null())
