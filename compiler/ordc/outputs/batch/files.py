"""From a table in one file to its results in another."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO

import polars as pl

from ordc.base.files import replacing
from ordc.graph.program import Program
from ordc.outputs.batch.engine import Batch, Request
from ordc.outputs.batch.headers import Headers
from ordc.outputs.batch.summary import Summary
from ordc.outputs.batch.tables import writing
from ordc.outputs.batch.tables.grid import Chunk
from ordc.outputs.batch.tables.reading import read_table

_CELLS_AT_ONCE = 8_000_000
_MOST_ROWS, _FEWEST_ROWS = 2**17, 2**10


class Job:
    """A table whose header has been read."""

    def __init__(self, program: Program, request: Request, path: Path, sheet: str | None) -> None:
        self._table = table = read_table(path, Headers(program), sheet, request.decimal)
        self.batch = Batch(program, request, table.schema, self._cells, table.delimiter)

    def write(self, target: Path | IO[bytes], progress: Callable[[float], None]) -> Summary:
        """A stream gets CSV, and a file what its name calls for."""
        summary = Summary(self.batch)
        chunks = self._decided(summary, progress)
        if not isinstance(target, Path):
            writing.write_csv(chunks, target, ",")
            return summary
        with replacing(target) as scratch:
            match target.suffix.lower():
                case ".xlsx":
                    writing.write_workbook(chunks, scratch)
                case ".parquet":
                    writing.write_parquet(chunks, scratch)
                case suffix:
                    with scratch.open("wb") as file:
                        writing.write_csv(chunks, file, "\t" if suffix == ".tsv" else ",")
        return summary

    def _cells(self) -> Iterator[pl.DataFrame]:
        return (chunk.cells for chunk in self._chunks())

    def _chunks(self) -> Iterator[Chunk]:
        """One at least, so that a table with no sites still gets its header."""
        width = len(self._table.schema) + len(self.batch.names.outputs)
        chunks = self._table.chunks(max(_FEWEST_ROWS, min(_MOST_ROWS, _CELLS_AT_ONCE // width)))
        yield next(chunks, None) or Chunk(pl.DataFrame(schema=self._table.schema), pl.Series(dtype=pl.Int64), 1)
        yield from chunks

    def _decided(self, summary: Summary, progress: Callable[[float], None]) -> Iterator[Chunk]:
        for chunk in self._chunks():
            results = self.batch.decide(chunk.cells, chunk.faults)
            summary.add(chunk, results)
            progress(chunk.share)
            yield replace(chunk, cells=self.batch.beside(chunk.cells, results))
