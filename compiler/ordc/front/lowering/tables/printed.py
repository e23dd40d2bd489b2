"""A table as the ordinance prints it: its headings and rows, and the marks of its footnotes."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace

from ordc.base.diagnostics import Span
from ordc.base.files import plain
from ordc.front.lowering.context import Context
from ordc.front.syntax.lexer import RULED_LINE
from ordc.text.document.addresses import section_of
from ordc.text.document.model import Line, Paragraph

_CELL = re.compile(r"\|\s*((?:\\\||[^|])*?)\s*(?=\||$)")
_DASH = re.compile("[–—−]")
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿ"
_MARK = re.compile(
    rf"(?:(?P<sure>[{_RAISED}]+|\*+|[†‡]+|\^\w{{1,2}}|[(\[](?:\d\d?(?:, ?\d\d?)*|[a-ln-z])[)\]])|[(\[]\w{{1,3}}[)\]])$"
)
_SQUARED = re.compile(r"\b(?:ft|m|yd|mi|km)[²³]$")
_LONGEST_MARK = 24


@dataclass(frozen=True, slots=True)
class Printed:
    """One cell."""

    span: Span
    text: str


Grid = list[list[Printed]]


def table_above(context: Context, span: Span) -> Grid:
    """The last table that the section prints before a place, with its rows made equally long."""
    section = context.document.by_address.get(section_of(context.document, context.address))
    provisions = context.document.provisions[section.index : section.end] if section else ()
    tables = [
        part
        for provision in provisions
        for part in provision.body
        if isinstance(part, Paragraph) and part.kind == "table" and part.lines[0].number < span.line
    ]
    lines = max(tables, key=lambda table: table.lines[0].number).lines if tables else ()
    rows = [list(_cells(line)) for line in lines if not (RULED_LINE.fullmatch(line.text) and "--" in line.text)]
    if not (rows := [row for row in rows if any(cell.text for cell in row)]):
        help = 'print it above this line, with a "|" before each cell; or type its rows below'
        raise context.report("bad-table", "this section prints no table above this line", span, help)
    width = max(place + 1 for row in rows for place, cell in enumerate(row) if cell.text)
    return [[*row[:width], *[replace(row[-1], text="")] * (width - len(row))] for row in rows]


def _cells(line: Line) -> Iterator[Printed]:
    for found in _CELL.finditer(line.text):
        start, end = found.span(1) if found[1] else found.span()
        yield Printed(Span(line.number, line.column + start, line.number, line.column + end), tidy(found[1]))


def tidy(words: str) -> str:
    """Without the differences that nobody sees when they type a legend."""
    return " ".join(_DASH.sub("-", plain(words)).replace("\\", "").split())


def split_headings(grid: Grid) -> tuple[Grid, Grid, Grid]:
    """The rows that are a title, those that head the columns, and the rest.

    The headings are the first row with more than one cell, and those after it whose first cell is blank.
    """
    start = next((at for at, row in enumerate(grid) if any(cell.text for cell in row[1:])), 0)
    end = next((at for at in range(start + 1, len(grid)) if grid[at][0].text), len(grid))
    repeated = {_texts(row) for row in grid[:end]}
    return grid[:start], grid[start:end], _told_apart([row for row in grid[end:] if _texts(row) not in repeated])


def _told_apart(rows: Grid) -> Grid:
    """A row whose name is also under another subheading is called by both, as in "Accessory: Farming"."""
    group = ""
    groups = [group := without_marks(row[0].text)[0] * is_subheading(row) or group for row in rows]
    homes = defaultdict(set)
    for row, group in zip(rows, groups, strict=True):
        if row[0].text and not is_subheading(row):
            homes[without_marks(row[0].text)[0]].add(group)
    return [
        [replace(row[0], text=f"{group}: {row[0].text}"), *row[1:]]
        if group and not is_subheading(row) and len(homes[without_marks(row[0].text)[0]]) > 1
        else row
        for row, group in zip(rows, groups, strict=True)
    ]


def _texts(row: Sequence[Printed]) -> tuple[str, ...]:
    return tuple(cell.text for cell in row)


def column_headings(headings: Grid, column: int) -> list[Printed]:
    """From the top down. A heading with others below it reaches over the blank cells to its right."""
    found = []
    for level, row in enumerate(headings):
        is_over_others = any(lower[column].text for lower in headings[level + 1 :])
        reach = row[column:0:-1] if is_over_others and column else [row[column]]
        found += [cell for cell in reach if cell.text][:1]
    return found


def is_subheading(row: Sequence[Printed]) -> bool:
    return not any(cell.text for cell in row[1:])


def mark_of(written: str) -> str:
    """
    >>> mark_of("²"), mark_of("(2)"), mark_of("**")
    ('2', '2', '**')
    """
    return unicodedata.normalize("NFKC", written).strip("()[]^ ")


def without_marks(text: str, declared: Container[str] = ()) -> tuple[str, list[str]]:
    """
    >>> without_marks("35 ft¹ (2)"), without_marks("Rural (RR)"), without_marks("200 ft²")
    (('35 ft', ['1', '2']), ('Rural (RR)', []), ('200 ft²', []))
    """
    marks: list[str] = []
    while found := _MARK.search(text, max(0, len(text) - _LONGEST_MARK)):
        mark, rest = mark_of(found[0]), text[: found.start()].rstrip(" ,˒")
        if not rest or (mark not in declared and (not found["sure"] or _SQUARED.search(text))):
            break
        text, marks = rest, [*(each.strip() for each in mark.split(",")), *marks]
    return text, marks


def labels(context: Context, span: Span, *, of_rows: bool) -> list[Printed]:
    """What the table above calls its rows, or else its columns."""
    _, headings, rows = split_headings(table_above(context, span))
    columns = (column_headings(headings, column) for column in range(1, len(headings[0])))
    cells = [row[0] for row in rows if not is_subheading(row)] if of_rows else [each[-1] for each in columns if each]
    named = {without_marks(cell.text)[0].replace(";", ",").replace('"', "'"): cell for cell in cells if cell.text}
    if not named:
        help = "its first row heads the columns, and each later row starts with its name"
        raise context.report("bad-table", f"the table above names no {'row' if of_rows else 'column'}", span, help)
    return [replace(cell, text=text) for text, cell in named.items()]
