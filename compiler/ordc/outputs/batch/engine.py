"""Decides a table, a chunk at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

import polars as pl

from ordc.backends.polars import render
from ordc.backends.polars.compile import DOUBT, plan_for
from ordc.backends.polars.inputs import only_compared
from ordc.backends.polars.outputs import Form, Output, Role, chosen_outcomes, name_columns
from ordc.backends.polars.verdicts import gap_tests
from ordc.base.diagnostics import Diagnostic, FactError
from ordc.graph.given import Facts
from ordc.graph.nodes import Fact
from ordc.graph.program import Program
from ordc.graph.values import key_of
from ordc.outputs.batch import columns
from ordc.outputs.batch.cells import Absent, FactColumn, Refused
from ordc.outputs.batch.conventions import Conventions, DateOrder, DecimalMark
from ordc.outputs.batch.headers import Headers, Heading
from ordc.outputs.batch.list_columns import Row, list_columns
from ordc.outputs.batch.one_row import Answer, answer, column_type
from ordc.run.evaluate import evaluate
from ordc.run.facts.values import is_absent
from ordc.run.traces import Trace


@dataclass(frozen=True, slots=True)
class Request:
    as_of: date
    outcomes: Iterable[str] | None = None
    cites: bool = False
    missing: bool = False
    decimal: DecimalMark | None = None
    dates: DateOrder | None = None
    form: Form = "typed"
    verdict: bool = False
    reasons: bool = False

    def as_asked(self, program: Program) -> Request:
        """A user who names outcomes gets the verdict by naming it too."""
        if self.outcomes is None:
            return replace(self, verdict=self.verdict or bool(program.requirements))
        names = list(self.outcomes)
        own = [name for name in names if key_of(name) != "verdict" or "verdict" in program.outcomes]
        return replace(self, outcomes=own, verdict=self.verdict or own != names)


class Batch:
    """Everything that stays the same from one chunk of a table to the next."""

    def __init__(
        self,
        program: Program,
        request: Request,
        schema: Mapping[str, pl.DataType],
        chunks: Callable[[], Iterable[pl.DataFrame]],
        delimiter: str = ",",
        *,
        is_joined: bool = False,
    ) -> None:
        self.program, self.request = program, request
        self.outcomes = chosen_outcomes(program, request.outcomes)
        roots = (program.outcomes[key] for key in self.outcomes)
        gaps = (test for gap in program.gaps for test in gap_tests(program, gap) if request.reasons)
        self._needed = program.order if request.verdict else program.needed_by([*roots, *gaps])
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
        asked["reason"] = request.reasons
        self.lists = list_columns(program, (header for header in schema if header not in headings))
        self.other_columns = [header for header in schema if header not in (*headings, *self.lists.values())]
        roles = [role for role in asked if asked[role]]
        self.names = name_columns(self.outcomes, roles, list(schema), headings, request.verdict)
        near = headers.near_misses(self.other_columns, headings, may_have_none=is_joined or bool(self.lists))
        self.warnings = [*near, *self.names.warnings]
        self.interpreted = 0
        """How many rows the interpreter has had to decide."""
        self._blanks: set[tuple[bool, ...]] = set()
        self._only_compared = only_compared(program, self._needed)

    def decide(
        self, cells: pl.DataFrame, faults: pl.Series | None = None, answered: Mapping[int, Answer] | None = None
    ) -> pl.DataFrame:
        """The added columns. `faults` has a message for each row that could not be read."""
        answers = dict(answered or {})
        if answers and len(answers) == cells.height:
            return self.frame_of([answers[at] for at in range(cells.height)])
        planned, doubted = self._planned(cells, faults)
        if left := [at for at in doubted if at not in answers]:
            for at, row in zip(left, self.read(cells[left], None if faults is None else faults[left]), strict=True):
                facts = row.with_lists({})
                answers[at] = (
                    facts
                    if isinstance(facts, str)
                    else answer(self.trace(facts), self.names.outputs, self.request.form)
                )
        if not answers:
            return planned
        patches = range(cells.height, cells.height + len(answers))
        places = pl.int_range(cells.height, eager=True).scatter(list(answers), patches)
        return pl.concat([planned, self.frame_of(list(answers.values()))])[places]

    def _planned(self, cells: pl.DataFrame, faults: pl.Series | None) -> tuple[pl.DataFrame, list[int]]:
        """The added columns, and the rows in which they cannot be trusted."""
        encoded = {
            key: columns.encode(column, cells.get_column(column.header), key in self._only_compared)
            for key, column in self.columns.items()
        }
        # Any fact of an item tells that there is one, whether it is needed or not.
        needed = {fact.key for fact in self.facts}
        used = {key: found for key, found in encoded.items() if key in needed or self.program.fact(key).each}
        used |= {key: columns.encode_count(key, cells[header]) for key, header in self.lists.items()}
        # A plan costs about as much as a chunk. Where blanks come and go, one that allows any will serve for the rest.
        self._blanks.add(tuple(found.layout.some_absent for found in used.values()))
        if len(self._blanks) > 1:
            used = {key: found.allowing_blanks(key, cells.height) for key, found in used.items()}
        layouts = tuple((key, found.layout) for key, found in used.items())
        plan = plan_for(self.program, layouts, self.names.outputs, self.request.as_of, self.request.form)
        results = plan.run({name: word for found in used.values() for name, word in found.series.items()}, cells.height)
        doubt = results.drop_in_place(DOUBT).fill_null(True)
        for found in used.values():
            doubt = doubt if found.too_long is None else doubt | found.too_long
        errors = _errors(faults, [found.errors for found in encoded.values() if found.errors is not None], cells.height)
        for key in self.lists:
            inner = (used[each] for each in self.program.contents[key].asked if each in used)
            for found in inner:
                doubt |= used[key].series[f"{key} none"] & found.stated(cells.height)
        if errors.null_count() < len(errors):
            results = results.with_columns(_voided(output, errors.is_null()) for output in self.names.outputs)
            doubt &= errors.is_null()
        doubted = doubt.arg_true().to_list() if doubt.any() else []
        return pl.DataFrame([*results.get_columns(), errors.alias(self.names.error)]), doubted

    def beside(self, cells: pl.DataFrame, results: pl.DataFrame) -> pl.DataFrame:
        return cells.rename(self.names.renamed).hstack(results)

    def read(self, cells: pl.DataFrame, faults: pl.Series | None) -> list[Row]:
        texts = {key: columns.as_text(cells[each.header]).to_list() for key, each in self.columns.items()}
        counts = {key: columns.as_text(cells[header]).to_list() for key, header in self.lists.items()}
        rows = []
        for at in range(cells.height):
            meanings = {key: self.columns[key].read(texts[key][at]) for key in texts}
            facts = {key: value for key, value in meanings.items() if not isinstance(value, Absent | Refused)}
            refusals = " | ".join(value.message for value in meanings.values() if isinstance(value, Refused))
            said = {key: counts[key][at] for key in counts if not is_absent(counts[key][at])}
            rows.append(Row(facts, said, (faults is not None and faults[at]) or refusals))
        return rows

    def trace(self, facts: Facts) -> Trace:
        self.interpreted += 1
        return evaluate(self.program, facts, self.request.as_of, only=self._needed)

    def frame_of(self, answers: Sequence[Answer]) -> pl.DataFrame:
        outputs = self.names.outputs
        schema = {output.name: column_type(self.program, output, self.request.form) for output in outputs}
        void = ["error" if output.role == "status" else None for output in outputs]
        rows = [[*void, each] if isinstance(each, str) else [*each, None] for each in answers]
        return pl.DataFrame(rows, schema=schema | {self.names.error: pl.String()}, orient="row")


def _check_types(schema: Mapping[str, pl.DataType], headings: Mapping[str, Heading]) -> None:
    for header in headings:
        dtype = schema[header]
        inner = dtype.inner if isinstance(dtype, pl.List | pl.Array) else dtype
        if inner.is_nested() or inner in (pl.Object, pl.Binary, pl.Duration):
            message = f'the column "{header}" holds values of the type {dtype}, which no fact takes'
            raise FactError([Diagnostic("bad-column", message, help="give it as text, numbers, dates or booleans")])


def _errors(faults: pl.Series | None, refusals: Sequence[pl.Series], height: int) -> pl.Series:
    """A row that could not be split into its cells has that error alone."""
    if not refusals:
        return pl.Series(dtype=pl.String).clear(height) if faults is None else faults
    joined = pl.concat_str([pl.lit(each) for each in refusals], separator=" | ", ignore_nulls=True).replace("", None)
    return pl.select(joined if faults is None else pl.coalesce(pl.lit(faults), joined)).to_series()


def _voided(output: Output, sound: pl.Series) -> pl.Expr:
    instead = pl.lit("error", render.STATUS) if output.role == "status" else None
    return pl.when(sound).then(pl.col(output.name)).otherwise(instead).alias(output.name)
