"""A cell that is merged down over several rows shows its value in each."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import IO, Any

from openpyxl.utils import column_index_from_string

Cell = tuple[Any, str]
"""A value and its number format."""
BLANK: Cell = (None, "General")

Merges = dict[int, dict[int, int]]
"""By first row and then by column, the last row. Rows count from 1, and columns from 0."""

_MERGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})["']""")
_OVERLAP = 100


def read_merges(sheet_xml: IO[bytes]) -> Merges:
    """openpyxl does not give them for a sheet that it streams."""
    merges: Merges = defaultdict(dict)
    block = b""
    while more := sheet_xml.read(2**20):
        block = block[-_OVERLAP:] + more
        for column, first, last in _MERGE.findall(block):
            merges[int(first)][column_index_from_string(column.decode()) - 1] = int(last)
    return dict(merges)


def filled_down(rows: Iterable[list[Cell]], merges: Merges) -> Iterator[list[Cell]]:
    """A row with nothing of its own stays empty: it only makes the row above it taller."""
    running: dict[int, tuple[int, Cell]] = {}
    for number, row in enumerate(rows, 1):
        running = {column: merge for column, merge in running.items() if merge[0] >= number}
        if running and any(cell is not BLANK for column, cell in enumerate(row) if column not in running):
            row += [BLANK] * (max(running) + 1 - len(row))
            for column, (_, cell) in running.items():
                row[column] = cell
        running |= {column: (last, row[column]) for column, last in merges.get(number, {}).items() if column < len(row)}
        yield row
