"""What a node comes to for every site: the interpreter's states, as masks beside the values."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from ordc.backends.symbolic.algebra import Algebra, Mask, Members, Values
from ordc.graph.values import Kind, Value

_MAX_NAMES = 200
_TOO_MANY = "\0"


@dataclass(frozen=True, eq=False)
class Trouble:
    """The sites with no value. The three masks never overlap, and each set of names is empty outside its mask."""

    on: Algebra
    unknown: Mask
    conflict: Mask
    fault: Mask
    missing: Members = field(default_factory=dict)
    cites: Members = field(default_factory=dict)
    """Of the conflict."""

    @cached_property
    def blocked(self) -> Mask:
        return self.conflict | self.fault

    @cached_property
    def anywhere(self) -> Mask:
        return self.unknown | self.blocked

    def only(self, where: Mask) -> Trouble:
        return self.keeping(where, where)

    def keeping(self, unknown: Mask, blocked: Mask) -> Trouble:
        if self.anywhere is self.on.no:
            return self
        names = self.on.restricted(self.missing, unknown), self.on.restricted(self.cites, blocked)
        return Trouble(self.on, self.unknown & unknown, self.conflict & blocked, self.fault & blocked, *names)


@dataclass(frozen=True, eq=False)
class State:
    value: Values
    """Meaningless where it is not `known`."""
    none: Mask
    """It never overlaps the trouble."""
    trouble: Trouble

    @cached_property
    def settled(self) -> Mask:
        return ~self.trouble.anywhere

    @cached_property
    def known(self) -> Mask:
        return self.settled & ~self.none

    @cached_property
    def yes(self) -> Mask:
        return self.known & self.value

    @cached_property
    def no(self) -> Mask:
        return self.known & ~self.value


@cache
def calm(on: Algebra) -> Trouble:
    return Trouble(on, on.no, on.no, on.no)


def certain(on: Algebra, value: Values) -> State:
    return State(value, on.no, calm(on))


def constant(on: Algebra, value: Value, kind: Kind) -> State:
    return State(on.constant(value, kind), on.yes if value is None else on.no, calm(on))


def unknown(on: Algebra, kind: Kind, name: str = "") -> State:
    return State(on.merge([], kind), on.no, replace(calm(on), unknown=on.yes, missing={name: on.yes} if name else {}))


def gathered(on: Algebra, troubles: Iterable[Trouble], unknown_first: Mask | None = None) -> Trouble:
    """Several troubles as one. A fault hides a conflict. Missing facts hide both, or only where `unknown_first`."""
    troubles = [trouble for trouble in troubles if trouble.anywhere is not on.no]
    if len(troubles) < 2:
        return troubles[0] if troubles else calm(on)
    first, every = on.yes if unknown_first is None else unknown_first, side_by_side(on, troubles)
    every = replace(every, conflict=every.conflict & ~every.fault)
    return every.keeping(first | ~every.blocked, ~(every.unknown & first))


def side_by_side(on: Algebra, troubles: Sequence[Trouble]) -> Trouble:
    """Troubles of different sites."""
    waiting = on.any(trouble.unknown for trouble in troubles)
    conflict = on.any(trouble.conflict for trouble in troubles)
    return Trouble(
        on,
        waiting,
        conflict,
        on.any(trouble.fault for trouble in troubles),
        _capped(on, [trouble.missing for trouble in troubles], waiting),
        _capped(on, [trouble.cites for trouble in troubles], conflict),
    )


def _capped(on: Algebra, sets: Sequence[Members], where: Mask) -> Members:
    """Following ever more names down a long chain would be quadratic, so the interpreter names those."""
    names = on.union(sets)
    if (len(names) > _MAX_NAMES or _TOO_MANY in names) and (untold := on.untold()) is not None:
        return {_TOO_MANY: where & untold}
    return names


def pick(on: Algebra, options: Iterable[tuple[Mask, State]], kind: Kind) -> State:
    """The value, or `None`, whose mask holds. At most one does. Trouble is left to the caller."""
    options = list(options)
    values = ((where, state.value) for where, state in options if state.none is not on.yes)
    return State(on.merge(values, kind), on.any(where & state.none for where, state in options), calm(on))


def choose(on: Algebra, where: Mask, then: State, otherwise: State, kind: Kind) -> State:
    if where is on.yes or where is on.no:
        return then if where is on.yes else otherwise
    trouble = side_by_side(on, [then.trouble.only(where), otherwise.trouble.only(~where)])
    return replace(pick(on, [(~where, otherwise), (where, then)], kind), trouble=trouble)


def same(on: Algebra, left: State, right: State, kind: Kind) -> Mask:
    """Where two settled states have one value, `None` included."""
    if (valued := ~left.none & ~right.none) is not on.no:
        valued &= on.equal(left.value, right.value, kind)
    return (left.none & right.none) | valued
