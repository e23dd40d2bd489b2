"""What every table has, and how its header and its sites are told from the rest of a sheet."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path
from typing import Any

import polars as pl

from ordc.base.diagnostics import Diagnostic, FactError
from ordc.outputs.batch.headers import Headers

SAMPLE_ROWS = 100
"""The header is among this many rows at the top."""
MAX_COLUMNS = 16_384

_TOTAL = r"(?i)^\s*(?:(?:grand |sub-?)?totals?|sum|average)\s*:?\s*$"


@dataclass(frozen=True, slots=True)
class Chunk:
    cells: pl.DataFrame
    rows: pl.Series
    """Their numbers, as a spreadsheet shows them."""
    share: float
    """How much of the file has now been read."""
    faults: pl.Series | None = None
    saved: Sequence[Sequence[tuple[Any, str]]] | None = None
    """From a workbook, each cell's own value and number format."""
    totals: Sequence[int] = ()
    """The rows left out for being totals."""


@dataclass(frozen=True, slots=True)
class Table:
    schema: Mapping[str, pl.DataType]
    chunks: Callable[[int], Iterator[Chunk]]
    """From the top each time, and about so many rows at once."""
    delimiter: str = ","
    is_sheet: bool = False

    def whole(self) -> Chunk:
        chunks = list(self.chunks(2**17))
        faults = [pl.Series("", [None] * len(c.rows), pl.String) if c.faults is None else c.faults for c in chunks]
        return Chunk(
            pl.concat([pl.DataFrame(schema=self.schema), *(chunk.cells for chunk in chunks)]),
            pl.Series([row for chunk in chunks for row in chunk.rows], dtype=pl.Int64),
            1,
            pl.Series([fault for each in faults for fault in each], dtype=pl.String),
            [row for chunk in chunks for row in chunk.saved or ()] or None,
        )


@dataclass(frozen=True, slots=True)
class Head:
    names: list[str]
    skipped: int
    """The rows above the first site."""
    facts: int
    rank: tuple[int, ...]
    """Of two ways to read a file, the greater has the better header."""

    @property
    def schema(self) -> dict[str, pl.DataType]:
        return dict.fromkeys(self.names, pl.String())


def refusal(path: Path, code: str, message: str, help: str = "") -> FactError:
    return FactError([Diagnostic(code, message, help=help)], str(path))


def find_head(rows: Sequence[Sequence[str]], headers: Headers) -> Head | None:
    """The header is the row that names the most facts, or failing that, nearly names them."""
    rows = [row[: MAX_COLUMNS + 1] for row in rows]
    if not any(_filled(row) for row in rows):
        return None
    named = [sum(headers.read(cell) is not None for cell in set(row)) for row in rows]
    near = [0 if any(named) else sum(bool(headers.resembled(cell)) for cell in row[:50]) for row in rows[:10]]
    ranks = [(named[at], near[at] if at < len(near) else 0, _filled(row), -at, len(row)) for at, row in enumerate(rows)]
    at = ranks.index(max(ranks))
    # A header that names no fact, as that of a table of items may, can resemble one when it is left unsplit.
    rank, names = (named[at], int(_filled(rows[at]) > 1), *ranks[at][1:]), list(rows[at])
    for upper in (at - 1, at):
        if 0 <= upper < len(rows) - 1 and (stacked := _stacked(rows[upper], rows[upper + 1], headers)):
            at, names = upper + 1, stacked
            break
    while names and not names[-1].strip() and not any(_filled(row[len(names) - 1 :]) for row in rows[at + 1 :]):
        names.pop()
    with_units = _with_units(names, rows[at + 1], headers) if at + 1 < len(rows) else None
    return Head(with_units or names, at + (2 if with_units else 1), rank[0], rank)


def checked(head: Head | None, headers: Headers, path: Path) -> Head:
    """The same head, with a different name for every column."""
    if head is None:
        raise refusal(path, "empty-table", "the table is empty", "give a row of facts' names, then a row for each site")
    if len(head.names) > MAX_COLUMNS:
        raise refusal(path, "too-large", f"the table has more than the limit of {MAX_COLUMNS:,} columns")
    headers.match(head.names)
    names: dict[str, None] = {}
    written = set(head.names)
    for place, name in enumerate(head.names, 1):
        if not name.strip() or name in names:
            name = f"{name} (column {place})" if name.strip() else f"column {place}"
            while name in written:
                name += "_"
        names[name] = None
    return replace(head, names=list(names))


def sites_only(chunk: Chunk) -> Chunk:
    """Without its empty rows and its totals. A row with a fault stays."""
    first, *others = chunk.cells.get_columns()
    suspects = (first.str.strip_chars().fill_null("") == "") | first.str.contains(_TOTAL)
    if not suspects.any():
        return chunk
    # In a table of one column, an empty cell that was written as such is a site with its fact missing.
    trimmed = [pl.lit(cells).str.strip_chars().replace("", None) for cells in (first, *others)]
    empty = pl.select(pl.coalesce(trimmed).is_null()).to_series() if others else first.is_null()
    # A total has nothing but numbers after its label.
    figures = [cells.str.contains(r"^[-+$\d\s.,%]*$|^=").fill_null(True) for cells in others]
    total = pl.select(
        pl.all_horizontal(first.str.contains(_TOTAL).fill_null(False), bool(others), *figures)
    ).to_series()
    kept = ~(empty | total) if chunk.faults is None else ~(empty | total) | chunk.faults.is_not_null()
    return Chunk(
        chunk.cells.filter(kept),
        chunk.rows.filter(kept),
        chunk.share,
        None if chunk.faults is None else chunk.faults.filter(kept),
        None if chunk.saved is None else [row for row, keep in zip(chunk.saved, kept, strict=True) if keep],
        chunk.rows.filter(total & ~kept).to_list(),
    )


def _filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _stacked(upper: Sequence[str], lower: Sequence[str], headers: Headers) -> list[str] | None:
    """The names of a header in two rows: each row names facts, and the lower is blank under those of the upper."""
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    below_facts = [below for above, below in pairs if headers.read(above)]
    if not below_facts or _filled(below_facts) or not any(map(headers.read, lower)):
        return None
    return [below if below.strip() else above for above, below in pairs]


def _with_units(names: Sequence[str], below: Sequence[str], headers: Headers) -> list[str] | None:
    """The names with their units, if the row below holds units and no fact."""
    joined, some_unit = list(names), False
    for place, (name, note) in enumerate(zip(names, below, strict=False)):
        heading = headers.read(name)
        if heading and note.strip() and note != name:
            if not (noted := headers.annotated(heading.fact, note)) or (heading.unit and noted.unit != heading.unit):
                return None
            some_unit |= noted.unit is not None and heading.fact.type.kind == "number"
            joined[place] = name if heading.note or not noted.note else f"{name} ({noted.note})"
    return joined if some_unit else None
