"""What the graph's comparisons compare, seen through units, definitions and repeated wording."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from ordc.graph.nodes import (
    COMPARISONS,
    Constant,
    Decision,
    Fact,
    Fold,
    ItemList,
    Lookup,
    Node,
    NodeId,
    Operation,
    Operator,
    Step,
    inputs,
)
from ordc.graph.program import Program
from ordc.graph.values import Value
from ordc.outputs.trees.clauses import union
from ordc.run.operators import operate
from ordc.run.states import Fault

MIRRORED: dict[Operator, Operator] = {"less": "more", "more": "less", "at_most": "at_least", "at_least": "at_most"}


@dataclass(frozen=True, slots=True)
class Bound:
    """A comparison of something with a constant, which is in that thing's own unit."""

    subject: NodeId
    operator: Operator
    value: Value
    written: NodeId


def is_opaque(node: Node) -> bool:
    """A tree asks what it comes to, and knows nothing of when it is none or in doubt."""
    is_table = isinstance(node, Lookup) and node.type.kind != "boolean"
    return is_table or isinstance(node, Fold | ItemList) or (isinstance(node, Operation) and node.operator == "or_else")


class Subjects:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.constants: dict[NodeId, Value] = {}
        self.twin: dict[NodeId, NodeId] = {}
        """For each node, the first that is worked out in the same way."""
        self.sources: dict[NodeId, frozenset[NodeId]] = {}
        """What a value is worked out from, of all that may be none or in doubt."""
        self.inputs: dict[NodeId, int] = {}
        """A bit for each fact, outcome or "today" that a value is worked out from."""
        self.bounds: dict[NodeId, Bound] = {}
        self.bounds_on: dict[NodeId, list[Bound]] = defaultdict(list)
        """By the subject's twin."""
        self._first: dict[Hashable, NodeId] = {}
        for index in program.order:
            self._note(index)
        self.truth = {answer: self._first["bool", answer] for answer in (True, False)}

    def _note(self, index: NodeId) -> None:
        self.twin[index], self.sources[index] = index, frozenset()
        match node := self.program.nodes[index]:
            case Constant():
                self.constants[index] = node.value
            case Fact() | Decision() if node.type.optional or inputs(node):
                self.sources[index] = frozenset([index])
            case _ if is_opaque(node):
                if isinstance(node, Fold | Operation):
                    self.twin[index] = self._first.setdefault((node.operator, *map(self.twin.get, inputs(node))), index)
                self.sources[index] = frozenset([self.twin[index]])
            case Step(role="definition"):
                self.twin[index], self.sources[index] = self.twin[node.argument], self.sources[node.argument]
                if node.argument in self.constants:
                    self.constants[index] = self.constants[node.argument]
            case Operation():
                self._note_operation(index, node)
        if index in self.constants:
            value = self.constants[index]
            self.twin[index] = self._first.setdefault((type(value).__name__, value), index)
        parts = [rule.value for rule in node.rules] if isinstance(node, Decision) else inputs(node)
        parts = () if isinstance(node, Fact | Fold) else parts
        named = isinstance(node, Fact | Decision | Fold | ItemList) or (
            isinstance(node, Operation) and node.operator == "today"
        )
        self.inputs[index] = union(self.inputs[part] for part in parts) | named << self.twin[index]

    def _note_operation(self, index: NodeId, node: Operation) -> None:
        shape = (node.operator, *(self.twin[argument] for argument in node.arguments))
        self.twin[index] = self._first.setdefault(shape, index)
        self.sources[index] = frozenset().union(*(self.sources[argument] for argument in node.arguments))
        fixed = [self.constants.get(argument) for argument in node.arguments]
        if fixed and None not in fixed:
            if not isinstance(
                value := operate(node, fixed, self.program.calendar_at(node.origin.address), date.min), Fault
            ):
                self.constants[index] = value
        elif node.operator in COMPARISONS and (fixed[0] is not None or fixed[1] is not None):
            subject, written = node.arguments if fixed[0] is None else reversed(node.arguments)
            operator = node.operator if fixed[0] is None else MIRRORED.get(node.operator, node.operator)
            self.bounds[index] = bound = self._unconverted(Bound(subject, operator, self.constants[written], written))
            self.bounds_on[self.twin[bound.subject]].append(bound)

    def _unconverted(self, bound: Bound) -> Bound:
        subject, value = bound.subject, bound.value
        while isinstance(node := self.program.nodes[self.twin[subject]], Operation) and node.operator == "convert":
            subject, factor = node.arguments[0], self.constants[node.arguments[1]]
            assert isinstance(value, Fraction) and isinstance(factor, Fraction)
            value /= factor
        return Bound(subject, bound.operator, value, bound.written)
