"""Decides a table of past applications under both versions. It needs the `batch` extra."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date, time
from fractions import Fraction
from math import isclose
from typing import Any

import polars as pl

from ordc.backends.polars.render import SEPARATOR
from ordc.backends.z3.kinds import comparable
from ordc.base.diagnostics import Diagnostic
from ordc.graph.program import Program
from ordc.graph.values import Type, Value
from ordc.outputs.amendments.declarations import first_day_held
from ordc.outputs.amendments.record import Application, Cell, Difference, Record, Sites
from ordc.outputs.batch.engine import Batch, Request
from ordc.outputs.batch.headers import Headers
from ordc.outputs.batch.tables.grid import Chunk
from ordc.outputs.batch.tables.reading import read_table

MOST_LISTED = 10_000
_MOST_ERRORS = 20
_ROWS_AT_ONCE = 2**13


def rerun(old: Program, new: Program, sites: Sites) -> Record:
    table = read_table(sites.path, Headers(new), sites.sheet, sites.decimal)
    as_of = sites.as_of or max(date.today(), first_day_held(old), first_day_held(new))

    def cells() -> Iterator[pl.DataFrame]:
        return (chunk.cells for chunk in table.chunks(_ROWS_AT_ONCE))

    request = Request(as_of, cites=True, decimal=sites.decimal, dates=sites.dates, form="text")
    before, after = (Batch(program, request, table.schema, cells, table.delimiter) for program in (old, new))
    _keep_old_units(before, after)
    listed: list[Application] = []
    errors: list[Diagnostic] = []
    rows = differing = unread = 0
    for chunk in table.chunks(_ROWS_AT_ONCE):
        rows += chunk.cells.height
        for application in _applications(chunk, before, after):
            if isinstance(application, Diagnostic):
                unread += 1
                errors += [application] * (unread <= _MOST_ERRORS)
            else:
                differing += 1
                listed += [application] * (differing <= MOST_LISTED)
    if unread > _MOST_ERRORS:
        errors.append(Diagnostic("bad-row", f"and so on, for {unread:,} rows in all"))
    warnings = [found for found in after.warnings if found.code == "near-miss" and found in before.warnings]
    return Record(sites.path.name, as_of, rows, differing, tuple(listed), (*warnings, *errors))


def _keep_old_units(before: Batch, after: Batch) -> None:
    """A past application's bare numbers are in the units that were then declared."""
    for key, column in after.columns.items():
        if key in before.columns and not column.heading.unit:
            was, now = before.program.fact(key).type, column.heading.fact.type
            if comparable(was, now) and was.unit.size != now.unit.size:
                after.columns[key] = replace(column, heading=replace(column.heading, unit=was.unit))


def _applications(chunk: Chunk, before: Batch, after: Batch) -> Iterator[Application | Diagnostic]:
    old, new = (_results(batch, chunk) for batch in (before, after))
    facts = {column.header for batch in (before, after) for column in batch.columns.values()}
    labels = next((chunk.cells[name] for name in chunk.cells.columns if name not in facts), None)
    keys = list({**after.program.outcomes, **before.program.outcomes})
    doubtful = old["error"].is_not_null() | new["error"].is_not_null()
    for key in keys:
        if key not in before.outcomes or key not in after.outcomes:
            doubtful |= (old if key in before.outcomes else new)[f"status {key}"] == "decided"
        else:
            doubtful |= old[f"status {key}"] != new[f"status {key}"]
            doubtful |= old[f"value {key}"].ne_missing(new[f"value {key}"])
            if before.program.decision(key).type.unit != after.program.decision(key).type.unit:
                doubtful |= old[f"value {key}"].is_not_null()
    places = doubtful.arg_true()
    for at, was, now in zip(places, old[places].iter_rows(named=True), new[places].iter_rows(named=True), strict=True):
        row, label = chunk.rows[at], "" if labels is None or labels[at] is None else str(labels[at])
        if was["error"] and now["error"]:
            yield Diagnostic("bad-row", f"row {row:,} was not compared: {now['error']}")
        elif error := was["error"] or now["error"]:
            yield Application(
                row, label, (), f"The {'old' if was['error'] else 'new'} version cannot decide it: {error}"
            )
        elif found := tuple(filter(None, (_difference(key, before.program, was, after.program, now) for key in keys))):
            yield Application(row, label, found)


def _results(batch: Batch, chunk: Chunk) -> pl.DataFrame:
    names = {output.name: f"{output.role} {output.outcome}" for output in batch.names.outputs}
    return batch.decide(chunk.cells, chunk.faults).rename(names | {batch.names.error: "error"}).cast(pl.String)


def _difference(
    key: str, old: Program, was: Mapping[str, Any], new: Program, now: Mapping[str, Any]
) -> Difference | None:
    before, after = _cell(key, old, was), _cell(key, new, now)
    if before and after:
        same = before.status == after.status and _same_value(before, after)
    else:
        same = not any(cell and cell.status == "decided" for cell in (before, after))
    return None if same else Difference(key, (new if after else old).decision(key).name, before, after)


def _same_value(old: Cell, new: Cell) -> bool:
    if isinstance(old.value, Fraction) and isinstance(new.value, Fraction) and old.type.unit != new.type.unit:
        # A number with no finite decimal has come through a float.
        sizes = (old.value * old.type.unit.size, new.value * new.type.unit.size)
        return comparable(old.type, new.type) and isclose(*sizes, rel_tol=1e-14)
    return old.value == new.value and type(old.value) is type(new.value)


def _cell(key: str, program: Program, row: Mapping[str, Any]) -> Cell | None:
    if key not in program.outcomes:
        return None
    type, text, cites = program.decision(key).type, row[f"value {key}"], row[f"cites {key}"]
    value = None if text is None else _value(text, type)
    return Cell(row[f"status {key}"], value, tuple(cites.split(SEPARATOR)) if cites else (), type)


def _value(text: str, type: Type) -> Value:
    match type.kind:
        case "boolean":
            return text == "yes"
        case "number":
            return Fraction(text)
        case "date":
            return date.fromisoformat(text)
        case "time":
            return time.fromisoformat(text)
        case "set":
            return frozenset(
                item for item in type.choices if f"{SEPARATOR}{item}{SEPARATOR}" in f"{SEPARATOR}{text}{SEPARATOR}"
            )
        case "choice":
            return text
