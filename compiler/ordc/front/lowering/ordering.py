"""Puts things after what they depend on. It uses no recursion, since a chain may be thousands long."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Item = TypeVar("Item", bound=Hashable)


def after_their_needs(
    items: Iterable[Item], needs: Callable[[Item], Iterable[Item]]
) -> tuple[list[Item], list[list[Item]]]:
    """The items in order, and loops among them, of which no two share an item."""
    done: dict[Item, None] = {}
    loops: list[list[Item]] = []
    in_a_loop: set[Item] = set()
    for root in items:
        if root in done:
            continue
        path = {root: iter(needs(root))}
        while path:
            item = next(reversed(path))
            for need in path[item]:
                if need in done:
                    continue
                if need not in path:
                    path[need] = iter(needs(need))
                    break
                if need not in in_a_loop and item not in in_a_loop:
                    members = list(path)
                    loops.append(members[members.index(need) :])
                    in_a_loop.update(loops[-1])
            else:
                done[path.popitem()[0]] = None
    return list(done), loops
