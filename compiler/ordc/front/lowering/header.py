"""The header's dates: when the ordinance took effect, and when the office is closed."""

from __future__ import annotations

import re
from datetime import date

from ordc.base.words import did_you_mean
from ordc.front.lowering.context import Context
from ordc.graph.calendar import Calendar
from ordc.graph.literals import month_number, parse_date
from ordc.graph.values import DAY_NAMES, MONTH_NAMES
from ordc.text.document.model import Document

_WEEKDAYS = tuple(map(str.lower, DAY_NAMES))
_FEDERAL = ("us federal holidays", "u.s. federal holidays", "federal holidays")
_BETWEEN_ITEMS = re.compile(r"\s*(?:[,;](?!\s*\d{4}\b(?!-))\s*(?:and\s+)?|\sand\s+)")
_MAX_YEARLY = 300


def effective_date(context: Context, document: Document) -> date | None:
    if not (lines := document.header.get("effective")):
        return None
    try:
        return parse_date(document.setting("effective"))
    except ValueError as cause:
        context.report("bad-date", str(cause), lines[0].span, "write a date such as March 1, 2020")
        return None


def closed_days(context: Context, document: Document) -> Calendar:
    if not (lines := document.header.get("closed")):
        return Calendar()
    span = lines[0].span.through(lines[-1].span)
    weekdays, dates, yearly, federal = set(), set(), set(), False
    for item in filter(None, _BETWEEN_ITEMS.split(document.setting("closed").rstrip("."))):
        words = item.casefold()
        try:
            if words in _FEDERAL:
                federal = True
            elif words.removesuffix("s") in _WEEKDAYS:
                weekdays.add(_WEEKDAYS.index(words.removesuffix("s")))
            elif len(words.split()) == 2 and month_number(words.split()[0]):
                day = parse_date(f"{item}, 2000")  # A leap year, so that February 29 is a day.
                yearly.add((day.month, day.day))
            elif words != "none":
                dates.add(parse_date(item))
        except ValueError:
            help = did_you_mean(item, [*DAY_NAMES, "US federal holidays", *MONTH_NAMES])
            help = help or "list weekdays, dates, yearly dates such as December 24, and US federal holidays"
            context.report("bad-date", f'"{item}" is not a day on which an office can be closed', span, help)
    if len(weekdays) == len(_WEEKDAYS) or len(yearly) > _MAX_YEARLY:
        context.report("bad-date", "the office would hardly ever be open", span, "list only the days when it is closed")
    return Calendar(frozenset(weekdays), frozenset(dates), frozenset(yearly), federal)
