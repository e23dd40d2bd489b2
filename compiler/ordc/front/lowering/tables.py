"""A `table:`, lowered to its axes and cells."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

from ordc.base.limits import MAX_TABLE_CELLS
from ordc.base.words import counted
from ordc.front.lowering import comparisons, expressions
from ordc.front.lowering.context import Context, Term
from ordc.front.syntax.tree import Arithmetic, Choices, Expression, Formal, Range, Row, Word
from ordc.graph.analysis import samples
from ordc.graph.nodes import Constant, Decision, NodeId, Operation
from ordc.graph.values import Value, show

_TESTS: dict[str, Callable[[Any, Any], bool]] = {
    "less": operator.lt,
    "at_most": operator.le,
    "more": operator.gt,
    "at_least": operator.ge,
    "equal": operator.eq,
    "among": lambda choice, choices: choice in choices,
}


@dataclass(frozen=True, slots=True)
class Table:
    axes: tuple[tuple[NodeId, ...], ...]
    cells: tuple[NodeId | None, ...]
    """`None` where the table has no rule."""


class _Axis:
    """One key of a table, and the distinct conditions that the table puts on it."""

    def __init__(self, subject: Term) -> None:
        self.subject = subject
        self.conditions: list[NodeId] = []
        self._tests: list[list[tuple[str, Value]]] = []
        self._places: dict[NodeId, int] = {}

    def place_of(self, context: Context, written: Expression) -> int:
        origin = context.origin(written.span)
        if isinstance(written, Choices):
            words = "one of" if len(written.items) > 1 else "is"
            parts = [comparisons.compare_choices(context, self.subject, words, written, origin)]
        elif isinstance(written, Range):
            parts = expressions.within(context, self.subject, written, origin)
        elif isinstance(written, Arithmetic) and written.links[0].operator.text == "-":
            help = 'write a range with "to", as in "26 to 50"'
            raise context.report("bad-table", f'"{origin.wording}" reads as a subtraction', written.span, help)
        else:
            parts = [comparisons.compare(context, self.subject, "equal", expressions.term(context, written), origin)]
        condition = context.graph.all(parts, origin)
        place = self._places.setdefault(context.graph.twin[condition], len(self.conditions))
        if place == len(self.conditions):
            self._tests.append([self._test(context, part) for part in parts])
            self.conditions.append(condition)
        return place

    def _test(self, context: Context, part: NodeId) -> tuple[str, Value]:
        node = context.graph.nodes[part]
        assert isinstance(node, Operation)
        bound = context.graph.nodes[node.arguments[1]]
        if not isinstance(bound, Constant):
            help = "a table with one key has no row of headings; for a key that is worked out, use rule: lines"
            raise context.report("bad-table", "a table's key is a fixed value or range", node.origin.span, help)
        if isinstance(bound.value, Fraction):
            return node.operator, bound.value * bound.type.unit.size / context.graph.type(self.subject.node).unit.size
        return node.operator, bound.value

    def close(self, context: Context) -> None:
        """Refuse conditions that overlap, and add one for the values that none covers."""
        type = context.graph.type(self.subject.node)
        covered = not type.optional
        for sample in self._samples(context):
            matched = [at for at, tests in enumerate(self._tests) if all(_TESTS[how](sample, to) for how, to in tests)]
            covered = covered and bool(matched)
            if len(matched) > 1:
                one, other = (context.graph.nodes[self.conditions[at]].origin for at in matched[:2])
                message = f"{one.wording} and {other.wording} both cover {show(sample, type)}"
                raise context.report(
                    "bad-table", message, other.span, 'make the keys exclusive, as in "up to 5" and "over 5"'
                )
        if not covered:
            origin = self.subject.origin
            self.conditions.append(context.graph.negation(context.graph.any(self.conditions, origin), origin))

    def _samples(self, context: Context) -> Sequence[Value]:
        """A value from every stretch over which the conditions do not change."""
        node = context.graph.nodes[self.subject.node]
        if node.type.kind in ("choice", "boolean"):
            return node.type.choices or (True, False)
        edges: list[Any] = [bound for tests in self._tests for _, bound in tests]
        if node.type.kind == "date":
            days = {edge.toordinal() + step for edge in edges for step in (-1, 0, 1)}
            return [date.fromordinal(day) for day in sorted(days) if 1 <= day <= date.max.toordinal()]
        return samples(node, edges, node.type.whole)


def lower_table(context: Context, formal: Formal, outcome: Decision) -> Table:
    axes = [_Axis(term) for term in context.each(formal.get("keys").items, expressions.term)]
    for axis in axes:
        if context.graph.type(axis.subject.node).kind == "set":
            message = f'"{axis.subject.origin.wording}" may hold several choices at once, so it cannot pick one row'
            raise context.report(
                "bad-table", message, axis.subject.origin.span, 'write a rule: with "includes" for each'
            )
    rows: list[Row] = formal.all("row")
    columns: list[tuple[int, ...]] = [()]
    leading = max(1, len(axes) - 1)
    if len(axes) > 1:
        heading, *rows = rows
        if any(heading.cells[:leading]) or not all(heading.cells[leading:]) or not heading.cells[leading:] or not rows:
            last = axes[-1].subject.origin.wording
            message = f'the first row needs {counted(leading, "empty cell")}, then the values of "{last}"'
            raise context.report(
                "bad-table", message, heading.span, "each row below it starts with the other keys' values"
            )
        places = context.each(filter(None, heading.cells[leading:]), axes[-1].place_of)
        columns = [(place,) for place in places]
    cells: dict[tuple[int, ...], NodeId | None] = {}
    same: dict[NodeId, NodeId] = {}

    def lower_cell(context: Context, written: Expression) -> NodeId | None:
        if isinstance(written, Word) and written.text == "no rule":
            return None
        node = expressions.value(context, written, outcome.type, outcome.name)
        # Cells that say the same share a node, so that they are seen to agree even while its value is unknown.
        return same.setdefault(context.graph.twin[node], node)

    def lower_row(context: Context, row: Row) -> None:
        filled = [cell for cell in row.cells if cell]
        if len(filled) != len(row.cells) or len(filled) != leading + len(columns):
            message = (
                f"this row has {counted(len(filled), 'filled cell')}, and the table needs {leading + len(columns)}"
            )
            raise context.report(
                "bad-table", message, row.span, 'fill every cell, if need be with "not applicable" or "no rule"'
            )
        keys = context.each(range(leading), lambda context, at: axes[at].place_of(context, filled[at]))
        for column, cell in zip(columns, context.each(filled[leading:], lower_cell), strict=True):
            if (*keys, *column) in cells:
                raise context.report(
                    "bad-table",
                    "this table gives the same case twice",
                    row.span,
                    "keep one row and one column for each",
                )
            cells[*keys, *column] = cell

    context.each(rows, lower_row)
    context.each(axes, lambda context, axis: axis.close(context))
    if prod(len(axis.conditions) for axis in axes) > MAX_TABLE_CELLS:
        raise context.report("too-large", f"this table has over {MAX_TABLE_CELLS:,} cells", formal.span, "split it")
    grid = product(*(range(len(axis.conditions)) for axis in axes))
    return Table(tuple(tuple(axis.conditions) for axis in axes), tuple(cells.get(at) for at in grid))
