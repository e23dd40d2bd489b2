"""The count of what a batch came to, for the person who ran it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import get_args

import polars as pl

from ordc.base.diagnostics import Diagnostic, render
from ordc.base.words import counted, listed
from ordc.graph.program import Status
from ordc.graph.values import show
from ordc.outputs.batch.engine import Batch
from ordc.outputs.batch.tables.grid import Chunk
from ordc.run.evaluate import evaluate
from ordc.run.results import no_text

_SHOWN = 5
_STATUSES = get_args(Status)


@dataclass
class Summary:
    batch: Batch
    rows: int = 0
    errors: int = 0
    first_errors: list[tuple[int, str]] = field(default_factory=list)
    totals: list[int] = field(default_factory=list)
    statuses: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, chunk: Chunk, results: pl.DataFrame) -> None:
        messages = results.get_column(self.batch.names.error)
        failed = messages.is_not_null().arg_true()
        self.rows += results.height
        self.errors += len(failed)
        self.first_errors += [(chunk.rows[at], messages[at]) for at in failed.head(_SHOWN - len(self.first_errors))]
        self.totals += chunk.totals
        outputs = [output for output in self.batch.names.outputs if output.role == "status"]
        for status in _STATUSES:
            counts = results.select((pl.col(output.name) == status).sum() for output in outputs)
            for output in outputs:
                self.statuses[output.outcome][status] += counts.get_column(output.name).item()

    def __str__(self) -> str:
        as_of = f"as of {self.batch.request.as_of.isoformat()}"
        failed = f"{self.errors:,} with an error" if self.errors else "none with an error"
        parts = [self._counts(), *self._notes(), self._errors(), f"{counted(self.rows, 'row')} {as_of}, {failed}."]
        return "\n\n".join(filter(None, parts))

    def _counts(self) -> str:
        table = [["", *(status.replace("_", " ") for status in _STATUSES)]]
        table += [[key, *(f"{counts[status]:,}" for status in _STATUSES)] for key, counts in self.statuses.items()]
        first, *widths = (max(map(len, column)) + 2 for column in zip(*table, strict=True))
        return "\n".join(name.ljust(first) + "".join(map(str.rjust, counts, widths)) for name, *counts in table)

    def _notes(self) -> Iterator[str]:
        batch = self.batch
        absent = [fact for fact in batch.facts if fact.key not in batch.columns]
        if unknown := [fact.key for fact in absent if not fact.assumption]:
            yield f"With no column, and so missing: {_some(unknown)}."
        if assumed := [f"{f.key} = {show(f.assumption.value, f.type)}" for f in absent if f.assumption]:
            yield f"With no column, and so assumed: {_some(assumed)}."
        if inferred := batch.conventions.inferred:
            yield f"Going by its cells, the table was read as with {listed(inferred)}."
        if self.totals:
            yield f"Left out as totals: row{'s' if self.totals[1:] else ''} {_some(list(map(str, self.totals)))}."
        trace = evaluate(batch.program, {}, batch.request.as_of)
        states = (trace.states[batch.program.outcomes[key]] for key in batch.outcomes)
        if unheld := list(dict.fromkeys(address for state in states for address in no_text(trace, state))):
            yield f"The source holds no text of {_some(unheld)} for that day, so what rests on it is unknown."

    def _errors(self) -> str:
        lines = [render(Diagnostic("bad-row", f"row {row}: {message[:400]}")) for row, message in self.first_errors]
        if (more := self.errors - len(lines)) > 0:
            lines.append(f'… and {more:,} more, in the column "{self.batch.names.error}"')
        return "\n".join(lines)


def _some(items: list[str]) -> str:
    return listed(items if len(items) <= _SHOWN + 1 else [*items[:_SHOWN], f"{len(items) - _SHOWN:,} more"])
