"""Reads CSV and its kin. Polars splits the stretches that are regular, and `csv` the rest, row by row."""

from __future__ import annotations

import csv
import io
import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, pairwise
from pathlib import Path
from typing import TextIO

import polars as pl

from ordc.base.decoding import decoded_file
from ordc.base.diagnostics import FactError
from ordc.outputs.batch.headers import Headers
from ordc.outputs.batch.tables.grid import SAMPLE_ROWS, Chunk, Head, Table, checked, find_head, refusal, sites_only

MAX_ROW_CHARACTERS = 2**24

_DELIMITERS = ",;\t|"
_LARGEST_BLOCK = 2**24
_WIDEST_REGULAR = 1000


@dataclass(frozen=True, slots=True)
class _Dialect:
    path: Path
    encoding: str
    delimiter: str
    spaced: bool = True
    """A space follows each delimiter."""
    longest: int = 0
    """The cells that a row may have, blank ones at its end included."""

    def open(self) -> TextIO:
        file = self.path.open(encoding=self.encoding, errors="replace", newline="")
        if file.read(1) != "\ufeff":
            file.seek(0)
        return file


@dataclass(frozen=True, slots=True)
class _Record:
    cells: list[str]
    fault: str | None = None


def read_delimited(path: Path, headers: Headers) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_CHARACTERS))
    text, encoding = decoded_file(_telling_bytes(path), path, FactError)
    # With no byte-order mark, UTF-16 passes for text that is full of NULs. Like the delimiter, the header settles it.
    is_wide = "\0" in text.partition("\n")[0]
    encodings = ("utf-16-le", "utf-16-be") if is_wide else (encoding,)
    dialects = [_Dialect(path, each, delimiter) for each in encodings for delimiter in _DELIMITERS]
    heads = {dialect: find_head(_sample(dialect), headers) for dialect in dialects}
    dialect = max(dialects, key=lambda dialect: head.rank if (head := heads[dialect]) else ())
    if is_wide and not any(head and head.facts for head in heads.values()):
        raise refusal(path, "not-text", "this is not a CSV, XLSX or Parquet file", "save it as one of those")
    head = checked(heads[dialect], headers, path)
    as_written = _sample(replace(dialect, spaced=False))
    header, lengths = as_written[head.skipped - 1], [len(row) for row in as_written[head.skipped :] if row]
    spaced = len(header) > 1 and all(cell.startswith(" ") for cell in header[1:] if cell)
    longest = max(len(header), min(lengths) if len(lengths) > 1 else 0)
    dialect = replace(dialect, spaced=spaced, longest=longest)
    row_size = sum(len(cell) + 1 for row in as_written for cell in row) // len(as_written) + 1
    return Table(head.schema, partial(_chunks, dialect, head, row_size), dialect.delimiter)


def _telling_bytes(path: Path) -> bytes:
    """A table may not fit in memory, so its first block and those that are not ASCII stand for it."""
    kept = bytearray()
    with path.open("rb") as file:
        while len(kept) < _LARGEST_BLOCK and (block := bytearray(file.read(2**16))):
            while block[-1] > 127 and (rest := file.read(4)):
                block += rest
            kept += block if not kept or not block.isascii() else b""
    return bytes(kept)


def _sample(dialect: _Dialect) -> list[list[str]]:
    with dialect.open() as file:
        return [record.cells for record in islice(_Lines(file, dialect).records(), SAMPLE_ROWS)]


class _Lines:
    """A file's lines, some of which may have been put back."""

    def __init__(self, file: TextIO, dialect: _Dialect) -> None:
        self._file, self._dialect = file, dialect
        self.waiting: deque[str] = deque()
        self._taken: list[str] = []

    def fresh(self) -> str:
        line = self._file.readline(MAX_ROW_CHARACTERS)
        if len(line) == MAX_ROW_CHARACTERS:
            message = f"a row is longer than the limit of {MAX_ROW_CHARACTERS:,} characters"
            raise refusal(self._dialect.path, "too-large", message)
        return line

    def _next(self) -> str:
        self._taken.append(self.waiting.popleft() if self.waiting else self.fresh())
        return self._taken[-1]

    def records(self) -> Iterator[_Record]:
        """A quote that is never closed spoils its own line alone."""
        split = partial(csv.reader, delimiter=self._dialect.delimiter, skipinitialspace=self._dialect.spaced)
        reader = split(iter(self._next, ""), strict=True)
        while True:
            self._taken.clear()
            try:
                yield _Record(next(reader))
            except StopIteration:
                return
            except csv.Error:
                line, *rest = filter(None, self._taken)
                self.waiting.extendleft(reversed(rest))
                reader = split(iter(self._next, ""), strict=True)
                if line.count('"') % 2:
                    cells = line.rstrip("\r\n").split(self._dialect.delimiter)
                    yield _Record(cells, "a quotation mark in this row is never closed")
                else:
                    yield _Record(next(split([line.rstrip("\r\n")])))


def _chunks(dialect: _Dialect, head: Head, row_size: int, rows_at_once: int) -> Iterator[Chunk]:
    size = dialect.path.stat().st_size
    with dialect.open() as file:
        lines = _Lines(file, dialect)
        records = lines.records()
        deque(islice(records, head.skipped), maxlen=0)
        done, read = head.skipped, 0
        while block := "".join(lines.waiting) + file.read(min(row_size * rows_at_once, _LARGEST_BLOCK)) + lines.fresh():
            lines.waiting.clear()
            cells, faults = _regular(block, dialect, head), None
            if cells is None:
                lines.waiting.extend(io.StringIO(block, newline=""))
                cells, faults = _irregular(lines, records, dialect, head)
            rows = pl.int_range(done + 1, done + 1 + cells.height, eager=True)
            done, read = done + cells.height, read + len(block)
            yield sites_only(Chunk(cells, rows, read / size, faults))


def _regular(block: str, dialect: _Dialect, head: Head) -> pl.DataFrame | None:
    """The block's cells, if each row has the header's number and every quote is in its place."""
    width = len(head.names)
    if dialect.spaced or not 1 < width <= _WIDEST_REGULAR or block.startswith("\ufeff"):
        return None
    mark = re.escape(dialect.delimiter).replace("\\\t", "\\t")
    cell = rf'(?:[^{mark}"\r\n]*|"(?:[^"]|"")*")'
    with suppress(pl.exceptions.PolarsError):
        if pl.Series([block]).str.contains(rf"\A(?:{cell}(?:{mark}{cell}){{{width - 1}}}(?:\r?\n|\z))*\z").item():
            schema = dict.fromkeys(map(str, range(width)), pl.String)
            cells = pl.read_csv(block.encode(), has_header=False, separator=dialect.delimiter, schema=schema)
            return pl.DataFrame([each.alias(name) for each, name in zip(cells, head.names, strict=True)])
    return None


def _irregular(
    lines: _Lines, records: Iterator[_Record], dialect: _Dialect, head: Head
) -> tuple[pl.DataFrame, pl.Series | None]:
    width = len(head.names)
    rows: list[Sequence[str | None]] = []
    faults = []
    while lines.waiting:
        record = next(records)
        cells = record.cells
        faults.append(record.fault or (_overflow(cells, width, dialect) if len(cells) > width else None))
        rows.append(cells if len(cells) == width else [*cells[:width], *[None] * (width - len(cells))])
    columns = [pl.Series(name, each, pl.String) for name, each in zip(head.names, zip(*rows, strict=True), strict=True)]
    frame = pl.DataFrame([each.replace("", None) if width > 1 else each for each in columns])
    return frame, pl.Series(faults, dtype=pl.String) if any(faults) else None


def _overflow(cells: Sequence[str], width: int, dialect: _Dialect) -> str | None:
    """Blank cells past the last column do no harm, unless a comma inside a number has pushed them there."""
    extra = [cell for cell in cells[width:] if cell.strip()]
    split_number = dialect.delimiter == "," and any(a[-1:].isdigit() and b[:1].isdigit() for a, b in pairwise(cells))
    if not extra and not (split_number and len(cells) > dialect.longest):
        return None
    left_over = f' (left over: "{dialect.delimiter.join(extra)}")' if extra else ""
    cause = "write decimals with a point, and " if split_number else ""
    return (
        f"this row has {len(cells)} cells, but the header has {width}{left_over}; "
        f'{cause}put quotes around a cell that holds "{dialect.delimiter}"'
    )
