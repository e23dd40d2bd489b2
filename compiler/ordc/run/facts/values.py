"""One fact's value, from whatever a file, a cell or a program gives."""

from __future__ import annotations

import re
from collections.abc import Mapping
from datetime import date, datetime, time
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import assert_never

from ordc.base.files import plain
from ordc.base.limits import MAX_DIGITS
from ordc.base.words import did_you_mean, listed
from ordc.graph.clock import parse_time
from ordc.graph.literals import parse_date, parse_number
from ordc.graph.nodes import Fact
from ordc.graph.units import NUMBER, Unit, converts, describe, per
from ordc.graph.values import Type, Value, show

ANSWERS = dict.fromkeys(("yes", "y", "true", "1"), True) | dict.fromkeys(("no", "n", "false", "0"), False)
_QUANTITY = re.compile(r"([-+]?)(\$?) ?([-+]?)((?:\d+[ -])?\d+/\d+|[\d.,]*\d\.?(?:[eE][-+]?\d+)?) ?(\D.*)?")
SHORT_UNITS = {"in": "inch", "'": "foot", '"': "inch", "s": "second", "h": "hour"}


def is_absent(given: object) -> bool:
    return given is None or (isinstance(given, str) and not given.strip())


def read_value(fact: Fact, given: object, units: Mapping[str, Unit]) -> Value:
    """`given` is not absent. Raises `ValueError` with the cause in plain words."""
    type = fact.type
    if isinstance(given, str):
        given = " ".join(plain(given).split())
        if given.casefold() == "none" and "none" not in map(str.casefold, type.choices):
            if type.optional or type.kind == "set":
                return None if type.optional else frozenset()
            raise ValueError("it cannot be none; if it is not known, leave it out")
    match type.kind:
        case "boolean":
            return read_answer(given)
        case "choice":
            return _choice(given, type)
        case "set":
            members = given.split(";") if isinstance(given, str) else given
            if not isinstance(members, list | tuple | set | frozenset):
                raise ValueError(f"{_quoted(given)} is not a list of choices")
            return frozenset(_choice(member, type) for member in members if not is_absent(member))
        case "date":
            return read_date(given)
        case "time":
            return _time(given)
        case "number":
            number = _number(given, type.unit, units)
            if cause := fact.refuses(number):
                raise ValueError(f"{show(number, type)} is impossible, since {cause}")
            return number
        case _:
            assert_never(type.kind)


def read_date(given: object) -> date:
    if isinstance(given, date):
        return given.date() if isinstance(given, datetime) else given
    if not isinstance(given, str):
        raise ValueError(f"{_quoted(given)} is not a date; write it as 2025-07-01")
    return parse_date(given)


def _time(given: object) -> time:
    if isinstance(given, datetime | time):
        given = f"{given:%H:%M:%S}"
    if not isinstance(given, str):
        # YAML reads an unquoted 22:00 as the number 1320.
        raise ValueError(f'{_quoted(given)} is not a time of day; write it in quotes, as "22:00" or "10 p.m."')
    return parse_time(given)


def _quoted(given: object) -> str:
    if isinstance(given, Mapping | list | tuple | set | frozenset):
        return "a table" if isinstance(given, Mapping) else "a list"
    return "so long a number" if isinstance(given, int) and abs(given) >= 10**MAX_DIGITS else f'"{str(given)[:60]}"'


def read_answer(given: object) -> bool:
    if (words := _quoted(given).strip('"').casefold()) not in ANSWERS:
        raise ValueError(f"{_quoted(given)} is not yes or no")
    return ANSWERS[words]


def _choice(given: object, type: Type) -> str:
    words = " ".join(plain(given).split()) if isinstance(given, str) else _quoted(given).strip('"')
    for choice in type.choices:
        if choice.casefold() == words.casefold():
            return choice
    options = listed([f'"{choice}"' for choice in type.choices], "or")
    raise ValueError(
        f"{_quoted(given)} is not one of its choices; {did_you_mean(words, type.choices) or f'write {options}'}"
    )


def _number(given: object, unit: Unit, units: Mapping[str, Unit]) -> Fraction:
    if isinstance(given, int | Fraction) and not isinstance(given, bool):
        if max(abs(given.numerator), given.denominator) >= 10**MAX_DIGITS:
            raise ValueError(f"a number may have at most {MAX_DIGITS} digits")
        return Fraction(given)
    # A float means the decimal that it prints as.
    found = _QUANTITY.fullmatch(str(given)[: MAX_DIGITS * 5]) if isinstance(given, str | Real | Decimal) else None
    if not found or (found[1] and found[3]):
        raise ValueError(f"{_quoted(given)} is not a number")
    number = parse_number(found[4]) * (-1 if "-" in found[1] + found[3] else 1)
    words = f"{found[2]} {found[5] or ''}".strip()
    written = read_unit(words, units) if words else unit
    if not converts(written, unit):
        raise ValueError(f"{_quoted(given)} is {describe(written)}, but this fact is {describe(unit)}")
    return number * written.size / unit.size


def read_unit(words: str, units: Mapping[str, Unit]) -> Unit:
    """A unit such as `sq. ft.`, `in/hr` or `$ per 1,000 gallons`. Raises `ValueError`."""

    def one(spelling: str) -> Unit:
        spelling = " ".join(spelling.replace(".", " ").split())
        if found := units.get(spelling) or units.get(SHORT_UNITS.get(spelling, "")):
            return found
        raise ValueError(f'"{spelling[:60]}" is not a unit; {did_you_mean(spelling, units)}'.strip("; "))

    above, *below = re.split(r"\bper\b|/", words.casefold())
    unit = one(above) if above.strip() else NUMBER
    for part in below:
        count, _, rest = part.strip().partition(" ")
        if count[:1].isdigit() and (number := parse_number(count)):
            unit = per(unit, one(rest), number)
        else:
            unit = per(unit, one(part))
    return unit
