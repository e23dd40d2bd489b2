"""Where the markers of a section do not simply count on."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ordc.text.document.addresses import children
from ordc.text.document.model import Document, Provision
from ordc.text.document.numbering import Count, counts, follows, marker_at


class Break(NamedTuple):
    provision: Provision
    before: Provision | None
    """None if it starts its list."""
    expected: str
    step: int
    """How far its count is from the expected one."""


def breaks(document: Document, section: Provision) -> Iterator[Break]:
    for provision in document.provisions[section.index : section.end]:
        if provision.end > provision.index + 1:
            siblings = list(children(document, provision))
            if not any(each.marker.text[-1].isdigit() for each in siblings):
                yield from _in_list(siblings)


def _in_list(siblings: Sequence[Provision]) -> Iterator[Break]:
    count = min(counts(siblings[0].marker.text), key=lambda count: count.ordinal)
    if count.ordinal > 1:
        yield Break(siblings[0], None, marker_at(count.style, 1), count.ordinal - 1)
    for before, after in pairwise(siblings):
        readings = counts(after.marker.text)
        following = next((reading for reading in readings if follows(count, reading)), None)
        if not following:
            following = min(readings, key=lambda reading: _distance(count, reading))
            if following.style == count.style:
                expected = count.ordinal + 1
                yield Break(after, before, marker_at(count.style, expected), following.ordinal - expected)
        count = following


def _distance(before: Count, after: Count) -> tuple[bool, int]:
    return before.style != after.style, abs(after.ordinal - before.ordinal)
