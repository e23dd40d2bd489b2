"""A table, as formulas."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import product

import z3

from ordc.backends.z3.logic import FALSE, Formula, both, either, equal, every, if_else, negated, some
from ordc.backends.z3.terms import Term, agree, first_of, waiting_on
from ordc.graph.nodes import Lookup, NodeId

Place = tuple[int, ...]


def looked_up(node: Lookup, terms: Mapping[NodeId, Term]) -> Term:
    open_keys = [[negated(terms[condition].false) for condition in axis] for axis in node.axes]
    row = [terms[cell] for cell in node.cells]
    for keys in reversed(open_keys):
        lines = (row[start : start + len(keys)] for start in range(0, len(row), len(keys)))
        row = [first_of(list(zip(keys, line[:-1], strict=False)), line[-1]) for line in lines]
    doubtful = [at for at, axis in enumerate(node.axes) if any(terms[key].unsettled is not FALSE for key in axis)]
    if not doubtful:
        return row[0]
    places = list(product(*(range(len(axis)) for axis in node.axes)))
    cells = {
        place: (every(keys[at] for keys, at in zip(open_keys, place, strict=True)), cell)
        for place, cell in zip(places, node.cells, strict=True)
    }
    parts = [(is_open, terms[cell]) for is_open, cell in cells.values()]
    for axis in doubtful:
        matters = _tells_apart(axis, cells, terms)
        parts += [(matters, terms[condition]) for condition in node.axes[axis]]
    return first_of(waiting_on(parts), Term(row[0].value, row[0].none))


def _tells_apart(axis: int, cells: Mapping[Place, tuple[Formula, NodeId]], terms: Mapping[NodeId, Term]) -> Formula:
    """Two open cells that differ only in this key do not agree."""
    lines: dict[Place, list[tuple[Formula, NodeId]]] = {}
    for place, cell in cells.items():
        lines.setdefault(place[:axis] + place[axis + 1 :], []).append(cell)
    return some(_differ(line, terms) for line in lines.values())


def _differ(line: Sequence[tuple[Formula, NodeId]], terms: Mapping[NodeId, Term]) -> Formula:
    labels = {cell: z3.IntVal(label) for label, cell in enumerate(dict.fromkeys(cell for _, cell in line))}
    first = first_of([(is_open, terms[cell]) for is_open, cell in line[:-1]], terms[line[-1][1]])
    first_label = labels[line[-1][1]]
    for is_open, cell in reversed(line[:-1]):
        first_label = if_else(is_open, labels[cell], first_label)
    return some(
        both(is_open, negated(either(agree(terms[cell], first), equal(labels[cell], first_label))))
        for is_open, cell in line[1:]
    )
