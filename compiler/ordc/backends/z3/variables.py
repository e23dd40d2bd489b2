"""The facts as unknowns. Two versions of an ordinance share one unknown for a fact that they both ask for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date, time
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from typing import assert_never

import z3

from ordc.backends.symbolic.states import State
from ordc.backends.z3.algebra import agree, code, constant, free, scaled
from ordc.backends.z3.kinds import comparable, respelled, restated
from ordc.backends.z3.logic import FALSE, TRUE, Formula, between, equal, every, flag, if_else, integer, less, real, some
from ordc.graph.nodes import Fact
from ordc.graph.values import Value

LAST_DAY = date.max.toordinal()
TODAY: Formula = z3.Int("the day asked about")


@dataclass(frozen=True, eq=False)
class Variable:
    fact: Fact
    """The first declaration. Values are in its unit, and spelled as it spells them."""
    state: State
    omitted: Formula = FALSE
    """The site does not state the fact. That matters only if another stands in for it, or two versions assume
    different things."""

    def being(self, value: Value) -> Formula:
        return ~self.omitted & agree(self.state, constant(value, self.fact.type.kind), self.fact.type.kind)

    def read(self, model: z3.ModelRef) -> Value:
        if holds(model, self.state.none):
            return None
        value, kind = self.state.value, self.fact.type.kind
        match kind:
            case "boolean":
                return holds(model, value)
            case "number":
                return number_in(model, value)
            case "date":
                return date.fromordinal(int(number_in(model, value)))
            case "time":
                return time(*divmod(int(number_in(model, value)), 60))
            case "choice":
                return self._choices[int(number_in(model, value))]
            case "set":
                return frozenset(choice for choice, member in value.items() if holds(model, member))
            case _:
                assert_never(kind)

    @cached_property
    def _choices(self) -> Mapping[int, str]:
        return {code(choice): choice for choice in self.fact.type.choices}


def holds(model: z3.ModelRef, formula: Formula) -> bool:
    if formula is TRUE or formula is FALSE:
        return formula is TRUE
    return bool(_evaluated(model, formula).value == TRUE.ast.value)


def number_in(model: z3.ModelRef, formula: Formula) -> Fraction:
    """Exact, unless it is irrational."""
    if z3.Z3_is_algebraic_number(model.ctx.ref(), found := _evaluated(model, formula)):
        return Fraction(model.eval(formula).approx(12).as_string())
    return Fraction(z3.Z3_get_numeral_string(model.ctx.ref(), found))


def _evaluated(model: z3.ModelRef, formula: Formula) -> Formula:
    """Z3 keeps the result until its next call that makes one."""
    found = (z3.Ast * 1)()
    z3.Z3_model_eval(model.ctx.ref(), model.model, formula.ast, True, found)
    return found[0]


def on_calendar(day: Formula) -> Formula:
    return between(integer(1), day, integer(LAST_DAY))


def variables_for(*versions: Mapping[str, Fact]) -> list[dict[str, Variable]]:
    """For each version, its facts' variables by key."""
    found: list[dict[str, Variable]] = []
    for place, facts in enumerate(versions):
        own = {}
        for key, fact in facts.items():
            twins = [other[key] for other in versions if key in other and comparable(other[key].type, fact.type)]
            shared = found[0].get(key) if found and len(twins) > 1 else None
            own[key] = shared or _variable(f"{key} {place}", fact, twins)
        found.append(own)
    return found


def _variable(name: str, fact: Fact, twins: list[Fact]) -> Variable:
    ordinary = {(restated(twin.assumption.value, twin, fact),) if twin.assumption else () for twin in twins}
    may_go = len(ordinary) > 1 or any(twin.stand_in is not None for twin in twins)
    state = free(name, fact.type, all(twin.type.optional for twin in twins))
    return Variable(fact, state, flag(f"{name} is omitted") if may_go else FALSE)


def stated(variable: Variable, fact: Fact) -> State:
    """The variable as one version sees it."""
    state, first = variable.state, variable.fact
    if first.type == fact.type:
        return state
    value = state.value
    if fact.type.kind == "set":
        value = {respelled(choice, fact): member for choice, member in value.items()}
    elif fact.type.kind == "choice":
        for choice in set(first.type.choices).difference(fact.type.choices):
            if (own := respelled(choice, fact)) != choice:
                value = if_else(equal(state.value, integer(code(choice))), integer(code(own)), value)
    return scaled(replace(state, value=value), first.type.unit.size / fact.type.unit.size)


def accepted(variable: Variable, fact: Fact) -> Formula:
    """The values that this version takes for the fact."""
    value, type = stated(variable, fact).value, fact.type
    match type.kind:
        case "boolean":
            return TRUE
        case "date":
            return on_calendar(value)
        case "time":
            return between(integer(0), value, integer(24 * 60 - 1))
        case "choice":
            runs = groupby(enumerate(sorted(map(code, type.choices))), lambda pair: pair[1] - pair[0])
            ends = ([number for _, number in run] for _, run in runs)
            return some(between(integer(run[0]), value, integer(run[-1])) for run in ends)
        case "set":
            return ~some(member for choice, member in value.items() if choice not in type.choices)
        case "number":
            limits = [z3.IsInt(value)] if type.whole and fact.type != variable.fact.type else []
            limits += [] if fact.low is None else [~less(value, real(fact.low))]
            limits += [] if fact.high is None else [~less(real(fact.high), value)]
            return some([variable.state.none, variable.omitted, every(limits)])
        case _:
            assert_never(type.kind)


def refused(variable: Variable, fact: Fact) -> Formula:
    """The values that another version does not take."""
    none = variable.state.none
    return (FALSE if fact.type.optional else none) | (~none & ~accepted(variable, fact))
