"""Looks for a site that meets some conditions. It finds one, proves that there is none, or says that it cannot tell."""

from __future__ import annotations

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from itertools import count

import z3

from ordc.backends.z3.findings import TIME_RAN_OUT
from ordc.backends.z3.limits import ITEMS
from ordc.backends.z3.logic import FALSE, TRUE, Formula, between, equal, every, integer, real, some
from ordc.backends.z3.periods import Lessons
from ordc.backends.z3.translation import Translation
from ordc.backends.z3.variables import TODAY, Variable, number_in
from ordc.graph.nodes import Constant, NodeId, Operation

_ATTEMPTS = 24
"""At getting the calendar right."""

_NEARBY = 400
"""Where the calendar matters, dates within so many days of today are tried first, since little of it need be taught."""

_SHARE = 1 / 4
"""Of the whole time, the most that one question gets, so that a hard one leaves some for the rest."""

_BRIEF_STEPS = 2_000_000
_BRIEF_SECONDS = 10.0
"""A question that is asked `briefly` ends after so many of Z3's steps, which a busy machine does not change. The
seconds are for the arithmetic that Z3 does not count."""


class Undecided(Exception):
    """The question has no answer that can be trusted. The message says why, in plain words."""


@dataclass(frozen=True, slots=True)
class Setting:
    today: date
    """The day that a witness is asked about, where it can be."""
    timeout: float
    """The seconds for all the questions together."""
    items: int = ITEMS
    started: float = field(default_factory=time.monotonic)

    def check(self) -> None:
        if time.monotonic() >= self.started + self.timeout:
            raise Undecided(TIME_RAN_OUT)

    def deadline(self, briefly: bool) -> float:
        """For a question that is put now."""
        share = self.timeout * _SHARE
        return min(self.started + self.timeout, time.monotonic() + (min(_BRIEF_SECONDS, share) if briefly else share))


class Search:
    """Over the sites that every version accepts, and that keep the `always:` lines of at least one.

    Where a root is of an item, they have that item. Raises `Undecided` once time has run out.
    """

    def __init__(
        self, roots: Sequence[tuple[Translation, Iterable[NodeId]]], setting: Setting, *, everything: bool = False
    ) -> None:
        """Conditions may speak of the roots and what they are worked out from; with `everything`, of any outcome."""
        setting.check()
        self.setting = setting
        self.roots = [(translation, list(nodes)) for translation, nodes in roots]
        self.scopes, self.relations, self._given = [], [], [version.days for version, _ in self.roots]
        sliced = len({version.program for version, _ in self.roots}) == 1
        for version, nodes in self.roots:
            there = version.lists.presence(nodes)
            scope = version.scope(
                [*nodes, *there, *(version.program.outcomes.values() if everything else ())], setting.check
            )
            tests = version.relations.bearing_on(scope.nodes) if sliced else version.relations.tests
            self.scopes.append(version.scope([*scope.nodes, *tests], setting.check) if tests else scope)
            self.relations.append(~some(version.states[test].no for test in tests))
            self._given += (version.states[test].yes for test in there)
        self.variables: list[Variable] = list(dict.fromkeys(v for scope in self.scopes for _, v in scope.facts()))
        placed = [
            (scope.translation, at) for scope in self.scopes for at in scope.nodes if at in scope.translation.worked
        ]
        worked = [version.worked[at] for version, at in placed]
        self.overrun = some(each.overrun for each in worked)
        periods, tables = (
            [one for each in worked for one in each.periods],
            [one for each in worked for one in each.tables],
        )
        self._lessons = Lessons(periods, tables, setting.today)
        days = [TODAY, *(each.state.value for each in self.variables if each.fact.type.kind == "date")]
        first, last = (integer(setting.today.toordinal() + step) for step in (-_NEARBY, _NEARBY))
        self._nearby = every(between(first, day, last) for day in days if periods or tables)
        self._curved = any(_is_curved(version, at) for version, at in placed)

    @property
    def is_bounded(self) -> bool:
        return any(scope.is_bounded for scope in self.scopes)

    @cached_property
    def _solver(self) -> z3.Solver:
        domains = (
            version.accepts(variable.fact.key)
            for version, _ in self.roots
            for variable in self.variables
            if version.variables.get(variable.fact.key) is variable
        )
        solver = z3.SimpleSolver()
        solver.add(every([*self._given, some(self.relations), *domains, *self._lessons.axioms()]))
        return solver

    def rules_out(self, *conditions: Formula, briefly: bool = False) -> bool:
        """Quicker than `find`, since a site that would miscount a period is not looked into. Raises `Undecided`."""
        return self._check(every(conditions), self.setting.deadline(briefly), briefly) is None

    def find(self, *conditions: Formula, briefly: bool = False) -> z3.ModelRef | None:
        """Raises `Undecided`."""
        goal, deadline = every(conditions), self.setting.deadline(briefly)
        for attempt in count():
            model = self._check(goal & self._lessons.exact(), deadline, briefly) if attempt else None
            if model is None and self._nearby is not TRUE:
                model = self._check(goal & self._nearby, deadline, briefly)
            if model is None and (model := self._check(goal, deadline, briefly)) is None:
                return None
            if not (corrections := self._lessons.corrections(model, attempt)):
                break
            if attempt == _ATTEMPTS:
                raise Undecided("it turns on how the calendar falls in every year, or on every power of a number")
            self._solver.add(every(corrections))
        return self._rational(model, goal, briefly) if self._curved else model

    def _rational(self, model: z3.ModelRef, goal: Formula, briefly: bool) -> z3.ModelRef:
        for variable in self.variables:
            value = variable.state.value
            if variable.fact.type.kind == "number" and z3.is_algebraic_value(model.eval(value)):
                near = number_in(model, value)
                for digits in (0, 2, 6, 12):
                    if (found := self.find(goal, equal(value, real(round(near, digits))), briefly=briefly)) is not None:
                        return found
                raise Undecided(
                    f'the only case found has a "{variable.fact.name}" that no decimal or fraction can state'
                )
        return model

    def _check(self, goal: Formula, deadline: float, briefly: bool) -> z3.ModelRef | None:
        if goal is FALSE:
            return None
        solver, steps = self._solver, _BRIEF_STEPS * briefly
        # The solver that keeps what it has learned is weak on products of facts, so it gets only a part of the time.
        answer = _answer(solver, deadline, 0.25 if self._curved else 1, steps, goal)
        if answer == z3.unknown and self._curved:
            solver = z3.Solver()
            solver.add(*self._solver.assertions(), goal)
            answer = _answer(solver, deadline, 1, steps)
        if answer == z3.unknown:
            if "interrupted from keyboard" in solver.reason_unknown():
                raise KeyboardInterrupt
            late = time.monotonic() >= deadline - 0.01
            raise Undecided(TIME_RAN_OUT if late else "its arithmetic is beyond the prover")
        return solver.model() if answer == z3.sat else None


def _is_curved(version: Translation, index: NodeId) -> bool:
    """It may multiply or divide one fact by another."""
    node = version.program.nodes[index]
    assert isinstance(node, Operation)
    varying = [not isinstance(version.program.nodes[at], Constant) for at in node.arguments]
    if node.operator in ("divide", "remainder"):
        return varying[1]
    return node.operator == "power" or (node.operator == "multiply" and all(varying))


def _answer(solver: z3.Solver, deadline: float, share: float, steps: int, *assumptions: Formula) -> z3.CheckSatResult:
    if (left := deadline - time.monotonic()) <= 0:
        raise Undecided(TIME_RAN_OUT)
    solver.set(timeout=int(min(left * share * 1000 + 1, 2**31)), rlimit=steps)
    return solver.check(*assumptions)
