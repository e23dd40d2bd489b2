"""The one table of operators: the family of each, its wording, and what it gives for values that are known.

Given `None`, an operator that yields yes or no yields no, and any other yields `None`. `not` never gets it, and
`or_else` is there to replace it.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, time, timedelta
from fractions import Fraction
from math import ceil, floor
from typing import Literal

from ordc.base.limits import MAX_RESULT_DIGITS
from ordc.graph.calendar import (
    Calendar,
    add_business_days,
    add_months,
    business_days_between,
    is_closed,
    is_holiday,
    months_between,
    next_business_day,
)
from ordc.graph.clock import add_minutes, minutes_between
from ordc.graph.values import DAY_NAMES, Value

Operator = Literal[
    "add", "subtract", "multiply", "divide", "power", "remainder", "greatest", "least", "convert",
    "round_nearest", "round_up", "round_down",
    "add_days", "add_months", "add_business_days", "next_business_day",
    "days_between", "business_days_between", "months_between", "year_of", "today", "add_minutes", "minutes_between",
    "less", "at_most", "more", "at_least", "equal", "unequal", "among", "overlaps", "disjoint",
    "from_until", "between_times", "on_weekday", "is_business_day", "is_holiday", "in_season",
    "is_yes", "present", "or_else", "not",
]  # fmt: skip
Family = Literal["arithmetic", "rounding", "period", "dates", "ordering", "matching", "timing", "logic"]


class Impossible(Exception):
    """Arithmetic that cannot be done. Its arguments are a diagnostic's code, and the cause in words."""


DIVISION_BY_ZERO = ("division-by-zero", "divides by zero")
NUMBER_TOO_LONG = ("number-too-long", f"comes to a number of over {MAX_RESULT_DIGITS:,} digits")
PARTIAL_PERIOD = ("partial-period", "counts a period that is not a whole number of days or months")
PARTIAL_POWER = ("partial-power", "raises a number to a power that is not a whole number")
DATE_OUT_OF_RANGE = ("date-out-of-range", "comes to a date outside the years 1 to 9999")


@dataclass(frozen=True, slots=True)
class Meaning:
    family: Family
    apply: Callable[..., Value]
    """May raise `Impossible`, or else `ZeroDivisionError` or, for a date, `OverflowError`."""
    words: str
    """With its arguments as {0}, {1} and {2}."""
    denial: str = ""
    """For one that yields yes or no, the words for no."""
    needs: Literal["", "calendar", "today"] = ""
    """What `apply` takes before the arguments."""


def _whole(number: Fraction, otherwise: tuple[str, str] = PARTIAL_PERIOD) -> int:
    if number.denominator != 1:
        raise Impossible(*otherwise)
    return number.numerator


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    times = _whole(exponent, PARTIAL_POWER)
    # A digit is under four bits, so this refuses, before the work, only what is sure to be too long.
    if (max(abs(base.numerator), base.denominator).bit_length() - 1) * abs(times) > 4 * MAX_RESULT_DIGITS:
        raise Impossible(*NUMBER_TOO_LONG)
    return base**times


def _from_until(moment: time, start: time, end: time) -> bool:
    return start <= moment < end if start <= end else moment >= start or moment < end


def _between_times(moment: time, start: time, end: time) -> bool:
    return moment == end or _from_until(moment, start, end)


def _in_season(day: date, first: date, last: date) -> bool:
    at, start, end = ((each.month, each.day) for each in (day, first, last))
    return start <= at <= end if start <= end else at >= start or at <= end


def _is_open(calendar: Calendar, day: date) -> bool:
    return not is_closed(calendar, day)


# fmt: off
OPERATORS: Mapping[Operator, Meaning] = {
    "add": Meaning("arithmetic", operator.add, "{0} + {1}"),
    "subtract": Meaning("arithmetic", operator.sub, "{0} - {1}"),
    "multiply": Meaning("arithmetic", operator.mul, "{0} × {1}"),
    "divide": Meaning("arithmetic", operator.truediv, "{0} / {1}"),
    "power": Meaning("arithmetic", _power, "{0} to the power of {1}"),
    "remainder": Meaning("arithmetic", operator.mod, "the remainder of {0} / {1}"),
    "greatest": Meaning("arithmetic", max, "the greater of {0} and {1}"),
    "least": Meaning("arithmetic", min, "the lesser of {0} and {1}"),
    # It multiplies by a constant, and only changes the unit.
    "convert": Meaning("arithmetic", operator.mul, "{0}"),

    # The step is a positive constant.
    "round_nearest": Meaning("rounding", lambda number, step: floor(number / step + Fraction(1, 2)) * step,
                             "{0}, rounded to the nearest {1}"),
    "round_up": Meaning("rounding", lambda number, step: ceil(number / step) * step,
                        "{0}, rounded up to the next {1}"),
    "round_down": Meaning("rounding", lambda number, step: floor(number / step) * step,
                          "{0}, rounded down to the nearest {1}"),

    # The count may be negative.
    "add_days": Meaning("period", lambda day, count: day + timedelta(_whole(count)), "{1} after {0}"),
    "add_months": Meaning("period", lambda day, count: add_months(day, _whole(count)), "{1} after {0}"),
    "add_business_days": Meaning("period", lambda calendar, day, count: add_business_days(calendar, day, _whole(count)),
                                 "{1} after {0}", needs="calendar"),

    "next_business_day": Meaning("dates", next_business_day, "{0}, or the next business day", needs="calendar"),
    "days_between": Meaning("dates", lambda later, earlier: Fraction((later - earlier).days),
                            "the days from {1} to {0}"),
    "business_days_between": Meaning("dates", lambda *given: Fraction(business_days_between(*given)),
                                     "the business days from {0} to {1}", needs="calendar"),
    "months_between": Meaning("dates", lambda start, end: Fraction(months_between(start, end)),
                              "the months from {0} to {1}"),
    "year_of": Meaning("dates", lambda day: Fraction(day.year), "the year of {0}"),
    "today": Meaning("dates", lambda today: today, "today", needs="today"),
    # These two go round the clock. The count is a whole number, and may be negative.
    "add_minutes": Meaning("dates", lambda start, count: add_minutes(start, floor(count)), "{1} after {0}"),
    "minutes_between": Meaning("dates", lambda start, end: Fraction(minutes_between(start, end)),
                               "the minutes from {0} to {1}"),

    "less": Meaning("ordering", operator.lt, "{0} is less than {1}", "{0} is at least {1}"),
    "at_most": Meaning("ordering", operator.le, "{0} is at most {1}", "{0} is more than {1}"),
    "more": Meaning("ordering", operator.gt, "{0} is more than {1}", "{0} is at most {1}"),
    "at_least": Meaning("ordering", operator.ge, "{0} is at least {1}", "{0} is less than {1}"),

    "equal": Meaning("matching", operator.eq, "{0} is {1}", "{0} is not {1}"),
    "unequal": Meaning("matching", operator.ne, "{0} is not {1}", "{0} is {1}"),
    # In these three, the second argument is a constant set.
    "among": Meaning("matching", lambda choice, choices: choice in choices, "{0} is {1}", "{0} is not {1}"),
    "overlaps": Meaning("matching", lambda chosen, choices: not chosen.isdisjoint(choices),
                        "{0} includes {1}", "{0} does not include {1}"),
    "disjoint": Meaning("matching", lambda chosen, choices: chosen.isdisjoint(choices),
                        "{0} does not include {1}", "{0} includes {1}"),

    "from_until": Meaning("timing", _from_until, "{0} is from {1} until {2}", "{0} is not from {1} until {2}"),
    "between_times": Meaning("timing", _between_times, "{0} is between {1} and {2}", "{0} is not between {1} and {2}"),
    # Its second argument is a constant set of the names of days.
    "on_weekday": Meaning("timing", lambda day, names: DAY_NAMES[day.weekday()] in names,
                          "{0} is a {1}", "{0} is not a {1}"),
    "is_business_day": Meaning("timing", _is_open, "{0} is a business day", "{0} is not a business day", "calendar"),
    "is_holiday": Meaning("timing", is_holiday, "{0} is a holiday", "{0} is not a holiday", "calendar"),
    # The years of its two ends do not count.
    "in_season": Meaning("timing", _in_season, "{0} is between {1} and {2}", "{0} is not between {1} and {2}"),

    # A yes/no value that may be None, as a condition.
    "is_yes": Meaning("logic", bool, "{0}", "not {0}"),
    "present": Meaning("logic", lambda _: True, "{0} is given", "{0} is none"),
    "or_else": Meaning("logic", lambda value, _: value, "{0} (if any)"),
    "not": Meaning("logic", operator.not_, "not {0}", "{0}"),
}
# fmt: on


def in_family(*families: Family) -> tuple[Operator, ...]:
    return tuple(name for name, meaning in OPERATORS.items() if meaning.family in families)


ORDERINGS = in_family("ordering")
COMPARISONS = in_family("ordering", "matching")
"""Those with two sides. Those of the `timing` family are tests too."""
