"""The types and values that flow through the graph, and how people read them."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import Literal

from ordc.base.words import listed
from ordc.graph.units import NUMBER, Unit, describe

Value = bool | Fraction | date | str | frozenset[str] | None
"""`None` is a fact that is `none`, or an outcome that is not applicable. It never means "not known"."""

Kind = Literal["boolean", "number", "date", "choice", "set"]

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


def key_of(name: str) -> str:
    """A name as programs and files spell it.

    >>> key_of("Owner's post-development rate")
    'owners_post_development_rate'
    """
    return "_".join(re.findall(r"[^\W_]+", name.casefold().replace("'", "")))


def describe_type(type: Type) -> str:
    match type.kind:
        case "boolean":
            return "yes or no"
        case "date":
            return "a date"
        case "number":
            return describe(type.unit)
        case "choice":
            return "a choice"
        case "set":
            return "a set of choices"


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


def show(value: Value, type: Type) -> str:
    """A value as people read it."""
    match value:
        case None:
            return "none"
        case bool():
            return "yes" if value else "no"
        case Fraction():
            return show_quantity(value, type.unit)
        case date():
            return f"{MONTH_NAMES[value.month - 1]} {value.day}, {value.year}"
        case frozenset():
            return listed(members(value, type)) or "none"
        case _:
            return value


def write(value: Value, type: Type) -> str:
    """A value as it is written in a source, exactly."""
    match value:
        case str():
            return f'"{value}"'
        case frozenset():
            return ", ".join(f'"{member}"' for member in members(value, type)) or "none"
        case Fraction() if decimal_places(value) is None:
            return f"{value} {type.unit.plural.replace('$', 'dollars')}".strip()
        case _:
            return show(value, type)


def to_json(value: Value, type: Type) -> bool | int | float | str | list[str] | None:
    match value:
        case Fraction():
            return round(value) if value.denominator == 1 or abs(value) > 2**53 else float(value)
        case date():
            return value.isoformat()
        case frozenset():
            return members(value, type)
        case _:
            return value


def as_given(value: Value, type: Type) -> object:
    """A value as a facts file gives it, exactly."""
    if isinstance(value, Fraction) and (decimal_places(value) is None or Fraction(str(to_json(value, type))) != value):
        return str(value)
    return "none" if value is None else to_json(value, type)
