"""Looks for a site that meets some conditions. It finds one, proves that there is none, or says that it cannot tell."""

from __future__ import annotations

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count

import z3

from ordc.backends.z3.logic import FALSE, Formula, every, negated, real, some
from ordc.backends.z3.periods import Lessons
from ordc.backends.z3.translation import Translation
from ordc.backends.z3.variables import TODAY, Variable, number_in, on_calendar
from ordc.graph.nodes import NodeId, Operation
from ordc.graph.program import Program

_ATTEMPTS = 24
"""At getting the calendar right."""


class Undecided(Exception):
    """The question has no answer that can be trusted. The message says why, in plain words."""


@dataclass(frozen=True, slots=True)
class Setting:
    today: date
    """The day that a witness is asked about, where it can be."""
    timeout: float


class Search:
    """Over the sites that every version accepts, and that keep the `always:` lines of at least one."""

    def __init__(
        self, roots: Sequence[tuple[Translation, Iterable[NodeId]]], setting: Setting, *, everything: bool = False
    ) -> None:
        """Conditions may speak of the roots and what they are worked out from; with `everything`, of any outcome."""
        self.setting = setting
        self.roots = [(translation, list(nodes)) for translation, nodes in roots]
        self.scopes = [
            version.scope(
                [*nodes, *_relations(version.program), *(version.program.outcomes.values() if everything else ())]
            )
            for version, nodes in self.roots
        ]
        self.variables: list[Variable] = list(dict.fromkeys(v for scope in self.scopes for _, v in scope.facts()))
        self.relations = [
            negated(some(version.terms[test].false for test in _relations(version.program))) for version, _ in roots
        ]
        placed = [(scope.translation, index) for scope in self.scopes for index in scope.nodes]
        self.overrun = some(version.overruns.get(index, FALSE) for version, index in placed)
        self._lessons = Lessons(filter(None, (version.periods.get(index) for version, index in placed)), setting.today)
        nodes = (version.program.nodes[index] for version, index in placed)
        self._curved = any(isinstance(node, Operation) and node.operator in ("multiply", "divide") for node in nodes)
        self._solver = z3.SimpleSolver()
        domains = (
            version.accepts(variable.fact.key)
            for version, _ in roots
            for variable in self.variables
            if version.variables.get(variable.fact.key) is variable
        )
        self._solver.add(every([on_calendar(TODAY), some(self.relations), *domains, *self._lessons.axioms()]))

    def rules_out(self, *conditions: Formula) -> bool:
        """Quicker than `find`, since a site that would miscount a period is not looked into. Raises `Undecided`."""
        return self._check(list(conditions), time.monotonic() + self.setting.timeout) is None

    def find(self, *conditions: Formula, seconds: float | None = None) -> z3.ModelRef | None:
        """Raises `Undecided`."""
        if (goal := every(conditions)) is FALSE:
            return None
        deadline = time.monotonic() + min(seconds or self.setting.timeout, self.setting.timeout)
        for attempt in count():
            model = self._check([goal, self._lessons.exact()], deadline) if attempt else None
            if model is None and (model := self._check([goal], deadline)) is None:
                return None
            if not (corrections := self._lessons.corrections(model, attempt)):
                break
            if attempt == _ATTEMPTS:
                raise Undecided("it turns on how months or business days fall in every year")
            self._solver.add(every(corrections))
        return self._rational(model, goal, seconds) if self._curved else model

    def _rational(self, model: z3.ModelRef, goal: Formula, seconds: float | None) -> z3.ModelRef:
        for variable in self.variables:
            value = variable.term.value
            if variable.fact.type.kind == "number" and z3.is_algebraic_value(model.eval(value)):
                near = number_in(model, value)
                for digits in (0, 2, 6, 12):
                    if (found := self.find(goal, value == real(round(near, digits)), seconds=seconds)) is not None:
                        return found
                raise Undecided(
                    f'the only case found has a "{variable.fact.name}" that no decimal or fraction can state'
                )
        return model

    def _check(self, conditions: list[Formula], deadline: float) -> z3.ModelRef | None:
        solver, goal = self._solver, every(conditions)
        # The solver that keeps what it has learned is weak on products of facts, so it gets only a part of the time.
        answer = _answer(solver, deadline, 0.25 if self._curved else 1, goal)
        if answer == z3.unknown and self._curved:
            solver = z3.Solver()
            solver.add(*self._solver.assertions(), goal)
            answer = _answer(solver, deadline, 1)
        if answer == z3.unknown:
            if "interrupted from keyboard" in solver.reason_unknown():
                raise KeyboardInterrupt
            late = time.monotonic() >= deadline - 0.01
            raise Undecided("time ran out" if late else "its arithmetic is beyond the prover")
        return solver.model() if answer == z3.sat else None


def _answer(solver: z3.Solver, deadline: float, share: float, *assumptions: Formula) -> z3.CheckSatResult:
    if (left := deadline - time.monotonic()) <= 0:
        raise Undecided("time ran out")
    solver.set("timeout", min(int(left * share * 1000) + 1, 2**31))
    return solver.check(*assumptions)


def _relations(program: Program) -> list[NodeId]:
    return [relation.test for relation in program.relations]
