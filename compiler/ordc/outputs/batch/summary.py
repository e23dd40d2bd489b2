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
from ordc.outputs.batch.items import Join
from ordc.outputs.batch.tables.grid import Chunk
from ordc.run.evaluate import evaluate
from ordc.run.outcomes import no_text
from ordc.run.verdict import VERDICTS

_SHOWN = 5
_STATUSES = get_args(Status)
_RARE = "by_item"


@dataclass
class Summary:
    batch: Batch
    rows: int = 0
    errors: int = 0
    first_errors: list[tuple[str, str]] = field(default_factory=list)
    totals: list[int] = field(default_factory=list)
    statuses: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    verdicts: Counter[str] = field(default_factory=Counter)
    join: Join | None = None
    stray_items: int = 0

    def add_items(self, join: Join) -> None:
        """An item whose site has an error is counted there."""
        for level, table in join.tables.items():
            for at in sorted(table.strays):
                self.stray_items += 1
                shown = (f"{level}, row {table.chunk.rows[at]}", str(table.answers[at]))
                self.first_errors += [shown] if self.stray_items <= _SHOWN else []

    def add(self, chunk: Chunk, results: pl.DataFrame) -> None:
        messages = results.get_column(self.batch.names.error)
        failed = messages.is_not_null().arg_true()
        self.rows += results.height
        self.errors += len(failed)
        self.first_errors += [
            (f"row {chunk.rows[at]}", messages[at]) for at in failed.head(_SHOWN - len(self.first_errors))
        ]
        self.totals += chunk.totals
        for output in self.batch.names.outputs:
            if output.role == "verdict":
                self.verdicts.update(dict(results[output.name].drop_nulls().value_counts(name="rows ").iter_rows()))
        outputs = [output for output in self.batch.names.outputs if output.role == "status"]
        for status in _STATUSES:
            counts = results.select((pl.col(output.name) == status).sum() for output in outputs)
            for output in outputs:
                self.statuses[output.outcome][status] += counts.get_column(output.name).item()

    def __str__(self) -> str:
        as_of = f"as of {self.batch.request.as_of.isoformat()}"
        failed = f"{self.errors:,} with an error" if self.errors else "none with an error"
        failed += f", and {counted(self.stray_items, 'item')} of no site" if self.stray_items else ""
        parts = [
            self._counts(),
            self._verdicts(),
            *self._notes(),
            self._errors(),
            f"{counted(self.rows, 'row')} {as_of}, {failed}.",
        ]
        return "\n\n".join(filter(None, parts))

    def _counts(self) -> str:
        shown = [each for each in _STATUSES if each != _RARE or any(counts[each] for counts in self.statuses.values())]
        if not self.statuses:
            return ""
        table = [["", *(status.replace("_", " ") for status in shown)]]
        table += [[key, *(f"{counts[status]:,}" for status in shown)] for key, counts in self.statuses.items()]
        first, *widths = (max(map(len, column)) + 2 for column in zip(*table, strict=True))
        return "\n".join(name.ljust(first) + "".join(map(str.rjust, counts, widths)) for name, *counts in table)

    def _verdicts(self) -> str:
        counts = [f"{each.replace('_', ' ')} {self.verdicts[each]:,}" for each in VERDICTS if self.verdicts[each]]
        return f"Verdicts: {', '.join(counts)}." if counts else ""

    def _notes(self) -> Iterator[str]:
        batch = self.batch
        tables = self.join.tables.values() if self.join else ()
        given = {key for each in (batch, *(table.batch for table in tables)) for key in each.columns}
        absent = [fact for fact in batch.facts if fact.key not in given]
        for level, count in self.join.without.items() if self.join else ():
            items = batch.program.item_list(level)
            owners = counted(count, batch.program.item_list(items.within).singular if items.within else "site")
            taken = f"assumed to be {items.assumption}" if items.assumption else "not known"
            yield (
                f"For {owners} with no row among the {items.name}, those are {taken}. "
                f'Where there are none, write "none" in a column "{level}".'
            )
        if unknown := [fact.key for fact in absent if not fact.is_assumed]:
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
        lines = [render(Diagnostic("bad-row", f"{row}: {message[:400]}")) for row, message in self.first_errors]
        if (more := self.errors + self.stray_items - len(lines)) > 0:
            lines.append(f'… and {more:,} more, in the column "{self.batch.names.error}"')
        return "\n".join(lines)


def _some(items: list[str]) -> str:
    return listed(items if len(items) <= _SHOWN + 1 else [*items[:_SHOWN], f"{len(items) - _SHOWN:,} more"])
