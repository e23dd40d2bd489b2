"""The FEEL functions that a model calls.

Null always means "not settled": FEEL's three-valued `and` and `or` then treat it just as the interpreter treats a
conflict or a missing fact. That a value is none, or not applicable, travels beside it as `none`.
"""

from __future__ import annotations

from dataclasses import dataclass
from math import ceil

from ordc.graph.calendar import Calendar
from ordc.graph.program import Program
from ordc.graph.values import DAY_NAMES

_FEDERAL_CLOSURES = 12
"""The most weekdays in a year."""


@dataclass(frozen=True, slots=True)
class Function:
    parameters: str
    description: str
    body: str


_FUNCTIONS = {
    "excess": Function(
        "a b",
        "a less b; or 0, where they differ by no more than the engine's rounding could.",
        "if abs(a - b) <= 0.0000000000001 * (1 + abs(a) + abs(b)) then 0 else a - b",
    ),
    "snapped": Function(
        "a",
        "The whole number that a is, but for the engine's rounding; or else a.",
        "if excess(a, floor(a + 0.5)) = 0 then floor(a + 0.5) else a",
    ),
    "is_equal": Function(
        "a b",
        "Whether two values are the same.",
        """if a = null or b = null then null
else if a instance of list then count(a) = count(b) and (every x in a satisfies list contains(b, x))
else if a instance of number then excess(a, b) = 0
else a = b""",
    ),
    "is_among": Function("a b", "Whether a choice is in a set.", "if a = null then null else list contains(b, a)"),
    "shares_any": Function(
        "a b",
        "Whether two sets overlap.",
        "if a = null or b = null then null else some x in a satisfies list contains(b, x)",
    ),
    "greater_of": Function("a b", "", "if a = null or b = null then null else if a >= b then a else b"),
    "lesser_of": Function("a b", "", "if a = null or b = null then null else if a <= b then a else b"),
    "shifted": Function(
        "a n letter",
        'A date moved by a whole number of days ("D") or months ("M").',
        """if a = null or n = null or snapped(n) != floor(snapped(n)) then null else {
  period: duration("P" + string(floor(snapped(abs(n)))) + letter),
  moved: if n < 0 then a - period else a + period,
  answer: if moved.year >= 1 and moved.year <= 9999 then moved else null
}.answer""",
    ),
    "raised": Function(
        "a n",
        "A number to a whole power.",
        """if a = null or n = null or snapped(n) != floor(snapped(n)) or (a = 0 and n < 0) then null
else a ** floor(snapped(n))""",
    ),
    "months_between": Function(
        "a b",
        "The whole months from one date to another.",
        """if a = null or b = null then null else {
  n: (b.year - a.year) * 12 + b.month - a.month,
  reached: shifted(a, n, "M"),
  answer: if a <= b and reached > b then n - 1 else if a > b and reached < b then n + 1 else n
}.answer""",
    ),
    "minutes_later": Function(
        "a n",
        "A time of day moved round the clock by a whole number of minutes.",
        """if a = null or n = null then null else {
  moved: a.hour * 60 + a.minute + floor(snapped(n)),
  past: moved - 1440 * floor(moved / 1440),
  answer: time(floor(past / 60), past - 60 * floor(past / 60), 0)
}.answer""",
    ),
    "minutes_between": Function(
        "a b",
        "From one time of day forward to another, over midnight if need be.",
        """if a = null or b = null then null
else (b.hour - a.hour) * 60 + b.minute - a.minute + (if b < a then 1440 else 0)""",
    ),
    "month_and_day": Function("a", "1115 for November 15.", "if a = null then null else a.month * 100 + a.day"),
    "is_within": Function(
        "a opening closing inclusive",
        "Whether a time or a day is in a stretch that may run past midnight or the new year.",
        """if a = null or opening = null or closing = null then null
else if inclusive and a = closing then true
else if opening <= closing then opening <= a and a < closing
else opening <= a or a < closing""",
    ),
    "is_federal_holiday": Function(
        "a",
        "The holidays of 5 U.S.C. 6103, and the weekdays on which they are observed.",
        """{
  code: a.month * 100 + a.day,
  weekday_name: day of week(a),
  fixed: if a.year > 2020 then [101, 619, 704, 1111, 1225] else [101, 704, 1111, 1225],
  answer: list contains(fixed, code)
    or (weekday_name = "Friday" and (list contains(fixed, code + 1) or code = 1231))
    or (weekday_name = "Monday" and list contains(fixed, code - 1))
    or (weekday_name = "Monday" and (some x in [115, 215, 525, 901, 1008] satisfies (x <= code and code < x + 7)))
    or (weekday_name = "Thursday" and 1122 <= code and code <= 1128)
}.answer""",
    ),
    "is_unanimous": Function(
        "entries",
        "Whether all the entries have one value.",
        "count(entries) > 0 and (every x in entries satisfies is_equal(x.value, entries[1].value) = true)",
    ),
    "table_cell": Function(
        "cells",
        "The cell whose keys hold. While a key is not settled, the value on which the cells left agree.",
        """{
  live: cells[item.holds != false],
  answer: {
    none: every x in live satisfies x.none,
    value: if is_unanimous(live) then live[1].value else null
  }
}.answer""",
    ),
    "takes_in": Function(
        "combination a b",
        "Whether an outcome that is a would still be a, were a rule to give b too.",
        """if a = null or b = null then false
else if combination = "union" then every x in b satisfies list contains(a, x)
else if is_equal(a, b) then true
else if combination = "greatest" then a > b
else if combination = "least" then a < b
else false""",
    ),
    "settle": Function(
        "combination rules some_rule_holds earlier no_rule_cites",
        "From an outcome's rules to its status, value and citations. Rules that win and disagree give no value.",
        """{
  live: rules[item.wins != false],
  won: live[item.wins = true and (item.none or item.value != null)],
  valued: won[item.value != null],
  tops: flatten(for x in valued return
    if (every y in valued satisfies takes_in(combination, x.value, y.value)) then [x] else []),
  best: if count(valued) = 0 then null
    else if combination = "union" then distinct values(flatten(for x in valued return x.value))
    else if count(tops) > 0 then tops[1].value
    else null,
  pending: live[takes_in(combination, best, if item.value = null then item.limit else item.value) = false],
  conflicts: earlier[item.status = "conflict"],
  cited: function(entries) distinct values(flatten(for x in entries return x.cites)),
  answer:
    if count(valued) > 0 and (best = null or count(valued) < count(won))
      then {status: "conflict", value: null, cites: cited(won)}
    else if every x in live satisfies x.none
      then {status: "not_applicable", value: null,
        cites: if count(won) > 0 then cited(won) else distinct values(no_rule_cites)}
    else if best != null and count(pending) = 0
      then {status: "decided", value: best, cites: cited(if combination = "union" then won else tops)}
    else if count(won) = 0 and some_rule_holds = true and is_unanimous(live)
      then {status: "decided", value: live[1].value, cites: cited(live)}
    else if count(conflicts) > 0
      then {status: "conflict", value: null, cites: cited(conflicts)}
    else {status: "unknown", value: null, cites: []}
}.answer""",
    ),
    "first_filled": Function("a b", "The first list, unless it is empty.", "if count(a) > 0 then a else b"),
}


def functions(program: Program) -> dict[str, Function]:
    found = dict(_FUNCTIONS)
    for calendar, ending in endings(program).items():
        found |= {name + ending: function for name, function in _of_calendar(calendar, ending).items()}
    return found


def endings(program: Program) -> dict[Calendar, str]:
    """A source that this one uses may have other closed days, and so functions of its own."""
    calendars = dict.fromkeys([program.calendar, *program.calendars.values()])
    return {calendar: f"_{number}" if number > 1 else "" for number, calendar in enumerate(calendars, 1)}


def _of_calendar(calendar: Calendar, ending: str) -> dict[str, Function]:
    holidays = [f'a = date("{day.isoformat()}")' for day in sorted(calendar.dates)]
    holidays += [f"(a.month = {month} and a.day = {day})" for month, day in sorted(calendar.yearly)]
    holidays += ["is_federal_holiday(a)"] * calendar.federal
    closed = [*(f'day of week(a) = "{DAY_NAMES[day]}"' for day in sorted(calendar.weekdays)), f"is_holiday{ending}(a)"]
    # So many days are sure to hold n open ones. A function may not call itself, so it cannot walk until it has them.
    a_week, a_year = max(7 - len(calendar.weekdays), 1), len(calendar.yearly) + _FEDERAL_CLOSURES * calendar.federal
    each = ceil(3660 / max(52 * a_week - a_year, 1)) / 10
    spare = ceil((len(calendar.dates) + a_year) * 7 / a_week) + 7
    return {
        "is_holiday": Function("a", "Whether a day is closed other than by its weekday.", _unless_null(holidays)),
        "is_closed": Function("a", "Whether the office is closed on a day.", _unless_null(closed)),
        "shifted_business": Function(
            "a n",
            "A date moved by a whole number of business days.",
            f"""if shifted(a, n, "D") = null then null else if n = 0 then a else {{
  way: if n < 0 then -1 else 1,
  wanted: floor(snapped(abs(n))),
  near: for x in 1..(ceiling(wanted * {each}) + {spare}) return shifted(a, way * x, "D"),
  open_days: near[is_closed{ending}(item) = false],
  answer: if count(open_days) < wanted then null else open_days[wanted]
}}.answer""",
        ),
        "business_days_between": Function(
            "a b",
            "The business days from one date to another, leaving out the first.",
            f"""if a = null or b = null then null else if a = b then 0 else {{
  way: if b < a then -1 else 1,
  answer: way * sum(for x in 1..abs((b - a).days) return if is_closed{ending}(shifted(a, way * x, "D")) then 0 else 1)
}}.answer""",
        ),
    }


def _unless_null(tests: list[str]) -> str:
    return "if a = null then null else " + ("\nor ".join(tests) or "false")
