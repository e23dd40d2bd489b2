"""The algebra, as formulas over the facts.

A number is a real. A date is its ordinal, a time its minutes and a choice its `code`, each an integer.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, time
from fractions import Fraction

import z3

from ordc.backends.symbolic import states
from ordc.backends.symbolic.algebra import Algebra, Values
from ordc.backends.symbolic.states import State
from ordc.backends.z3 import logic
from ordc.backends.z3.logic import FALSE, TRUE, Formula, every, flag, if_else, integer, real, some
from ordc.graph.values import Kind, Type, Value

_CODES: dict[str, int] = {}


def code(choice: str) -> int:
    """The same in every program, so that two versions can be compared."""
    return _CODES.setdefault(choice, len(_CODES))


class _Formulas(Algebra):
    yes, no = TRUE, FALSE

    def scalar(self, value: Fraction | date | time | str) -> Formula:
        match value:
            case str():
                return integer(code(value))
            case date():
                return integer(value.toordinal())
            case time():
                return integer(value.hour * 60 + value.minute)
            case _:
                return real(value)

    def merge_scalars(self, options: Sequence[tuple[Formula, Formula]], kind: Kind) -> Formula:
        found = options[-1][1] if options else real(Fraction(0)) if kind == "number" else integer(0)
        for where, value in reversed(options[:-1]):
            found = if_else(where, value, found)
        return found

    def equal_scalars(self, left: Formula, right: Formula, kind: Kind) -> Formula:
        return logic.equal(left, right)

    def less(self, left: Formula, right: Formula) -> Formula:
        return logic.less(left, right)

    def any(self, masks: Iterable[Formula]) -> Formula:
        return some(masks)

    def all(self, masks: Iterable[Formula]) -> Formula:
        return every(masks)


FORMULAS = _Formulas()


def constant(value: Value, kind: Kind) -> State:
    return states.constant(FORMULAS, value, kind)


def free(name: str, type: Type, may_be_none: bool) -> State:
    """Any value of a type. Nothing here keeps it within the type's range or choices."""
    value: Values
    if type.kind == "boolean":
        value = flag(name)
    elif type.kind == "set":
        value = {choice: flag(f"{name} has {place}") for place, choice in enumerate(sorted(type.choices))}
    elif type.kind == "number":
        value = z3.ToReal(z3.Int(name)) if type.whole else z3.Real(name)
    else:
        value = z3.Int(name)
    return State(value, flag(f"{name} is none") if may_be_none else FALSE, states.calm(FORMULAS))


def scaled(state: State, factor: Fraction) -> State:
    return state if factor == 1 else replace(state, value=state.value * real(factor))


def agree(one: State, other: State, kind: Kind) -> Formula:
    """Both have the same value, or both have none."""
    return one.settled & other.settled & states.same(FORMULAS, one, other, kind)


def alike(one: State, other: State, kind: Kind | None) -> Formula:
    """They agree, or are unsettled in the same way. With no kind, no value of the one is a value of the other."""
    valued = agree(one, other, kind) if kind else one.none & other.none
    return some([valued, *(mine & theirs for mine, theirs in zip(_flags(one), _flags(other), strict=True))])


def identical(one: State, other: State) -> bool:
    """They are built in the same way from the same facts, so that there is nothing to prove."""
    return fingerprint(one) == fingerprint(other)


def fingerprint(state: State) -> tuple[object, ...]:
    values = state.value if isinstance(state.value, dict) else {"": state.value}
    named = ((name, formula.ast.value) for name, formula in sorted(values.items(), key=lambda entry: entry[0]))
    return (*named, *(formula.ast.value for formula in (state.none, *_flags(state))))


def _flags(state: State) -> tuple[Formula, ...]:
    return state.trouble.unknown, state.trouble.conflict, state.trouble.fault
