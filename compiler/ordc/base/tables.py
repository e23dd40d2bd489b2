"""Tables written a row to a line, with bars between the cells."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from itertools import zip_longest

_FORMAL_CELL = re.compile(r'\|((?:["“„][^"“”]*["”]|[^|])*+)')
_PRINTED_CELL = re.compile(r"\|((?:\\.|[^|])*+)")
_RULED = re.compile(r"\|[ :|]*-[-: |]*")
_TYPED_DASHES = 2
"""A rule may be typed this short; aligning draws it out."""
_WIDEST = 60
"""A longer cell juts out, rather than push its whole column off the screen."""


def is_ruled(row: str, dashes: int = 3) -> bool:
    """Whether it is the rule under a heading. A row of shorter dashes says "none" in each cell."""
    return "-" * dashes in row and _RULED.fullmatch(row) is not None


def cell_spans(row: str) -> list[tuple[int, int]]:
    r"""Where the words of each printed cell start and end. A bar after a backslash is one of the words.

    >>> cell_spans(r"| a | b\|c |")
    [(2, 3), (6, 10)]
    """
    spans = [(cell.end(1) - len(cell[1].lstrip()), len(cell[1].strip())) for cell in _PRINTED_CELL.finditer(row)]
    return [(start, start + length) for start, length in (spans if spans and spans[-1][1] else spans[:-1])]


def unescaped(words: str) -> str:
    """A cell's words as they are read."""
    return words.replace("\\|", "|")


def cells(row: str, *, formal: bool = False) -> list[str]:
    found = [cell.strip() for cell in (_FORMAL_CELL if formal else _PRINTED_CELL).findall(row)]
    found = found[:-1] if len(found) > 1 and not found[-1] else found
    return [re.sub("-+", "---", cell) for cell in found] if is_ruled(row, _TYPED_DASHES) else found


def aligned(rows: Sequence[str], *, formal: bool) -> list[str]:
    """
    >>> aligned(['|"a"|1 foot', '| "bcd" |  20 feet |'], formal=True)
    ['| "a"   | 1 foot  |', '| "bcd" | 20 feet |']
    """
    grid = [cells(row, formal=formal) for row in rows]
    columns = zip_longest(*grid, fillvalue="")
    widths = [max((size for size in map(_width, column) if size <= _WIDEST), default=0) for column in columns]
    lines = []
    for row, texts in zip(rows, grid, strict=True):
        fill = _stretched if is_ruled(row, _TYPED_DASHES) else _padded
        lines.append(f"| {' | '.join(map(fill, texts, widths))} |")
    return lines


def _padded(cell: str, width: int) -> str:
    return cell + " " * (width - _width(cell))


def _stretched(cell: str, width: int) -> str:
    return _padded(cell.replace("-", "-" * (1 + max(0, width - len(cell))), 1), width)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in text if not unicodedata.combining(each))
