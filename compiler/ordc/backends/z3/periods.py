"""Months and business days.

Z3 is told only true things about them, so what it proves holds on the real calendar. When it offers a site that
counts a period wrongly, it is taught more of the calendar and asked again.
"""

from __future__ import annotations

from calendar import monthrange
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, cached_property
from itertools import accumulate, combinations, groupby, permutations

import z3

from ordc.backends.z3.logic import TRUE, Formula, both, either, every, implies, negated, some
from ordc.backends.z3.tabulated import Tabulated, at_end_of_period, ordering
from ordc.backends.z3.variables import holds, number_in, on_calendar
from ordc.graph.calendar import Calendar, add_business_days, add_months, is_closed

_EVERY_KIND_OF_YEAR = range(1990, 2053)
"""Every run of up to three years that there can be, both before Juneteenth was a holiday and since."""

_LONGEST_SAMPLED = 730
_MONTHS_IN_CYCLE = 400 * 12
_FUNCTIONS: dict[Calendar | None, Formula] = {}


@dataclass(frozen=True, eq=False)
class Period:
    calendar: Calendar | None
    """Without one, the period is in months."""
    start: Formula
    count: Formula
    counted: Formula
    """The interpreter gets as far as counting it."""

    @cached_property
    def end(self) -> Formula:
        if self.calendar not in _FUNCTIONS:
            _FUNCTIONS[self.calendar] = z3.Function(f"period {len(_FUNCTIONS)}", *[z3.IntSort()] * 3)
        return _FUNCTIONS[self.calendar](self.start, self.count)

    def true_end(self, start: int, count: int) -> int | None:
        """Nothing, if it is off the calendar."""
        day = date.fromordinal(start)
        try:
            end = add_business_days(self.calendar, day, count) if self.calendar else add_months(day, count)
        except OverflowError:
            return None
        return end.toordinal()


class Lessons:
    """What one solver has been taught about its periods, and about its other functions."""

    def __init__(self, periods: Iterable[Period], tables: Iterable[Tabulated], near: date) -> None:
        self._periods, self._tables = list(dict.fromkeys(periods)), list(dict.fromkeys(tables))
        self._exact: dict[Period | Tabulated, list[Formula]] = defaultdict(list)
        self._taught: set[tuple[Period, int, int]] = set()
        calendars = [period.calendar for period in self._periods if period.calendar]
        closures = [calendar.dates for calendar in calendars]
        disputed = frozenset[date]().union(*closures) - frozenset.intersection(*closures or [frozenset()])
        self._years = [*sorted({day.year for day in disputed}), *range(near.year, min(near.year + 28, 10_000))]

    def axioms(self) -> Iterator[Formula]:
        yield from (table.axiom for table in self._tables)
        for period in self._periods:
            length, count = period.end - period.start, period.count
            if period.calendar:
                yield z3.If(count > 0, length >= count, z3.If(count < 0, length <= count, length == 0))
                for table in self._tables:
                    link = at_end_of_period(table, period.calendar, period.start, count, period.end)
                    yield implies(both(period.counted, table.counted), link)
            else:
                yield either(
                    both(28 * count <= length, length <= 31 * count), both(31 * count <= length, length <= 28 * count)
                )

        several = len({period.calendar for period in self._periods} - {None}) > 1
        for one, other in combinations(self._periods if several else (), 2):
            if one.calendar and other.calendar and one.calendar != other.calendar:
                yield _agreement(one, one.calendar, other, other.calendar)

    def exact(self) -> Formula:
        """Every period is one whose end the solver knows."""
        return every(implies(period.counted, some(known)) for period, known in self._exact.items())

    def corrections(self, model: z3.ModelRef, attempt: int) -> list[Formula]:
        """Nothing if the model counts every period rightly. Later attempts teach more, and cost more."""
        return [*self._of_periods(model, attempt), *self._of_tables(model, attempt)]

    def _of_tables(self, model: z3.ModelRef, attempt: int) -> Iterator[Formula]:
        wrong = [table for table in self._tables if table.is_wrong_in(model)]
        for table in wrong:
            lesson, reach = table.lesson(model)
            self._exact[table].append(reach)
            yield lesson
        if wrong and attempt == 2:
            yield from (ordering(*pair) for pair in permutations(self._tables, 2))

    def _of_periods(self, model: z3.ModelRef, attempt: int) -> list[Formula]:
        found, mistaken = [], False
        for period in self._periods:
            if holds(model, both(period.counted, on_calendar(period.start))):
                start, count = (int(number_in(model, part)) for part in (period.start, period.count))
                found.append((period, start, count))
                mistaken = mistaken or not holds(model, _ends(period, period.true_end(start, count)))
        if not mistaken:
            return []
        lessons = [self._stretch(period, count, [start]) for period, start, count in found]
        if attempt >= 2:
            lessons += [_bounds(period, count) for period, _, count in found]
            lessons += [lesson for lesson in self._orderings() if not holds(model, lesson)]
        if attempt >= 4:
            for period, start, count in found:
                years = [date.fromordinal(start).year, *self._years[: attempt - 3]]
                lessons += [
                    self._year(period, count, year) for year in years if (period, count, year) not in self._taught
                ]
        return lessons

    def _orderings(self) -> Iterator[Formula]:
        """A period that starts no later, and is no longer, ends no later."""
        for pair in combinations(self._periods, 2):
            for one, other in (pair, pair[::-1]) if pair[0].calendar == pair[1].calendar else ():
                yield implies(both(one.start <= other.start, one.count <= other.count), one.end <= other.end)
                yield implies(both(one.start <= other.start, one.count < other.count), one.end < other.end)

    def _year(self, period: Period, count: int, year: int) -> Formula:
        self._taught.add((period, count, year))
        days = _days_of([year])
        return self._stretch(period, count, days if abs(count) <= _LONGEST_SAMPLED else days[:1])

    def _stretch(self, period: Period, count: int, starts: Sequence[int]) -> Formula:
        def length(start: int) -> int | None:
            end = period.true_end(start, count)
            return end and end - start

        def within(days: Sequence[int]) -> Formula:
            return both(period.start >= days[0], period.start <= days[-1])

        self._exact[period].append(both(period.count == count, within(starts)))
        runs = ((within(list(days)), size) for size, days in groupby(starts, length))
        ends = (implies(run, _ends(period, None if size is None else period.start + size)) for run, size in runs)
        return implies(period.count == count, every(ends))


def _ends(period: Period, end: Formula) -> Formula:
    return negated(on_calendar(period.end)) if end is None else period.end == end


def _agreement(one: Period, first: Calendar, other: Period, second: Calendar) -> Formula:
    """Calendars that differ only in some single dates agree on a period that crosses none of them."""
    if replace(first, dates=second.dates) != second:
        return TRUE
    days = (day.toordinal() for day in sorted(first.dates ^ second.dates))
    clear = (either(both(one.start < day, one.end < day), both(one.start > day, one.end > day)) for day in days)
    return implies(both(one.start == other.start, one.count == other.count, *clear), one.end == other.end)


def _bounds(period: Period, count: int) -> Formula:
    lengths = _business_lengths(period.calendar, count) if period.calendar else _month_lengths(count)
    if not lengths:
        return TRUE
    length = period.end - period.start
    return implies(period.count == count, both(length >= min(lengths), length <= max(lengths)))


@cache
def _month_lengths(count: int) -> frozenset[int]:
    """The lengths in days of so many months, from the first and last days of every month in the calendar's cycle."""
    sizes = [monthrange(2000 + month // 12, month % 12 + 1)[1] for month in range(_MONTHS_IN_CYCLE)]
    firsts = [0, *accumulate(sizes)]
    lengths = set()
    for month, size in enumerate(sizes):
        cycles, last = divmod(month + count, _MONTHS_IN_CYCLE)
        length = cycles * firsts[-1] + firsts[last] - firsts[month]
        lengths |= {length, length - max(0, size - sizes[last])}
    return frozenset(lengths)


@cache
def _business_lengths(calendar: Calendar, count: int) -> frozenset[int]:
    """The lengths in days that so many business days can have; nothing if they are too long to be sure of."""
    if not count or any(not 3 < day.year < 9997 for day in calendar.dates):
        return frozenset()
    samples = [(replace(calendar, dates=frozenset()), _EVERY_KIND_OF_YEAR)]
    samples += [(calendar, range(year - 3, year + 4)) for year in {day.year for day in calendar.dates}]
    lengths = set()
    for closures, years in samples:
        days = _days_of(years)[:: 1 if count > 0 else -1]
        open_days = [day for day in days if not is_closed(closures, date.fromordinal(day))]
        if len(open_days) <= abs(count):
            return frozenset()
        step = 1 if count > 0 else -1
        # From an open day, or from any of the closed days between it and the next.
        for before, after, end in zip(open_days, open_days[1:], open_days[abs(count) :], strict=False):
            lengths |= {end - before, end - after + step}
    return frozenset(lengths if max(map(abs, lengths)) <= _LONGEST_SAMPLED else ())


def _days_of(years: Sequence[int]) -> range:
    return range(date(years[0], 1, 1).toordinal(), date(years[-1], 12, 31).toordinal() + 1)


def same_closures(one: Calendar, other: Calendar) -> bool:
    """Whether two `closed:` lines close the same days, however they say so."""
    if one == other:
        return True
    if any(is_closed(one, day) != is_closed(other, day) for day in one.dates | other.dates):
        return False
    one, other = replace(one, dates=frozenset()), replace(other, dates=frozenset())
    return all(
        is_closed(one, day) == is_closed(other, day) for day in map(date.fromordinal, _days_of(_EVERY_KIND_OF_YEAR))
    )
