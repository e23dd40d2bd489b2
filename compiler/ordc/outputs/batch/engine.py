"""Decides a table, a chunk at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

import polars as pl

from ordc.backends.polars import render
from ordc.backends.polars.compile import DOUBT, plan_for
from ordc.backends.polars.inputs import only_compared
from ordc.backends.polars.outputs import Form, Output, Role, chosen_outcomes, name_columns
from ordc.base.diagnostics import Diagnostic, FactError
from ordc.graph.nodes import Fact
from ordc.graph.program import Program
from ordc.outputs.batch import columns
from ordc.outputs.batch.cells import Absent, FactColumn, Refused
from ordc.outputs.batch.conventions import Conventions, DateOrder, DecimalMark
from ordc.outputs.batch.headers import Headers, Heading
from ordc.outputs.batch.one_row import decide_row


@dataclass(frozen=True, slots=True)
class Request:
    as_of: date
    outcomes: Iterable[str] | None = None
    cites: bool = False
    missing: bool = False
    decimal: DecimalMark | None = None
    dates: DateOrder | None = None
    form: Form = "typed"


class Batch:
    """Everything that stays the same from one chunk of a table to the next."""

    def __init__(
        self,
        program: Program,
        request: Request,
        schema: Mapping[str, pl.DataType],
        chunks: Callable[[], Iterable[pl.DataFrame]],
        delimiter: str = ",",
    ) -> None:
        self.program, self.request = program, request
        self.outcomes = chosen_outcomes(program, request.outcomes)
        self._needed = program.needed_by(program.outcomes[key] for key in self.outcomes)
        self.facts = [node for node in map(program.nodes.__getitem__, self._needed) if isinstance(node, Fact)]
        headers = Headers(program)
        headings = headers.match(list(schema))
        _check_types(schema, headings)
        numbers, dates = (
            [name for name in headings if headings[name].fact.type.kind == kind] for kind in ("number", "date")
        )
        self.conventions = Conventions(chunks, numbers, dates, delimiter, request.decimal, request.dates)
        self.columns = {
            heading.fact.key: FactColumn(header, heading, program, self.conventions)
            for header, heading in headings.items()
        }
        asked: dict[Role, bool] = {"value": True, "status": True, "cites": request.cites, "missing": request.missing}
        self.names = name_columns(self.outcomes, [role for role in asked if asked[role]], list(schema), headings)
        self.warnings = [*headers.near_misses(list(schema), headings), *self.names.warnings]
        self.interpreted = 0
        """How many rows the interpreter has had to decide."""
        self._only_compared = only_compared(program, self._needed)

    def decide(self, cells: pl.DataFrame, faults: pl.Series | None = None) -> pl.DataFrame:
        """The added columns. `faults` has a message for each row that could not be read."""
        encoded = {
            key: columns.encode(column, cells.get_column(column.header), key in self._only_compared)
            for key, column in self.columns.items()
        }
        used = {fact.key: encoded[fact.key] for fact in self.facts if fact.key in encoded}
        layouts = tuple((key, found.layout) for key, found in used.items())
        plan = plan_for(self.program, layouts, self.names.outputs, self.request.as_of, self.request.form)
        results = plan.run({name: word for found in used.values() for name, word in found.series.items()}, cells.height)
        doubt = results.drop_in_place(DOUBT).fill_null(True)
        for found in used.values():
            doubt = doubt if found.too_long is None else doubt | found.too_long
        errors = _errors(faults, [found.errors for found in encoded.values() if found.errors is not None], cells.height)
        if (doubted := (doubt & errors.is_null()).arg_true()).len():
            results, errors = self._interpret(cells, doubted, results, errors)
        if errors.null_count() < len(errors):
            results = results.with_columns(_voided(output, errors.is_null()) for output in self.names.outputs)
        return pl.DataFrame([*results.get_columns(), errors.alias(self.names.error)])

    def beside(self, cells: pl.DataFrame, results: pl.DataFrame) -> pl.DataFrame:
        return cells.rename(self.names.renamed).hstack(results)

    def _interpret(
        self, cells: pl.DataFrame, rows: pl.Series, results: pl.DataFrame, errors: pl.Series
    ) -> tuple[pl.DataFrame, pl.Series]:
        texts = {key: columns.as_text(cells.get_column(each.header).gather(rows)) for key, each in self.columns.items()}
        answers = []
        for at in range(len(rows)):
            meanings = {key: self.columns[key].read(texts[key][at]) for key in texts}
            facts = {key: value for key, value in meanings.items() if not isinstance(value, Absent | Refused)}
            request = self.request
            answers.append(
                decide_row(self.program, self._needed, facts, request.as_of, self.names.outputs, request.form)
            )
        self.interpreted += len(rows)
        decided = [[None] * results.width if isinstance(answer, str) else answer for answer in answers]
        patch = pl.DataFrame(decided, schema=results.schema, orient="row")
        places = pl.int_range(results.height, eager=True).scatter(
            rows, range(results.height, results.height + len(rows))
        )
        messages = pl.Series([answer if isinstance(answer, str) else None for answer in answers], dtype=pl.String)
        return pl.concat([results, patch])[places], pl.concat([errors, messages]).gather(places)


def _check_types(schema: Mapping[str, pl.DataType], headings: Mapping[str, Heading]) -> None:
    for header in headings:
        dtype = schema[header]
        inner = dtype.inner if isinstance(dtype, pl.List | pl.Array) else dtype
        if inner.is_nested() or inner in (pl.Object, pl.Binary, pl.Duration, pl.Time):
            message = f'the column "{header}" holds values of the type {dtype}, which no fact takes'
            raise FactError([Diagnostic("bad-column", message, help="give it as text, numbers, dates or booleans")])


def _errors(faults: pl.Series | None, refusals: Sequence[pl.Series], height: int) -> pl.Series:
    """A row that could not be split into its cells has that error alone."""
    if not refusals:
        return pl.repeat(None, height, dtype=pl.String, eager=True) if faults is None else faults
    joined = pl.concat_str([pl.lit(each) for each in refusals], separator=" | ", ignore_nulls=True).replace("", None)
    return pl.select(joined if faults is None else pl.coalesce(pl.lit(faults), joined)).to_series()


def _voided(output: Output, sound: pl.Series) -> pl.Expr:
    instead = pl.lit("error", render.STATUS) if output.role == "status" else None
    return pl.when(sound).then(pl.col(output.name)).otherwise(instead).alias(output.name)
