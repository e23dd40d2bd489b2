"""What a node comes to in every row: the interpreter's states, as masks beside a column of values."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from fractions import Fraction
from functools import cached_property
from typing import Any

from ordc.backends.polars import numbers
from ordc.backends.polars.dates import day_number
from ordc.backends.polars.numbers import Number, Printed
from ordc.backends.polars.terms import FALSE, TRUE, Term, all_of, any_of, mask, null
from ordc.graph.values import Kind, Value

Members = Mapping[str, Term]
"""Where each name is in a set. A choice is a set of one."""

Column = Term | Number | Printed | Members
"""A date is a number of days."""

_MAX_NAMES = 200
_TOO_MANY = "\0"


@dataclass(frozen=True, slots=True)
class Trouble:
    """The rows with no value. The three masks never overlap, and each set of names is empty outside its mask."""

    unknown: Term = FALSE
    conflict: Term = FALSE
    fault: Term = FALSE
    missing: Members = field(default_factory=dict)
    cites: Members = field(default_factory=dict)
    """Of the conflict."""

    @property
    def blocked(self) -> Term:
        return self.conflict | self.fault

    @property
    def anywhere(self) -> Term:
        return self.unknown | self.blocked

    def only(self, rows: Term) -> Trouble:
        return self.keeping(rows, rows)

    def keeping(self, unknown: Term, blocked: Term) -> Trouble:
        return Trouble(
            self.unknown & unknown,
            self.conflict & blocked,
            self.fault & blocked,
            restricted(self.missing, unknown),
            restricted(self.cites, blocked),
        )


@dataclass(frozen=True)
class State:
    value: Any
    """A `Column` of the node's type, meaningless in a row that is not `known`."""
    none: Term = FALSE
    trouble: Trouble = field(default_factory=Trouble)

    @cached_property
    def settled(self) -> Term:
        return ~self.trouble.anywhere

    @cached_property
    def known(self) -> Term:
        return self.settled & ~self.none

    @cached_property
    def yes(self) -> Term:
        return self.known & self.value  # type: ignore[no-any-return]

    @cached_property
    def no(self) -> Term:
        return self.known & ~self.value  # type: ignore[no-any-return]


def constant(value: Value, kind: Kind) -> State:
    match value:
        case None:
            return State(merge([], kind), none=TRUE)
        case bool():
            return State(mask(value))
        case Fraction():
            return State(Number(value))
        case date():
            return State(Number(Fraction(day_number(value))))
        case _:
            return State(dict.fromkeys([value] if isinstance(value, str) else sorted(value), TRUE))


def restricted(members: Members, rows: Term) -> Members:
    return members if rows is TRUE else {name: both for name in members if (both := members[name] & rows) is not FALSE}


def union(sets: Iterable[Members]) -> Members:
    found: dict[str, Term] = {}
    for members in sets:
        for name, rows in members.items():
            found[name] = found.get(name, FALSE) | rows
    return found


def gathered(troubles: Iterable[Trouble], unknown_first: Term = TRUE) -> Trouble:
    """Several troubles as one. A fault hides a conflict, and either hides missing facts unless `unknown_first`."""
    troubles = [trouble for trouble in troubles if trouble.anywhere is not FALSE]
    if len(troubles) < 2:
        return troubles[0] if troubles else Trouble()
    every = side_by_side(troubles)
    every = replace(every, conflict=every.conflict & ~every.fault)
    unknown_wins = every.unknown & unknown_first
    return every.keeping(unknown_first | ~every.blocked, ~unknown_wins)


def side_by_side(troubles: Sequence[Trouble]) -> Trouble:
    """Troubles of different rows."""
    unknown = any_of(trouble.unknown for trouble in troubles)
    conflict = any_of(trouble.conflict for trouble in troubles)
    return Trouble(
        unknown,
        conflict,
        any_of(trouble.fault for trouble in troubles),
        _capped([trouble.missing for trouble in troubles], unknown),
        _capped([trouble.cites for trouble in troubles], conflict),
    )


def _capped(sets: Sequence[Members], rows: Term) -> Members:
    """Following ever more names down a long chain would be quadratic, so the interpreter names those."""
    names = union(sets)
    return {_TOO_MANY: rows & null()} if len(names) > _MAX_NAMES or _TOO_MANY in names else names


def merge(options: Sequence[tuple[Term, Any]], kind: Kind) -> Column:
    """The value whose mask holds. At most one does."""
    match kind:
        case "boolean":
            return any_of(rows & value for rows, value in options)
        case "number" | "date":
            return numbers.merge(options)
        case _:
            return union(restricted(value, rows) for rows, value in options)


def pick(options: Sequence[tuple[Term, State]], kind: Kind) -> State:
    """The value, or `None`, whose mask holds. At most one does. Trouble is left to the caller."""
    values = [(rows, state.value) for rows, state in options if state.none is not TRUE]
    return State(merge(values, kind), any_of(rows & state.none for rows, state in options))


def equal(left: Any, right: Any, kind: Kind) -> Term:
    match kind:
        case "boolean":
            return (left & right) | (~left & ~right)  # type: ignore[no-any-return]
        case "number" | "date":
            return numbers.is_equal(left, right)
        case "choice":
            return overlaps(left, right)
        case "set":
            return is_subset(left, right) & is_subset(right, left)


def same(left: State, right: State, kind: Kind) -> Term:
    """Where two settled states have one value, `None` included."""
    return (left.none & right.none) | (~left.none & ~right.none & equal(left.value, right.value, kind))


def overlaps(left: Members, right: Members) -> Term:
    fewer, more = sorted((left, right), key=len)
    return any_of(rows & more.get(name, FALSE) for name, rows in fewer.items())


def is_subset(part: Members, entire: Members) -> Term:
    return all_of(~rows | entire.get(name, FALSE) for name, rows in part.items())
