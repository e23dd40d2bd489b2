"""Counting periods on columns of dates, which are held as days since 1970. Null where a count leaves the calendar."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import cast

import polars as pl

from ordc.backends.polars.terms import Term, as_type, derive, whole, width, within
from ordc.graph.calendar import Calendar, federal_holidays
from ordc.graph.nodes import Operator

_EPOCH = date(1970, 1, 1).toordinal()

_Count = Callable[[pl.Series, pl.Series], pl.Series]


def day_number(day: date) -> int:
    return day.toordinal() - _EPOCH


FIRST_DAY, LAST_DAY = day_number(date.min), day_number(date.max)
_ALL_DAYS = LAST_DAY - FIRST_DAY
_LONGEST_TABLE = 2**16
_ALL_MONTHS = date.max.year * 12


def count_from(operator: Operator, start: Term, count: Term, calendar: Calendar) -> Term:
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
    is_open = _are_open(calendar, first, last)
    open_days, so_far = _days(first, last).filter(is_open), is_open.cast(pl.Int32).cum_sum()
    start, count = pl.lit(starts), pl.lit(counts)
    skipped = pl.when(count > 0).then(1).otherwise(pl.lit(is_open).gather(start - first).cast(pl.Int32))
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
