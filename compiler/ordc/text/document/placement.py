"""Where a marker hangs in the outline, given the provisions that are still open."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ordc.text.document.numbering import Count, Numbering, counts, follows


class Level(NamedTuple):
    """A provision that is still open while the outline is read."""

    reading: Count
    indent: int


class Place(NamedTuple):
    """Where a marker goes: below the first `depth` open levels."""

    depth: int
    reading: Count
    cost: int
    """0 when it simply goes on counting, or starts a list."""


def places(levels: Sequence[Level], marker: str, numbering: Numbering) -> list[Place]:
    """Everywhere that the marker could go, each with how unlikely the sequence makes it."""
    found = []
    for count in counts(marker):
        for depth in range(len(levels) - 1, -1, -1):
            before = levels[depth].reading
            if before.style == count.style:
                found.append(Place(depth, count, _sibling_cost(before, count)))
        found.append(Place(len(levels), count, _child_cost(levels, count, numbering.styles)))
    return found


def _sibling_cost(before: Count, count: Count) -> int:
    if follows(before, count):
        return 0
    step = count.ordinal - before.ordinal
    return 2 + min(step // 3, 4) if step >= 0 else 4 + min(-step // 3, 3)


def _child_cost(levels: Sequence[Level], count: Count, styles: tuple[str, ...]) -> int:
    late_start = 0 if count.ordinal == 1 and not count.inserted else 3 + min(count.ordinal // 3, 4)
    depth = len(levels)
    if styles[depth : depth + 1] == (count.style,):
        return late_start
    if levels and levels[-1].reading.style == count.style:
        return late_start + 5
    times_open = sum(level.reading.style == count.style for level in levels)
    if times_open and times_open >= styles.count(count.style):
        return late_start + (5 if depth < len(styles) else 1)
    return late_start


def place(
    levels: Sequence[Level], marker: str, indent: int, numbering: Numbering, *, stacked: bool = False, next_: str = ""
) -> Place:
    """Where the marker goes. The sequence decides; then the indentation; then the marker after it."""
    options = places(levels, marker, numbering)
    if stacked or numbering.as_indented:
        depth = len(levels) if stacked else sum(level.indent < indent for level in levels)
        options = [option for option in options if option.depth == depth] or [Place(depth, options[0].reading, 9)]
    least = min(option.cost for option in options)
    # When no reading simply counts on, the sequence is weak evidence, and a new list indented deeper may win.
    slack = least + 3 if least else 1
    indented = bool(least and levels and indent > levels[-1].indent)
    close = [o for o in options if o.cost <= slack or (indented and o.depth == len(levels) and o.reading.ordinal == 1)]
    if len(close) == 1:
        return close[0]

    def doubt(option: Place) -> tuple[bool, int, bool]:
        opened = [*levels[: option.depth], Level(option.reading, indent)]
        ahead = min(after.cost for after in places(opened, next_, numbering)) if next_ else 0
        return _misaligned(levels, option.depth, indent), option.cost + ahead, option.depth == len(levels)

    return min(close, key=doubt)


def _misaligned(levels: Sequence[Level], depth: int, indent: int) -> bool:
    if depth < len(levels):
        return indent != levels[depth].indent
    if not levels:
        return False
    return indent < levels[-1].indent or indent == levels[-1].indent != levels[0].indent
