"""Warnings about facts that are allowed: numbers that are probably in another unit, and facts that do not add up."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction

from ordc.base.diagnostics import Diagnostic, cite
from ordc.explain.answers import overcount_words
from ordc.explain.english import name_of, unconverted
from ordc.graph.nodes import Constant, Fact, Operation
from ordc.graph.operators import ORDERINGS
from ordc.graph.program import Program
from ordc.graph.units import PERCENT, UNITS
from ordc.graph.values import key_of, show, show_quantity
from ordc.run.facts.sites import Site
from ordc.run.results import Result

_BARE = re.compile(r"\s*\d[\d,]*(?:\.\d+)?\s*|\s*\.\d+\s*")
_MISTAKEN_FOR = {"square feet": "acres", "acres": "square feet", "feet": "inches", "inches": "feet"}
_FAR = 200
"""How many times smaller or larger than every threshold in the source an area must be to draw a warning."""


def doubt(program: Program, fact: Fact, written: object) -> str:
    """What to say of a bare number that is unusual for its fact. A number with its unit is taken as meant."""
    if fact.type.kind != "number" or isinstance(written, bool) or not _BARE.fullmatch(str(written)):
        return ""
    number, unit = Fraction(str(written).replace(",", "").strip()), fact.type.unit
    low, high = usual_range(program, fact)
    if not number or ((low is None or number >= low) and (high is None or number <= high)):
        return ""
    words = f"{name_of(program, fact)} was read as {show(number, fact.type)}, which is unusual"
    if unit == PERCENT and number <= 1:
        return f'{words}; if you mean {show(number * 100, fact.type)}, write "{show(number * 100, fact.type)}"'
    if other := UNITS.get(_MISTAKEN_FOR.get(unit.plural, "")):
        meant = number * other.size / unit.size
        if (low is None or meant >= low) and (high is None or meant <= high):
            return f'{words}; if you mean {other.plural}, write "{show_quantity(number, other)}"'
    return f'{words}; if it is right, write it with its unit, as "{show(number, fact.type)}"' if unit.plural else words


def usual_range(program: Program, fact: Fact) -> tuple[Fraction | None, Fraction | None]:
    """Its `usually:`. Without one, a percent is over 1, and an area is not far from all that it is compared with."""
    if fact.words.usual_low is not None or fact.words.usual_high is not None:
        return fact.words.usual_low, fact.words.usual_high
    unit, limits = fact.type.unit, _thresholds(program, fact)
    if unit == PERCENT:
        return (None if limits and min(limits) <= 5 else Fraction(1)), None
    if unit.plural == "square feet":
        is_land = re.search(r"\b(?:land|lot|site|parcel|tract|impervious|disturb\w*)\b", fact.name)
        return (min(limits) / _FAR if limits else Fraction(100) if is_land else None), None
    if unit.plural == "acres":
        return None, max(limits) * _FAR if limits else Fraction(2000)
    return None, None


def _thresholds(program: Program, fact: Fact) -> list[Fraction]:
    """The positive constants that it is compared with, in its own unit."""
    found = []
    for node in program.nodes:
        if isinstance(node, Operation) and node.operator in ORDERINGS:
            sides = [program.nodes[unconverted(program, side)] for side in node.arguments]
            for own, other in (sides, sides[::-1]):
                if (
                    own is fact
                    and isinstance(other, Constant)
                    and isinstance(other.value, Fraction)
                    and other.value > 0
                ):
                    found.append(other.value * other.type.unit.size / fact.type.unit.size)
    return found


def cautions(program: Program, given: Mapping[str, object]) -> list[Diagnostic]:
    """For facts as they were written, once they have been read without error."""
    doubts = ((fact, doubt(program, fact, written)) for fact, written in dict.fromkeys(_numbers(program, given)))
    return [
        Diagnostic("unlikely-facts", message, None, fact.origin.address, help, severity="warning")
        for fact, words in doubts
        for message, _, help in [words.partition("; ")]
        if words
    ]


def _numbers(program: Program, given: object) -> Iterator[tuple[Fact, object]]:
    entries = given.items() if isinstance(given, Mapping) else enumerate(given) if isinstance(given, list) else ()
    for name, value in entries:
        if isinstance(value, Mapping | list):
            yield from _numbers(program, value)
        elif (key := key_of(str(name).rpartition(".")[2])) in program.facts and isinstance(value, str | int | float):
            yield program.fact(key), value


def misfits(program: Program, site: Site, result: Result) -> Iterator[Diagnostic]:
    for broken in result.contradictions:
        message = f"{cite(broken.cites[0])} expects {broken.text}, and the facts say otherwise"
        yield Diagnostic("unlikely-facts", message, None, broken.cites[0], "check these facts", severity="warning")
    for each in result.counted_twice:
        message, _, help = overcount_words(program, site, each).removesuffix(".").rpartition(". ")
        yield Diagnostic("counted-twice", message, None, each.address, help.lower(), severity="warning")
