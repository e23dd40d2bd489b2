"""The graph's conditions and values as clauses. A widely shared or long one is a variable, with a tree of its own."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from datetime import date
from functools import cache
from typing import Any, assert_never

from ordc.backends.symbolic.lookups import narrowed
from ordc.explain.summary import in_brief
from ordc.graph.analysis import bound, needs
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
    Step,
    bars,
)
from ordc.graph.operators import OPERATORS
from ordc.graph.program import Program
from ordc.outputs.trees.amounts import Amount
from ordc.outputs.trees.clauses import NO, YES, Clause, Clauses, Line, Part, Variable, conjuncts, tests_in
from ordc.outputs.trees.given import Given
from ordc.outputs.trees.subjects import Bound, Subjects
from ordc.outputs.trees.variables import Variables, cells_where

_LONGEST_SPELLED_OUT = 24
"""A definition with more tests than this gets a tree of its own."""
_MOST_OF_EXEMPTIONS = 12
"""So do the exemptions from one provision, with more than this to ask, or more facts than this to note."""
_MOST_OF_SCOPE = 2
"""So does the scope of a whole source, if it turns on more things than this."""
_MOST_CITED = 8

# fmt: off
_AS_ONE = {
    "less": ("less", False, True), "at_least": ("less", False, False),
    "more": ("less", True, True), "at_most": ("less", True, False),
    "equal": ("equal", False, True), "unequal": ("equal", False, False),
    "overlaps": ("overlaps", False, True), "disjoint": ("overlaps", False, False),
}
"""For each comparison: the one that it comes to, whether the sides change places, and whether it affirms that."""
# fmt: on


class Translation:
    def __init__(self, program: Program, today: date) -> None:
        self.program = program
        self.subjects, self.clauses = Subjects(program), Clauses(program)
        self.variables = Variables(self.subjects, today)
        self.homes = {gate: address for address, gate in reversed(list(program.gates.items()))}
        """The outermost provision that has each gate."""
        self.condition, self.gate = cache(self._condition), cache(self._gate)
        self._exemptions: dict[tuple[NodeId, ...], Clause] = {}
        self._clears = cache(lambda gate: frozenset(bar.clear for bar in bars(gate)))
        self._comparisons: dict[Hashable, tuple[Variable, bool]] = {}
        for relation in program.relations:
            if isinstance(fold := program.nodes[relation.test], Fold) and fold.operator == "any":
                self.clauses.never_empty.add(fold.over)
        # In this order, nothing has to wait for a long chain of other things.
        for index in program.order:
            if isinstance(node := program.nodes[index], Step) and node.type.kind == "boolean":
                self.condition(index)

    def _condition(self, index: NodeId) -> Clause:
        clauses = self.clauses
        if index in self.subjects.constants:
            return YES if self.subjects.constants[index] else NO
        match node := self.program.nodes[index]:
            case Junction():
                return clauses.joined(node.operator, map(self.condition, node.arguments))
            case Step(role="provision"):
                return clauses.all(line.clause for line in self.gate(self.program.gates[node.name]))
            case Step(role="definition"):
                meaning = self.condition(node.argument)
                lines = (Line(meaning, node.origin.address),)
                is_long = meaning.weight > _LONGEST_SPELLED_OUT
                return (
                    self._shared(lines, (index,), definition=index)
                    if is_long
                    else clauses.named((index, True), meaning)
                )
            case Step():
                return self.condition(node.argument)
            case Lookup():
                return self._table(node, self.condition)
            case Operation():
                return self._operation(index, node)
            case Fold():
                return self._fold(node)
            case Constant() | Fact() | Decision() | ItemList():
                return clauses.test(self.variables.of(index))
            case _:
                assert_never(node)

    def value(self, index: NodeId, is_subject: bool = False) -> Clause:
        """A table that may give nothing is left under its name, unless it is the subject of the tree."""
        nodes, twin = self.program.nodes, self.subjects.twin[index]
        if index in self.subjects.constants:
            return self.clauses.amount(Amount(twin, True, self.subjects.constants[index]))
        if isinstance(table := nodes[twin], Lookup) and (is_subject or twin == index or not table.type.optional):
            return self._table(table, cache(self.value))
        if nodes[index].type.kind == "boolean":
            return self.verdict(self.condition(index))
        low, high = (bound(nodes, index, upper) for upper in (False, True))
        return self.clauses.amount(Amount(index if isinstance(nodes[index], Step) else twin, False, None, low, high))

    def verdict(self, test: Clause) -> Clause:
        """A condition as a value."""
        answers = [self.value(self.subjects.truth[answer]) for answer in (True, False)]
        return self.clauses.table([test, self.clauses.negation(test)], answers)

    def lines(self, index: NodeId, address: str) -> list[Line]:
        """A condition as lines that must all hold. That a provision applies is the lines of its gate."""
        match node := self.program.nodes[index]:
            case Junction(operator="all"):
                return [line for part in node.arguments for line in self.lines(part, address)]
            case Step(role="provision"):
                return self.gate(self.program.gates[node.name])
        return [Line(self.condition(index), address)]

    def _gate(self, gate: Gate) -> list[Line]:
        """What keeps a provision in play, outermost first."""
        (above, own), home = self._own_bars(gate), self.homes.get(gate, "")
        outer, steps = self.gate(above) if above else [], [self.program.step(bar.line) for bar in own]
        lines = [
            Line(self.condition(bar.clear), step.origin.address, bar, step.role == "exempt")
            for bar, step in zip(own, steps, strict=True)
        ]
        if home not in self.program.positions and _breadth(lines) > _MOST_OF_SCOPE:
            return [Line(self._shared((*outer, *lines), (gate.test,), home=home), "")]
        exemptions = tuple(line for line in lines if line.is_exemption)
        known = {part for line in (*outer, *lines) if not line.is_exemption for part in conjuncts(line.clause)}
        shorter = [self._given(line, known) if line.is_exemption else line for line in lines]
        usual = {each: each.usual for each, _ in tests_in(line.clause for line in exemptions) if each.usual}
        ordinary = Given(self.clauses, usual, of_every_item=True)
        to_ask = sum(ordinary(line.clause).weight for line in shorter if line.is_exemption)
        if max(to_ask, len(usual)) <= _MOST_OF_EXEMPTIONS:
            return [*outer, *shorter]
        if (nodes := tuple(line.bar.clear for line in exemptions if line.bar)) not in self._exemptions:
            self._exemptions[nodes] = self._shared(exemptions, nodes, home=home, is_exemption=True)
        others = (line for line in lines if not line.is_exemption)
        return [*outer, *others, Line(self.clauses.negation(self._exemptions[nodes]), "")]

    def _given(self, exemption: Line, known: set[Clause]) -> Line:
        """An exemption has in it that its own provision is in play, which may have been asked already."""
        assert exemption.bar
        clauses, parts = self.clauses, conjuncts(self.condition(exemption.bar.line))
        passes = clauses.negation(clauses.all(part for part in parts if part not in known))
        return exemption._replace(clause=clauses.any([passes, *map(self.condition, exemption.bar.lifts)]))

    def _shared(self, lines: tuple[Line, ...], nodes: tuple[NodeId, ...], **about: Any) -> Clause:
        level = max((self.program.levels[node] for node in nodes), key=lambda key: len(self.program.nesting(key)))
        cites = in_brief(self.program, (address for line in lines for address in line.cites), 4)[:_MOST_CITED]
        part = Part(lines, nodes, level, cites, **about)
        return self.clauses.test(Variable("shared", nodes[0], part=part, level=level))

    def _own_bars(self, gate: Gate) -> tuple[Gate | None, Sequence[Bar]]:
        """The nearest gate whose bars it all has, and those that it adds."""
        if gate.outer is None or gate.outer.bars:
            return gate.outer, gate.bars
        # Where an `apply:` or an `except` starts, a gate is made afresh, with no link to those around it.
        around = (self.program.gates[at] for at in (*self.program.lineage(self.homes.get(gate, "")), ""))
        above = next((other for other in around if self._clears(other) < self._clears(gate)), None)
        return above, [bar for bar in gate.bars if bar.clear not in self._clears(above)]

    def _table(self, table: Lookup, entry: Callable[[NodeId], Clause]) -> Clause:
        axes = [list(map(self.condition, axis)) for axis in table.axes]
        return narrowed(axes, list(map(entry, table.cells)), self.clauses.table)

    def _fold(self, node: Fold) -> Clause:
        clauses = self.clauses
        kept, passes = self.condition(node.keep), self.condition(node.value)
        if node.operator == "any":
            return clauses.fold("some", clauses.all([kept, passes]), node.over)
        return clauses.fold("every", clauses.any([clauses.negation(kept), passes]), node.over)

    def _operation(self, index: NodeId, node: Operation) -> Clause:
        clauses, nodes, (first, *others) = self.clauses, self.program.nodes, node.arguments
        if node.operator == "not":
            return clauses.negation(self.condition(first))
        if node.operator == "or_else":
            return clauses.any([self.condition(first), clauses.all([self._lacks(first), self.condition(others[0])])])
        if any(self.subjects.constants.get(side, True) is None for side in node.arguments):
            return NO
        if node.operator == "is_yes":
            return self.condition(first)
        if node.operator == "present":
            return clauses.negation(self._lacks(first))
        if found := self.subjects.bounds.get(index):
            subject = nodes[self.subjects.twin[found.subject]]
            if subject.type.kind == "boolean" and not subject.type.optional:
                test = self.condition(found.subject)
                return test if found.value == (found.operator == "equal") else clauses.negation(test)
            if subject.type.kind != "set":
                variable = self.variables.of(found.subject)
                return clauses.test(variable, cells_where(variable, found.operator, found.value))
            is_plain = found.operator in ("overlaps", "disjoint") or not found.value
            if is_plain and isinstance(subject, Fact) and not subject.type.optional:
                return self._membership(subject, found)
        needed = (part for side in node.arguments for part in needs(nodes, side))
        return clauses.all([*(clauses.negation(self._lacks(part)) for part in needed), self._comparison(index, node)])

    def _lacks(self, index: NodeId) -> Clause:
        if index in self.subjects.constants:
            return YES if self.subjects.constants[index] is None else NO
        variable = self.variables.of(index)
        return self.clauses.test(variable, variable.absent)

    def _membership(self, fact: Fact, found: Bound) -> Clause:
        named: Any = found.value if found.operator in ("overlaps", "disjoint") else fact.type.choices
        index = self.program.facts[fact.key]
        members = (self.variables.member(index, choice) for choice in fact.type.choices if choice in named)
        some = self.clauses.any(map(self.clauses.test, members))
        return some if found.operator in ("overlaps", "unequal") else self.clauses.negation(some)

    def _comparison(self, index: NodeId, node: Operation) -> Clause:
        """Of values that are all there. One comparison and its opposite are one question."""
        if OPERATORS[node.operator].family == "timing" or node.operator not in _AS_ONE:
            return self.clauses.test(self.variables.of(index))
        operator, swapped, affirms = _AS_ONE[node.operator]
        sides = [self.subjects.twin[side] for side in (reversed(node.arguments) if swapped else node.arguments)]
        fresh = Variable("choice", index, level=self.program.levels[index])
        variable, first_affirms = self._comparisons.setdefault((operator, *sides), (fresh, affirms))
        test = self.clauses.test(variable)
        return test if affirms == first_affirms else self.clauses.negation(test)


def _breadth(lines: Sequence[Line]) -> int:
    """How many things they ask about."""
    return len({variable.node for line in lines for variable in line.clause.support})
