"""A table as a dict, as conditions tried in turn, or, if it is large, as a tuple and an index."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import prod
from typing import TYPE_CHECKING

from ordc.backends.checkers.python.text import Code, either, string
from ordc.graph.nodes import Constant, Lookup, NodeId, Operation

if TYPE_CHECKING:
    from ordc.backends.checkers.python.expressions import Writer

_MAX_IN_TURN = 48


def lookup(writer: Writer, table: Lookup) -> Code:
    keys = [_by_choice(writer, axis) for axis in table.axes]
    fixed = all(isinstance(writer.layout.nodes[cell], Constant) for cell in table.cells)
    if fixed and len(table.cells) > 2 and len(set(table.cells)) > 1 and all(keys):
        return _as_dict(writer, table, [key for key in keys if key])
    if len(table.cells) <= _MAX_IN_TURN:
        return _in_turn(writer, table.axes, table.cells)
    return _indexed(writer, table, fixed)


def _slices(cells: Sequence[NodeId], count: int) -> list[Sequence[NodeId]]:
    size = len(cells) // count
    return [cells[start : start + size] for start in range(0, len(cells), size)]


def _in_turn(writer: Writer, axes: Sequence[Sequence[NodeId]], cells: Sequence[NodeId]) -> Code:
    """Exactly one condition on an axis holds, so the last need not be tested."""
    if len(set(cells)) == 1:
        return writer.code(cells[0])
    *earlier, code = (_in_turn(writer, axes[1:], row) for row in _slices(cells, len(axes[0])))
    for value, condition in reversed(list(zip(earlier, axes[0], strict=False))):
        code = code if value == code else either(value, writer.code(condition), code)
    return code


def _by_choice(writer: Writer, axis: Sequence[NodeId]) -> tuple[NodeId, dict[str, int]] | None:
    """The variable that picks a place on the axis, and the place for each of its choices."""
    nodes = writer.layout.nodes
    places: dict[object, int] = {}
    tests = [test for test in map(nodes.__getitem__, axis) if isinstance(test, Operation)]
    subject = tests[0].arguments[0] if len(tests) == len(axis) else None
    if subject is None or subject not in writer.layout.variables or writer.may_be_none(subject):
        return None
    for place, test in enumerate(tests):
        bound = nodes[test.arguments[-1]]
        if test.operator in ("equal", "among") and isinstance(bound, Constant) and nodes[subject].type.kind == "choice":
            chosen = bound.value if isinstance(bound.value, frozenset) else [bound.value]
            places |= dict.fromkeys(chosen, place)
        elif not place or test.operator != "not":
            return None
    return subject, {choice: places.get(choice, len(axis) - 1) for choice in nodes[subject].type.choices}


def _cell_annotation(writer: Writer, table: Lookup) -> str:
    optional = any(map(writer.may_be_none, set(table.cells)))
    return writer.layout.names.annotation(replace(table.type, optional=optional))


def _as_dict(writer: Writer, table: Lookup, keys: Sequence[tuple[NodeId, dict[str, int]]]) -> Code:
    def entries(axis: int, cells: Sequence[NodeId]) -> str:
        if axis == len(keys):
            return writer.code(cells[0]).text
        rows = [entries(axis + 1, row) for row in _slices(cells, len(table.axes[axis]))]
        return "{" + ", ".join(f"{string(choice)}: {rows[place]}" for choice, place in keys[axis][1].items()) + "}"

    annotation = "dict[str, " * len(keys) + _cell_annotation(writer, table) + "]" * len(keys)
    name = writer.constant(_table_name(writer), entries(0, table.cells), annotation)
    return Code(name + "".join(f"[{writer.variable(subject)}]" for subject, _ in keys))


def _indexed(writer: Writer, table: Lookup, fixed: bool) -> Code:
    def listed(parts: Sequence[NodeId]) -> str:
        codes = {part: writer.code(part).text for part in dict.fromkeys(parts)}
        return f"[{', '.join(map(codes.__getitem__, parts))}]"

    cells, annotation = listed(table.cells), f"{writer.layout.names.builtin('list')}[{_cell_annotation(writer, table)}]"
    cells = writer.constant(_table_name(writer), cells, annotation) if fixed else f"{annotation}({cells})"
    strides = (prod(map(len, table.axes[axis + 1 :])) for axis in range(len(table.axes)))
    offsets = (f"{stride} * {listed(axis)}.index(True)" for axis, stride in zip(table.axes, strides, strict=True))
    return Code(f"{cells}[{' + '.join(offsets)}]")


def _table_name(writer: Writer) -> str:
    return writer.layout.names.fresh(f"_{writer.subject.upper()}_TABLE")
