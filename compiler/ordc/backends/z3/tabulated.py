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
from itertools import accumulate, groupby
from typing import Any

import z3

from ordc.backends.z3.logic import TRUE, Formula, between, both, equal, every, implies, integer, real, some
from ordc.backends.z3.variables import LAST_DAY, holds, number_in, on_calendar
from ordc.graph import calendar as days
from ordc.graph.calendar import Calendar

_MONTH_SIZES = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_FEDERAL_DAYS = 16
"""The eleven holidays, and the days on which five of them may be observed."""

_FIRST_YEAR = 2020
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


def _of_days(name: Hashable, truth: Callable[[date], int], day: Formula, counted: Formula, **traits: Any) -> Tabulated:
    @cache
    def by_ordinal(ordinal: Fraction) -> int:
        return truth(date.fromordinal(int(ordinal)))

    result = integer(by_ordinal(day.as_long())) if isinstance(day, z3.IntNumRef) else _function(name)(day)
    return Tabulated(name, (day,), result, both(counted, on_calendar(day)), by_ordinal, **traits)


def _function(name: Hashable) -> Formula:
    return z3.Function(_NAMES.setdefault(name, f"table {len(_NAMES)}"), z3.IntSort(), z3.IntSort())


def at_end_of_period(table: Tabulated, calendar: Calendar, start: Formula, count: Formula, end: Formula) -> Formula:
    """What a function has to do with the day on which some business days end."""
    day = table.arguments[-1]
    if table.name == ("open days", calendar):
        return implies(count > 0, (day >= end) == (table.result >= _function(table.name)(start) + count))
    if table.name == ("holiday", replace(calendar, weekdays=frozenset())):
        is_open = [table.result != 1, *((day - 1) % 7 != weekday for weekday in sorted(calendar.weekdays))]
        return implies(both(count != 0, day == end), every(is_open))
    return TRUE


def year(day: Formula, counted: Formula) -> Tabulated:
    table = _of_days("year", lambda each: each.year, day, counted, rises=True)
    # There are 146,097 days in 400 years, and no year starts as much as two days from where that would put it.
    near = both(146_097 * (table.result - 1) - 800 <= 400 * day, 400 * day <= 146_097 * table.result + 800)
    return replace(table, axiom=near)


def month_and_day(day: Formula, counted: Formula) -> Tabulated:
    """1115 for November 15."""
    table = _of_days("month and day", lambda each: 100 * each.month + each.day, day, counted, slope=1)
    months = ((100 * month + 1, 100 * month + size) for month, size in enumerate(_MONTH_SIZES, 1))
    return replace(table, axiom=some(between(integer(first), table.result, integer(last)) for first, last in months))


def holiday(calendar: Calendar, day: Formula, counted: Formula) -> Tabulated:
    """1 on a holiday."""
    calendar = replace(calendar, weekdays=frozenset())
    table = _of_days(("holiday", calendar), lambda each: int(days.is_holiday(calendar, each)), day, counted)
    listed = some(equal(day, integer(each.toordinal())) for each in sorted(calendar.dates))
    is_one = equal(table.result, integer(1))
    return replace(table, axiom=implies(listed, is_one) if calendar.federal or calendar.yearly else listed == is_one)


def whole_months(start: Formula, end: Formula, counted: Formula) -> tuple[Formula, list[Tabulated]]:
    """From functions of one day each, which take far fewer lessons than one of two."""
    years = [year(day, counted) for day in (start, end)]
    places = [month_and_day(day, counted) for day in (start, end, end + 1)]
    first, last, following = (each.result for each in places)
    apart = 12 * (years[1].result - years[0].result) + last / 100 - first / 100
    short = both(first % 100 > last % 100, following % 100 != 1, end != LAST_DAY)
    length = end - start
    count = apart + z3.If(length >= 0, z3.If(short, -1, 0), z3.If(first % 100 < last % 100, 1, 0))
    forward = both(count >= 0, 28 * count <= length, length < 31 * (count + 1))
    backward = both(count <= 0, 28 * count >= length, length > 31 * (count - 1))
    return count, _bounded([*years, *places], z3.If(length >= 0, forward, backward), counted)


def open_days_between(
    calendar: Calendar, start: Formula, end: Formula, counted: Formula
) -> tuple[Formula, list[Tabulated]]:
    length = end - start
    ends = (z3.If(length >= 0, day, day - 1) for day in (start, end))
    truth = partial(_open_days_through, calendar)
    tables = [_of_days(("open days", calendar), truth, day, counted, rises=True, slope=1) for day in ends]
    count, size = tables[1].result - tables[0].result, z3.Abs(length)
    within = z3.If(length >= 0, both(count >= 0, count <= length), both(count <= 0, count >= length))
    # No yearly closing comes round again within 360 days, and a part of a week is worth at most 12/7 of a day.
    lost = 7 * ((len(calendar.yearly) + _FEDERAL_DAYS * calendar.federal) * (size + 360) + 360 * len(calendar.dates))
    surplus = 360 * (7 * z3.Abs(count) - (7 - len(calendar.weekdays)) * size)
    return count, _bounded(tables, both(within, surplus <= 360 * 12, surplus + lost >= -360 * 12), counted)


def _bounded(tables: Sequence[Tabulated], bounds: Formula, counted: Formula) -> list[Tabulated]:
    return [replace(tables[0], axiom=both(tables[0].axiom, implies(counted, bounds))), *tables[1:]]


def _open_days_through(calendar: Calendar, day: date) -> int:
    """Counted from the start of a year near our own, and negative before it."""
    return _open_before(calendar, day.year) + _open_so_far(calendar, day.year)[day.timetuple().tm_yday - 1]


@cache
def _open_before(calendar: Calendar, year: int) -> int:
    years = range(min(year, _FIRST_YEAR), max(year, _FIRST_YEAR))
    return (1 if year > _FIRST_YEAR else -1) * sum(_open_so_far(calendar, each)[-1] for each in years)


@cache
def _open_so_far(calendar: Calendar, year: int) -> list[int]:
    ordinals = range(date(year, 1, 1).toordinal(), date(year, 12, 31).toordinal() + 1)
    return list(accumulate(int(not days.is_closed(calendar, date.fromordinal(each))) for each in ordinals))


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
