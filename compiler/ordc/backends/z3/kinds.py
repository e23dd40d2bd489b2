"""When two versions of an ordinance mean the same fact or outcome, though they declare it differently."""

from __future__ import annotations

from fractions import Fraction

from ordc.graph.nodes import Decision, Fact
from ordc.graph.units import converts
from ordc.graph.values import Type, Value


def comparable(one: Type, other: Type) -> bool:
    """Whether a value of the one can be told as a value of the other."""
    return one.kind == other.kind and converts(one.unit, other.unit)


def restated(value: Value, source: Fact | Decision, target: Fact | Decision) -> Value:
    """A value of one version's fact, in the other's unit and spelling."""
    match value:
        case Fraction():
            return value * source.type.unit.size / target.type.unit.size
        case str():
            return respelled(value, target)
        case frozenset():
            return frozenset(respelled(member, target) for member in value)
        case _:
            return value


def respelled(choice: str, fact: Fact | Decision) -> str:
    return next((own for own in fact.type.choices if own.casefold() == choice.casefold()), choice)
