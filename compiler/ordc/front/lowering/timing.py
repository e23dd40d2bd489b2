"""Periods, spans between dates, kinds of day, seasons and times of day."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction

from ordc.base.words import listed
from ordc.front.lowering.arithmetic import choose, expect, negative
from ordc.front.lowering.context import Context, Term
from ordc.front.lowering.quantities import combine, convert, number, value_of
from ordc.front.syntax import tree
from ordc.graph.calendar import add_months
from ordc.graph.clock import MINUTES_A_DAY, parse_time
from ordc.graph.literals import parse_date
from ordc.graph.nodes import Lookup, NodeId, Origin
from ordc.graph.operators import Operator
from ordc.graph.units import BUSINESS_DAYS, DAYS, MONTHS, NUMBER, UNITS, Unit
from ordc.graph.values import BOOLEAN, COUNT, DATE, DAY_NAMES, TIME, Type, show

_PERIODS: dict[Unit, Operator] = {DAYS: "add_days", MONTHS: "add_months", BUSINESS_DAYS: "add_business_days"}
_WEEKDAYS = {"weekday": DAY_NAMES[:5], "weekend": DAY_NAMES[5:], **{name: (name,) for name in DAY_NAMES}}
_BY_CALENDAR: dict[str, Operator] = {"business day": "is_business_day", "holiday": "is_holiday"}
_MINUTES = UNITS["minutes"]
_CLOCK_UNITS = (_MINUTES, UNITS["hours"])
_LEAP_YEAR = 2000
_A_JANUARY = date(1600, 1, 1)


def day(context: Context, written: tree.Day) -> date:
    try:
        return context.note_figure(written.span, parse_date(written.text))
    except ValueError as cause:
        raise context.report("bad-date", str(cause), written.span, "write a date such as July 1, 2025") from None


def yearly(context: Context, written: tree.Yearly) -> date:
    """That day in a leap year."""
    try:
        return parse_date(f"{written.text}, {_LEAP_YEAR}")
    except ValueError:
        message = f'there is no such day as "{written.text}"'
        raise context.report("bad-date", message, written.span, "write a day such as November 15") from None


def time_of_day(context: Context, written: tree.Time, origin: Origin) -> NodeId:
    hour, colon, minutes = written.text.partition(":")
    if colon and minutes.isdigit() and hour in map(str, range(1, 10)):
        help = f'write "{written.text} a.m." or "{written.text} p.m."'
        raise context.report("ambiguous", f"{written.text} could be morning or evening", written.span, help)
    try:
        return context.graph.constant(parse_time(re.sub(":00 (?=noon|midnight)", " ", written.text)), TIME, origin)
    except ValueError as cause:
        raise context.report("bad-time", str(cause), written.span, "write a time such as 6:30 a.m.") from None


def need_calendar(context: Context, origin: Origin) -> None:
    source = context.layout.at(origin.span)
    if source.prefix and not origin.address:
        message = "this line is above the first section, where it has no calendar of its own"
        raise context.report("no-provision", message, origin.span, "move it under a provision")
    if not any("closed" in each.header for each in (source.document, context.layout.document)[: 1 + source.is_own]):
        help = "add a line such as closed: Saturday, Sunday, US federal holidays to the header"
        raise context.report("no-calendar", "the header does not say when the office is closed", origin.span, help)


def period(context: Context, length: Term, after: bool, start: Term, origin: Origin) -> NodeId:
    measured = expect(context, length, "number").unit.dimension
    if context.graph.type(start.node).kind == "time":
        return _on_the_clock(context, length, after, start, origin)
    expect(context, start, "date")
    unit = next((unit for unit in _PERIODS if unit.dimension == measured), None)
    count = convert(context, length.node, unit) if unit else length.node
    if unit is None or (value_of(context, count) or 1).denominator != 1:
        message = f'"{length.origin.wording}" is not a whole number of days, business days or months'
        raise context.report("wrong-unit", message, length.origin.span, 'write a period such as "20 business days"')
    if unit == BUSINESS_DAYS:
        need_calendar(context, length.origin)
    if unit == DAYS and value_of(context, count) == 1:
        # "1 day after" only says "once it has passed".
        context.figures.pop(length.origin.span, None)
    if not after:
        count = negative(context, Term(count, length.origin), length.origin)
    return combine(context, _PERIODS[unit], origin, (start.node, count), DATE)


def _on_the_clock(context: Context, length: Term, after: bool, start: Term, origin: Origin) -> NodeId:
    """A time that is some minutes or hours from another. Of a length that is not written out, seconds are dropped."""
    is_time = context.graph.type(length.node).unit.dimension == _MINUTES.dimension
    count = convert(context, length.node, _MINUTES) if is_time else length.node
    if not is_time or (value_of(context, count) or 0) not in range(MINUTES_A_DAY):
        message = f'"{length.origin.wording}" is not a whole number of minutes that is less than a day'
        raise context.report("wrong-unit", message, length.origin.span, 'write a period such as "30 minutes"')
    if not (type := context.graph.type(count)).whole:
        one = _plain(context, 1, _MINUTES, origin)
        count = context.graph.operation("round_down", replace(type, whole=True), length.origin, count, one)
    if not after:
        count = negative(context, Term(count, length.origin), length.origin)
    return combine(context, "add_minutes", origin, (start.node, count), TIME)


def next_business_day(context: Context, start: Term, origin: Origin) -> NodeId:
    expect(context, start, "date")
    need_calendar(context, origin)
    return combine(context, "next_business_day", origin, (start.node,), DATE)


def ends(context: Context, written: tree.Elapsed, start: Term, end: Term) -> tuple[Term, Term]:
    """Those to count between. `through` takes in both days."""
    if not written.through or UNITS[written.unit] in _CLOCK_UNITS:
        return start, end
    moved, step = (start, -1) if UNITS[written.unit] == BUSINESS_DAYS else (end, 1)
    expect(context, moved, "date")
    words = replace(moved.origin, wording=f"the day {'after' if step > 0 else 'before'} {moved.origin.wording}")
    moved = Term(_shifted(context, moved.node, step, DAYS, words), words)
    return (start, moved) if step > 0 else (moved, end)


def elapsed(context: Context, units: str, start: Term, end: Term, origin: Origin) -> NodeId:
    """The whole days, weeks, months or years from one date to another; or the exact time between two on the clock."""
    unit = UNITS[units]
    for term in (start, end):
        expect(context, term, "time" if unit in _CLOCK_UNITS else "date")
    if unit in _CLOCK_UNITS:
        minutes = combine(context, "minutes_between", origin, (start.node, end.node), Type("number", _MINUTES))
        return convert(context, minutes, unit)
    if unit == BUSINESS_DAYS:
        need_calendar(context, origin)
        found = combine(context, "business_days_between", origin, (start.node, end.node), Type("number", unit))
    elif unit.dimension == MONTHS.dimension:
        found = combine(context, "months_between", origin, (start.node, end.node), Type("number", MONTHS))
    else:
        found = combine(context, "days_between", origin, (end.node, start.node), Type("number", DAYS))
    if unit.size == 1:
        return found
    type = replace(context.graph.type(found), unit=unit)
    one = number(context, Fraction(1), unit, replace(origin, wording=f"1 {unit.singular}"))
    return context.graph.operation("round_down", type, origin, convert(context, found, unit), one)


def year_of(context: Context, term: Term, origin: Origin) -> NodeId:
    expect(context, term, "date")
    return combine(context, "year_of", origin, (term.node,), COUNT)


def on_days(context: Context, subject: Term, written: tree.Days, origin: Origin) -> NodeId:
    graph = context.graph
    expect(context, subject, "date", help="only a date falls on a day; a choice is written in quotes")
    kinds = dict.fromkeys(item.text for item in written.items)
    tests = []
    if weekly := [kind for kind in kinds if kind in _WEEKDAYS]:
        names = frozenset(name for kind in weekly for name in _WEEKDAYS[kind])
        words = replace(context.origin(written.span), wording=listed(weekly, "or").replace("weekend", "weekend day"))
        days = graph.constant(names, Type("set", choices=DAY_NAMES), words)
        tests.append(graph.operation("on_weekday", BOOLEAN, origin, subject.node, days))
    for kind in (kind for kind in kinds if kind in _BY_CALENDAR):
        need_calendar(context, context.origin(written.span))
        tests.append(graph.operation(_BY_CALENDAR[kind], BOOLEAN, origin, subject.node))
    return graph.any(tests, origin)


def nearest(context: Context, written: tree.Nearest, start: Term, origin: Origin) -> NodeId:
    """The first day of some kind after a date, or the last one before it."""
    expect(context, start, "date")
    if written.first != written.relation.endswith("after"):
        help = 'write "the first ... after" or "the last ... before"'
        raise context.report("syntax", f'"{origin.wording}" names no one day', origin.span, help)
    step, inclusive = 1 if written.first else -1, written.relation.startswith("on or")
    if isinstance(written.kind, tree.Yearly):
        return _nearest_yearly(context, written.kind, start, step, inclusive, origin)
    kinds = [item.text for item in written.kind.items]
    if kinds == ["business day"]:
        need_calendar(context, origin)
        since = _shifted(context, start.node, -step, DAYS, origin) if inclusive else start.node
        return _shifted(context, since, step, BUSINESS_DAYS, origin)
    if not all(kind in _WEEKDAYS for kind in kinds):
        help = "name days of the week, a business day, or a day of the year such as January 1"
        raise context.report("wrong-type", "the nearest such day cannot be worked out", written.kind.span, help)
    wanted = {DAY_NAMES.index(name) for kind in kinds for name in _WEEKDAYS[kind]}
    tests, cells = [], []
    for weekday, name in enumerate(DAY_NAMES):
        days = tree.Days(written.kind.span, (tree.Word(written.kind.span, name),))
        tests.append(on_days(context, start, days, replace(origin, wording=f"{start.origin.wording} is a {name}")))
        count = next(count for count in range(not inclusive, 8) if (weekday + step * count) % 7 in wanted)
        cells.append(_shifted(context, start.node, step * count, DAYS, origin))
    return _by_case(context, tests, cells, start, origin)


def _by_case(context: Context, tests: list[NodeId], cells: Sequence[NodeId], start: Term, origin: Origin) -> NodeId:
    graph = context.graph
    if graph.type(start.node).optional:
        tests, cells = [*tests, graph.negation(graph.any(tests, origin), origin)], [*cells, start.node]
    return graph.add(Lookup(graph.type(start.node), origin, (tuple(tests),), tuple(cells)))


def _nearest_yearly(
    context: Context, written: tree.Yearly, start: Term, step: int, inclusive: bool, origin: Origin
) -> NodeId:
    def in_year(later: int) -> NodeId:
        words = f"{written.text} of the year {('before', 'of', 'after')[later + 1]} {start.origin.wording}"
        return day_of_year(context, written, later, start, replace(origin, wording=words))

    same, other = in_year(0), in_year(step)
    orders: tuple[Operator, ...] = ("more", "at_least") if step > 0 else ("less", "at_most")
    reached = context.graph.operation(orders[inclusive], BOOLEAN, origin, same, start.node)
    return choose(context, reached, same, other, origin)


def day_of_year(context: Context, written: tree.Yearly, years_later: int, start: Term, origin: Origin) -> NodeId:
    anchor = context.graph.constant(yearly(context, written), DATE, context.origin(written.span))
    year = year_of(context, start, replace(origin, wording=f"the year of {start.origin.wording}"))
    since = _plain(context, _LEAP_YEAR - years_later, NUMBER, origin)
    years = combine(context, "subtract", origin, (year, since), Type("number", UNITS["years"]))
    return combine(context, "add_months", origin, (anchor, convert(context, years, MONTHS)), DATE)


def day_of_month(context: Context, written: tree.DayOfMonth, start: Term, origin: Origin) -> NodeId:
    """Counted in months from that day of a January, since adding months takes the last day of a short one."""
    expect(context, start, "date")
    if not 1 <= written.day <= 31:
        raise context.report("bad-date", "no month has such a day", origin.span, "write a day from 1st to 31st")
    length = 3 if written.of_quarter else 1
    counted_from = add_months(_A_JANUARY, -length * written.following)
    anchor = _A_JANUARY.replace(month=length if written.day == 31 else 1, day=written.day)
    first, day = (
        context.graph.constant(each, DATE, replace(origin, wording=show(each, DATE))) for each in (counted_from, anchor)
    )
    months = combine(context, "months_between", origin, (first, start.node), Type("number", MONTHS))
    if written.of_quarter:
        step = _plain(context, length, MONTHS, origin)
        months = combine(context, "round_down", origin, (months, step), context.graph.type(months))
    return combine(context, "add_months", origin, (day, months), DATE)


def steps_elapsed(context: Context, written: tree.ForEachElapsed, start: Term, end: Term) -> NodeId:
    """How many days, months or the like have passed; none, if the end comes first."""
    unit = UNITS[written.elapsed.unit]
    words = f"the {unit.plural} from {start.origin.wording} to {end.origin.wording}"
    origin = replace(context.origin(written.elapsed.span), wording=words)
    count = elapsed(context, unit.plural, start, end, origin)
    if written.counts_part and unit not in (DAYS, BUSINESS_DAYS, *_CLOCK_UNITS):
        whole = replace(origin, wording=f"the end of the last whole {unit.singular}")
        reached = period(context, Term(count, origin), True, start, whole)
        is_over = context.graph.operation("more", BOOLEAN, origin, end.node, reached)
        more = combine(context, "add", origin, (count, _plain(context, 1, unit, origin)), context.graph.type(count))
        count = choose(context, is_over, more, count, origin)
    if written.step > 1 or unit in _CLOCK_UNITS:
        size = _plain(context, written.step, unit, origin)
        origin, unit = replace(origin, wording=f"the periods of {written.step} {words.removeprefix('the ')}"), NUMBER
        periods = combine(context, "divide", origin, (count, size), Type("number", unit))
        rounding: Operator = "round_up" if written.counts_part else "round_down"
        whole_type = replace(context.graph.type(periods), whole=True)
        count = context.graph.operation(rounding, whole_type, origin, periods, _plain(context, 1, unit, origin))
    nodes = (count, _plain(context, 0, unit, origin))
    return combine(context, "greatest", origin, nodes, context.graph.type(count))


def _shifted(context: Context, start: NodeId, count: int, unit: Unit, origin: Origin) -> NodeId:
    if not count:
        return start
    return combine(context, _PERIODS[unit], origin, (start, _plain(context, count, unit, origin)), DATE)


def _plain(context: Context, count: int, unit: Unit, origin: Origin) -> NodeId:
    words = f"{count} {unit.singular if abs(count) == 1 else unit.plural}".strip()
    return number(context, Fraction(count), unit, replace(origin, wording=words))
