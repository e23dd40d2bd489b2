"""`ordc.run.evaluate`, as formulas: each node's `Term`, for a site that states every fact."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import z3

from ordc.backends.z3.decisions import settled
from ordc.backends.z3.logic import FALSE, Formula, both, either, every, negated, some
from ordc.backends.z3.lookups import looked_up
from ordc.backends.z3.operations import OPERATIONS
from ordc.backends.z3.periods import Period, same_closures
from ordc.backends.z3.terms import CONFLICT, FAULT, NONE, UNKNOWN, Term, constant, first_of, waiting_on
from ordc.backends.z3.variables import TODAY, Variable, accepted, on_calendar, term_of, variables_for
from ordc.graph.calendar import Calendar
from ordc.graph.nodes import Constant, Decision, Fact, Junction, Lookup, NodeId, Operation, Step
from ordc.graph.program import Program
from ordc.run.evaluate import Trace


class Translation:
    """Nodes are translated when they are first needed."""

    def __init__(self, program: Program, variables: Mapping[str, Variable], calendar: Calendar) -> None:
        self.program = program
        self.variables = variables
        self.terms: dict[NodeId, Term] = {}
        self.periods: dict[NodeId, Period] = {}
        self.overruns: dict[NodeId, Formula] = {}
        """Where a date is counted, the sites for which it runs off the calendar."""
        self._calendar = calendar
        self._domains: dict[str, Formula] = {}

    def accepts(self, key: str) -> Formula:
        if key not in self._domains:
            self._domains[key] = accepted(self.variables[key], self.program.fact(key))
        return self._domains[key]

    def scope(self, roots: Iterable[NodeId]) -> Scope:
        nodes = self.program.needed_by(roots)
        for index in nodes:
            if index not in self.terms:
                self.terms[index] = self._translate(index)
        return Scope(self, nodes)

    def _translate(self, index: NodeId) -> Term:
        match node := self.program.nodes[index]:
            case Constant():
                return constant(node.value)
            case Fact():
                return term_of(self.variables[node.key], node)
            case Step():
                return self.terms[node.argument]
            case Operation():
                return self._operation(index, node)
            case Junction():
                return self._junction(node)
            case Lookup():
                return looked_up(node, self.terms)
            case Decision():
                return settled(node, self.terms)

    def _junction(self, node: Junction) -> Term:
        parts = [self.terms[argument] for argument in node.arguments]
        if node.operator == "all":
            settling, value = some(part.false for part in parts), every(part.true for part in parts)
        else:
            settling = value = some(part.true for part in parts)
        return first_of(waiting_on((negated(settling), part) for part in parts), Term(value))

    def _operation(self, index: NodeId, node: Operation) -> Term:
        parts = [self.terms[argument] for argument in node.arguments]
        optional = [self.terms[at] for at in node.arguments if self.program.nodes[at].type.optional]
        absent = constant(False) if node.type.kind == "boolean" else NONE
        cases = [
            (some(part.none for part in parts), absent),
            (some(part.unknown for part in optional), UNKNOWN),
            (some(part.fault for part in parts), FAULT),
            (some(part.conflict for part in parts), CONFLICT),
            (some(part.unknown for part in parts), UNKNOWN),
        ]
        if any(part.value is None for part in parts):
            return first_of(cases, absent)
        value, fault = self._operate(index, node, parts)
        return first_of([*cases, (fault, FAULT)], Term(value))

    def _operate(self, index: NodeId, node: Operation, parts: list[Term]) -> tuple[Formula, Formula]:
        """The value, and when it cannot be worked out."""
        values = [part.value for part in parts]
        if node.operator == "today":
            return TODAY, FALSE
        if node.operator in OPERATIONS:
            may_be_zero = node.operator == "divide" and not isinstance(self.program.nodes[node.arguments[1]], Constant)
            return OPERATIONS[node.operator](*values), values[1] == 0 if may_be_zero else FALSE
        start, count = values[0], z3.simplify(z3.ToInt(values[1]))
        partial = FALSE if self.program.nodes[node.arguments[1]].type.whole else negated(z3.IsInt(values[1]))
        counted = both(*(part.present for part in parts), negated(partial))
        if node.operator == "add_days":
            end = start + count
        else:
            calendar = self._calendar if node.operator == "add_business_days" else None
            self.periods[index] = Period(calendar, start, count, counted)
            end = self.periods[index].end
        self.overruns[index] = both(counted, negated(on_calendar(end)))
        return end, either(partial, self.overruns[index])


@dataclass(frozen=True, eq=False)
class Scope:
    """The nodes of one version that a question is about, each after its inputs."""

    translation: Translation
    nodes: list[NodeId]

    @property
    def program(self) -> Program:
        return self.translation.program

    def as_in(self, trace: Trace, tests: Iterable[NodeId]) -> Formula:
        """Each of the tests that a site settles comes out as it did for that site."""
        within, terms = set(self.nodes), self.translation.terms
        settled_tests = (at for at in tests if at in within and isinstance(trace.states[at], bool))
        return every(terms[at].true if trace.states[at] else terms[at].false for at in settled_tests)

    def facts(self) -> list[tuple[Fact, Variable]]:
        nodes = (self.program.nodes[index] for index in self.nodes)
        facts = sorted((node for node in nodes if isinstance(node, Fact)), key=lambda fact: fact.index)
        return [(fact, self.translation.variables[fact.key]) for fact in facts]


def translate(*programs: Program) -> list[Translation]:
    """One program, or two versions over the same sites."""
    variables = variables_for(*({key: program.fact(key) for key in program.facts} for program in programs))
    first = programs[0].calendar
    return [
        Translation(program, own, first if same_closures(first, program.calendar) else program.calendar)
        for program, own in zip(programs, variables, strict=True)
    ]
