"""Tables. `ordc.run.evaluate` defines what they mean."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import TypeVar

from ordc.backends.symbolic.algebra import Algebra, Mask
from ordc.backends.symbolic.states import State, gathered, pick, same
from ordc.graph.nodes import Lookup, NodeId
from ordc.graph.values import Kind

_MAX_COMPARED_CELLS = 5_000

Key = TypeVar("Key")
Cell = TypeVar("Cell")
States = Mapping[NodeId, State]


def narrowed(
    axes: Sequence[Sequence[Key]], cells: Sequence[Cell], select: Callable[[Sequence[Key], Sequence[Cell]], Cell]
) -> Cell:
    """A table as one cell, by selecting from each line of it, an axis at a time."""
    for keys in reversed(axes):
        cells = [select(keys, cells[start : start + len(keys)]) for start in range(0, len(cells), len(keys))]
    return cells[0]


def lookup(on: Algebra, node: Lookup, states: States) -> State:
    kind = node.type.kind
    opened = [[~states[condition].no for condition in axis] for axis in node.axes]
    cells = dict(zip(product(*(range(len(axis)) for axis in node.axes)), node.cells, strict=True))
    troubles = [
        states[cell].trouble.only(on.all(axis[place] for axis, place in zip(opened, at, strict=True)))
        for at, cell in cells.items()
        if states[cell].settled is not on.yes
    ]
    leading = []
    for axis, conditions in enumerate(node.axes):
        waiting = gathered(on, (states[condition].trouble for condition in conditions))
        leading.append(opened[axis] if waiting.anywhere is on.no else on.firsts(opened[axis]))
        if waiting.anywhere is not on.no:
            untold = on.untold() if len(cells) > _MAX_COMPARED_CELLS else None
            troubles.append(waiting.only(_matters(on, axis, opened, cells, states, kind) if untold is None else untold))
    every = [states[cell] for cell in node.cells]
    found = narrowed(leading, every, lambda masks, line: pick(on, zip(masks, line, strict=True), kind))
    trouble = gathered(on, troubles)
    return State(found.value, found.none & ~trouble.anywhere, trouble)


def _matters(
    on: Algebra,
    axis: int,
    opened: Sequence[Sequence[Mask]],
    cells: Mapping[tuple[int, ...], NodeId],
    states: States,
    kind: Kind,
) -> Mask:
    """Where two open cells that lie along this axis disagree."""
    lines: defaultdict[tuple[int, ...], list[NodeId]] = defaultdict(list)
    for at, cell in cells.items():
        lines[at[:axis] + at[axis + 1 :]].append(cell)
    others = [*opened[:axis], *opened[axis + 1 :]]
    return on.any(
        on.all(other[place] for other, place in zip(others, at, strict=True))
        & _disagree(on, opened[axis], line, states, kind)
        for at, line in lines.items()
    )


def _disagree(on: Algebra, opened: Sequence[Mask], line: Sequence[NodeId], states: States, kind: Kind) -> Mask:
    """Two cells agree if they have the same value, or are the same node."""
    leading = list(zip(on.firsts(opened), line, strict=True))
    first = pick(on, ((where, states[cell]) for where, cell in leading), kind)
    first_settled = ~on.any(where & ~states[cell].settled for where, cell in leading)
    labels = {cell: on.scalar(Fraction(label)) for label, cell in enumerate(dict.fromkeys(line))}
    first_label = on.merge(((where, labels[cell]) for where, cell in leading), "number")

    def agrees(cell: NodeId) -> Mask:
        state = states[cell]
        by_value = first_settled & state.settled & same(on, first, state, kind)
        return by_value | (~state.settled & on.equal(first_label, labels[cell], "number"))

    return on.any(where & ~agrees(cell) for where, cell in zip(opened[1:], line[1:], strict=True))
