"""What a node can come to, besides a value."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from ordc.graph.nodes import Origin
from ordc.graph.values import Value

Member = TypeVar("Member")
Absence = tuple[tuple[int, ...], str]
"""An absent fact of a named item: where it sorts among the others, and its path."""


@dataclass(frozen=True, slots=True)
class Unknown:
    missing: int = 0
    """A bit for each absent fact or list, at its `index`. As sets, these would make a long chain of rules quadratic.

    Within an item, the bit of an item's fact means that item's own.
    """
    unheld: frozenset[str] = frozenset()
    """The provisions for which the source holds no text on the day asked about."""
    of_items: frozenset[Absence] = frozenset()
    """What is absent from named items, once a fold has looked into them."""


@dataclass(frozen=True, slots=True)
class Conflict:
    cites: frozenset[str]


@dataclass(frozen=True, slots=True)
class Fault:
    """Arithmetic that cannot be done. It is an error only if an outcome turns on it."""

    origin: Origin
    code: str
    message: str


Unsettled = Unknown | Conflict | Fault
State = Value | Unsettled


def unknown_among(states: Iterable[State]) -> Unknown | None:
    """All that these states are waiting for, if any is."""
    found = [state for state in states if isinstance(state, Unknown)]
    if len(found) < 2:
        return found[0] if found else None
    missing, has_sets = 0, False
    for state in found:
        missing |= state.missing
        has_sets = has_sets or bool(state.unheld or state.of_items)
    if not has_sets:
        return Unknown(missing)
    return Unknown(missing, _union(state.unheld for state in found), _union(state.of_items for state in found))


def _union(sets: Iterable[frozenset[Member]]) -> frozenset[Member]:
    """Ten thousand items may all wait for one large set, so none is copied or read twice."""
    first, *others = {id(each): each for each in sets if each}.values() or [frozenset()]
    return first.union(*others) if others else first


def joined(states: Iterable[State], settling: bool) -> State:
    """`or` of conditions where `settling` is true, `and` where it is false. One that settles it hides all the rest."""
    unsettled = []
    for state in states:
        if state is settling:
            return settling
        if isinstance(state, Unsettled):
            unsettled.append(state)
    if len(unsettled) < 2:
        return unsettled[0] if unsettled else not settling
    return unknown_among(unsettled) or blocked_among(unsettled)


def negated(state: State) -> State:
    return state if isinstance(state, Unsettled) else not state


def blocked_among(states: Iterable[State]) -> Fault | Conflict | None:
    """The first fault in these states, or else all their conflicts as one."""
    cites: frozenset[str] = frozenset()
    for state in states:
        if isinstance(state, Fault):
            return state
        if isinstance(state, Conflict):
            cites |= state.cites
    return Conflict(cites) if cites else None
