"""The shape of a printed table. A source seldom marks its heading row, so the looks of the cells decide."""

from __future__ import annotations

import re
from collections.abc import Sequence

_LONGEST_HEADING = 80


def is_heading(first: Sequence[str], rest: Sequence[Sequence[str]]) -> bool:
    """The first row is data if most of its cells after the first look like the cells below them.

    >>> is_heading(["Up to 40%", "$1,000"], [["Larger", "$25"]]), is_heading(["Year", "2020"], [["Fee", "25"]])
    (False, True)
    """
    if not rest or any(len(cell) > _LONGEST_HEADING and cell.endswith(".") for cell in first):
        return False
    columns = [at for at, cell in enumerate(first) if cell and (at or len(first) == 1)]
    alike = sum(any(_look(row[at]) == _look(first[at]) for row in rest if row[at] != "") for at in columns)
    is_repeated = any(list(row) == list(first) for row in rest)
    return not first[0] or is_repeated or (2 * alike <= len(columns) and (len(first) > 1 or not alike))


def least_width(rows: Sequence[Sequence[str]]) -> int:
    """In letters, with each column as wide as its longest word and its rules."""
    return sum(2 + max(map(len, " ".join(column).split()), default=0) for column in zip(*rows, strict=True))


def _look(cell: str) -> str:
    """Figures of one unit look alike, but a year is not like a quantity."""
    cell = re.sub(r"\b(?:19|20)\d\d\b(?! ?[a-z%])", "year", cell.casefold().rstrip("*¹²³⁴⁵⁶⁷⁸⁹⁰ ."))
    return re.sub(r"\d[\d,./½¼¾]*", "0", cell).replace("feet", "foot").removesuffix("s").removesuffix("e")
