"""What a node comes to, as formulas over the facts: the counterpart of the interpreter's `State`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from functools import cached_property

import z3

from ordc.backends.z3.logic import FALSE, TRUE, Formula, both, either, equal, every, if_else, negated, real, some, truth
from ordc.graph.values import Value


@dataclass(frozen=True, eq=False)
class Term:
    """At most one of the four flags is true, and `value` means something only while none is.

    A number is a real, a date its ordinal, a choice its `code`, and a set a formula for each possible member.
    A term that never has a value holds `None`.
    """

    value: Formula = None
    none: Formula = FALSE
    unknown: Formula = FALSE
    conflict: Formula = FALSE
    fault: Formula = FALSE

    @cached_property
    def unsettled(self) -> Formula:
        return either(self.unknown, self.conflict, self.fault)

    @cached_property
    def present(self) -> Formula:
        return FALSE if self.value is None else negated(either(self.none, self.unsettled))

    @cached_property
    def true(self) -> Formula:
        return FALSE if self.value is None else both(self.present, self.value)

    @cached_property
    def false(self) -> Formula:
        return FALSE if self.value is None else both(self.present, negated(self.value))


NONE = Term(none=TRUE)
UNKNOWN = Term(unknown=TRUE)
CONFLICT = Term(conflict=TRUE)
FAULT = Term(fault=TRUE)

_CODES: dict[str, int] = {}


def code(choice: str) -> Formula:
    """The same in every program, so that two versions can be compared."""
    return z3.IntVal(_CODES.setdefault(choice, len(_CODES)))


def constant(value: Value) -> Term:
    match value:
        case None:
            return NONE
        case bool():
            return Term(truth(value))
        case Fraction():
            return Term(real(value))
        case date():
            return Term(z3.IntVal(value.toordinal()))
        case str():
            return Term(code(value))
        case _:
            return Term(dict.fromkeys(sorted(value), TRUE))


def scaled(term: Term, factor: Fraction) -> Term:
    return term if factor == 1 or term.value is None else replace(term, value=term.value * real(factor))


def first_of(cases: Sequence[tuple[Formula, Term]], otherwise: Term) -> Term:
    """The term of the first case whose condition is true."""
    found = otherwise
    for condition, term in reversed(cases):
        if condition is not FALSE and term is not found:
            found = Term(
                pick(condition, term.value, found.value),
                if_else(condition, term.none, found.none),
                if_else(condition, term.unknown, found.unknown),
                if_else(condition, term.conflict, found.conflict),
                if_else(condition, term.fault, found.fault),
            )
    return found


def pick(condition: Formula, then: Formula, otherwise: Formula) -> Formula:
    """`if_else` for values of any kind, either of which may be missing."""
    if then is None or otherwise is None:
        return otherwise if then is None else then
    if isinstance(then, dict):
        return {name: if_else(condition, *flags) for name, flags in paired(then, otherwise).items()}
    return if_else(condition, then, otherwise)


def paired(one: Mapping[str, Formula], other: Mapping[str, Formula]) -> dict[str, tuple[Formula, Formula]]:
    """For each member of either set, whether it is in the one and in the other."""
    return {name: (one.get(name, FALSE), other.get(name, FALSE)) for name in sorted({*one, *other})}


def equal_values(one: Formula, other: Formula) -> Formula:
    if one is None or other is None:
        return FALSE
    if isinstance(one, dict):
        return every(equal(*flags) for flags in paired(one, other).values())
    return equal(one, other)


def agree(one: Term, other: Term) -> Formula:
    """Both have the same value, or both have none."""
    return either(both(one.none, other.none), both(one.present, other.present, equal_values(one.value, other.value)))


def alike(one: Term, other: Term) -> Formula:
    """They agree, or are unsettled in the same way."""
    pairs = ((one.unknown, other.unknown), (one.conflict, other.conflict), (one.fault, other.fault))
    return either(agree(one, other), *(both(*pair) for pair in pairs))


def identical(one: Term, other: Term) -> bool:
    """They are built in the same way from the same facts, so that there is nothing to prove."""
    flags = (
        (one.none, other.none),
        (one.unknown, other.unknown),
        (one.conflict, other.conflict),
        (one.fault, other.fault),
    )
    same_value = one.value is other.value or equal_values(one.value, other.value) is TRUE
    return same_value and all(equal(*pair) is TRUE for pair in flags)


def waiting_on(parts: Iterable[tuple[Formula, Term]]) -> list[tuple[Formula, Term]]:
    """Cases for `first_of`: unknown if any part that counts is, else a fault, else a conflict."""
    parts = [(counts, term) for counts, term in parts if counts is not FALSE and term.unsettled is not FALSE]
    return [
        (some(both(counts, term.unknown) for counts, term in parts), UNKNOWN),
        (some(both(counts, term.fault) for counts, term in parts), FAULT),
        (some(both(counts, term.conflict) for counts, term in parts), CONFLICT),
    ]
