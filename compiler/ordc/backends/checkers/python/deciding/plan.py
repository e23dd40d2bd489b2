"""Where each node is worked out in `_work_out`: in which item's function, at which stage, and under which rule.

Each list has a generator, nested as the lists are, that runs once for every item. A stage ends where the items hand
their shares to a fold. What only one rule's value needs is worked out only if that rule may win.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator

from ordc.backends.checkers.python.layout import Scope
from ordc.backends.checkers.python.names import Names
from ordc.graph.nodes import (
    Constant,
    Decision,
    Fact,
    Fold,
    Gate,
    ItemList,
    Junction,
    Lookup,
    NodeId,
    Operation,
    Rule,
    Step,
    inputs,
)
from ordc.graph.operators import OPERATORS
from ordc.graph.program import Gap, Program

Owner = tuple[NodeId, int] | None
"""An outcome and the place of one of its rules; the place after the last is that of its `some_rule_holds`."""

_MAX_DEPTH = 8
_NEVER_FAILING = ("add", "subtract", "multiply", "convert", "greatest", "least")


class Plan(Scope):
    def __init__(self, program: Program, names: Names) -> None:
        super().__init__(program, names)
        self._plain: dict[NodeId, tuple[NodeId, bool]] = {}
        for index in program.order:
            self._plain[index] = self._unwrapped(index)
        self.lapses = list(
            dict.fromkeys(entry.when for node in self.nodes if isinstance(node, Decision) for entry in node.unheld)
        )
        """The conditions under which the source holds no text of some provision."""
        self.stages: dict[NodeId, int] = {}
        self.assigned: dict[tuple[str, int], list[NodeId]] = defaultdict(list)
        """By level and stage, each after its inputs."""
        self.owned: dict[Owner, list[NodeId]] = defaultdict(list)
        self._place()
        folds = (index for index in self.stages if isinstance(self.nodes[index], Fold))
        self.fold_bits = {index: bit for bit, index in enumerate(folds, len(program.asked))}
        """The number of the bit that stands for what a fold's named items lack."""

    def plain(self, index: NodeId) -> tuple[NodeId, bool]:
        """The node under any names and negations, and whether this one is that and not its opposite."""
        return self._plain[index]

    def _unwrapped(self, index: NodeId) -> tuple[NodeId, bool]:
        match node := self.nodes[index]:
            case Step():
                return self._plain[node.argument]
            case Operation(operator="not"):
                inner, holds = self._plain[node.arguments[0]]
                return inner, not holds
            case _:
                return index, True

    def is_condition(self, index: NodeId) -> bool:
        """Whether it is held as one number, and not as a value and a mask."""
        node = self.nodes[index]
        if isinstance(node, Fact):
            return is_held_as_condition(node)
        is_test = isinstance(node, Junction | Fold) or (isinstance(node, Operation) and node.operator != "or_else")
        return is_test and node.type.kind == "boolean"

    def gap_parts(self, gap: Gap) -> tuple[NodeId, NodeId, NodeId]:
        """A gap holds if the first two do and the third does not."""
        decision = self.nodes[self.program.gap_in(gap)]
        assert isinstance(decision, Decision)
        return gap.when, self.program.gates[decision.origin.address].test, decision.some_rule_holds

    def is_either_or(self, table: Lookup) -> bool:
        """Whether one condition chooses between two constants, as in a requirement."""
        if len(table.axes) != 1 or len(table.cells) != 2:
            return False
        (one, holds), other = map(self.plain, table.axes[0])
        values = {cell.value for index in table.cells if isinstance(cell := self.nodes[index], Constant)}
        return other == (one, not holds) and len(values) == 2

    def is_fixed(self, decision: Decision) -> bool:
        """Whether it has several rules, each of which gives a constant."""
        values = (self.nodes[rule.value] for rule in decision.rules)
        return len(decision.rules) > 1 and all(isinstance(value, Constant) for value in values)

    def _uses(self, index: NodeId) -> Iterator[tuple[NodeId, bool, int | None]]:
        """Each node that this one's code names, whether it must have a variable, and the rule that alone needs it."""
        match node := self.nodes[index]:
            case Decision():
                for place, rule in enumerate(node.rules):
                    yield rule.wins, False, None
                    holds_in = len(node.rules) if self.is_fixed(node) else place
                    yield from [(rule.holds, False, holds_in)] * (rule.holds != rule.wins or self.is_fixed(node))
                    yield from ((part, True, place) for part in self._of_value(rule))
                yield from [(node.some_rule_holds, False, len(node.rules))] * (not is_single(node))
            case Lookup() if self.is_either_or(node):
                yield node.axes[0][0], False, None
            case Lookup():
                yield from ((condition, False, None) for axis in node.axes for condition in axis)
                yield from ((cell, True, None) for cell in dict.fromkeys(node.cells))
            case Junction():
                yield from ((part, False, None) for part in node.arguments)
            case Operation() if node.operator != "or_else":
                yield from ((part, not self._may_stand_inside(part), None) for part in node.arguments)
            case _:
                yield from ((part, True, None) for part in inputs(node))

    def _of_value(self, rule: Rule) -> Iterator[NodeId]:
        yield rule.value
        if rule.requirement is not None:
            yield rule.requirement
        for test in rule.measures:
            yield from (test, *inputs(self.nodes[test]))

    def _may_stand_inside(self, index: NodeId) -> bool:
        """Arithmetic that can fail must be tried even while what stands beside it is unknown."""
        node = self.nodes[index]
        return isinstance(node, Operation) and (
            node.operator in _NEVER_FAILING or OPERATORS[node.operator].family == "rounding"
        )

    def _roots(self) -> Iterator[NodeId]:
        program, seen = self.program, set[Gate]()
        yield from (*program.outcomes.values(), *program.lists.values(), *self.lapses)
        yield from (index for key, index in program.facts.items() if inputs(program.fact(key)))
        yield from (relation.test for relation in program.relations)
        yield from (part for gap in program.gaps for part in self.gap_parts(gap))
        for rule in (rule for key in program.outcomes for rule in program.decision(key).rules):
            gate: Gate | None = rule.gate
            while gate and gate not in seen:
                seen.add(gate)
                for bar in gate.bars:
                    yield from (bar.clear, *((bar.passes, *bar.lifts) if bar.lifts else ()))
                gate = gate.outer

    def _place(self) -> None:
        program, levels = self.program, self.program.levels
        uses: Counter[NodeId] = Counter()
        owners: dict[NodeId, Owner] = {}

        def use(index: NodeId, needs_variable: bool, owner: Owner) -> None:
            index = self.plain(index)[0]
            uses[index] += 1 + needs_variable
            owners[index] = owner if owners.get(index, owner) == owner else None

        for root in self._roots():
            use(root, True, None)
        for index in filter(uses.__contains__, reversed(program.order)):
            owner = owners[index]
            if isinstance(self.nodes[index], Fact | ItemList | Fold | Decision) or (
                owner and levels[owner[0]] != levels[index]
            ):
                owner = owners[index] = None
            for part, needs_variable, place in self._uses(index):
                use(part, needs_variable, owner if place is None else (index, place))
        depths: dict[NodeId, int] = {}
        for index in filter(uses.__contains__, program.order):
            node, parts = self.nodes[index], [self.plain(part)[0] for part, _, _ in self._uses(index)]
            self.stages[index] = max((self.stages[part] for part in parts), default=0) + isinstance(node, Fold)
            depth = 1 + max((depths.get(part, 0) for part in parts), default=0)
            if isinstance(node, Constant) or (isinstance(node, Operation) and node.operator == "today"):
                continue
            is_inline = isinstance(node, Junction) or (isinstance(node, Operation) and node.operator != "or_else")
            if is_inline and uses[index] == 1 and depth <= _MAX_DEPTH:
                depths[index] = depth
                continue
            self.variables[index] = f"(c{index} == 0)" if self.is_condition(index) else f"v{index}"
            home = self.owned[owners[index]] if owners[index] else self.assigned[levels[index], self.stages[index]]
            home.append(index)
        for index, (inner, holds) in self._plain.items():
            if index != inner and inner in self.variables:
                self.variables[index] = self.variables[inner] if holds else f"(not {self.variables[inner]})"


def is_single(decision: Decision) -> bool:
    return len(decision.rules) == 1 and decision.rules[0].wins == decision.rules[0].holds


def is_held_as_condition(fact: Fact) -> bool:
    """`decide` reads such a fact straight into 0 or -1."""
    return fact.type.kind == "boolean" and not fact.type.optional and not inputs(fact)
