"""From masks to the paths of absent facts, in a Python checker. All below the imports is copied into it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ordc.backends.checkers.runtime.generated import _KEYS
from ordc.backends.checkers.runtime.sites import _Item

# Within a named item, the bit of an item's fact means that item's own. A fold over named items puts a bit of its own
# in place of all theirs, so that a mask never grows with the number of items.


def _set_in(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class _Paths(dict[int, tuple[str, ...]]):
    """The keys of the facts in each mask, in the order declared, for a site with no named item."""

    def __missing__(self, mask: int) -> tuple[str, ...]:
        if len(self) > 5000:
            self.clear()
        self[mask] = keys = tuple(map(_KEYS.__getitem__, _set_in(mask)))
        return keys


_PATHS = _Paths()


class _PathsWithin:
    """The same for a site with named items, as seen from one item."""

    def __init__(self, item: _Item) -> None:
        self._item = item

    def __getitem__(self, mask: int) -> Sequence[str]:
        return _paths([self._item], [mask])


def _paths_within(item: _Item) -> Any:
    return _PathsWithin(item) if item.run.has_names else _PATHS


def _lift(outer: _Item, items: Sequence[_Item], masks: Iterable[int], fold: int) -> int:
    """The mask of a fold over named items, from theirs. `fold` is the number of its own bit."""
    waiting, bits = 0, items[0].level.bits
    behind = outer.run.lifted[outer.path, fold] = []
    for item, mask in zip(items, masks, strict=True):
        if mask > 0:
            waiting |= mask & ~bits
            behind += [(item, mask & bits)] if mask & bits else []
    return waiting | 1 << fold if behind else waiting


def _paths(items: Sequence[_Item], masks: Sequence[int], wanted: int = -1) -> Sequence[str]:
    """The paths of all that some items' masks wait for, among the `wanted` bits, in the order declared."""
    run = items[0].run
    if not run.has_names:
        waiting = 0
        for mask in masks:
            waiting |= mask
        return _PATHS[waiting & wanted]
    found: list[str] = []
    done: dict[str, int] = {}
    pending = list(zip(items, masks, strict=True))
    for item, mask in pending:
        for bits, path, place in (*item.named, (-1, "", ())):
            own, mask = mask & bits & wanted & ~done.get(path, 0), mask & ~bits
            done[path] = done.get(path, 0) | own
            for bit in _set_in(own):
                if bit < len(_KEYS):
                    found.append(path + _KEYS[bit])
                    run.places[found[-1]] = (*place, bit)
                else:
                    pending += run.lifted[path, bit]
    return sorted(found, key=run.places.__getitem__)
