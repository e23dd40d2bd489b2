"""What a node can come to, besides a value."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ordc.graph.nodes import Origin
from ordc.graph.values import Value


@dataclass(frozen=True, slots=True)
class Unknown:
    missing: int = 0
    """A bit for each absent fact, at `Fact.index`. As sets, these would make a long chain of rules quadratic."""
    unheld: frozenset[str] = frozenset()
    """The provisions for which the source holds no text on the day asked about."""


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
    found: Unknown | None = None
    for state in states:
        if isinstance(state, Unknown):
            found = Unknown(found.missing | state.missing, found.unheld | state.unheld) if found else state
    return found


def blocked_among(states: Iterable[State]) -> Fault | Conflict | None:
    """The first fault in these states, or else all their conflicts as one."""
    cites: frozenset[str] = frozenset()
    for state in states:
        if isinstance(state, Fault):
            return state
        if isinstance(state, Conflict):
            cites |= state.cites
    return Conflict(cites) if cites else None
