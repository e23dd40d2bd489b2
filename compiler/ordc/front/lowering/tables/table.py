"""A `table:`, lowered to its axes and cells."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from math import prod

from ordc.base.diagnostics import Span
from ordc.base.limits import MAX_TABLE_CELLS
from ordc.base.words import counted
from ordc.front.lowering import expressions
from ordc.front.lowering.context import Context
from ordc.front.lowering.reporting import Abandoned
from ordc.front.lowering.tables.arrangement import Case, Headed, cases
from ordc.front.lowering.tables.axes import Axis
from ordc.front.lowering.tables.cells import ORDINAL, STEP, is_rest, refuse_step, spelled_out
from ordc.front.lowering.tables.reading import Entry, Reader, typed_entry
from ordc.front.syntax.parser import parse_cell
from ordc.front.syntax.tree import Expression, Formal, Name, Row, Unread
from ordc.graph.nodes import Decision, NodeId
from ordc.graph.units import NUMBER

_MOST_FAULTS = 10


@dataclass(frozen=True, slots=True)
class Table:
    axes: tuple[tuple[NodeId, ...], ...]
    cells: tuple[Entry, ...]


@dataclass(frozen=True, slots=True)
class _Cell:
    """Where a cell lies on each axis. Its value is lowered only once the table is known not to be too large."""

    places: tuple[int, ...]
    span: Span
    lower: Callable[[], Entry]


def lower_table(context: Context, formal: Formal, outcome: Decision) -> Table:
    axes = context.each(context.each(formal.get("keys").items, expressions.term), Axis)
    arrange = _printed if _is_printed(context, formal) else _typed
    known = len(context.diagnostics)
    try:
        cells = arrange(context, formal, outcome, axes)
        if prod(len(axis.conditions) for axis in axes) > MAX_TABLE_CELLS:
            raise _too_large(context, formal)
        entries = _entries(context, cells)
    finally:
        _keep_few(context, known)
    gap_is_known = any(context.key(gap.name) == outcome.key for gap in context.formals("gap"))
    context.each(axes, lambda context, axis: axis.close(context, gap_is_known=gap_is_known))
    if prod(len(axis.conditions) for axis in axes) > MAX_TABLE_CELLS:
        raise _too_large(context, formal)
    grid = product(*(range(len(axis.conditions)) for axis in axes))
    return Table(tuple(tuple(axis.conditions) for axis in axes), tuple(entries.get(at, Entry(None)) for at in grid))


def _too_large(context: Context, formal: Formal) -> Abandoned:
    return context.report("too-large", f"this table has over {MAX_TABLE_CELLS:,} cells", formal.span, "split it")


def _keep_few(context: Context, known: int) -> None:
    """One slip, such as a missing line of a legend, can spoil a thousand cells."""
    first = {found.message: found for found in reversed(context.diagnostics[known:])}
    context.diagnostics[known:] = sorted(first.values(), key=lambda found: found.span or Span(0, 0, 0, 0))[
        :_MOST_FAULTS
    ]


def _entries(context: Context, cells: Sequence[_Cell]) -> dict[tuple[int, ...], Entry]:
    entries: dict[tuple[int, ...], Entry] = {}
    same: dict[NodeId, NodeId] = {}

    def add(context: Context, cell: _Cell) -> None:
        value, when = cell.lower()
        if cell.places in entries:
            help = "keep one row and one column for each"
            raise context.report("bad-table", "this table gives the same case twice", cell.span, help)
        # Cells that say the same share a node, so that they are seen to agree even while its value is unknown.
        entries[cell.places] = Entry(None if value is None else same.setdefault(context.graph.twin[value], value), when)

    context.each(cells, add)
    return entries


def _is_printed(context: Context, formal: Formal) -> bool:
    is_printed = bool(formal.get("as printed") or formal.get("as printed in"))
    if is_printed == bool(formal.get("row")):
        message = "this table is both printed above and typed below" if is_printed else "this table has no rows"
        help = 'type rows such as | "rural" | 10 feet | below it, or else end the line in ", as printed"'
        raise context.report("syntax", message, formal.span, help)
    if not is_printed and not formal.get("keys").items:
        help = 'write "by" and the facts that pick a row, as in table: setback by district'
        raise context.report("syntax", "this table does not say what its rows depend on", formal.span, help)
    if not is_printed and (note := formal.get("legend") or formal.get("footnote")):
        help = 'leave out the rows, and end the table: line in ", as printed"'
        raise context.report("bad-table", "a legend or footnote explains the printed table", note.span, help)
    return is_printed


def _printed(context: Context, formal: Formal, outcome: Decision, axes: Sequence[Axis]) -> list[_Cell]:
    reader = Reader(context, formal, outcome)
    found = cases(context, formal, reader, axes)
    if len(found) > MAX_TABLE_CELLS:
        raise _too_large(context, formal)
    unit_in = cache(reader.unit_in)
    places: dict[tuple[int, Span], int | None] = {}
    cells: list[_Cell] = []

    def place_of(at: int, key: Headed) -> int:
        if (at, key.cell.span) not in places:
            places[at, key.cell.span] = None
            places[at, key.cell.span] = reader.key(key.cell, unit_in(tuple(key.headings)), axes[at])
        if (place := places[at, key.cell.span]) is None:
            raise Abandoned
        return place

    marks = cache(reader.marks)

    def add(context: Context, case: Case) -> None:
        at = tuple(context.each(enumerate(case.keys), lambda _, pair: place_of(*pair)))
        around = [each for key, axis in zip(case.keys, axes, strict=True) for each in marks(key.cell, axis.type)]
        around += (each for cell in case.marked for each in marks(cell))
        lower = partial(reader.entry, case.value.cell, unit_in(tuple(case.value.headings)), around)
        cells.append(_Cell(at, case.value.cell.span, lower))

    context.each(found, add)
    return cells


def _typed(context: Context, formal: Formal, outcome: Decision, axes: Sequence[Axis]) -> list[_Cell]:
    """With several outcomes, a row has the keys and a value for each. With one, the last key heads the columns."""
    rows: list[Row] = formal.all("row")
    names: list[str] = [context.key(name) for name in formal.get("outcomes").items]
    leading = len(axes) if len(names) > 1 else max(1, len(axes) - 1)
    columns: dict[int, tuple[int, ...]] = {leading: ()}
    if len(names) > 1:
        heading = [_key_of(context, cell) for cell in rows[0].cells[leading:]]
        if sorted(heading) == sorted(names):
            names, rows = heading, rows[1:]
        columns = {leading + names.index(outcome.key): ()}
    elif len(axes) > 1:
        columns, rows = _columns(context, formal, axes[-1], leading), rows[1:]
    elif len(rows) > 1 and [_key_of(context, cell) for cell in rows[0].cells[1:]] == names:
        rows = rows[1:]
    width, cells = leading + max(len(names), len(columns)), list[_Cell]()

    entries: dict[str, Entry] = {}

    def entry(written: Expression) -> Entry:
        if (words := context.wording(written.span)) not in entries:
            entries[words] = typed_entry(context, written, outcome)
        return entries[words]

    def add(context: Context, row: Row) -> None:
        filled = [cell for cell in row.cells if cell]
        if len(filled) != len(row.cells) or len(filled) != width:
            message = f"this row has {counted(len(filled), 'filled cell')}, and the table needs {width}"
            help = 'fill every cell, if need be with "not applicable" or "no rule"'
            raise context.report("bad-table", message, row.span, help)
        keys = context.each(range(leading), lambda context, at: _typed_key(context, formal, axes[at], filled[at]))
        for at, column in columns.items():
            cells.append(_Cell((*keys, *column), row.span, partial(entry, filled[at])))

    context.each(rows, add)
    return cells


def _key_of(context: Context, cell: Expression | None) -> str:
    return context.key(cell) if isinstance(cell, Name) else ""


def _typed_key(context: Context, formal: Formal, axis: Axis, written: Expression) -> int:
    """Where it is no expression, a key may be written as tables print it."""
    if isinstance(written, Unread) or (isinstance(written, Name) and context.key(written) not in context.declared):
        text = " ".join(context.wording(written.span).split())
        if is_rest(text, axis.type):
            return axis.place_of_rest(context.origin(written.span))
        if STEP.match(text) and not axis.type.choices:
            raise refuse_step(context, written.span)
        words = text if axis.type.choices else spelled_out(text)
        if words != text and (meant := parse_cell(words, formal.span.line, context.vocabulary_at(formal))):
            axis.warn_of_ordinal(context, text, written.span)
            with context.reading(written.span, words, axis.type.unit if ORDINAL.fullmatch(text) else NUMBER):
                return axis.place_of(context, meant)
    return axis.place_of(context, written)


def _columns(context: Context, formal: Formal, axis: Axis, leading: int) -> dict[int, tuple[int, ...]]:
    rows: list[Row] = formal.all("row")
    corner, keys = rows[0].cells[:leading], rows[0].cells[leading:]
    if any(corner) or not keys or not all(keys) or len(rows) < 2:
        last = axis.subject.origin.wording
        message = f'the first row needs {counted(leading, "empty cell")}, then the values of "{last}"'
        raise context.report("bad-table", message, rows[0].span, "each row below it starts with the other keys' values")
    places = context.each(filter(None, keys), lambda context, key: _typed_key(context, formal, axis, key))
    return {at: (place,) for at, place in enumerate(places, leading)}
