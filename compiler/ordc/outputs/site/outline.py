"""A page, and the groups that pages stand in on the menu."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True, eq=False)
class Page:
    path: str
    """Without a suffix."""
    title: str
    html: str
    label: str = ""
    """Its name on the menu. Without one it is not on the menu."""
    blurb: str = ""
    """What the home page says of it. Without one it is not there."""
    wide: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Group:
    label: str
    items: Sequence[Page | Group]


def flattened(items: Sequence[Page | Group]) -> Iterator[Page]:
    for item in items:
        yield from flattened(item.items) if isinstance(item, Group) else [item]
