"""Decides a table of past applications under both versions. It needs the `batch` extra."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date, time
from fractions import Fraction
from itertools import islice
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
from ordc.outputs.batch.files import Tables
from ordc.outputs.batch.items import ItemTable, Join
from ordc.outputs.batch.tables.grid import Chunk

MOST_LISTED = 10_000
_MOST_ERRORS = 20


@dataclass(frozen=True, slots=True)
class _Side:
    batch: Batch
    join: Join | None

    @property
    def items(self) -> Mapping[str, ItemTable]:
        return self.join.tables if self.join else {}

    def results(self, chunk: Chunk) -> pl.DataFrame:
        return _as_text(self.batch, (self.join or self.batch).decide(chunk.cells, chunk.faults))

    def of_item(self, level: str, row: int) -> dict[str, Any]:
        table = self.items[level]
        return _as_text(table.batch, table.batch.frame_of([table.answers[row]])).row(0, named=True)


def rerun(old: Program, new: Program, sites: Sites) -> Record:
    tables = Tables(new, sites.path, sites.sheet, sites.items, sites.decimal)
    as_of = sites.as_of or max(date.today(), first_day_held(old), first_day_held(new))
    request = Request(as_of, cites=True, decimal=sites.decimal, dates=sites.dates, form="text")
    before, after = (_Side(*tables.deciders(program, request, sites.key)) for program in (old, new))
    _keep_old_units(before.batch, after.batch)
    for level in before.items.keys() & after.items:
        _keep_old_units(before.items[level].batch, (table := after.items[level]).batch)
        table.read = table.batch.read(table.chunk.cells, table.chunk.faults)
    listed: list[Application] = []
    errors: list[Diagnostic] = []
    rows = differing = unread = 0
    for chunk in tables.chunks(len(before.batch.names.outputs) + len(after.batch.names.outputs)):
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
    strays = ((level, table, at) for level, table in after.items.items() for at in sorted(table.strays))
    errors += (
        Diagnostic("bad-row", f"{level}, row {table.chunk.rows[at]:,} was not compared: {table.answers[at]}")
        for level, table, at in islice(strays, _MOST_ERRORS)
    )
    warnings = [found for found in after.batch.warnings if found.code == "near-miss" and found in before.batch.warnings]
    return Record(sites.path.name, as_of, rows, differing, tuple(listed), (*warnings, *errors))


def _keep_old_units(before: Batch, after: Batch) -> None:
    """A past application's bare numbers are in the units that were then declared."""
    for key, column in after.columns.items():
        if key in before.columns and not column.heading.unit:
            was, now = before.program.fact(key).type, column.heading.fact.type
            if comparable(was, now) and was.unit.size != now.unit.size:
                after.columns[key] = replace(column, heading=replace(column.heading, unit=was.unit))


def _applications(chunk: Chunk, old_side: _Side, new_side: _Side) -> Iterator[Application | Diagnostic]:
    old, new, before, after = old_side.results(chunk), new_side.results(chunk), old_side.batch, new_side.batch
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
    of_items = _item_differences(old_side, new_side)
    places = (doubtful | pl.int_range(len(doubtful), eager=True).is_in(list(of_items))).arg_true()
    for at, was, now in zip(places, old[places].iter_rows(named=True), new[places].iter_rows(named=True), strict=True):
        row, label = chunk.rows[at], "" if labels is None or labels[at] is None else str(labels[at])
        if was["error"] and now["error"]:
            yield Diagnostic("bad-row", f"row {row:,} was not compared: {now['error']}")
        elif error := was["error"] or now["error"]:
            yield Application(
                row, label, (), f"The {'old' if was['error'] else 'new'} version cannot decide it: {error}"
            )
        else:
            told = {each.outcome for each in of_items.get(at, ())}
            own = (_difference(key, before.program, was, after.program, now) for key in keys if key not in told)
            if found := (*filter(None, own), *of_items.get(at, ())):
                yield Application(row, label, found)


def _item_differences(old: _Side, new: _Side) -> dict[int, list[Difference]]:
    """By the place of each site that was just decided."""
    found: dict[int, list[Difference]] = defaultdict(list)
    before, after = old.batch.program, new.batch.program
    for at, members in new.join.members.items() if new.join else ():
        for (level, names), row in members.items():
            if level not in old.items or old.items[level].answers[row] == new.items[level].answers[row]:
                continue
            was, now = old.of_item(level, row), new.of_item(level, row)
            item = list(
                zip((after.item_list(key) for key in after.nesting(level) if key in new.items), names, strict=True)
            )
            keys = (key for key in new.items[level].batch.outcomes if key in old.items[level].batch.outcomes)
            own = (
                key for key in keys if after.decision(key).each not in new.items or after.decision(key).each == level
            )
            changes = () if was["error"] or now["error"] else (_difference(key, before, was, after, now) for key in own)
            found[at] += (replace(change, item=item) for change in changes if change)
    return found


def _as_text(batch: Batch, results: pl.DataFrame) -> pl.DataFrame:
    names = {output.name: f"{output.role} {output.outcome}" for output in batch.names.outputs}
    return results.rename(names | {batch.names.error: "error"}).cast(pl.String)


def _difference(
    key: str, old: Program, was: Mapping[str, Any], new: Program, now: Mapping[str, Any]
) -> Difference | None:
    before, after = _cell(key, old, was), _cell(key, new, now)
    if before and after:
        same = before.status == after.status and _same_value(before, after)
    else:
        same = not any(cell and cell.status == "decided" for cell in (before, after))
    return None if same else Difference(key, (new if after else old).decision(key).label, before, after)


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
