"""The operators that the algebra leaves to a back end, as formulas."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import prod
from typing import assert_never

import z3

from ordc.backends.symbolic.algebra import Values
from ordc.backends.symbolic.operations import Calculation, within_cycle
from ordc.backends.z3 import tabulated
from ordc.backends.z3.algebra import FORMULAS
from ordc.backends.z3.logic import FALSE, Formula, condition, equal, integer, negated, real, some
from ordc.backends.z3.periods import Period
from ordc.backends.z3.tabulated import Tabulated
from ordc.backends.z3.variables import TODAY, on_calendar
from ordc.graph.calendar import Calendar
from ordc.graph.clock import MINUTES_A_DAY
from ordc.graph.values import DAY_NAMES, Type

_HIGHEST_POWER = 8
"""Of a fact. A higher one is learned a value at a time."""

_ZERO, _ONE, _HALF = (real(Fraction(number)) for number in ("0", "1", "1/2"))


@dataclass(slots=True)
class Worked:
    """One operation, and what a solver must know besides its formula."""

    value: Formula
    mishap: Formula = FALSE
    """Where it divides by zero, or counts part of a day or month."""
    overrun: Formula = FALSE
    """Where it runs off the calendar."""
    periods: list[Period] = field(default_factory=list)
    tables: list[Tabulated] = field(default_factory=list)


def work_out(
    operator: Calculation, values: Sequence[Values], types: Sequence[Type], known: Formula, calendar: Calendar
) -> Worked:
    one, other = (values[0], values[-1]) if values else (TODAY, TODAY)
    match operator:
        case "add":
            return Worked(one + other)
        case "subtract":
            return Worked(one - other)
        case "multiply" | "convert":
            return Worked(one * other)
        case "divide":
            return Worked(one / other, equal(other, _ZERO))
        case "remainder":
            return Worked(one - _floor(one / other) * other, equal(other, _ZERO))
        case "power":
            return _power(one, other, _partial(other, types[1]), known)
        case "round_nearest":
            return Worked(_floor(one / other + _HALF) * other)
        case "round_up":
            return Worked(-_floor(-one / other) * other)
        case "round_down":
            return Worked(_floor(one / other) * other)
        case "today":
            return Worked(TODAY)
        case "add_minutes":
            return Worked((one + z3.ToInt(other)) % MINUTES_A_DAY)
        case "minutes_between":
            return Worked(z3.ToReal((other - one) % MINUTES_A_DAY))
        case "days_between":
            return Worked(z3.ToReal(one - other))
        case "add_days" | "add_months" | "add_business_days":
            count, partial = z3.simplify(z3.ToInt(other)), _partial(other, types[1])
            period = Period(calendar if operator == "add_business_days" else None, one, count, known & ~partial)
            end, periods = (one + count, []) if operator == "add_days" else (period.end, [period])
            return Worked(end, partial, period.counted & ~on_calendar(end), periods)
        case "next_business_day":
            period = Period(calendar, one - 1, integer(1), known)
            return Worked(period.end, FALSE, known & ~on_calendar(period.end), [period])
        case "business_days_between":
            count, tables = tabulated.open_days_between(calendar, one, other, known)
            return Worked(z3.ToReal(count), tables=tables)
        case "months_between":
            count, tables = tabulated.whole_months(one, other, known)
            return Worked(z3.ToReal(count), tables=tables)
        case "year_of":
            table = tabulated.year(one, known)
            return Worked(z3.ToReal(table.result), tables=[table])
        case "on_weekday":
            return Worked(some(_falls_on(one, DAY_NAMES.index(name)) & where for name, where in other.items()))
        case "is_business_day" | "is_holiday":
            table = tabulated.holiday(calendar, one, known)
            holiday = equal(table.result, integer(1))
            closed = some([holiday, *(_falls_on(one, weekday) for weekday in sorted(calendar.weekdays))])
            return Worked(holiday if operator == "is_holiday" else ~closed, tables=[table])
        case "in_season":
            day, first, last = tables = [tabulated.month_and_day(value, known) for value in values]
            return Worked(within_cycle(FORMULAS, day.result, first.result, last.result, closed=True), tables=tables)
        case _:
            assert_never(operator)


def _floor(number: Formula) -> Formula:
    return z3.ToReal(z3.ToInt(number))


def _partial(number: Formula, type: Type) -> Formula:
    whole = type.whole or z3.is_true(z3.simplify(z3.IsInt(number)))
    return FALSE if whole else negated(z3.IsInt(number))


def _falls_on(day: Formula, weekday: int) -> Formula:
    return equal((day - 1) % 7, integer(weekday))


def _power(base: Formula, exponent: Formula, partial: Formula, known: Formula) -> Worked:
    times = z3.simplify(z3.ToInt(exponent))
    if z3.is_int_value(times) and abs(count := times.as_long()) <= _HIGHEST_POWER:
        power = prod([base] * abs(count), start=_ONE)
        return Worked(power, partial) if count >= 0 else Worked(_ONE / power, partial | equal(base, _ZERO))
    mishap = partial | (equal(base, _ZERO) & condition(times < 0))
    table = tabulated.power(base, times, known & ~mishap)
    return Worked(table.result, mishap, tables=[table])
