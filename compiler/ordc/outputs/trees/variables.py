"""The things that questions ask about, and the answers that each can have."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from datetime import date, time
from fractions import Fraction
from functools import cache
from typing import Any

from ordc.graph.analysis import samples
from ordc.graph.given import EXCUSED, NEEDS_JUDGMENT, NOT_MET
from ordc.graph.nodes import Constant, Decision, Fact, Fold, ItemList, Lookup, Node, NodeId, Operation
from ordc.graph.operators import Operator
from ordc.graph.values import KINDS
from ordc.outputs.trees.cells import AFFIRMED, DENIED, Cells
from ordc.outputs.trees.clauses import Variable
from ordc.outputs.trees.subjects import Subjects

_MINUTES_IN_A_DAY = 24 * 60


def cell_of(variable: Variable, value: Any) -> Cells:
    if value is None:
        return variable.absent
    return Cells.of([_place(variable.points, value) if variable.kind == "range" else variable.points.index(value)])


def cells_where(variable: Variable, operator: Operator, value: Any) -> Cells:
    """The answers that stand so to a constant."""
    if operator == "among":
        return Cells.of(variable.points.index(choice) for choice in value if choice in variable.points)
    at = cell_of(variable, value) if variable.kind == "range" or value in variable.points else Cells()
    if operator in ("equal", "unequal"):
        return at if operator == "equal" else variable.answers - at
    below = Cells.span(0, at.first) | (at if operator in ("at_most", "more") else Cells())
    return below if operator in ("less", "at_most") else variable.answers - below


def ends(variable: Variable, run: Cells) -> list[tuple[Operator, Any]]:
    """The bounds of some neighbouring cells of a range, lower first. There is none where no answer lies beyond."""
    first, last, points = run.first, run.last, variable.points
    if first == last and _is_point(first) and variable.answers != run:
        return [("equal", points[first // 2])]
    found: list[tuple[Operator, Any]] = []
    if first > variable.answers.first:
        found.append(("at_least" if _is_point(first) else "more", points[(first - 1) // 2]))
    if last < variable.answers.last:
        found.append(("at_most" if _is_point(last) else "less", points[last // 2]))
    return found


def stretches(variable: Variable, cells: Cells) -> list[Cells]:
    """Some answers of a range, in groups with no other answer between them."""
    found, left = [], cells & variable.answers
    while left:
        beyond = (variable.answers - cells) - Cells.span(0, left.first)
        found.append(left & Cells.span(0, beyond.first) if beyond else left)
        left -= found[-1]
    return found


def _is_point(cell: int) -> bool:
    return cell % 2 == 1


def _place(points: Sequence[Any], value: Any) -> int:
    return bisect_left(points, value) + bisect_right(points, value)


class Variables:
    def __init__(self, subjects: Subjects, today: date) -> None:
        self._subjects, self._nodes, self._today = subjects, subjects.program.nodes, today
        self._known: dict[NodeId, Variable] = {}
        self.member = cache(self._member)

    def of(self, subject: NodeId) -> Variable:
        """A fact, an outcome or a formula, with a cell for each stretch or choice that any rule tells apart."""
        twin = self._subjects.twin[subject]
        if twin not in self._known:
            node = self._nodes[twin]
            variable = self._known[twin] = Variable("choice", twin if isinstance(node, Fact | Decision) else subject)
            variable.level = self._subjects.program.levels[twin]
            if KINDS[node.type.kind].ordered:
                bounds: list[Any] = list(self._subjects.bounds_on[twin])
                variable.kind, variable.points = "range", sorted(bounds)
                variable.answers = _inhabited(node, variable.points)
            elif node.type.kind != "boolean":
                variable.points = node.type.choices if node.type.kind == "choice" else (frozenset(),)
                variable.answers = Cells.span(0, len(variable.points))
            if isinstance(node, Decision) and node.type.kind in ("boolean", "choice"):
                variable.answers = self._given_by(node, variable) or variable.answers
            if node.type.optional or isinstance(node, Decision):
                variable.absent = Cells.of([2 * len(variable.points) + 1])
            variable.usual = self._usual(variable, node)
        return self._known[twin]

    def _given_by(self, decision: Decision, variable: Variable) -> Cells:
        """The answers that its rules name, if they name them all."""
        tables = (self._nodes[rule.value] for rule in decision.rules)
        nodes = {rule.value for rule in decision.rules if not isinstance(self._nodes[rule.value], Lookup)}
        nodes.update(*(table.cells for table in tables if isinstance(table, Lookup)))
        if not nodes <= self._subjects.constants.keys():
            return Cells()
        values = {self._subjects.constants[node] for node in nodes}
        values |= {EXCUSED, NOT_MET} if NEEDS_JUDGMENT in values else set()
        return Cells.of(cell for cell, point in enumerate(variable.points) if point in values)

    def _member(self, index: NodeId, choice: str) -> Variable:
        fact = self._nodes[index]
        assert isinstance(fact, Fact)
        usual = fact.assumption.value if fact.assumption and fact.asked_when is None else None
        answer = (AFFIRMED if choice in usual else DENIED) if isinstance(usual, frozenset) else None
        return Variable("member", index, (choice,), usual=answer, level=fact.each)

    def _usual(self, variable: Variable, node: Node) -> Cells | None:
        match node:
            case Fact(assumption=Constant(value=value), asked_when=None) if node.type.kind != "set":
                return cell_of(variable, value)
            case Operation(operator="today") if variable.points:
                # A change that is still to come is asked about, so that a tree does not go stale.
                now = cell_of(variable, self._today)
                return now if now.first == variable.answers.last else None
            case Fold(operator="count") if all(map(self._subjects.constants.get, (node.keep, node.value))):
                return self._usual(variable, self._nodes[node.over])
            case ItemList(assumption="one"):
                return cell_of(variable, Fraction(1))
        return None


def _inhabited(node: Node, points: Sequence[Any]) -> Cells:
    """The stretches and points that hold a value which the node can take."""
    edges = list(map(_as_number, points))
    tried = samples(node, edges, node.type.whole or node.type.kind != "number")
    if node.type.kind == "time":
        tried = [minute for minute in tried if 0 <= minute < _MINUTES_IN_A_DAY]
    if isinstance(node, ItemList) or (isinstance(node, Fold) and node.operator == "count"):
        tried = [count for count in tried if count >= 0]
    return Cells.of({_place(edges, sample) for sample in tried})


def _as_number(point: Fraction | date | time) -> Fraction:
    if isinstance(point, time):
        return Fraction(point.hour * 60 + point.minute)
    return Fraction(point.toordinal()) if isinstance(point, date) else point
