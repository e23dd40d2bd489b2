"""Reads XLSX. A cell becomes the text that says what the sheet shows: 35%, 2025-07-01, 00123."""

from __future__ import annotations

import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from datetime import datetime, time
from decimal import Decimal
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl
import polars as pl
from openpyxl.utils.escape import unescape

from ordc.base.diagnostics import OrdcError
from ordc.base.words import did_you_mean, listed
from ordc.outputs.batch.headers import Headers
from ordc.outputs.batch.tables.grid import SAMPLE_ROWS, Chunk, Head, Table, checked, find_head, refusal, sites_only

MAX_UNPACKED_BYTES = 2**31

_ROWS_AT_ONCE = 10_000
_LITERAL_IN_FORMAT = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')
_BLANK = (None, "General")

_Cell = tuple[Any, str]
"""A value and its number format."""


@dataclass(frozen=True, slots=True)
class _Sheet:
    path: Path
    name: str
    decimal_mark: str
    uncalculated: bool
    """A program wrote the file, and put 0 for each formula's result."""


def read_workbook(path: Path, headers: Headers, wanted: str | None, decimal_mark: str) -> Table:
    with _reading(path), zipfile.ZipFile(path) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
            message = f"unpacked, the workbook is larger than the limit of {MAX_UNPACKED_BYTES // 2**30} GB"
            raise refusal(path, "too-large", message, "save it as CSV")
        uncalculated = bool(re.search(rb'fullCalcOnLoad="(1|true)"', archive.read("xl/workbook.xml")))
    with _reading(path), _opened(path) as book:
        names = [sheet.title for sheet in book.worksheets if wanted or sheet.sheet_state == "visible"]
        chosen = [name for name in names if not wanted or name.casefold() == wanted.casefold()]
        if wanted and not chosen:
            help = did_you_mean(wanted, names) or f"its sheets are {_quoted(names)}"
            raise refusal(path, "unknown-sheet", f'the workbook has no sheet "{wanted}"', help)
        sheets = [_Sheet(path, name, decimal_mark, uncalculated) for name in chosen]
        heads = {sheet: head for sheet in sheets if (head := find_head(_sample(book, sheet), headers))}
    # A sheet of notes may well name one fact in a row, but not several.
    rivals = [sheet for sheet in heads if heads[sheet].facts > 1] or [sheet for sheet in heads if heads[sheet].facts]
    if len(rivals) > 1:
        message = f"the sheets {_quoted([sheet.name for sheet in rivals])} could each be the table of sites"
        raise refusal(path, "ambiguous-table", message, "choose one with --sheet")
    sheet = max(rivals or heads, key=lambda sheet: heads[sheet].rank, default=None)
    head = checked(heads[sheet] if sheet else None, headers, path)
    assert sheet
    return Table(head.schema, partial(_chunks, sheet, head))


def _quoted(names: Sequence[str]) -> str:
    return listed([f'"{name}"' for name in names])


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    """A damaged workbook makes openpyxl raise nearly anything, and a sound one makes it warn of styles."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except OrdcError:
        raise
    except Exception:
        help = "open it in a spreadsheet, and save it as XLSX or CSV"
        raise refusal(path, "unreadable-file", "this cannot be read as an XLSX workbook", help) from None


@contextmanager
def _opened(path: Path, results: bool = False) -> Iterator[Any]:
    with path.open("rb") as file, closing(openpyxl.load_workbook(file, read_only=True, data_only=results)) as book:
        yield book


def _sample(book: Any, sheet: _Sheet) -> list[list[str]]:
    return [[_text(cell, sheet) or "" for cell in row] for row in islice(_rows(book, sheet), SAMPLE_ROWS)]


def _rows(book: Any, sheet: _Sheet) -> Iterator[list[_Cell]]:
    """openpyxl gives formulas or their results, never both, so a sheet with formulas is read twice over."""

    def rows_of(book: Any) -> Any:
        book[sheet.name].reset_dimensions()
        return book[sheet.name].iter_rows()

    with ExitStack() as stack:
        results = None
        for number, row in enumerate(rows_of(book)):
            if results is None and any(cell.data_type == "f" for cell in row):
                results = islice(rows_of(stack.enter_context(_opened(sheet.path, results=True))), number, None)
            calculated = next(results) if results else row
            yield [_cell(cell, result, sheet) for cell, result in zip(row, calculated, strict=True)]


def _cell(cell: Any, result: Any, sheet: _Sheet) -> _Cell:
    value = result.value
    if cell.data_type == "f":
        if (value is None and result.data_type != "str") or (sheet.uncalculated and value == 0):
            value = getattr(cell.value, "text", cell.value)
            value = value if isinstance(value, str) else "="
        elif isinstance(value, float):
            # A spreadsheet shows 15 digits, and so 1890 where its arithmetic gave 1889.9999999999998.
            value = float(f"{value:.15g}")
    return _BLANK if value is None else (unescape(value) if isinstance(value, str) else value, cell.number_format)


def _text(cell: _Cell, sheet: _Sheet) -> str | None:
    value, format = cell
    match value:
        case None | str():
            return value
        case bool():
            return str(value).upper()
        case int() | float():
            is_percent = "%" in format and "%" in _LITERAL_IN_FORMAT.sub("", format)
            digits = f"{Decimal(repr(value)).scaleb(2 if is_percent else 0).normalize():f}"
            digits = digits.zfill(len(format)) if not format.strip("0") else digits
            return digits.replace(".", sheet.decimal_mark) + ("%" if is_percent else "")
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case _:
            return str(value)


def _chunks(sheet: _Sheet, head: Head, rows_at_once: int) -> Iterator[Chunk]:
    width, done = len(head.names), head.skipped
    with ExitStack() as stack:
        with _reading(sheet.path):
            book = stack.enter_context(_opened(sheet.path))
            height = book[sheet.name].max_row or 0
        rows = islice(_rows(book, sheet), done, None)
        while True:
            with _reading(sheet.path):
                batch = list(islice(rows, min(rows_at_once, _ROWS_AT_ONCE)))
            if not batch:
                return
            saved = [[*row[:width], *[_BLANK] * (width - len(row))] for row in batch]
            cells = pl.DataFrame([[_text(cell, sheet) for cell in row] for row in saved], head.schema, orient="row")
            faults = pl.Series([_overflow(row[width:], sheet) for row in batch], dtype=pl.String)
            numbers = pl.int_range(done + 1, done + 1 + len(batch), eager=True)
            done += len(batch)
            yield sites_only(Chunk(cells, numbers, done / max(height, done), faults, saved))


def _overflow(cells: Sequence[_Cell], sheet: _Sheet) -> str | None:
    texts = [text for cell in cells if (text := _text(cell, sheet)) and text.strip()]
    return f"this row has {_quoted(texts)} beyond the last column; give that column a header" if texts else None
