"""The types and values that flow through the graph, and how people read them."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, time
from fractions import Fraction
from typing import Any, Literal

from ordc.base.words import listed
from ordc.graph.clock import show_time
from ordc.graph.units import NUMBER, Unit, describe

Value = bool | Fraction | date | time | str | frozenset[str] | None
"""`None` is a fact that is `none`, or an outcome that is not applicable. It never means "not known"."""

Kind = Literal["boolean", "number", "date", "time", "choice", "set"]

MONTH_NAMES = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
DAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


@dataclass(frozen=True, slots=True)
class Type:
    kind: Kind
    unit: Unit = NUMBER
    """A number is always held in this unit: 35 for 35%."""
    choices: tuple[str, ...] = ()
    whole: bool = False
    optional: bool = False
    """Whether the value can be `None`."""


BOOLEAN = Type("boolean")
DATE = Type("date")
TIME = Type("time")
COUNT = Type("number", whole=True)


def key_of(name: str) -> str:
    """A name as programs and files spell it.

    >>> key_of("Owner's post-development rate")
    'owners_post_development_rate'
    """
    return "_".join(re.findall(r"[^\W_]+", name.casefold().replace("'", "")))


def decimal_places(number: Fraction) -> int | None:
    """How many places write the number exactly, if any number of them does."""
    rest, places = number.denominator, 0
    for factor in (10, 5, 2):
        while rest % factor == 0:
            rest, places = rest // factor, places + 1
    return places if rest == 1 else None


def show_number(number: Fraction, least_places: int = 0) -> str:
    """
    >>> show_number(Fraction("1890.5")), show_number(Fraction(1, 3))
    ('1,890.5', 'about 0.3333')
    """
    exact = decimal_places(number)
    leading_zeros = max(0, len(str(number.denominator)) - len(str(abs(number.numerator))) - 1)
    places = max(least_places, 4 + leading_zeros if exact is None else exact)
    whole, part = divmod(round(abs(number) * 10**places), 10**places)
    digits = f"{'-' if number < 0 else ''}{whole:,}" + (f".{part:0{places}}" if places else "")
    return f"about {digits}" if exact is None else digits


def show_quantity(number: Fraction, unit: Unit) -> str:
    if unit.plural.startswith("$"):
        digits = show_number(number, 0 if number.denominator == 1 else 2)
        return re.sub(r"(?=\d)", "$", digits, count=1) + unit.plural[1:]
    name = unit.singular if number == 1 else unit.plural
    return f"{show_number(number)}{'' if name.startswith('%') else ' '}{name}".strip()


def members(chosen: frozenset[str], type: Type) -> list[str]:
    """A set's members in the order that they were declared."""
    return [choice for choice in type.choices if choice in chosen]


Json = bool | int | float | str | list[str] | None


@dataclass(frozen=True, slots=True)
class KindOfValue:
    """Each function takes a value that is not `None`, and its type."""

    noun: str
    held_as: Any
    """The Python class of its values."""
    ordered: bool
    show: Callable[[Any, Type], str]
    to_json: Callable[[Any, Type], Json]
    write: Callable[[Any, Type], str] | None = None
    """Where a source does not write it as it is shown."""


def _number_as_json(number: Fraction, _: Type) -> int | float:
    return round(number) if number.denominator == 1 or abs(number) > 2**53 else float(number)


def _write_number(number: Fraction, type: Type) -> str:
    if decimal_places(number) is None:
        return f"{number} {type.unit.plural.replace('$', 'dollars')}".strip()
    return show_quantity(number, type.unit)


# fmt: off
KINDS: Mapping[Kind, KindOfValue] = {
    "boolean": KindOfValue("yes or no", bool, False, lambda yes, _: "yes" if yes else "no", lambda yes, _: yes),
    "number": KindOfValue("a number", Fraction, True, lambda number, type: show_quantity(number, type.unit),
                          _number_as_json, _write_number),
    "date": KindOfValue("a date", date, True, lambda day, _: f"{MONTH_NAMES[day.month - 1]} {day.day}, {day.year}",
                        lambda day, _: day.isoformat()),
    "time": KindOfValue("a time of day", time, True, lambda moment, _: show_time(moment),
                        lambda moment, _: moment.isoformat("minutes")),
    "choice": KindOfValue("a choice", str, False, lambda choice, _: choice, lambda choice, _: choice,
                          lambda choice, _: f'"{choice}"'),
    "set": KindOfValue("a set of choices", frozenset, False,
                       lambda chosen, type: listed(members(chosen, type)) or "none", members,
                       lambda chosen, type: ", ".join(f'"{member}"' for member in members(chosen, type)) or "none"),
}
"""The one table of types."""
# fmt: on
_BY_CLASS = {kind.held_as: kind for kind in KINDS.values()}


def describe_type(type: Type) -> str:
    return describe(type.unit) if type.kind == "number" else KINDS[type.kind].noun


def show(value: Value, type: Type) -> str:
    """A value as people read it."""
    return "none" if value is None else _BY_CLASS[value.__class__].show(value, type)


def write(value: Value, type: Type) -> str:
    """A value as it is written in a source, exactly."""
    return "none" if value is None else (_BY_CLASS[value.__class__].write or show)(value, type)


def to_json(value: Value, type: Type) -> Json:
    return None if value is None else _BY_CLASS[value.__class__].to_json(value, type)


def as_given(value: Value, type: Type) -> object:
    """A value as a facts file gives it, exactly."""
    if isinstance(value, Fraction) and (decimal_places(value) is None or Fraction(str(to_json(value, type))) != value):
        return str(value)
    return "none" if value is None else to_json(value, type)
