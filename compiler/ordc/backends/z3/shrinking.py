"""From a site that Z3 found to one that can be told to a trustee: few facts, round numbers, and replayed."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

import z3

from ordc.backends.z3.kinds import restated
from ordc.backends.z3.logic import Formula, both, negated, some
from ordc.backends.z3.rounding import likely_day, plain_days, plain_values
from ordc.backends.z3.search import Search, Undecided
from ordc.backends.z3.translation import Scope
from ordc.backends.z3.variables import TODAY, Variable, holds, number_in
from ordc.backends.z3.witness import Given, Witness, plainest_unit, thresholds, unit_written
from ordc.base.diagnostics import FactError
from ordc.graph.nodes import COMPARISONS, Constant, Operation, inputs
from ordc.graph.units import Unit
from ordc.graph.values import Value
from ordc.run.evaluate import Trace, evaluate
from ordc.run.facts.sites import read_site
from ordc.run.states import Fault, State

_POLISH_SECONDS = 2.0
_PATIENCE = 2
"""After so many questions left open, a witness stays as plain as it is."""

_MOST_CHOICES_TRIED = 12

Values = Mapping[Variable, Value]


@dataclass(frozen=True, slots=True)
class Replay:
    """For each version, the witness, and what the interpreter made of it as it is printed."""

    witnesses: tuple[Witness, ...]
    traces: tuple[Trace, ...]
    values: Values


def witness(search: Search, goal: Formula, shows: Callable[..., bool], wishes: Sequence[Formula] = ()) -> Replay | None:
    """A site that meets the goal, or nothing if it is proved that none does. Raises `Undecided`.

    The witness has enough facts to settle the search's roots. `shows` gets a trace for each version, and says
    whether the interpreter bears the finding out. `wishes` are granted where they can be, the first first.
    """
    if (model := search.find(goal)) is None:
        return None
    replay = _Draft(search, goal, model).finished(wishes)
    # A division by zero in any outcome at all would make `ordc decide` refuse the witness.
    if any(
        isinstance(trace.states[node], Fault) for trace in replay.traces for node in trace.program.outcomes.values()
    ):
        replay = _without_faults(search, goal, wishes) or replay
    if not shows(*replay.traces):
        raise Undecided("the case that the prover found did not replay")
    return replay


def _without_faults(search: Search, goal: Formula, wishes: Sequence[Formula]) -> Replay | None:
    whole = Search(search.roots, search.setting, everything=True)
    outcomes = (version.terms[node] for version, _ in whole.roots for node in version.program.outcomes.values())
    faultless = negated(some(term.fault for term in outcomes))
    try:
        model = whole.find(goal, faultless, seconds=_POLISH_SECONDS)
    except Undecided:
        return None
    return None if model is None else _Draft(whole, both(goal, faultless), model).finished(wishes)


class _Draft:
    def __init__(self, search: Search, goal: Formula, model: z3.ModelRef) -> None:
        self._search = search
        self._pinned = [goal]
        self._model = model
        self._patience = _PATIENCE
        self._needed = [version.program.needed_by(roots) for version, roots in search.roots]
        self._edges: dict[Variable, list[Value]] = defaultdict(list)
        self._units: dict[Variable, list[Unit]] = defaultdict(list)
        for scope in search.scopes:
            for fact, edge in thresholds(scope.program, scope.nodes):
                variable = scope.translation.variables[fact.key]
                self._edges[variable].append(restated(edge.value, fact, variable.fact))
                self._units[variable].append(unit_written(scope.program, edge))

    def finished(self, wishes: Sequence[Formula]) -> Replay:
        search = self._search
        self._grant(search.relations)
        if not self._pin(search.setting.today.toordinal() == TODAY):
            days = [node.value for scope in search.scopes for node in _constants(scope)]
            self._pin_first(plain_days(TODAY, days, search.setting.today))
        ordinary = [(variable, variable.fact.assumption) for variable in search.variables]
        self._grant([*wishes, *(variable.being(usual.value) for variable, usual in ordinary if usual)])
        self._grant([likely_day(each.term.value) for each in search.variables if each.fact.type.kind == "date"])
        kept, done = self._fewest(), set[Variable]()
        while (variable := next((each for each in kept if each not in done), None)) is not None:
            done.add(variable)
            kept = self._polished(variable, kept)
        return self._replay(kept)

    def _polished(self, variable: Variable, kept: Values) -> Values:
        """Give one fact its plainest value, which may change the other facts that are needed."""
        if self._try(negated(variable.being(kept[variable]))) is None:
            return kept
        before = self._model
        if variable.fact.type.kind in ("choice", "boolean"):
            self._simplest_choice(variable, kept)
        else:
            self._pin_first(plain_values(variable, kept[variable], self._edges[variable], self._search.setting.today))
        self._pin(variable.being(variable.read(self._model)))
        return kept if self._model is before else self._fewest(last=kept)

    def _try(self, *conditions: Formula) -> z3.ModelRef | None:
        try:
            return self._search.find(*self._pinned, *conditions, seconds=_POLISH_SECONDS) if self._patience else None
        except Undecided:
            self._patience -= 1
            return None

    def _pin(self, *conditions: Formula) -> bool:
        if not all(holds(self._model, condition) for condition in conditions):
            if (model := self._try(*conditions)) is None:
                return False
            self._model = model
        self._pinned += conditions
        return True

    def _pin_first(self, options: Iterable[Formula]) -> None:
        any(self._pin(option) for option in options if self._patience)

    def _grant(self, wishes: Sequence[Formula]) -> None:
        if not self._pin(*wishes) and len(wishes) > 1:
            self._grant(wishes[: len(wishes) // 2])
            self._grant(wishes[len(wishes) // 2 :])

    def _simplest_choice(self, variable: Variable, kept: Values) -> None:
        """Take the answer after which the fewest other facts are needed."""
        answers: Sequence[Value] = variable.fact.type.choices[:_MOST_CHOICES_TRIED] or (False, True)
        sizes = []
        for model in filter(lambda found: found is not None, [self._try(variable.being(each)) for each in answers]):
            self._model = model
            sizes.append((len(self._fewest(last=kept)), model))
        self._model = min(sizes, key=lambda size: size[0])[1] if sizes else self._model

    def _day(self) -> date:
        return date.fromordinal(int(number_in(self._model, TODAY)))

    def _fewest(self, last: Iterable[Variable] = ()) -> Values:
        """The model's facts, less every one that the roots do not need. Those in `last` are the last to go."""
        model, day, last = self._model, self._day(), set(last)
        stated = (variable for variable in self._search.variables if not holds(model, variable.omitted))
        kept = {variable: variable.read(model) for variable in stated}
        wanted = self._states(kept, day)

        def drop(group: Sequence[Variable]) -> None:
            nonlocal kept
            rest = {variable: value for variable, value in kept.items() if variable not in group}
            if self._states(rest, day) == wanted:
                kept = rest
            elif len(group) > 1:
                drop(group[: len(group) // 2])
                drop(group[len(group) // 2 :])

        optional = [variable for variable in reversed(kept) if self._may_go(variable, kept[variable])]
        drop([variable for variable in optional if variable not in last])
        for variable in optional:
            if variable in last:
                drop([variable])
        return kept

    def _may_go(self, variable: Variable, value: Value) -> bool:
        """Leaving out an assumed fact gives it its ordinary value, which is another site unless it had that value."""
        facts = (scope.program.fact(variable.fact.key) for scope in self._versions_of(variable))
        usual = (restated(fact.assumption.value, fact, variable.fact) for fact in facts if fact.assumption)
        return all(each == value for each in usual)

    def _versions_of(self, variable: Variable) -> list[Scope]:
        return [
            scope for scope in self._search.scopes if scope.translation.variables.get(variable.fact.key) is variable
        ]

    def _facts(self, scope: Scope, values: Values) -> dict[str, Value]:
        own, program = scope.translation.variables, scope.program
        return {
            key: restated(value, variable.fact, program.fact(key))
            for variable, value in values.items()
            if own.get(key := variable.fact.key) is variable
        }

    def _states(self, values: Values, day: date) -> list[State]:
        found = []
        for scope, needed, (_, roots) in zip(self._search.scopes, self._needed, self._search.roots, strict=True):
            states = evaluate(scope.program, self._facts(scope, values), day, only=needed).states
            found += [states[root] for root in roots]
        return found

    def _replay(self, values: Values) -> Replay:
        day, witnesses, traces = self._day(), [], []
        says_day = day != self._search.setting.today or any(
            _turns_on_the_day(scope, day) for scope in self._search.scopes
        )
        for scope in self._search.scopes:
            given = []
            for key, value in self._facts(scope, values).items():
                fact, units = scope.program.fact(key), self._units[scope.translation.variables[key]]
                given.append(Given(fact, value, plainest_unit(fact, value, units)))
            witnesses.append(Witness(tuple(sorted(given, key=lambda each: each.fact.index)), day if says_day else None))
            try:
                site = read_site(scope.program, json.loads(json.dumps(witnesses[-1].to_dict())))
            except FactError:
                raise Undecided("the case that the prover found cannot be written as facts") from None
            traces.append(evaluate(scope.program, site.facts, day))
        return Replay(tuple(witnesses), tuple(traces), values)


def _constants(scope: Scope) -> list[Constant]:
    return [node for index in scope.nodes if isinstance(node := scope.program.nodes[index], Constant)]


def _turns_on_the_day(scope: Scope, day: date) -> bool:
    """Whether a later day could give another answer: `today` is used, and not just to compare it with a past date."""
    nodes = scope.program.nodes
    for index in scope.nodes:
        node = nodes[index]
        parts = [nodes[part] for part in inputs(node)]
        if any(isinstance(part, Operation) and part.operator == "today" for part in parts):
            past = any(
                isinstance(part, Constant) and isinstance(part.value, date) and part.value < day for part in parts
            )
            if not (past and isinstance(node, Operation) and node.operator in COMPARISONS):
                return True
    return False
