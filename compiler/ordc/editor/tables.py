"""Lines up the bars of a table."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from itertools import zip_longest

_FORMAL_CELL = re.compile(r'\|((?:["“„][^"“”]*["”]|[^|])*+)')
_PRINTED_CELL = re.compile(r"\|((?:\\.|[^|])*+)")
_RULED = re.compile(r"\|[ :|]*-[-: |]*")
_WIDEST = 60
"""A longer cell juts out, rather than push its whole column off the screen."""


def cells(row: str, *, formal: bool = False) -> list[str]:
    found = [cell.strip() for cell in (_FORMAL_CELL if formal else _PRINTED_CELL).findall(row)]
    found = found[:-1] if len(found) > 1 and not found[-1] else found
    return [re.sub("-+", "---", cell) for cell in found] if _is_ruled(row) else found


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
        fill = _stretched if _is_ruled(row) else _padded
        lines.append(f"| {' | '.join(map(fill, texts, widths))} |")
    return lines


def _is_ruled(row: str) -> bool:
    """A row of single dashes says "none" in each cell; it is not a rule under the heading."""
    return "--" in row and _RULED.fullmatch(row) is not None


def _padded(cell: str, width: int) -> str:
    return cell + " " * (width - _width(cell))


def _stretched(cell: str, width: int) -> str:
    return _padded(cell.replace("-", "-" * (1 + max(0, width - len(cell))), 1), width)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in text if not unicodedata.combining(each))
