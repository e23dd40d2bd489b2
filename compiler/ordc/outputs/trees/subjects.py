"""What the graph's comparisons compare, seen through units, definitions and repeated wording."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from ordc.graph.nodes import Constant, Fold, NodeId, Operation, Step, inputs
from ordc.graph.operators import COMPARISONS, OPERATORS, Operator
from ordc.graph.program import Program
from ordc.graph.values import Value, show
from ordc.run.operators import operate
from ordc.run.states import Fault

_MIRRORED: dict[Operator, Operator] = {"less": "more", "more": "less", "at_most": "at_least", "at_least": "at_most"}


@dataclass(frozen=True, slots=True)
class Bound:
    """A comparison of something with a constant, which is in that thing's own unit."""

    subject: NodeId
    operator: Operator
    value: Value
    written: NodeId


class Subjects:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.constants: dict[NodeId, Value] = {}
        self.twin: dict[NodeId, NodeId] = {}
        """For each node, the first that is worked out in the same way."""
        self.bounds: dict[NodeId, Bound] = {}
        self.bounds_on: dict[NodeId, dict[Value, Bound]] = defaultdict(dict)
        """By the subject's twin, the first bound at each value."""
        self._first: dict[Hashable, NodeId] = {}
        for index in program.order:
            self._note(index)
        self.truth = {answer: self._first["bool", answer] for answer in (True, False)}

    def written(self, index: NodeId) -> str:
        """A constant in the unit that the law uses: 1 acre, not 43,560 square feet."""
        node, value = self.program.nodes[index], self.constants[index]
        is_quantity = isinstance(node, Constant) and node.type.kind == "number"
        if is_quantity and re.fullmatch(r"[\d,./]+ [^\W\d][^\d*/+]*", node.origin.wording):
            return (
                show(value, node.type) if node.origin.wording == f"1 {node.type.unit.plural}" else node.origin.wording
            )
        return show(value, node.type)

    def _note(self, index: NodeId) -> None:
        self.twin[index] = index
        match node := self.program.nodes[index]:
            case Constant():
                self.constants[index] = node.value
            case Step(role="definition"):
                self.twin[index] = self.twin[node.argument]
                if node.argument in self.constants:
                    self.constants[index] = self.constants[node.argument]
            case Fold() | Operation():
                counts_days = isinstance(node, Operation) and OPERATORS[node.operator].needs == "calendar"
                calendar = id(self.program.calendar_at(node.origin.address)) if counts_days else None
                shape: Hashable = (node.operator, calendar, *map(self.twin.get, inputs(node)))
                self.twin[index] = self._first.setdefault(shape, index)
                if isinstance(node, Operation):
                    self._note_constants(index, node)
        if index in self.constants:
            value = self.constants[index]
            self.twin[index] = self._first.setdefault((type(value).__name__, value), index)

    def _note_constants(self, index: NodeId, node: Operation) -> None:
        fixed = [self.constants.get(argument) for argument in node.arguments]
        if fixed and None not in fixed:
            value = operate(node, fixed, self.program.calendar_at(node.origin.address), date.min)
            if not isinstance(value, Fault):
                self.constants[index] = value
        elif node.operator in COMPARISONS and (fixed[0] is not None or fixed[1] is not None):
            subject, written = node.arguments if fixed[0] is None else reversed(node.arguments)
            operator = node.operator if fixed[0] is None else _MIRRORED.get(node.operator, node.operator)
            self.bounds[index] = bound = self._unconverted(Bound(subject, operator, self.constants[written], written))
            self.bounds_on[self.twin[bound.subject]].setdefault(bound.value, bound)

    def _unconverted(self, bound: Bound) -> Bound:
        subject, value = bound.subject, bound.value
        while isinstance(node := self.program.nodes[self.twin[subject]], Operation) and node.operator == "convert":
            subject, factor = node.arguments[0], self.constants[node.arguments[1]]
            assert isinstance(value, Fraction) and isinstance(factor, Fraction)
            value /= factor
        return Bound(subject, bound.operator, value, bound.written)
