"""Warns of a number or date in a rule that its provision's words do not state."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from fractions import Fraction
from functools import cache

from ordc.base.diagnostics import cite
from ordc.base.files import plain
from ordc.front.lowering.context import Context
from ordc.front.syntax.numbers import ORDINALS
from ordc.front.syntax.phrases import PIECE
from ordc.graph.literals import VULGAR, parse_date, parse_number
from ordc.graph.units import UNITS
from ordc.text.document.addresses import ancestors
from ordc.text.document.lints.figures import spelled
from ordc.text.document.model import Paragraph
from ordc.text.document.syntax import pattern

_CHECKED = ("rule", "require", "define", "only", "exempt", "apply")
_CITATION = re.compile(rf"{pattern('address_word')} *[\w(\[][^ ,;]*|(?<=[\w)])[(\[]\w+[)\]]")
_FRACTION = re.compile(r"(?:\d+[ -])?\d+/\d+")
_ONE = ("a", "an", "each", "every", "per")
_IMPLIED: dict[str, Fraction | int] = {
    "half": Fraction(1, 2), "twice": 2, "double": 2, "triple": 3, "dozen": 12, "single": 1, "once": 1,
    "halved": 2, "doubled": 2, "tripled": 3, "quarter": Fraction(1, 4),
    "annual": 1, "annually": 1, "yearly": 1, "monthly": 1, "weekly": 1, "daily": 1, "next": 1, "following": 1,
    **ORDINALS,
}  # fmt: skip
_LONGEST_SPELLING = 8


def check_stated_numbers(context: Context) -> None:
    """The words of the provisions above count too, since an item often finishes its lead-in's sentence.

    A table stands in for a printed one, so its cells are checked only where the provision also prints a table.
    """
    document = context.document

    @cache
    def stated(address: str, in_words: bool) -> frozenset[Fraction | date]:
        text = _CITATION.sub(" ", plain(document.by_address[address].text))
        return frozenset(_spelled_out(text) if in_words else _in_digits(text))

    for span, (formal, value) in context.figures.items():
        above = ancestors(document, formal.address)
        prints_table = above and any(isinstance(part, Paragraph) and part.kind == "table" for part in above[0].body)
        if not value or not above or not (formal.keyword in _CHECKED or (formal.keyword == "table" and prints_table)):
            continue
        if not any(value in stated(provision.address, in_words) for provision in above for in_words in (False, True)):
            context.address = formal.address
            message = f'"{context.wording(span)}" is not in the words of {cite(formal.address)}'
            help = "check it against the text; if it belongs to another provision, name it there with define:"
            context.report("unstated-number", message, span, help, severity="warning")


def _in_digits(text: str) -> Iterator[Fraction | date]:
    for found in (*PIECE.finditer(text), *_FRACTION.finditer(text), *VULGAR.finditer(text)):
        if found.lastgroup == "STRING":
            yield from _in_digits(found[0][1:-1])
        elif found.lastgroup == "DATE" or found[0][-1].isnumeric():
            with suppress(ValueError):
                yield parse_date(found[0]) if found.lastgroup == "DATE" else parse_number(found[0])


def _spelled_out(text: str) -> Iterator[Fraction]:
    words = re.findall(r"[a-z]+|[^a-z\s-]", text.lower())
    taken = 0
    for start, word in enumerate(words):
        if start < taken:
            continue
        longest = _LONGEST_SPELLING if word == "a" or spelled([word]) is not None else 0
        for end in range(min(len(words), start + longest), start, -1):
            if (number := spelled(words[start:end])) is not None:
                taken = end
                yield number
                break
        else:
            if word in _IMPLIED:
                yield Fraction(_IMPLIED[word])
            elif word in _ONE and any(" ".join(words[start + 1 : start + size]) in UNITS for size in (2, 3)):
                yield Fraction(1)
