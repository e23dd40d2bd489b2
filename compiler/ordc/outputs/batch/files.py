"""From a table in one file to its results in another."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import IO

import polars as pl

from ordc.base.files import replacing
from ordc.graph.program import Program
from ordc.outputs.batch.conventions import DecimalMark
from ordc.outputs.batch.engine import Batch, Request
from ordc.outputs.batch.headers import Headers
from ordc.outputs.batch.items import Join, list_named, require_list
from ordc.outputs.batch.summary import Summary
from ordc.outputs.batch.tables import writing
from ordc.outputs.batch.tables.grid import Chunk
from ordc.outputs.batch.tables.reading import read_table, sheet_names

_CELLS_AT_ONCE = 8_000_000
_MOST_ROWS, _FEWEST_ROWS = 2**17, 2**10


class Tables:
    """A table of sites whose header has been read, with the tables of its items."""

    def __init__(
        self, program: Program, path: Path, sheet: str | None, items: Mapping[str, str], decimal: DecimalMark | None
    ) -> None:
        headers = Headers(program)
        places = _item_places(program, path, sheet, items)
        others = [name for file, name in places.values() if file == path and name]
        self.sites = read_table(path, headers, sheet, decimal, others)
        self._items = {level: read_table(file, headers, name, decimal) for level, (file, name) in places.items()}
        self._chunks = {level: each.whole() for level, each in self._items.items()}

    def deciders(self, program: Program, request: Request, key: str | None) -> tuple[Batch, Join | None]:
        """`program` may be another version, which is not given the tables of lists that it lacks."""
        chunks = {level: chunk for level, chunk in self._chunks.items() if level in program.lists}
        batch = Batch(
            program, request, self.sites.schema, self.cells, self.sites.delimiter, is_joined=bool(self._items)
        )
        delimiters = {level: each.delimiter for level, each in self._items.items()}
        return batch, Join(batch, self.cells, chunks, key, delimiters) if chunks else None

    def cells(self) -> Iterator[pl.DataFrame]:
        return (chunk.cells for chunk in self.chunks(0))

    def chunks(self, added: int) -> Iterator[Chunk]:
        """With room for so many `added` columns. One at least, so that a table with no sites still gets its header."""
        width = len(self.sites.schema) + added
        chunks = self.sites.chunks(max(_FEWEST_ROWS, min(_MOST_ROWS, _CELLS_AT_ONCE // max(width, 1))))
        yield next(chunks, None) or Chunk(pl.DataFrame(schema=self.sites.schema), pl.Series(dtype=pl.Int64), 1)
        yield from chunks


class Job:
    def __init__(
        self, program: Program, request: Request, path: Path, sheet: str | None,
        items: Mapping[str, str] | None = None, key: str | None = None,
    ) -> None:  # fmt: skip
        self._tables = Tables(program, path, sheet, items or {}, request.decimal)
        self.batch, self._join = self._tables.deciders(program, request.as_asked(program), key)
        self._items = self._join.tables if self._join else {}
        self.warnings = [*self.batch.warnings, *(each for t in self._items.values() for each in t.batch.warnings)]

    def files(self, target: Path) -> dict[str, Path]:
        """By the key of each list, and under "" for the sites. One workbook holds them all."""
        levels = () if target.suffix.lower() == ".xlsx" else self._items
        return {"": target} | {level: target.with_suffix(f".{level}{target.suffix}") for level in levels}

    @property
    def has_items(self) -> bool:
        return bool(self._items)

    def write(self, target: Path | IO[bytes], progress: Callable[[float], None]) -> Summary:
        """A stream gets the sites as CSV, and a file what its name calls for."""
        summary = Summary(self.batch, join=self._join)
        tables = {"": self._decided(summary, progress)} | {level: self._item_results(level) for level in self._items}
        if not isinstance(target, Path):
            writing.write_csv(tables[""], target, ",")
            return summary
        with ExitStack() as stack:
            scratches = {level: stack.enter_context(replacing(file)) for level, file in self.files(target).items()}
            if target.suffix.lower() == ".xlsx":
                self._require_room()
                writing.write_workbook({level or "Results": each for level, each in tables.items()}, scratches[""])
            else:
                for level, scratch in scratches.items():
                    writing.write_table(tables[level], scratch, target.suffix.lower())
        return summary

    def _require_room(self) -> None:
        """Counting rows is quick beside deciding and writing them. What came from a sheet has room on one."""
        sites = self._tables.sites
        width = len(sites.schema) + len(self.batch.names.outputs) + 1
        for height in accumulate(() if sites.is_sheet else (cells.height for cells in self._tables.cells()), initial=0):
            writing.require_room(height, width)
        for table in self._items.values():
            writing.require_room(table.chunk.cells.height, table.chunk.cells.width + len(table.batch.names.outputs) + 1)

    def _item_results(self, level: str) -> Iterator[Chunk]:
        """To be taken once every site has been decided."""
        yield replace(self._items[level].chunk, cells=self._items[level].results())

    def _decided(self, summary: Summary, progress: Callable[[float], None]) -> Iterator[Chunk]:
        for chunk in self._tables.chunks(len(self.batch.names.outputs)):
            results = (self._join or self.batch).decide(chunk.cells, chunk.faults)
            summary.add(chunk, results)
            progress(chunk.share)
            yield replace(chunk, cells=self.batch.beside(chunk.cells, results))
        if self._join:
            summary.add_items(self._join)


def _item_places(
    program: Program, path: Path, sheet: str | None, asked: Mapping[str, str]
) -> dict[str, tuple[Path, str | None]]:
    """The file and the sheet of each list. Beside the sheet of sites, one that has a list's name holds that list."""
    sheets = sheet_names(path) if program.lists else []
    spare = [name for name in sheets if len(sheets) > 1 and name.casefold() != (sheet or "").casefold()]
    places: dict[str, tuple[Path, str | None]] = {
        level: (path, name) for name in spare if (level := list_named(program, name))
    }
    for name, where in asked.items():
        is_sheet = where.casefold() in map(str.casefold, sheets)
        places[require_list(program, name)] = (path, where) if is_sheet else (Path(where), None)
    return places
