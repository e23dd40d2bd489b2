"""Adds nodes to the graph."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import Literal

from ordc.base.diagnostics import Span
from ordc.graph.analysis import reachable
from ordc.graph.nodes import (
    Constant,
    Fold,
    Folding,
    Junction,
    Node,
    NodeId,
    Operation,
    Origin,
    Role,
    Step,
    declared_level,
)
from ordc.graph.operators import Operator
from ordc.graph.values import BOOLEAN, Type, Value

NOWHERE = Origin("", Span(1, 1, 1, 1), "")
TRUE: NodeId = 0
FALSE: NodeId = 1


class Builder:
    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.twin: list[NodeId] = []
        """For each node, the first that is worked out in the same way, wherever it was written."""
        self._first: dict[Hashable, NodeId] = {}
        self.constant(True, BOOLEAN, NOWHERE)
        self.constant(False, BOOLEAN, NOWHERE)

    def add(self, node: Node, shape: Hashable = None) -> NodeId:
        index = len(self.nodes)
        self.nodes.append(node)
        self.twin.append(index if shape is None else self._first.setdefault(shape, index))
        return index

    def type(self, node: NodeId) -> Type:
        return self.nodes[node].type

    def constant(self, value: Value, type: Type, origin: Origin) -> NodeId:
        return self.add(Constant(type, origin, value), (type.kind, value))

    def operation(self, operator: Operator, type: Type, origin: Origin, *arguments: NodeId) -> NodeId:
        shape = (operator, *map(self.twin.__getitem__, arguments))
        return self.add(Operation(type, origin, operator, arguments), shape)

    def fold(
        self,
        operator: Folding,
        type: Type,
        origin: Origin,
        over: NodeId,
        value: NodeId,
        keep: NodeId,
        where: NodeId | None = None,
    ) -> NodeId:
        shape = ("fold", operator, over, self.twin[value], self.twin[keep])
        return self.add(Fold(type, origin, operator, over, value, keep, where), shape)

    def leveled(self, root: NodeId) -> dict[str, NodeId]:
        """The lists for each of whose items a node has a value, each with the first input that makes it so.

        It looks through definitions and lines of play as they stand now, so ask once those are filled in.
        """
        found: dict[str, NodeId] = {}
        for index in reachable(self.nodes, root, lambda node: declared_level(self.nodes, node) is None):
            if level := declared_level(self.nodes, self.nodes[index]):
                found.setdefault(level, index)
        return found

    def step(self, role: Role, name: str, origin: Origin, argument: NodeId = FALSE) -> NodeId:
        """A step that others must refer to before its argument exists is filled in later, by `fill`."""
        return self.add(Step(self.type(argument), origin, role, name, argument))

    def fill(self, step: NodeId, argument: NodeId, when: NodeId | None = None) -> None:
        node = self.nodes[step]
        assert isinstance(node, Step)
        self.nodes[step] = replace(node, argument=argument, when=when)

    def negation(self, condition: NodeId, origin: Origin) -> NodeId:
        if condition in (TRUE, FALSE):
            return TRUE if condition == FALSE else FALSE
        return self.operation("not", BOOLEAN, origin, condition)

    def all(self, conditions: Iterable[NodeId], origin: Origin) -> NodeId:
        return self._junction("all", conditions, origin, TRUE, FALSE)

    def any(self, conditions: Iterable[NodeId], origin: Origin) -> NodeId:
        return self._junction("any", conditions, origin, FALSE, TRUE)

    def _junction(
        self,
        operator: Literal["all", "any"],
        given: Iterable[NodeId],
        origin: Origin,
        neutral: NodeId,
        settling: NodeId,
    ) -> NodeId:
        conditions = dict.fromkeys(given)
        conditions.pop(neutral, None)
        if settling in conditions:
            return settling
        if len(conditions) < 2:
            return next(iter(conditions), neutral)
        shape = (operator, *map(self.twin.__getitem__, conditions))
        return self.add(Junction(BOOLEAN, origin, operator, tuple(conditions)), shape)
