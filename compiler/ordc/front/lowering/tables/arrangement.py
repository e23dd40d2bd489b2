"""Works out which of a printed table's cells are keys, and which hold an outcome's values."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ordc.base.words import counted, listed
from ordc.front.lowering.context import Context
from ordc.front.lowering.tables.axes import Axis
from ordc.front.lowering.tables.printed import (
    Grid,
    Printed,
    column_headings,
    is_subheading,
    split_headings,
    table_above,
)
from ordc.front.lowering.tables.reading import Reader
from ordc.front.syntax.tree import Formal, Name
from ordc.graph.values import key_of


class Headed(NamedTuple):
    cell: Printed
    headings: Sequence[Printed]
    """Those that may give its unit."""


class Case(NamedTuple):
    keys: Sequence[Headed]
    value: Headed
    marked: Sequence[Printed]
    """Other cells whose footnotes bear on the value."""


class _Row(NamedTuple):
    cells: Sequence[Printed]
    subheading: Sequence[Printed]


def cases(context: Context, formal: Formal, reader: Reader, axes: Sequence[Axis]) -> list[Case]:
    assert formal.name
    grid = table_above(context, formal.span)
    title, headings, rows = split_headings(grid)
    titles, width = [row[0] for row in title], len(grid[0])
    columns = [column_headings(headings, column) for column in range(width)]
    keys: Sequence[object] = formal.get("keys").items
    if not keys:
        return [_listed(context, reader, grid, formal.name)]
    is_alone = len(formal.get("outcomes").items) == 1
    if (column := _find(context, reader, columns, formal.name)) is None:
        turned = [[row[at] for row in (headings[-1], *rows)] for at in range(width)]
        labels = [[cell] for cell in turned[0]]
        if (column := _find(context, reader, labels, formal.name)) is not None or (
            is_alone and len(keys) == len(rows) == 1 < width - 1
        ):
            columns, rows, column = labels, turned[1:], 1 if column is None else column
        elif is_alone and len(keys) > 1 and width >= len(keys):
            return list(_crossed(headings, _filled(reader, rows, axes), columns, titles, len(keys)))
        elif is_alone and width == 2:
            column = 1
            if _holds_a_value(context, reader, headings[-1][1]):
                rows, columns = [*headings, *rows], [[], []]
        else:
            named = listed([f'"{each[-1].text}"' for each in columns[1:9] if each], "or")
            help = f'say which it is, as in legend: "{(columns[-1] or grid[0])[-1].text}" means {formal.name.text}'
            help += f"; the columns are {named}"
            message = f'no column or row of the table above is headed "{formal.name.text}"'
            raise context.report("bad-table", message, formal.name.span, help)
    found = (_find(context, reader, columns, key) if isinstance(key, Name) else None for key in keys)
    places = [default if place is None else place for default, place in enumerate(found)]
    if len({*places, column}) <= len(keys) or max(places) >= len(columns):
        help = 'name the column of each, as in legend: "Zone" means district'
        raise context.report("bad-table", "the table above lacks a column for each key", formal.get("keys").span, help)
    return [
        Case(
            [Headed(row[at], columns[at]) for at in places],
            Headed(row[column], [*titles, *columns[column]]),
            [*titles, *subheading, *(cell for at in (*places, column) for cell in columns[at])],
        )
        for row, subheading in _filled(reader, rows, axes)
    ]


def _listed(context: Context, reader: Reader, grid: Grid, name: Name) -> Case:
    """Of a table with no key: the one cell beside the outcome's name, or else below it."""
    for rows in (grid, [list(column) for column in zip(*grid, strict=True)]):
        if (at := _find(context, reader, [row[:1] for row in rows], name)) is not None:
            heading, *cells = (cell for cell in rows[at] if cell.text)
            if len(cells) != 1:
                message = f'"{heading.text}" has {counted(len(cells), "value")}, and nothing picks one'
                raise context.report("bad-table", message, heading.span, 'add "by" and the fact that picks it')
            return Case((), Headed(cells[0], [heading]), [heading])
    help = f'say which it is, as in legend: "{grid[-1][0].text}" means {name.text}'
    raise context.report("bad-table", f'no column or row of the table above is headed "{name.text}"', name.span, help)


def _find(context: Context, reader: Reader, columns: Sequence[Sequence[Printed]], name: Name) -> int | None:
    found = [at for at, headings in enumerate(columns) if headings and reader.is_heading_of(headings, name)]
    if len(found) > 1:
        help = "give the whole heading in a legend: line, with the words of any heading over it first"
        raise context.report("ambiguous", f'two headings stand for "{name.text}"', columns[found[1]][-1].span, help)
    return found[0] if found else None


def _holds_a_value(context: Context, reader: Reader, cell: Printed) -> bool:
    """Whether the first row is no heading after all."""
    if key_of(cell.text) in context.declared:
        return False
    with context.trying():
        reader.entry(cell, None, ())
        return True
    return cell.text.lstrip("$")[:1].isdigit()


def _filled(reader: Reader, rows: Grid, axes: Sequence[Axis]) -> list[_Row]:
    """A blank first cell is that of the row above, where there is a key after it."""
    found: list[_Row] = []
    subheading: list[Printed] = []
    for row in rows:
        if found and not row[0].text and len(axes) > 1:
            row = [found[-1].cells[0], *row[1:]]
        if is_subheading(row) and not reader.is_key(row[0], axes[0].type):
            subheading = row[:1]
        else:
            found.append(_Row(row, subheading))
    return found


def _crossed(
    headings: Grid, rows: Sequence[_Row], columns: Sequence[Sequence[Printed]], titles: Sequence[Printed], count: int
) -> Iterator[Case]:
    """The first keys start each row, and the last heads the columns; or the last two, one above the other."""
    is_stacked = count > 2 and len(headings) > 1 and bool(headings[-1][count - 2].text)
    above = 2 if is_stacked else 1
    for row, subheading in rows:
        leading = [Headed(row[at], columns[at]) for at in range(count - above)]
        for at in range(count - above, len(row)):
            own = [*[headings[-1][at]] * above, *columns[at]][-above:]
            groups = columns[at][:-above]
            keys = [*leading, *(Headed(cell, groups) for cell in own)]
            yield Case(
                keys,
                Headed(row[at], titles),
                [*titles, *subheading, *groups, *(cell for key in leading for cell in key.headings)],
            )
