"""A branch's cells, put as the answers of yes/no nodes, which a checker or the prover can tell."""

from __future__ import annotations

from ordc.outputs.trees.clauses import (
    AFFIRMED,
    Cells,
    Variable,
    lowest,
)
from ordc.outputs.trees.model import Check


def checks(variable: Variable, cells: Cells) -> tuple[tuple[Check, ...], ...]:
    if variable.kind == "member":
        return ((Check(variable.node, cells == AFFIRMED, tuple(map(str, variable.points))),),)
    settled = variable.possible & ~variable.doubt
    answers = []
    for node, yes in variable.probes.items():
        # A comparison with something absent is no, but the thing itself is then neither yes nor no.
        no = ~yes & ~variable.absent if node == variable.node and variable.kind == "choice" else ~yes
        answers += [(node, True, settled & yes), (node, False, settled & no)]
    groups = []
    left = cells & settled
    while left:
        useful = [answer for answer in answers if answer[2] & lowest(left)]
        group: list[Check] = []
        covered = settled
        while not group or covered & ~cells:
            node, answer, kept = min(useful, key=lambda one: ((one[2] & covered & ~cells).bit_count(), -one[2]))
            if group and not covered & ~cells & ~kept:
                break
            group.append(Check(node, answer))
            covered &= kept
        groups.append(tuple(group))
        left &= ~covered
    if cells & variable.doubt:
        groups.append((Check(next(iter(variable.probes)), None),))
    return tuple(groups)
