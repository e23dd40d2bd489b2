"""Which nodes get a variable in `evaluate`. The rest are written out where they are used."""

from __future__ import annotations

from collections import Counter

from ordc.backends.checkers.python.names import Names
from ordc.backends.checkers.python.precedence import in_turn
from ordc.graph.nodes import Constant, Decision, Fact, Lookup, NodeId, Operation, Step, inputs
from ordc.graph.program import Program
from ordc.graph.values import key_of

_MAX_DEPTH = 16
"""Python's parser, and this generator, work by recursion."""
_MAX_REPEATED = 10
"""The most nodes that are written out more than once."""


class Layout:
    def __init__(self, program: Program) -> None:
        self.program, self.nodes, self.names = program, program.nodes, Names(program)
        self.turns = {index: in_turn(self.nodes, program.decision(key)) for key, index in program.outcomes.items()}
        self.variables = {index: self.names.facts[key] for key, index in program.facts.items()}
        self.assigned: list[NodeId] = []
        """The nodes that `evaluate` assigns, each after its inputs."""
        self.gates = {gate.test: address for address, gate in reversed(list(program.gates.items()))}
        """For each gate's test, the first provision that it keeps in play."""
        self.formulas: dict[Operation, str] = {}
        """The name of each function that has been written."""
        self.may_be_absent = {index for key, index in program.facts.items() if not program.fact(key).assumption}
        """The facts that are not assumed, and all that is worked out from them."""
        self._place_variables()

    def _inputs(self, index: NodeId) -> tuple[NodeId, ...]:
        if not isinstance(node := self.nodes[index], Decision):
            return inputs(node)
        tests = (rule.wins if self.turns[index] is None else rule.holds for rule in node.rules)
        return (*tests, *(rule.value for rule in node.rules), *(entry.when for entry in node.unheld))

    def _place_variables(self) -> None:
        uses = Counter(self.program.outcomes.values())
        may_be_none: set[NodeId] = set()
        for index in reversed(self.program.order):
            if index in uses:
                uses.update(self._inputs(index))
                if isinstance(node := self.nodes[index], Operation):
                    may_be_none.update(part for part in node.arguments if self.nodes[part].type.optional)
        sizes: dict[NodeId, int] = {}
        depths: dict[NodeId, int] = {}
        for index in filter(uses.__contains__, self.program.order):
            node, parts = self.nodes[index], self._inputs(index)
            size = 1 + sum(sizes.get(part, 1) for part in parts)
            depth = 1 + max((depths.get(part, 0) for part in parts), default=0)
            if not self.may_be_absent.isdisjoint(parts):
                self.may_be_absent.add(index)
            if isinstance(node, Fact | Constant):
                continue
            if (
                isinstance(node, Step | Decision)
                or depth > _MAX_DEPTH
                or (uses[index] > 1 and (size > _MAX_REPEATED or (index in self.gates and size > 2)))
                or (isinstance(node, Lookup) and index in may_be_none)
            ):
                self.variables[index] = self._name(index)
                self.assigned.append(index)
            else:
                sizes[index], depths[index] = size, depth

    def _name(self, index: NodeId) -> str:
        match node := self.nodes[index]:
            case Decision():
                return self.names.outcomes[node.key]
            case Step(role="definition"):
                words = node.name
            case Step(argument=argument) if argument in self.variables:
                return self.variables[argument]
            case Step(role="provision"):
                words = f"in play {node.name}"
            case Step():
                words = f"{node.role} {node.origin.address}"
            case _ if index in self.gates:
                words = f"in play {self.gates[index]}"
            case _:
                words = f"{'condition' if node.type.kind == 'boolean' else 'value'} {node.origin.address}"
        return self.names.fresh(key_of(words))
