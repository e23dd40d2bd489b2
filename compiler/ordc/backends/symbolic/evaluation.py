"""The state of each kind of node. A back end adds its facts, its arithmetic and its lists."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import assert_never

from ordc.backends.symbolic.algebra import Algebra, Mask, Values
from ordc.backends.symbolic.lookups import lookup
from ordc.backends.symbolic.operations import Calculation, junction, operation
from ordc.backends.symbolic.ranking import Ranking, Settlement, contenders, unheld
from ordc.backends.symbolic.states import State, choose, constant
from ordc.graph.nodes import Constant, Decision, Fact, Fold, ItemList, Junction, Lookup, NodeId, Operation, Step
from ordc.graph.program import Program


class Evaluation(ABC):
    def __init__(self, on: Algebra, program: Program, citing: bool = False) -> None:
        self.on, self.program, self.citing = on, program, citing
        self.states: dict[NodeId, State] = {}
        self.settlements: dict[NodeId, Settlement] = {}

    @abstractmethod
    def fact(self, node: Fact) -> State: ...

    @abstractmethod
    def listed(self, node: ItemList | Fold) -> State: ...

    @abstractmethod
    def calculate(
        self, index: NodeId, operator: Calculation, values: Sequence[Values], known: Mask
    ) -> tuple[Values, Mask]:
        """The result, and where it cannot be worked out. `known` is where all the arguments have values."""

    def may_clash(self, node: Decision) -> bool:
        return True

    def is_asked(self, node: Fact) -> Mask:
        """Where other facts make its assumption unsafe."""
        return self.on.no if node.asked_when is None else self.states[node.asked_when].yes

    def assumed(self, node: Fact, missing: State) -> State:
        """What a fact is where it is left out. `missing` is that where nothing is assumed."""
        if node.stand_in is not None:
            usual = self.states[node.stand_in]
        elif node.assumption:
            usual = constant(self.on, node.assumption.value, node.type.kind)
        else:
            return missing
        return choose(self.on, self.is_asked(node), missing, usual, node.type.kind)

    def state(self, index: NodeId) -> State:
        on, states, nodes = self.on, self.states, self.program.nodes
        match node := nodes[index]:
            case Constant():
                return constant(on, node.value, node.type.kind)
            case Fact():
                return self.fact(node)
            case ItemList() | Fold():
                return self.listed(node)
            case Step():
                return states[node.argument]
            case Operation():
                arguments, types = [states[at] for at in node.arguments], [nodes[at].type for at in node.arguments]
                return operation(on, node, arguments, types, partial(self.calculate, index))
            case Junction():
                return junction(on, node.operator, [states[at] for at in node.arguments])
            case Lookup():
                return lookup(on, node, states)
            case Decision():
                ranking, rules = Ranking(on, node.combination, node.type.kind), contenders(node, states, self.citing)
                some_holds, no_text = states[node.some_rule_holds], unheld(on, node, states)
                self.settlements[index] = ranking.settle(rules, some_holds, no_text, self.may_clash(node))
                return self.settlements[index].state
            case _:
                assert_never(node)
