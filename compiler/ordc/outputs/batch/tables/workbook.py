"""Reads XLSX. A cell becomes the text that says what the sheet shows: 35%, 2025-07-01, 00123."""

from __future__ import annotations

import re
import warnings
import zipfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from datetime import datetime, time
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
from ordc.outputs.batch.tables.formats import shown_number, shown_text, to_shown_digits
from ordc.outputs.batch.tables.grid import SAMPLE_ROWS, Chunk, Head, Table, checked, find_head, refusal, sites_only
from ordc.outputs.batch.tables.merges import BLANK, Cell, Merges, filled_down, read_merges

MAX_UNPACKED_BYTES = 2**31

_ROWS_AT_ONCE = 10_000
_TO_THE_MINUTE = re.compile(r"(?i)(?:\[\$[^]]*\])?hh?:mm(?:\\? ?AM/PM)?(?:;@)?")
_STRICT = b"purl.oclc.org/ooxml/spreadsheetml"


@dataclass(frozen=True, slots=True, eq=False)
class _Sheet:
    path: Path
    name: str
    decimal_mark: str
    uncalculated: bool
    """A program wrote the file, and put 0 for each formula's result."""
    merges: Merges


def _contents(path: Path) -> bytes:
    """The part that lists the sheets."""
    with _reading(path), zipfile.ZipFile(path) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
            message = f"unpacked, the workbook is larger than the limit of {MAX_UNPACKED_BYTES // 2**30} GB"
            raise refusal(path, "too-large", message, "save it as CSV")
        contents = archive.read("xl/workbook.xml")
    if _STRICT in contents:
        help = 'save it as "Excel Workbook (.xlsx)", or as CSV'
        raise refusal(path, "unsupported-file", "this workbook is saved as Strict Open XML", help)
    return contents


def visible_sheets(path: Path) -> list[str]:
    _contents(path)
    with _reading(path), _opened(path) as book:
        return [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]


def read_workbook(
    path: Path, headers: Headers, wanted: str | None, decimal_mark: str, other_sheets: Collection[str] = ()
) -> Table:
    uncalculated = bool(re.search(rb'fullCalcOnLoad="(1|true)"', _contents(path)))
    with _reading(path), _opened(path) as book:
        names = [sheet.title for sheet in book.worksheets if wanted or sheet.sheet_state == "visible"]
        names = [name for name in names if wanted or name.casefold() not in map(str.casefold, other_sheets)]
        chosen = [name for name in names if not wanted or name.casefold() == wanted.casefold()]
        if wanted and not chosen:
            help = did_you_mean(wanted, names) or f"its sheets are {_quoted(names)}"
            raise refusal(path, "unknown-sheet", f'the workbook has no sheet "{wanted}"', help)
        sheets = [_Sheet(path, name, decimal_mark, uncalculated, _merges(book[name])) for name in chosen]
        heads = {sheet: head for sheet in sheets if (head := find_head(_sample(book, sheet), headers))}
    # A sheet of notes may well name one fact in a row, but not several.
    rivals = [sheet for sheet in heads if heads[sheet].facts > 1] or [sheet for sheet in heads if heads[sheet].facts]
    if len(rivals) > 1:
        message = f"the sheets {_quoted([sheet.name for sheet in rivals])} could each be the table of sites"
        raise refusal(path, "ambiguous-table", message, "choose one with --sheet")
    sheet = max(rivals or heads, key=lambda sheet: heads[sheet].rank, default=None)
    head = checked(heads[sheet] if sheet else None, headers, path)
    assert sheet
    return Table(head.schema, partial(_chunks, sheet, head), is_sheet=True)


def _merges(worksheet: Any) -> Merges:
    with worksheet._get_source() as xml:
        return read_merges(xml)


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


def _rows(book: Any, sheet: _Sheet) -> Iterator[list[Cell]]:
    return filled_down(_own_rows(book, sheet), sheet.merges)


def _own_rows(book: Any, sheet: _Sheet) -> Iterator[list[Cell]]:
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


def _cell(cell: Any, result: Any, sheet: _Sheet) -> Cell:
    value = result.value
    is_unsaved = (value is None and result.data_type != "str") or (sheet.uncalculated and value == 0)
    if cell.data_type == "f" and is_unsaved:
        value = getattr(cell.value, "text", cell.value)
        value = value if isinstance(value, str) else "="
    elif isinstance(value, float):
        value = to_shown_digits(value)
    return BLANK if value is None else (unescape(value) if isinstance(value, str) else value, cell.number_format)


def _text(cell: Cell, sheet: _Sheet) -> str | None:
    value, format = cell
    match value:
        case None:
            return None
        case str():
            return shown_text(value, format)
        case bool():
            return str(value).upper()
        case int() | float():
            return shown_number(value, format, sheet.decimal_mark)
        case datetime() | time() if _TO_THE_MINUTE.fullmatch(format):
            return f"{value:%H:%M}"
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
            saved = [[*row[:width], *[BLANK] * (width - len(row))] for row in batch]
            cells = pl.DataFrame([[_text(cell, sheet) for cell in row] for row in saved], head.schema, orient="row")
            faults = pl.Series([_overflow(row[width:], sheet) for row in batch], dtype=pl.String)
            numbers = pl.int_range(done + 1, done + 1 + len(batch), eager=True)
            done += len(batch)
            yield sites_only(Chunk(cells, numbers, done / max(height, done), faults, saved))


def _overflow(cells: Sequence[Cell], sheet: _Sheet) -> str | None:
    texts = [text for cell in cells if (text := _text(cell, sheet)) and text.strip()]
    return f"this row has {_quoted(texts)} beyond the last column; give that column a header" if texts else None
