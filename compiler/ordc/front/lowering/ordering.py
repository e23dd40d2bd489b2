"""Puts things after what they depend on."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Item = TypeVar("Item", bound=Hashable)


def after_their_needs(
    items: Iterable[Item], needs: Callable[[Item], Iterable[Item]]
) -> tuple[list[Item], list[list[Item]]]:
    """The items in order, and loops among them, of which no two share an item."""
    members = list(items)
    pairs = [(need, member) for member in members for need in needs(member)]
    if not pairs:
        return members, []
    # A source without rules never comes this far, and so is checked without the wait for networkx.
    from ordc.graph.network import of_needs, schedule

    return schedule(of_needs(members, pairs))
