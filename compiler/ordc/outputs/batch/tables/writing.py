"""Writes results as CSV, XLSX or Parquet. No cell becomes a formula."""

from __future__ import annotations

import errno
import io
import json
import math
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import IO, Any

import polars as pl

from ordc.backends.polars.render import SEPARATOR
from ordc.base.diagnostics import Diagnostic, OrdcError
from ordc.base.scratch import scratch_folder
from ordc.outputs.batch.conventions import is_text
from ordc.outputs.batch.extra import require
from ordc.outputs.batch.tables.grid import MAX_COLUMNS, Chunk

MAX_SHEET_ROWS = 2**20
MAX_SHEET_CHARACTERS = 32_767

_FORMULA = r"^(?:[\t\r]|\s*[=+\-@])"
_SIGNED_QUANTITY = r"^\s*(?:-+|[-+]\$?[\d.,]*\d(?:[eE][-+]?\d+)?(?: ?%| [A-Za-z. ]+)?)\s*$"
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_SHEET_DIGITS = 15
_LONGEST_SHEET_NAME = 31
_FIRST_SHEET_DAY = date(1900, 3, 1)


def write_table(chunks: Iterable[Chunk], path: Path, suffix: str) -> None:
    if suffix == ".parquet":
        write_parquet(chunks, path)
    else:
        with path.open("wb") as file:
            write_csv(chunks, file, "\t" if suffix == ".tsv" else ",")


def write_csv(chunks: Iterable[Chunk], file: IO[bytes], delimiter: str) -> None:
    for number, chunk in enumerate(chunks):
        if not number:
            header = _defused(pl.Series(chunk.cells.columns))
            _write_all(file, _lines([pl.Series([name]) for name in header], delimiter))
        _write_all(file, _lines([_defused(_flat(cells)) for cells in chunk.cells.get_columns()], delimiter))


def _write_all(file: IO[bytes], data: memoryview) -> None:
    """An unbuffered stream may take only a part, and reports a full disk at the next try."""
    while data:
        data = data[file.write(data) :]


def _lines(columns: list[pl.Series], delimiter: str) -> memoryview:
    lines = io.BytesIO()
    frame = pl.DataFrame([cells.alias(str(place)) for place, cells in enumerate(columns)])
    frame.write_csv(lines, include_header=False, separator=delimiter)
    return lines.getbuffer()


def _defused(cells: pl.Series) -> pl.Series:
    """An apostrophe goes before any text that a spreadsheet would run."""
    if isinstance(cells.dtype, pl.Enum) and not any(re.match(_FORMULA, word) for word in cells.dtype.categories):
        return cells
    if not is_text(cells):
        return cells
    texts = cells.cast(pl.String)
    if not (suspect := texts.str.contains(_FORMULA)).any():
        return cells
    return pl.select(
        pl.when(suspect & ~texts.str.contains(_SIGNED_QUANTITY)).then("'" + texts).otherwise(texts)
    ).to_series()


def _flat(cells: pl.Series) -> pl.Series:
    """Parquet has types that a sheet lacks."""
    dtype = cells.dtype
    if isinstance(dtype, pl.List | pl.Array) and dtype.inner in (pl.String, pl.Categorical, pl.Enum):
        return cells.cast(pl.List(pl.String)).list.join(SEPARATOR).replace("", "none")
    if dtype.is_nested():
        texts = [
            None if cell is None else json.dumps(cell, default=str, ensure_ascii=False) for cell in cells.to_list()
        ]
        return pl.Series(texts, dtype=pl.String)
    if dtype == pl.Binary:
        return cells.bin.encode("hex")
    return cells.dt.to_string() if dtype == pl.Duration else cells


def write_parquet(chunks: Iterable[Chunk], path: Path) -> None:
    """Polars cannot add to a Parquet file, so each chunk is set aside and then all are streamed into one."""
    with scratch_folder(path.parent) as folder:
        parts: list[Path] = []
        for chunk in chunks:
            parts.append(folder / f"{len(parts)}.parquet")
            with _as_os_error():
                chunk.cells.write_parquet(parts[-1], compression="lz4", statistics=False)
        with _as_os_error():
            pl.scan_parquet(parts, glob=False, hive_partitioning=False).sink_parquet(path)


@contextmanager
def _as_os_error() -> Iterator[None]:
    """Polars, and openpyxl where lxml is installed, report a failed write by exceptions of their own."""
    try:
        yield
    except Exception as cause:
        found = re.search(r"os error (\d+)|\bIO_(\w+)", str(cause))
        if not found or isinstance(cause, OrdcError):
            raise
        raise OSError(int(found[1]) if found[1] else getattr(errno, found[2], errno.EIO), str(cause)) from None


def require_room(rows: int, columns: int) -> None:
    if rows + 1 > MAX_SHEET_ROWS or columns > MAX_COLUMNS:
        raise _too_large(f"a sheet holds at most {MAX_SHEET_ROWS:,} rows and {MAX_COLUMNS:,} columns")


def write_workbook(sheets: Mapping[str, Iterable[Chunk]], path: Path) -> None:
    require("openpyxl")
    import openpyxl

    book = openpyxl.Workbook(write_only=True)
    # openpyxl keeps each sheet in a temporary file, which a killed run would leave for good.
    usual, tempfile.tempdir = tempfile.tempdir, str(path.parent)
    packed = io.BytesIO()
    try:
        with _as_os_error():
            for name, chunks in sheets.items():
                _fill(book.create_sheet(name[:_LONGEST_SHEET_NAME]), chunks)
            book.save(packed)
    finally:
        tempfile.tempdir = usual
    path.write_bytes(packed.getbuffer())


def _fill(sheet: Any, chunks: Iterable[Chunk]) -> None:
    from openpyxl.cell import WriteOnlyCell

    sheet.freeze_panes = "A2"

    def cell_of(value: Any, format: str) -> Any:
        value = _for_a_sheet(value)
        if format == "General" and not (isinstance(value, str) and value.startswith(("=", "#"))):
            return value
        cell = WriteOnlyCell(sheet, value)
        cell.number_format = format
        if isinstance(value, str):
            cell.data_type = "s"
        return cell

    try:
        for row in _sheet_rows(chunks):
            sheet.append([None if value is None else cell_of(value, format) for value, format in row])
    except BaseException:
        # Left open, the sheet would fail again when it is collected, and print a traceback.
        with suppress(Exception):
            sheet.close()
        raise
    sheet.close()


def _sheet_rows(chunks: Iterable[Chunk]) -> Iterator[list[tuple[Any, str]]]:
    for number, chunk in enumerate(chunks):
        if not number:
            yield [(name, "General") for name in chunk.cells.columns]
        flat = pl.DataFrame([_flat(cells).alias(cells.name) for cells in chunk.cells.get_columns()])
        for at, row in enumerate(flat.iter_rows()):
            saved = chunk.saved[at] if chunk.saved else ()
            yield [*saved, *((value, "General") for value in row[len(saved) :])]


def _for_a_sheet(value: Any) -> Any:
    """Text, for a value that a spreadsheet would change."""
    match value:
        case str() if len(value) > MAX_SHEET_CHARACTERS:
            raise _too_large(f'a cell holds at most {MAX_SHEET_CHARACTERS:,} characters, but "{value[:30]}…" has more')
        case str():
            return _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
        case int() | Decimal() if len(Decimal(value).as_tuple().digits) > _SHEET_DIGITS:
            return str(value)
        case float() if not math.isfinite(value):
            return str(value)
        case datetime():
            return value.isoformat() if value.tzinfo or value.date() < _FIRST_SHEET_DAY else value
        case date() if value < _FIRST_SHEET_DAY:
            return value.isoformat()
        case _:
            return value


def _too_large(message: str) -> OrdcError:
    return OrdcError([Diagnostic("too-large", message, help="write the results as CSV or Parquet")])
