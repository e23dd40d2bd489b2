"""The calendar, on columns of dates, which are held as days since 1970. Null where a count leaves the calendar."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import cast

import polars as pl

from ordc.backends.polars.terms import ONE, ZERO, Vector, as_type, choose, derive, less, whole, width, within
from ordc.graph.calendar import Calendar, federal_holidays
from ordc.graph.operators import Operator

_EPOCH = date(1970, 1, 1).toordinal()

_Count = Callable[[pl.Series, pl.Series], pl.Series]


def day_number(day: date) -> int:
    return day.toordinal() - _EPOCH


FIRST_DAY, LAST_DAY = day_number(date.min), day_number(date.max)
_ALL_DAYS = LAST_DAY - FIRST_DAY
_LONGEST_TABLE = 2**16
_ALL_MONTHS = date.max.year * 12


def count_from(operator: Operator, start: Vector, count: Vector, calendar: Calendar) -> Vector:
    if operator == "add_days":
        return within(start + count, FIRST_DAY, LAST_DAY)
    method = _months if operator == "add_months" else partial(_business_days, calendar)
    longest = _ALL_MONTHS if operator == "add_months" else _ALL_DAYS
    start, count = within(start, FIRST_DAY, LAST_DAY), within(count, -longest, longest)
    if count.constant is not None and start.high - start.low <= _LONGEST_TABLE:
        # A fixed period is counted once from each day that the column could hold.
        table = method(_days(start.low, start.high), pl.Series([count.constant], dtype=pl.Int32))
        if not table.has_nulls():
            low, high = _ends(table)
            if low == high and not start.nullable:
                return whole(low)
            look_up = partial(_looked_up, table.cast(width(low, high)))
            return derive(look_up, start - whole(start.low), low=low, high=high)
    return derive(partial(_counted, method), start, count, low=FIRST_DAY, high=LAST_DAY, nullable=True)


def year_of(day: Vector) -> Vector:
    return _of_day(day, lambda days: days.cast(pl.Date).dt.year(), 1, date.max.year)


def month_and_day(day: Vector) -> Vector:
    """1115 for November 15."""
    return _month(day) * whole(100) + _of_day(day, lambda days: days.cast(pl.Date).dt.day(), 1, 31)


def weekday_of(day: Vector) -> Vector:
    """Monday is 0."""
    return (day + whole(date.fromordinal(_EPOCH).weekday())) % whole(7)


def is_open(day: Vector, calendar: Calendar) -> Vector:
    return less(ZERO, _of_day(day, partial(_open_on, calendar), 0, 1))


def months_between(start: Vector, end: Vector) -> Vector:
    count = (year_of(end) - year_of(start)) * whole(12) + _month(end) - _month(start)
    reached = count_from("add_months", start, count, Calendar())
    forward = ~less(end, start)
    return count + choose(forward & less(end, reached), whole(-1), choose(~forward & less(reached, end), ONE, ZERO))


def business_days_between(start: Vector, end: Vector, calendar: Calendar) -> Vector:
    """`start` is left out and `end` counts, whichever way the count runs."""
    back = choose(less(end, start), ONE, ZERO)
    ends = (within(day - back, FIRST_DAY, LAST_DAY) for day in (start, end))
    count = partial(_counted, partial(_open_between, calendar))
    return derive(count, *ends, low=-_ALL_DAYS, high=_ALL_DAYS, nullable=True)


def _month(day: Vector) -> Vector:
    return _of_day(day, lambda days: days.cast(pl.Date).dt.month(), 1, 12)


def _of_day(day: Vector, method: Callable[[pl.Series], pl.Series], low: int, high: int) -> Vector:
    """A whole number for each day."""
    day, dtype = within(day, FIRST_DAY, LAST_DAY), width(low, high)
    if day.constant is not None:
        return whole(int(method(_days(day.low, day.low))[0]))

    def build(days: pl.Expr) -> pl.Expr:
        return days.cast(pl.Int32).map_batches(lambda each: method(each).cast(dtype), dtype)

    return derive(build, day, low=low, high=high)


def _open_on(calendar: Calendar, days: pl.Series) -> pl.Series:
    first, last = _ends(days.fill_null(strategy="min").fill_null(0))
    return _are_open(calendar, first, last).gather(days - first)


def _open_between(calendar: Calendar, starts: pl.Series, ends: pl.Series) -> pl.Series:
    first, last = _ends(pl.concat([starts, ends]))
    so_far = _are_open(calendar, first, last).cast(pl.Int32).cum_sum()
    return so_far.gather(ends - first) - so_far.gather(starts - first)


def _looked_up(table: pl.Series, place: pl.Expr) -> pl.Expr:
    return pl.lit(table).gather(as_type(place, pl.UInt32))


def _counted(method: _Count, start: pl.Expr, count: pl.Expr) -> pl.Expr:
    return pl.map_batches([start.cast(pl.Int32), count.cast(pl.Int32)], partial(_row_by_row, method), pl.Int32)


def _row_by_row(method: _Count, columns: Sequence[pl.Series]) -> pl.Series:
    starts, counts = columns
    height = len(counts) if len(starts) == 1 else len(starts)
    if starts.null_count() == len(starts) or counts.null_count() == len(counts):
        return pl.repeat(None, height, dtype=pl.Int32, eager=True)
    return method(starts.new_from_index(0, height) if len(starts) == 1 else starts, counts)


def _ends(numbers: pl.Series) -> tuple[int, int]:
    return cast(int, numbers.min()), cast(int, numbers.max())


def _days(first: int, last: int) -> pl.Series:
    return pl.int_range(first, last + 1, dtype=pl.Int32, eager=True)


def _months(starts: pl.Series, counts: pl.Series) -> pl.Series:
    days = starts.cast(pl.Date).dt.offset_by(pl.lit(counts.cast(pl.String) + "mo")).to_physical()
    return pl.select(pl.when(days.is_between(FIRST_DAY, LAST_DAY)).then(days)).to_series()


def _business_days(calendar: Calendar, starts: pl.Series, counts: pl.Series) -> pl.Series:
    """Looks each day up among the open days nearby. A count that runs past them is left to the interpreter."""
    (first, last), (fewest, most) = _ends(starts), _ends(counts)
    margin = 8 * max(most, -fewest) + 60
    first, last = max(first - margin, FIRST_DAY), min(last + margin, LAST_DAY)
    opens = _are_open(calendar, first, last)
    open_days, so_far = _days(first, last).filter(opens), opens.cast(pl.Int32).cum_sum()
    start, count = pl.lit(starts), pl.lit(counts)
    skipped = pl.when(count > 0).then(1).otherwise(pl.lit(opens).gather(start - first).cast(pl.Int32))
    place = pl.lit(so_far).gather(start - first) - skipped + count
    found = pl.lit(open_days).gather(pl.when(place.is_between(0, len(open_days) - 1)).then(place))
    return pl.select(pl.when(count == 0).then(start).otherwise(found)).to_series()


def _are_open(calendar: Calendar, first: int, last: int) -> pl.Series:
    days = _days(first, last).cast(pl.Date)
    years = range(days[0].year, days[-1].year + 1) if calendar.federal else ()
    holidays = [*calendar.dates, *(day for year in years for day in federal_holidays(year))]
    closed = days.to_physical().is_in([day_number(day) for day in holidays])
    closed |= (days.dt.weekday() - 1).is_in(list(calendar.weekdays))
    for month, day in calendar.yearly:
        closed |= (days.dt.month() == month) & (days.dt.day() == day)
    return ~closed
