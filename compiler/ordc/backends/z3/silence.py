"""What a gap and a shortfall are, as further nodes, so that Z3 and the interpreter are asked the same thing."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from ordc.graph.analysis import needs
from ordc.graph.builder import FALSE, NOWHERE, TRUE, Builder
from ordc.graph.given import NEEDS_JUDGMENT, NOT_MET
from ordc.graph.nodes import Decision, Fold, Junction, Lookup, NodeId, Operation, Rule, Step, bars
from ordc.graph.operators import COMPARISONS, in_family
from ordc.graph.program import Gap, Program
from ordc.graph.values import BOOLEAN, Type


@dataclass(frozen=True, slots=True)
class Tests:
    """A program with more nodes, and what each of those is true of."""

    program: Program
    gaps: Mapping[str, NodeId]
    """By key, for each outcome that can have one: nothing explains why it has no value."""
    acknowledged: Mapping[Gap, NodeId]
    """A `gap:` line holds."""
    shortfalls: Mapping[str, NodeId]
    """By key: the site, or any of its items, falls short of a requirement."""


def with_tests(program: Program) -> Tests:
    tests = _Tests(program)
    gaps = {
        key: tests.gap(index, node)
        for key, index in program.outcomes.items()
        if (node := program.decision(key)).combination == "agree" and node.type.kind != "boolean"
    }
    acknowledged = {gap: tests.acknowledged(gap) for gap in program.gaps if gap.foreign is None}
    shortfalls = {key: tests.shortfall(program.outcomes[key], program.decision(key)) for key in program.requirements}
    nodes = tuple(tests.graph.nodes)
    order = (*program.order, *range(len(program.nodes), len(nodes)))
    return Tests(replace(program, nodes=nodes, order=order), gaps, acknowledged, shortfalls)


class _Tests:
    def __init__(self, program: Program) -> None:
        self._program = program
        self.graph = Builder()
        self.graph.nodes, self.graph.twin = list(program.nodes), list(range(len(program.nodes)))
        self._lenient: dict[NodeId, NodeId] = {}
        """For a condition, one that is also true where it fails only because an outcome is not applicable."""
        for index in program.order:
            self._lenient[index] = self._relax(index) if program.nodes[index].type.kind == "boolean" else index

    def gap(self, index: NodeId, node: Decision) -> NodeId:
        unanswered = [self._absent(index), self._not(node.some_rule_holds)]
        return self._all([*unanswered, self._not(self._explained(node))])

    def acknowledged(self, gap: Gap) -> NodeId:
        node = self._program.decision(gap.outcome)
        silent = [self._absent(self._program.gap_in(gap)), self._not(node.some_rule_holds)]
        return self._all([*silent, gap.when, self._program.gates[node.origin.address].test])

    def shortfall(self, index: NodeId, node: Decision) -> NodeId:
        graph = self.graph
        short = graph.constant(frozenset([NOT_MET, NEEDS_JUDGMENT]), Type("set", choices=node.type.choices), NOWHERE)
        test = graph.operation("among", BOOLEAN, NOWHERE, index, short)
        for level in reversed(self._program.nesting(node.each)):
            test = graph.fold("any", BOOLEAN, NOWHERE, self._program.lists[level], test, TRUE)
        return test

    def _explained(self, node: Decision) -> NodeId:
        in_play = [self._program.gates[node.origin.address].test]
        in_play += [self._any(rule.gate.test for rule in node.rules)] if node.rules else []
        below: dict[int, list[Rule]] = {}
        for rule in node.rules:
            for place in rule.outranked_by:
                below.setdefault(place, []).append(rule)
        excuses = (self._excuse(rule, below.get(place, [])) for place, rule in enumerate(node.rules))
        return self._any([self._not(self._all(in_play)), *excuses])

    def _excuse(self, rule: Rule, below: list[Rule]) -> NodeId:
        """The rule would hold, but for a line that takes it out of play or an outcome that is not applicable.

        An exception that `only:` or `in force:` keeps out of play excuses nothing: the general rule is left to answer.
        """
        lines = ((bar, self._program.nodes[bar.line]) for bar in bars(rule.gate))
        exempt = self._any(
            self._not(bar.clear) for bar, line in lines if isinstance(line, Step) and line.role == "exempt"
        )
        speaks = self._any([rule.gate.test, exempt, self._not(self._any(other.gate.test for other in below))])
        return self._all([self._lenient[rule.condition], speaks])

    def _relax(self, index: NodeId) -> NodeId:
        nodes = self._program.nodes
        match node := nodes[index]:
            case Junction():
                parts = tuple(self._lenient[argument] for argument in node.arguments)
                return index if parts == node.arguments else self.graph.add(replace(node, arguments=parts))
            case Step(role="definition"):
                return index if self._lenient[node.argument] == node.argument else self._lenient[node.argument]
            case Lookup():
                cells = tuple(self._lenient[cell] for cell in node.cells)
                table = index if cells == node.cells else self.graph.add(replace(node, cells=cells))
                return self._any([table, *(self._lacks_key(axis[0]) for axis in node.axes)])
            case Operation(operator="is_yes") if isinstance(answer := nodes[node.arguments[0]], Decision):
                # A yes/no outcome that no rule gives is a plain "no"; one that is out of play is not applicable.
                return self._any([index, self._all([self._absent(node.arguments[0]), self._explained(answer)])])
            case Operation() if node.operator in (*COMPARISONS, *in_family("timing"), "present"):
                return self._any([index, self._lacks(node.arguments)])
        return index

    def _lacks_key(self, key: NodeId) -> NodeId:
        node = self._program.nodes[key]
        node = self._program.nodes[node.arguments[0]] if isinstance(node, Junction) else node
        return self._lacks(node.arguments) if isinstance(node, Operation) and node.operator in COMPARISONS else FALSE

    def _lacks(self, values: Iterable[NodeId]) -> NodeId:
        nodes = self._program.nodes
        needed = (need for value in values for need in needs(nodes, value))
        return self._any(self._absent(need) for need in needed if isinstance(nodes[need], Decision | Fold))

    def _absent(self, outcome: NodeId) -> NodeId:
        return self._not(self.graph.operation("present", BOOLEAN, NOWHERE, outcome))

    def _not(self, condition: NodeId) -> NodeId:
        return self.graph.negation(condition, NOWHERE)

    def _all(self, conditions: Iterable[NodeId]) -> NodeId:
        return self.graph.all(conditions, NOWHERE)

    def _any(self, conditions: Iterable[NodeId]) -> NodeId:
        return self.graph.any(conditions, NOWHERE)
