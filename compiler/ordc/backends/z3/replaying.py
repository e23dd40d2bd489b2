"""Runs what Z3 found through the interpreter, and writes it as a witness. Nothing is reported on Z3's word alone."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

import z3

from ordc.backends.symbolic.unrolling import Place
from ordc.backends.z3.kinds import restated
from ordc.backends.z3.search import Search, Undecided
from ordc.backends.z3.translation import Scope
from ordc.backends.z3.variables import TODAY, Variable, holds, number_in
from ordc.backends.z3.witness import Given, Witness, plainest_unit, thresholds, unit_written
from ordc.base.diagnostics import FactError
from ordc.graph.nodes import Constant, Decision, NodeId, Operation, bars, inputs
from ordc.graph.operators import COMPARISONS
from ordc.graph.units import Unit
from ordc.graph.values import Value
from ordc.run.assumptions import states_of
from ordc.run.evaluate import evaluate
from ordc.run.facts.sites import read_site
from ordc.run.states import Fault, State, Unsettled
from ordc.run.traces import Trace

Values = Mapping[Variable, Value]


@dataclass(frozen=True, slots=True)
class Replay:
    """For each version, the witness, and what the interpreter made of it."""

    witnesses: tuple[Witness, ...]
    traces: tuple[Trace, ...]
    """Of the unrolled programs, and only of the nodes that were searched."""
    values: Values
    has_fault: bool
    """Some outcome, searched or not, cannot be worked out for it."""


def day_in(model: z3.ModelRef) -> date:
    return date.fromordinal(int(number_in(model, TODAY)))


def values_in(search: Search, model: z3.ModelRef) -> Values:
    return {variable: variable.read(model) for variable in search.variables if not holds(model, variable.omitted)}


def traced(scope: Scope, values: Values, day: date, only: Iterable[NodeId] | None = None) -> Trace:
    return evaluate(scope.program, _own(scope, values), day, only=scope.nodes if only is None else only)


def _explaining(scope: Scope) -> list[NodeId]:
    """The nodes of a scope, and those that are read to say why its outcomes came out as they did."""
    program, roots = scope.program, {*scope.nodes}
    for index in scope.nodes:
        if isinstance(node := program.nodes[index], Decision):
            roots.update(rule.condition for rule in node.rules)
            every_bar = (bar for gate in {rule.gate for rule in node.rules} for bar in bars(gate))
            roots.update(part for bar in every_bar for part in (bar.passes, bar.clear, *bar.lifts))
    for gap in program.gaps:
        if (outcome := program.gap_in(gap)) in roots:
            roots.update([gap.when, program.gates[program.nodes[outcome].origin.address].test])
    return scope.translation.needed(roots)


def _own(scope: Scope, values: Values) -> dict[str, Value]:
    variables, program = scope.translation.variables, scope.program
    return {
        key: value if (fact := program.fact(key)) is variable.fact else restated(value, variable.fact, fact)
        for variable, value in values.items()
        if variables.get(key := variable.fact.key) is variable
    }


class Replayer:
    def __init__(self, search: Search) -> None:
        self._search = search
        self._sides = [
            (scope, roots, version.sketch.needed(roots))
            for scope, (version, roots) in zip(search.scopes, search.roots, strict=True)
        ]

    def counts(self, variable: Variable) -> bool:
        """Whether it is the number of a list's items."""
        places = (scope.translation.lists.places.get(variable.fact.key) for scope in self._versions_of(variable))
        return any(place and place.counts for place in places)

    def may_go(self, variable: Variable, value: Value) -> bool:
        """Leaving out an assumed fact gives it its ordinary value, which is another site unless it had that value."""
        facts = [scope.program.fact(variable.fact.key) for scope in self._versions_of(variable)]
        usual = (restated(fact.assumption.value, fact, variable.fact) for fact in facts if fact.assumption)
        return all(each == value for each in usual) and all(fact.stand_in is None for fact in facts)

    def _versions_of(self, variable: Variable) -> list[Scope]:
        scopes = self._search.scopes
        return [scope for scope in scopes if scope.translation.variables.get(variable.fact.key) is variable]

    def of_what_is_there(self, values: Values) -> Values:
        """Without the facts of the items that the lists do not have."""
        if not any(scope.translation.lists.places for scope in self._search.scopes):
            return values
        sides = [(scope.translation.lists, _own(scope, values)) for scope in self._search.scopes]
        return {
            variable: value
            for variable, value in values.items()
            if any((key := variable.fact.key) in own and lists.is_there(key, own) for lists, own in sides)
        }

    def roots(self, values: Values, day: date) -> list[State]:
        """What the roots come to in the sources themselves."""
        found = []
        for scope, roots, needed in self._sides:
            lists, own = scope.translation.lists, _own(scope, values)
            trace = evaluate(lists.source, lists.facts(own) if lists.places else own, day, only=needed)
            found += [lists.state(trace, root) for root in roots]
        return found

    def replay(self, values: Values, model: z3.ModelRef) -> Replay:
        search, day, has_fault = self._search, day_in(model), False
        says_day = day != search.setting.today or any(_turns_on_the_day(scope, day) for scope in search.scopes)
        witnesses, traces = [], []
        for scope, roots, needed in self._sides:
            lists = scope.translation.lists
            witnesses.append(Witness(_given(scope, values), day if says_day else None))
            try:
                site = read_site(lists.source, json.loads(json.dumps(witnesses[-1].to_dict())))
            except FactError:
                raise Undecided("the case that the prover found cannot be written as facts") from None
            risky = lists.risky
            only = scope.translation.sketch.needed([*roots, *risky]) if risky else needed
            printed = evaluate(lists.source, site.facts, day, only=only)
            has_fault |= any(isinstance(state, Fault) for node in risky for state in states_of(printed, node))
            states = [_plain(lists.state(printed, root)) for root in roots]
            # An unrolled fold may need a fact that the fold itself does not.
            for trace in (traced(scope, each, day, _explaining(scope)) for each in (values, values_in(search, model))):
                if [_plain(trace.states[root]) for root in roots] == states:
                    traces.append(trace)
                    break
            else:
                raise Undecided("the case that the prover found did not replay")
        return Replay(tuple(witnesses), tuple(traces), values, has_fault)


def _plain(state: State) -> object:
    return type(state) if isinstance(state, Unsettled) else state


def _given(scope: Scope, values: Values) -> tuple[Given, ...]:
    program, lists, own = scope.program, scope.translation.lists, _own(scope, values)
    own = {key: value for key, value in own.items() if lists.is_there(key, own)}
    own |= lists.assumed_counts(own)
    units: dict[str, list[Unit]] = defaultdict(list)
    for fact, edge in thresholds(program, scope.nodes):
        units[fact.key].append(unit_written(program, edge))
    given = (
        Given(
            fact,
            own[fact.key],
            plainest_unit(program, fact, own[fact.key], units[fact.key]),
            lists.places.get(fact.key, Place(fact.key)),
        )
        for fact in map(program.fact, own)
    )
    return tuple(sorted(given, key=lambda each: each.fact.index))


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
