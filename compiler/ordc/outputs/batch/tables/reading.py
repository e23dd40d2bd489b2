"""Opens a table by what the file holds, whatever its name says."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path

import polars as pl

from ordc.base.visit import current_visit
from ordc.outputs.batch.conventions import DecimalMark
from ordc.outputs.batch.extra import require
from ordc.outputs.batch.headers import Headers
from ordc.outputs.batch.tables.delimited import read_delimited
from ordc.outputs.batch.tables.grid import Chunk, Table, refusal

_PARQUET = b"PAR1"
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read_table(
    path: Path, headers: Headers, sheet: str | None, decimal: DecimalMark | None, other_sheets: Collection[str] = ()
) -> Table:
    start = _first_bytes(path)
    if start == _ZIP:
        require("openpyxl")
        from ordc.outputs.batch.tables.workbook import read_workbook

        return read_workbook(path, headers, sheet, "," if decimal == "comma" else ".", other_sheets)
    if start == _OLD_OFFICE:
        message = "this is an old XLS workbook, or one with a password"
        raise refusal(path, "unsupported-file", message, "save it as XLSX with no password, or as CSV")
    if sheet:
        raise refusal(path, "unknown-sheet", "this is not a workbook, so it has no sheets", "leave out --sheet")
    return _read_parquet(path) if start == _PARQUET else read_delimited(path, headers)


def sheet_names(path: Path) -> list[str]:
    """Those that can be seen. Only a workbook has any."""
    if _first_bytes(path) != _ZIP:
        return []
    require("openpyxl")
    from ordc.outputs.batch.tables.workbook import visible_sheets

    return visible_sheets(path)


def _first_bytes(path: Path) -> bytes:
    current_visit().inputs.add(path)
    try:
        if path.exists() and not path.is_file():
            raise OSError(0, "it is not an ordinary file")
        with path.open("rb") as file:
            return file.read(4)
    except OSError as cause:
        message = f"cannot read the table: {str(cause.strerror).lower()}"
        raise refusal(path, "unreadable-file", message, "check the file's name and folder") from None


def _read_parquet(path: Path) -> Table:
    scan = pl.scan_parquet(path.resolve(), glob=False, hive_partitioning=False)
    return Table(_collected(path, scan.head(0)).schema, partial(_parquet_chunks, path, scan))


def _parquet_chunks(path: Path, scan: pl.LazyFrame, rows_at_once: int) -> Iterator[Chunk]:
    height = _collected(path, scan.select(pl.len())).item()
    for start in range(0, height, rows_at_once):
        cells = _collected(path, scan.slice(start, rows_at_once))
        end = start + cells.height
        yield Chunk(cells, pl.int_range(start + 1, end + 1, eager=True), end / height)


def _collected(path: Path, query: pl.LazyFrame) -> pl.DataFrame:
    try:
        return query.collect()
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
        raise refusal(path, "unreadable-file", "this cannot be read as Parquet", "export it again") from None
