"""The figures in a paragraph, and the words that compare something with them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from ordc.graph.literals import parse_number
from ordc.graph.units import NUMBER, UNITS, Unit
from ordc.graph.values import show_quantity
from ordc.text.document.lints.figures import spelled

_NUMBER = r"(?:\d+[ -])?\d+/\d+|(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+"
NUMBER_WORD = (
    "(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
    "|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|half|quarter)"
)
_SPELLED = rf"{NUMBER_WORD}(?:[ -](?:and )?{NUMBER_WORD}){{0,7}}"
_MORE = "more|greater|larger|taller|higher|longer|wider|deeper|farther|later"
_LESS = "less|fewer|smaller|shorter|lower|narrower|closer|nearer"
_BEFORE = {
    "at least": rf"(?:not?|nor)(?: be)? (?:{_LESS}) than|at least|minimum(?:(?: \w+){{0,8}} (?:of|is|be))?"
    r"|equal to or (?:greater|more) than|greater than or equal to|equal(?:s|ing)? or exceed(?:s|ing)?",
    "at most": rf"(?:not?|nor)(?: be)? (?:{_MORE}) than|not(?: to)? exceed(?:ing)?|not over|at most|up to|within"
    r"|maximum(?:(?: \w+){0,8} (?:of|is|be))?|equal to or less than|less than or equal to|limited to",
    "more than": rf"(?:{_MORE}|older) than|exceed(?:s|ing)?|in excess of|over",
    "less than": rf"(?:{_LESS}|younger) than|under",
}
_AFTER = {"at least": f"{_MORE}|older|over", "at most": f"{_LESS}|younger|under"}
OPPOSITE = {"at least": "less than", "less than": "at least", "at most": "more than", "more than": "at most", "": ""}


class Figure(NamedTuple):
    start: int
    end: int
    words: str
    """As the language spells it."""
    number: Fraction
    unit: Unit
    """`NUMBER` for a count of things."""


@cache
def _pattern() -> re.Pattern[str]:
    units = "|".join(re.escape(each).replace(r"\ ", r"\.?[ -]") for each in sorted(UNITS, key=len, reverse=True))
    number = rf"(?:{_SPELLED} \((?P<bracketed>{_NUMBER})\)|(?P<digits>{_NUMBER})|(?P<spelled>{_SPELLED}))"
    unit = rf"[ -]?(?:(?:consecutive|calendar|full) )?(?P<unit>{units})(?!\w)"
    return re.compile(rf"\$ ?(?P<money>{_NUMBER})|(?<![\w.,/§-]){number}(?:{unit}|(?= |$))", re.I)


def figures(text: str) -> Iterator[Figure]:
    """A number with no unit is among them.

    >>> [each.words for each in figures("twenty (20) sq. ft., one-half acre, 5%, $1,000.50, six feet ten inches")]
    ['20 square feet', '0.5 acres', '5%', '$1,000.50', '6 feet 10 inches']
    """
    held = None
    for figure in filter(None, map(_figure, _pattern().finditer(text))):
        goes_on = held and text[held.end : figure.start] in (" ", ", ", " and ")
        if held and goes_on and (held.unit, figure.unit) == (UNITS["feet"], UNITS["inches"]):
            figure, held = held._replace(end=figure.end, words=f"{held.words} {figure.words}"), None
        yield from [held] if held else []
        held = figure
    yield from [held] if held else []


def _figure(match: re.Match[str]) -> Figure | None:
    digits = match["money"] or match["bracketed"] or match["digits"]
    try:
        number = parse_number(digits) if digits else spelled(re.findall("[a-z]+", match["spelled"].lower()))
    except ValueError:
        return None
    spelling = (match["unit"] or "$").lower()
    unit = UNITS.get(spelling) or UNITS.get(" ".join(re.split(r"\.?[ -]", spelling)))
    unit = unit if match["unit"] or match["money"] else NUMBER
    if number is None or not unit or "about" in (words := show_quantity(number, unit)):
        return None
    return Figure(match.start(), match.end(), words, number, unit)


def comparison_of(before: str, after: str) -> tuple[str, str]:
    """As the language spells it, and as it is printed."""
    for comparison, words in _AFTER.items():
        if match := re.match(rf"(?: (?:in|of) \w+)? or (?:{words})\b", after, re.I):
            return comparison, match[0].strip()
    for comparison, words in _BEFORE.items():
        if match := re.search(rf"\b({words}) (?:an? |an? (?:total|period|height|distance) of )?$", before, re.I):
            return comparison, match[1].lower()
    return "", ""
