"""The facts as unknowns. Two versions of an ordinance share one unknown for a fact that they both ask for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

import z3

from ordc.backends.z3.kinds import comparable, respelled, restated
from ordc.backends.z3.logic import FALSE, TRUE, Formula, both, either, equal, every, if_else, negated, real, some, truth
from ordc.backends.z3.terms import UNKNOWN, Term, agree, code, constant, first_of, scaled
from ordc.graph.nodes import Fact
from ordc.graph.values import Value

LAST_DAY = date.max.toordinal()
TODAY: Formula = z3.Int("the day asked about")


@dataclass(frozen=True, eq=False)
class Variable:
    fact: Fact
    """The first declaration. Values are in its unit, and spelled as it spells them."""
    term: Term
    omitted: Formula = FALSE
    """The site does not state the fact. That can matter only where two versions assume different things."""

    def being(self, value: Value) -> Formula:
        return both(negated(self.omitted), agree(self.term, constant(value)))

    def read(self, model: z3.ModelRef) -> Value:
        if holds(model, self.term.none):
            return None
        value, type = self.term.value, self.fact.type
        match type.kind:
            case "boolean":
                return holds(model, value)
            case "number":
                return number_in(model, value)
            case "date":
                return date.fromordinal(int(number_in(model, value)))
            case "choice":
                return next(choice for choice in type.choices if holds(model, equal(value, code(choice))))
            case "set":
                return frozenset(choice for choice, member in value.items() if holds(model, member))


def holds(model: z3.ModelRef, formula: Formula) -> bool:
    return formula is not FALSE and bool(z3.is_true(model.eval(formula, model_completion=True)))


def number_in(model: z3.ModelRef, formula: Formula) -> Fraction:
    """Exact, unless it is irrational."""
    found = model.eval(formula, model_completion=True)
    return Fraction((found.approx(12) if z3.is_algebraic_value(found) else found).as_string())


def on_calendar(day: Formula) -> Formula:
    return both(day >= 1, day <= LAST_DAY)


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
    type = fact.type
    match type.kind:
        case "boolean":
            value = z3.Bool(name)
        case "number":
            value = z3.ToReal(z3.Int(name)) if type.whole else z3.Real(name)
        case "date" | "choice":
            value = z3.Int(name)
        case "set":
            value = {choice: z3.Bool(f"{name} has {place}") for place, choice in enumerate(sorted(type.choices))}
    ordinary = {(restated(twin.assumption.value, twin, fact),) if twin.assumption else () for twin in twins}
    none = z3.Bool(f"{name} is none") if all(twin.type.optional for twin in twins) else FALSE
    return Variable(fact, Term(value, none), z3.Bool(f"{name} is omitted") if len(ordinary) > 1 else FALSE)


def term_of(variable: Variable, fact: Fact) -> Term:
    """The variable as one version sees it."""
    unstated = constant(fact.assumption.value) if fact.assumption else UNKNOWN
    return first_of([(variable.omitted, unstated)], _stated(variable, fact))


def _stated(variable: Variable, fact: Fact) -> Term:
    term, first = variable.term, variable.fact
    value = term.value
    if fact.type.kind == "set":
        value = {respelled(choice, fact): member for choice, member in value.items()}
    elif fact.type.kind == "choice":
        for choice in first.type.choices:
            if (own := respelled(choice, fact)) != choice:
                value = if_else(equal(term.value, code(choice)), code(own), value)
    return scaled(replace(term, value=value), first.type.unit.size / fact.type.unit.size)


def accepted(variable: Variable, fact: Fact) -> Formula:
    """The values that this version takes for the fact."""
    value, type = _stated(variable, fact).value, fact.type
    match type.kind:
        case "boolean":
            return TRUE
        case "date":
            return on_calendar(value)
        case "choice":
            return some(equal(value, code(choice)) for choice in type.choices)
        case "set":
            return negated(some(member for choice, member in value.items() if choice not in type.choices))
    limits = [z3.IsInt(value)] if type.whole and fact.type != variable.fact.type else []
    limits += [] if fact.low is None else [value >= real(fact.low)]
    limits += [] if fact.high is None else [value <= real(fact.high)]
    return either(variable.term.none, variable.omitted, every(limits))


def refused(variable: Variable, fact: Fact) -> Formula:
    """The values that another version does not take."""
    none = variable.term.none
    return if_else(none, truth(not fact.type.optional), negated(accepted(variable, fact)))
