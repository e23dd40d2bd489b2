"""Which nodes get a variable in `evaluate`. The rest are written out where they are used."""

from __future__ import annotations

from collections import Counter

from ordc.backends.checkers.python.names import Names
from ordc.backends.checkers.python.precedence import in_turn
from ordc.graph.nodes import Constant, Decision, Fact, Fold, ItemList, NodeId, Operation, Step, inputs
from ordc.graph.program import Program
from ordc.graph.values import key_of

_MAX_DEPTH = 16
"""Python's parser, and this generator, work by recursion."""
_MAX_REPEATED = 10
"""The most nodes that are written out more than once."""


class Scope:
    """The variables of one function, as the writer of its expressions needs to know them."""

    def __init__(self, program: Program, names: Names) -> None:
        self.program, self.nodes, self.names = program, program.nodes, names
        self.variables: dict[NodeId, str] = {}
        self.formulas: dict[Operation, str] = {}
        """The name of each function that has been written."""
        self.may_be_absent: set[NodeId] = set()
        """The facts that are not assumed, and all that is worked out from them."""
        self.may_be_unknown: set[NodeId] = set()
        """The variables that may hold `_UNKNOWN`."""


class Layout(Scope):
    """It holds a site with at most one item of each list, so a list's variable is 0 or 1."""

    def __init__(self, program: Program, names: Names) -> None:
        super().__init__(program, names)
        self.turns = {at: in_turn(self.nodes, node) for at, node in enumerate(self.nodes) if isinstance(node, Decision)}
        plain = {key: index for key, index in program.facts.items() if not is_assumed_later(program, program.fact(key))}
        self.variables = {index: names.facts[key] for key, index in plain.items()}
        self.may_be_absent = {index for key, index in plain.items() if not program.fact(key).assumption}
        self.may_be_unknown = set(self.may_be_absent)
        self.assigned: list[NodeId] = []
        """The nodes that `evaluate` assigns, each after its inputs."""
        self.gates = {gate.test: address for address, gate in reversed(list(program.gates.items()))}
        """For each gate's test, the first provision that it keeps in play."""
        self._place_variables()

    def _inputs(self, index: NodeId) -> tuple[NodeId, ...]:
        if not isinstance(node := self.nodes[index], Decision):
            return inputs(node)
        tests = (rule.wins if self.turns[index] is None else rule.holds for rule in node.rules)
        lists = map(self.program.lists.__getitem__, self.program.nesting(node.each))
        return (*lists, *tests, *(rule.value for rule in node.rules), *(entry.when for entry in node.unheld))

    def _place_variables(self) -> None:
        uses = Counter(self.program.outcomes.values())
        may_be_none: set[NodeId] = set()
        for index in reversed(self.program.order):
            if index in uses:
                uses.update(self._inputs(index))
                if isinstance(node := self.nodes[index], Operation | Fold):
                    may_be_none.update(part for part in inputs(node) if self.nodes[part].type.optional)
        sizes: dict[NodeId, int] = {}
        depths: dict[NodeId, int] = {}
        for index in filter(uses.__contains__, self.program.order):
            node, parts = self.nodes[index], self._inputs(index)
            size = 1 + sum(sizes.get(part, 1) for part in parts)
            depth = 1 + max((depths.get(part, 0) for part in parts), default=0)
            if not self.may_be_absent.isdisjoint(parts):
                self.may_be_absent.add(index)
            if isinstance(node, Constant) or index in self.variables:
                continue
            if (
                isinstance(node, Step | Decision | Fact | ItemList | Fold)
                or depth > _MAX_DEPTH
                or (uses[index] > 1 and (size > _MAX_REPEATED or (index in self.gates and size > 2)))
                or (index in may_be_none and not (isinstance(node, Operation) and node.operator != "or_else"))
            ):
                self.variables[index] = self._name(index)
                self.assigned.append(index)
            else:
                sizes[index], depths[index] = size, depth

    def _name(self, index: NodeId) -> str:
        match node := self.nodes[index]:
            case Decision() if self.program.outcomes.get(node.key) == index:
                return self.names.outcomes[node.key]
            case Decision():
                words = node.name
            case Fact():
                words = f"{node.name} as assumed"
            case ItemList():
                words = f"number of {node.name}"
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


def is_assumed_later(program: Program, fact: Fact) -> bool:
    """Whether its assumption cannot be a default: it is worked out, or a list turns on its being given."""
    lists = map(program.item_list, program.nesting(fact.each))
    return bool(inputs(fact)) or (fact.is_assumed and any(items.assumption != "one" for items in lists))
