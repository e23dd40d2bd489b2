"""Years, holidays, powers and the like, which Z3 has no theory of.

Each is a function of which Z3 is told only true things, so what it proves holds. When it offers a site that gets one
wrong, it is given the true values around that site and asked again.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from functools import cache, partial
from itertools import groupby
from typing import Any

import z3

from ordc.backends.z3.logic import TRUE, Formula, between, both, equal, every, implies, integer, real, some
from ordc.backends.z3.variables import LAST_DAY, holds, number_in, on_calendar
from ordc.graph import calendar as days
from ordc.graph.calendar import Calendar

_MONTH_SIZES = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_HIGHEST_POWER = 400
_NAMES: dict[Hashable, str] = {}


@dataclass(frozen=True, eq=False)
class Tabulated:
    name: Hashable
    """Two with one name are one function."""
    arguments: tuple[Formula, ...]
    """The last is an integer."""
    result: Formula
    counted: Formula
    """The interpreter gets as far as working it out."""
    truth: Callable[..., Fraction | int]
    axiom: Formula = TRUE
    around: Callable[[int], range] = lambda day: range(max(day - 190, 1), min(day + 190, LAST_DAY) + 1)
    """The values of the last argument that are taught together."""
    rises: bool = False
    """It never falls as the last argument rises."""
    slope: int = 0
    """By how much it most often rises from one value to the next."""

    def is_wrong_in(self, model: z3.ModelRef) -> bool:
        if not holds(model, self.counted):
            return False
        *fixed, last = (number_in(model, argument) for argument in self.arguments)
        return int(last) not in self.around(int(last)) or number_in(model, self.result) != self.truth(*fixed, last)

    def lesson(self, model: z3.ModelRef) -> tuple[Formula, Formula]:
        """The true values near the model's arguments, and where they reach."""
        *fixed, last = (number_in(model, argument) for argument in self.arguments)
        moving, window = self.arguments[-1], self.around(int(last))
        held = every(argument == real(value) for argument, value in zip(self.arguments, fixed, strict=False))
        facts = []
        for offset, group in groupby(window, lambda at: self.truth(*fixed, at) - self.slope * at):
            run = list(group)
            level = real(Fraction(offset)) if z3.is_real(self.result) else integer(int(offset))
            value = level + moving if self.slope else level
            facts.append(implies(between(integer(run[0]), moving, integer(run[-1])), equal(self.result, value)))
        if self.rises:
            facts.append(implies(moving < window[0], self.result <= self.truth(*fixed, window[0])))
            facts.append(implies(moving > window[-1], self.result >= self.truth(*fixed, window[-1])))
        return implies(held, every(facts)), held & between(integer(window[0]), moving, integer(window[-1]))


def ordering(one: Tabulated, other: Tabulated) -> Formula:
    """What holds between two uses of a function that rises."""
    if one.name != other.name or not one.rises:
        return TRUE
    fixed = map(equal, one.arguments[:-1], other.arguments[:-1])
    return implies(both(*fixed, one.arguments[-1] <= other.arguments[-1]), one.result <= other.result)


def _of_days(
    name: Hashable, truth: Callable[..., int], arguments: Sequence[Formula], counted: Formula, **traits: Any
) -> Tabulated:
    @cache
    def by_ordinal(*ordinals: Fraction) -> int:
        try:
            return truth(*(date.fromordinal(int(ordinal)) for ordinal in ordinals))
        except OverflowError:
            return LAST_DAY

    function = z3.Function(_NAMES.setdefault(name, f"table {len(_NAMES)}"), *[z3.IntSort()] * (len(arguments) + 1))
    fixed = all(isinstance(argument, z3.IntNumRef) for argument in arguments)
    result = integer(by_ordinal(*(each.as_long() for each in arguments))) if fixed else function(*arguments)
    return Tabulated(name, tuple(arguments), result, both(counted, *map(on_calendar, arguments)), by_ordinal, **traits)


def year(day: Formula, counted: Formula) -> Tabulated:
    table = _of_days("year", lambda each: each.year, [day], counted, rises=True)
    # There are 146,097 days in 400 years, and no year starts as much as two days from where that would put it.
    near = both(146_097 * (table.result - 1) - 800 <= 400 * day, 400 * day <= 146_097 * table.result + 800)
    return replace(table, axiom=near)


def month_and_day(day: Formula, counted: Formula) -> Tabulated:
    """1115 for November 15."""
    table = _of_days("month and day", lambda each: 100 * each.month + each.day, [day], counted, slope=1)
    months = ((100 * month + 1, 100 * month + size) for month, size in enumerate(_MONTH_SIZES, 1))
    return replace(table, axiom=some(between(integer(first), table.result, integer(last)) for first, last in months))


def holiday(calendar: Calendar, day: Formula, counted: Formula) -> Tabulated:
    """1 on a holiday."""
    calendar = replace(calendar, weekdays=frozenset())
    table = _of_days(("holiday", calendar), lambda each: int(days.is_holiday(calendar, each)), [day], counted)
    listed = some(equal(day, integer(each.toordinal())) for each in sorted(calendar.dates))
    is_one = equal(table.result, integer(1))
    return replace(table, axiom=implies(listed, is_one) if calendar.federal or calendar.yearly else listed == is_one)


def next_open(calendar: Calendar, day: Formula, counted: Formula) -> Tabulated:
    def truth(each: date) -> int:
        return days.next_business_day(calendar, each).toordinal()

    table = _of_days(("next open", calendar), truth, [day], counted, rises=True, slope=1)
    weekend = some((table.result - 1) % 7 == weekday for weekday in sorted(calendar.weekdays))
    return replace(table, axiom=both(table.result >= day, implies(table.result < LAST_DAY, ~weekend)))


def whole_months(start: Formula, end: Formula, counted: Formula) -> Tabulated:
    table = _of_days("months", days.months_between, [start, end], counted, rises=True)
    count, length = table.result, end - start
    forward = both(count >= 0, 28 * count <= length, length < 31 * (count + 1))
    backward = both(count <= 0, 28 * count >= length, length > 31 * (count - 1))
    return replace(table, axiom=z3.If(length >= 0, forward, backward))


def open_days_between(calendar: Calendar, start: Formula, end: Formula, counted: Formula) -> Tabulated:
    def near(day: int) -> range:
        return range(max(day - 45, 1), min(day + 45, LAST_DAY) + 1)

    truth = partial(_open_days, calendar)
    table = _of_days(("open days", calendar), truth, [start, end], counted, rises=True, around=near)
    count, length = table.result, end - start
    within = z3.If(length >= 0, both(count >= 0, count <= length), both(count <= 0, count >= length))
    return replace(table, axiom=within)


def _open_days(calendar: Calendar, start: date, end: date) -> int:
    if end < start:
        return (
            days.is_closed(calendar, end) - days.is_closed(calendar, start) - _open_days(calendar, end, start)
        )  # fmt: skip
    years = sum(_open_in(calendar, each) for each in range(start.year, end.year))
    before = (days.business_days_between(calendar, date(each.year, 1, 1), each) for each in (start, end))
    return years - next(before) + next(before)


@cache
def _open_in(calendar: Calendar, number: int) -> int:
    return days.business_days_between(calendar, date(number, 1, 1), date(number + 1, 1, 1))


def power(base: Formula, times: Formula, counted: Formula) -> Tabulated:
    def truth(number: Fraction, count: Fraction) -> Fraction:
        return number ** int(count) if number or count >= 0 else Fraction(0)

    def near(count: int) -> range:
        middle = max(min(count, _HIGHEST_POWER), -_HIGHEST_POWER)
        return range(-4, 25) if -4 <= count < 25 else range(middle - 4, middle + 5)

    result = z3.Function("power", z3.RealSort(), z3.IntSort(), z3.RealSort())(base, times)
    axioms = [
        implies(base > 0, result > 0),
        implies(times == 0, result == 1),
        implies(both(base >= 1, times >= 1), result >= base),
        implies(both(base >= 1, times <= 0), result <= 1),
        implies(both(base >= 0, base <= 1, times >= 1), both(result >= 0, result <= base)),
    ]
    rises = isinstance(base, z3.RatNumRef) and base.as_fraction() >= 1
    return Tabulated(("power", base.ast.value), (base, times), result, counted, truth, every(axioms), near, rises)
