"""Counting days, months and business days. A date outside the years 1 to 9999 raises `OverflowError`."""

from __future__ import annotations

from calendar import MONDAY, SATURDAY, SUNDAY, THURSDAY, monthrange
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cache


@dataclass(frozen=True, slots=True)
class Calendar:
    """The days on which the office is closed."""

    weekdays: frozenset[int] = frozenset()
    """Monday is 0."""
    dates: frozenset[date] = frozenset()
    yearly: frozenset[tuple[int, int]] = frozenset()
    """Month and day."""
    federal: bool = False


def with_days_of(calendar: Calendar, office: object) -> Calendar:
    """A source's calendar, with the dates of an office's own if one is given."""
    return replace(calendar, dates=calendar.dates | office.dates) if isinstance(office, Calendar) else calendar


def is_holiday(calendar: Calendar, day: date) -> bool:
    """Whether the day is closed other than by its weekday."""
    return (
        day in calendar.dates
        or (day.month, day.day) in calendar.yearly
        or (calendar.federal and day in federal_holidays(day.year))
    )


def is_closed(calendar: Calendar, day: date) -> bool:
    return day.weekday() in calendar.weekdays or is_holiday(calendar, day)


def next_business_day(calendar: Calendar, day: date) -> date:
    """The day itself, if the office is open."""
    while is_closed(calendar, day):
        day += timedelta(1)
    return day


def business_days_between(calendar: Calendar, start: date, end: date) -> int:
    """`start` is left out and `end` counts, whichever way the count runs. Backwards, it is negative."""
    step = 1 if start <= end else -1
    days = range(start.toordinal() + step, end.toordinal() + step, step)
    return step * sum(not is_closed(calendar, date.fromordinal(day)) for day in days)


def months_between(start: date, end: date) -> int:
    """The whole months that can be added to `start` without passing `end`. Backwards, it is negative.

    >>> months_between(date(2026, 1, 31), date(2026, 2, 28)), months_between(date(2026, 1, 15), date(2026, 2, 14))
    (1, 0)
    """
    count = (end.year - start.year) * 12 + end.month - start.month
    reached = add_months(start, count)
    return count - (reached > end) if start <= end else count + (reached < end)


def add_business_days(calendar: Calendar, start: date, count: int) -> date:
    start + timedelta(count)  # Refuses at once a count that would walk off the calendar.
    step = timedelta(1 if count > 0 else -1)
    day = start
    for _ in range(abs(count)):
        day += step
        while is_closed(calendar, day):
            day += step
    return day


def add_months(start: date, count: int) -> date:
    """
    >>> add_months(date(2027, 3, 31), -1)
    datetime.date(2027, 2, 28)
    """
    year, month = divmod(start.year * 12 + start.month - 1 + count, 12)
    if not date.min.year <= year <= date.max.year:
        raise OverflowError
    return date(year, month + 1, min(start.day, monthrange(year, month + 1)[1]))


@cache
def federal_holidays(year: int) -> frozenset[date]:
    """The holidays of 5 U.S.C. 6103 in a year, with the weekdays on which they are observed."""

    def first(weekday: int, month: int, earliest: int) -> date:
        start = date(year, month, earliest)
        return start + timedelta((weekday - start.weekday()) % 7)

    # Juneteenth became a holiday in 2021.
    fixed = [date(year, *day) for day in ((1, 1), (6, 19), (7, 4), (11, 11), (12, 25)) if day != (6, 19) or year > 2020]
    observed = [day + timedelta({SATURDAY: -1, SUNDAY: 1}.get(day.weekday(), 0)) for day in fixed]
    mondays = [first(MONDAY, month, earliest) for month, earliest in ((1, 15), (2, 15), (5, 25), (9, 1), (10, 8))]
    next_new_year = [day for day in [date(year, 12, 31)] if day.weekday() + 1 == SATURDAY]
    return frozenset([*fixed, *observed, *mondays, first(THURSDAY, 11, 22), *next_new_year])
