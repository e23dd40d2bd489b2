"""The graph's conditions and values as clauses. A shared or intricate part becomes one variable, with its own tree."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, assert_never

from ordc.backends.symbolic.lookups import narrowed
from ordc.graph.nodes import (
    Bar,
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
    Operator,
    Step,
    bars,
)
from ordc.graph.operators import OPERATORS
from ordc.graph.program import Program
from ordc.outputs.trees.amounts import Amount
from ordc.outputs.trees.clauses import AFFIRMED, NO, SAME, YES, Cells, Clause, Clauses, Variable, bits
from ordc.outputs.trees.regions import Regions
from ordc.outputs.trees.subjects import MIRRORED, Bound, Subjects
from ordc.outputs.trees.variables import Variables, cell_of, cells_where

Convert = Callable[[NodeId, str], Clause]

_MOST_INLINED = 2
"""A provision whose own lines ask more than this gets a tree of its own."""
_DEEPEST, _WIDEST = 24, 16


@dataclass(frozen=True, slots=True)
class Link:
    node: NodeId
    address: str
    gate: Gate | None = None


class Translation:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.subjects, self.clauses = Subjects(program), Clauses()
        self.regions = Regions(budget=500_000 + 50 * len(program.nodes))
        self.variables = Variables(self.subjects, self.clauses, self.regions)
        self.links: dict[Variable, Link] = {}
        self._linked: dict[Link, Variable] = {}
        self._conditions: dict[NodeId, Clause] = {}
        self._gates: dict[Gate, Clause] = {}
        self._homes = {gate: address for address, gate in reversed(list(program.gates.items()))}
        self._clears = cache(lambda gate: frozenset(bar.clear for bar in bars(gate)))

    def condition(self, index: NodeId, address: str) -> Clause:
        """`address` is where the node is used, which a fact, an outcome or a definition cannot tell."""
        node = self.program.nodes[index]
        if index in self.subjects.constants:
            return YES if self.subjects.constants[index] else NO
        if isinstance(node, Fact | Decision):
            return self._test(self.variables.of(index), AFFIRMED, index, address)
        if index not in self._conditions:
            self._conditions[index] = self.opened(index, self.condition)
        clause = self._conditions[index]
        named = isinstance(node, Step) and node.role == "definition"
        wide = isinstance(node, Junction) and len(clause.parts) > _WIDEST
        if (clause.depth > _DEEPEST or wide or named) and (self._breadth(clause) > 1 or clause.depth > _MOST_INLINED):
            return self._link(Link(index, node.origin.address), clause, address)
        return clause

    def folded(self, index: NodeId, address: str) -> Clause:
        """A condition as a single step."""
        node, clause = self.program.nodes[index], self.condition(index, address)
        if self._breadth(clause) <= 1:
            return clause
        if isinstance(node, Operation) and node.operator == "not":
            return self.clauses.negation(self.folded(node.arguments[0], address))
        return self._link(Link(index, node.origin.address), clause, address)

    def apart(self, clause: Clause, known: Clause, index: NodeId) -> Clause:
        """A clause that means what a node does, as no more than one step beyond what is `known`."""
        if (clause.support & ~known.support).bit_count() <= 1:
            return clause
        address = self.program.nodes[index].origin.address
        return self._link(Link(index, address), self.condition(index, address), address)

    def opened(self, index: NodeId, convert: Convert) -> Clause:
        """A condition in terms of its parts."""
        node = self.program.nodes[index]
        address = node.origin.address
        match node:
            case Junction():
                join = self.clauses.all if node.operator == "all" else self.clauses.any
                return join([convert(part, address) for part in node.arguments])
            case Step(role="provision"):
                return self.gate(self.program.gates[node.name])
            case Step():
                return convert(node.argument, address)
            case Lookup():
                return self._table(node, convert, convert)
            case Operation(operator="not"):
                return self.clauses.negation(convert(node.arguments[0], address))
            case Operation():
                return self._comparison(index, node)
            case Fold() | ItemList():
                return self._whole(index)
            case Constant() | Fact() | Decision():
                return self.condition(index, address)
            case _:
                assert_never(node)

    def value(self, index: NodeId, address: str, convert: Convert) -> Clause:
        node, twin = self.program.nodes[index], self.subjects.twin[index]
        if index in self.subjects.constants:
            return self.clauses.amount(Amount(twin, True, self.subjects.constants[index]))
        if isinstance(node, Lookup):
            return self._table(node, convert, lambda cell, address: self.value(cell, address, convert))
        if node.type.kind == "boolean":
            test = convert(index, address)
            answers = [self.value(self.subjects.truth[answer], address, convert) for answer in (True, False)]
            return self.clauses.table([test, self.clauses.negation(test)], answers)
        return self.clauses.amount(Amount(index if isinstance(node, Step) else twin, False))

    def gate(self, gate: Gate) -> Clause:
        if gate not in self._gates:
            lines = self.lines(gate, self.condition)
            clause, home = self.clauses.all(line for line, _ in lines), self._homes.get(gate, "")
            if self._breadth(self.clauses.all(line for line, address in lines if address)) > _MOST_INLINED:
                clause = self._link(Link(gate.test, home, gate), clause, home)
            self._gates[gate] = clause
        return self._gates[gate]

    def lines(self, gate: Gate, convert: Convert) -> list[tuple[Clause, str]]:
        """That the provision above is in play, and then what this one adds, each with its address."""
        above, clears = self._above(gate), self._clears
        own = [bar for bar in _outermost_first(gate) if not above or bar.clear not in clears(above)]
        addresses = [self.program.nodes[bar.line].origin.address for bar in own]
        added = [(convert(bar.clear, address), address) for bar, address in zip(own, addresses, strict=True)]
        if above is None:
            return added
        outer = self.gate(above)
        linked = outer.form == "test" and self.clauses.first(outer).kind == "link"
        return [(outer, ""), *added] if linked else [*self.lines(above, convert), *added]

    def around(self, gates: Sequence[Gate]) -> Clause:
        """That the innermost provision which all these lie within is in play."""
        shared = frozenset.intersection(*map(self._clears, gates)) if gates else frozenset()
        gate = gates[0] if gates else None
        while gate and not self._clears(gate) <= shared:
            gate = self._above(gate)
        return self.gate(gate) if gate else YES

    def _above(self, gate: Gate) -> Gate | None:
        lineage = [*self.program.lineage(self._homes.get(gate, "")), ""]
        outer = (self.program.gates[address] for address in lineage)
        return next((other for other in outer if self._clears(other) < self._clears(gate)), None)

    def _breadth(self, clause: Clause) -> int:
        """How many different things a clause asks about."""
        return len({self.clauses.variables[index].node for index in bits(clause.support)})

    def _link(self, link: Link, clause: Clause, address: str) -> Clause:
        if link not in self._linked:
            self._linked[link] = variable = self.variables.link(link.node, clause)
            self.links[variable] = link
        return self.clauses.test(self._linked[link], AFFIRMED, address)

    def _table(self, table: Lookup, convert: Convert, entry: Convert) -> Clause:
        address = table.origin.address
        axes = [[convert(key, address) for key in axis] for axis in table.axes]
        return narrowed(axes, [entry(cell, address) for cell in table.cells], self.clauses.table)

    def _test(self, variable: Variable, yes: Cells, probe: NodeId, address: str) -> Clause:
        variable.probes.setdefault(probe, yes)
        return self.clauses.test(variable, yes, address)

    def _whole(self, index: NodeId) -> Clause:
        """A condition that a tree does not take apart, such as a fold, is one step."""
        return self._test(self.variables.of(index), AFFIRMED, index, self.program.nodes[index].origin.address)

    def _comparison(self, index: NodeId, node: Operation) -> Clause:
        clauses, address = self.clauses, node.origin.address
        sides = [self.program.nodes[side].type for side in node.arguments]
        if node.operator != "or_else" and any(
            self.subjects.constants.get(side, True) is None for side in node.arguments
        ):
            return NO
        if node.operator in ("is_yes", "present"):
            variable = self.variables.of(node.arguments[0])
            return self._test(variable, AFFIRMED if node.operator == "is_yes" else variable.answers, index, address)
        if OPERATORS[node.operator].family not in ("ordering", "matching"):
            return self._whole(index)
        if all(side.kind == "boolean" and not side.optional for side in sides):
            one, other = (self.condition(side, address) for side in node.arguments)
            same = clauses.any(
                [clauses.all([one, other]), clauses.all([clauses.negation(one), clauses.negation(other)])]
            )
            return same if node.operator == "equal" else clauses.negation(same)
        if bound := self.subjects.bounds.get(index):
            subject = self.program.nodes[self.subjects.twin[bound.subject]]
            if subject.type.kind != "set":
                return self._bounded(index, bound, address)
            plain = bound.operator in ("overlaps", "disjoint") or not bound.value
            if plain and isinstance(subject, Fact) and not subject.type.optional:
                return self._membership(subject, bound, address)
        return self._paired(index, node)

    def _bounded(self, index: NodeId, bound: Bound, address: str) -> Clause:
        variable = self.variables.of(bound.subject)
        if variable.kind == "range":
            point = cell_of("range", variable.points, bound.value)
            return self._test(
                variable, cells_where(bound.operator, point, variable.answers.bit_count()), index, address
            )
        named: Any = bound.value if bound.operator == "among" else {bound.value}
        wanted = bound.operator != "unequal"
        yes = sum(1 << cell for cell, choice in enumerate(variable.points) if (choice in named) == wanted)
        return self._test(variable, yes, index, address)

    def _membership(self, fact: Fact, bound: Bound, address: str) -> Clause:
        named: Any = bound.value if bound.operator in ("overlaps", "disjoint") else fact.type.choices
        index = self.program.facts[fact.key]
        members = (self.variables.members(index, [choice]) for choice in fact.type.choices if choice in named)
        some = self.clauses.any([self.clauses.test(member, AFFIRMED, address) for member in members])
        return some if bound.operator in ("overlaps", "unequal") else self.clauses.negation(some)

    def _paired(self, index: NodeId, node: Operation) -> Clause:
        """Two sets count as equal here when they overlap, if that is what is asked."""
        sides = [self.subjects.twin[side] for side in node.arguments]
        overlap = node.operator in ("overlaps", "disjoint")
        variable = self.variables.pair(index, (overlap, frozenset(sides)))
        first = self.program.nodes[variable.node]
        assert isinstance(first, Operation)
        operator: Operator = "unequal" if node.operator == "disjoint" else node.operator
        if sides[0] != self.subjects.twin[first.arguments[0]]:
            operator = MIRRORED.get(operator, operator)
        return self._test(
            variable,
            cells_where(operator, SAME.bit_length() - 1, variable.answers.bit_count()),
            index,
            node.origin.address,
        )


def _outermost_first(gate: Gate | None) -> list[Bar]:
    return [*_outermost_first(gate.outer), *gate.bars] if gate else []
