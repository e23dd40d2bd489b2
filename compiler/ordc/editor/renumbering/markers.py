"""Gives each provision its new marker."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ordc.base.diagnostics import Diagnostic
from ordc.editor.renumbering.outline import Node
from ordc.text.document.citing.sections import parse_number
from ordc.text.document.numbering import Count, Numbering, counts, label_of, marker_at

_USUAL_STYLES = ("A.", "(1)", "(a)", "[1]", "[a]", "(i)")
_MOST_SECTIONS_DELETED = 3
"""Without an earlier text, a wider gap between sections is taken for an excerpt's, and stays."""


class Gaps(NamedTuple):
    """What `ordc check` says of the sequence, by the line of each marker."""

    queried: set[int]
    dismissed: set[int]


@dataclass
class Markers:
    now: Node
    was: Mapping[Node, Node]
    """The counterparts in the earlier text. Empty if there is none."""
    numbering: Numbering
    gaps: Gaps
    given: dict[Node, str] = field(default_factory=dict)
    through: dict[Node, str] = field(default_factory=dict)
    faults: list[Diagnostic] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._styles: dict[int, Counter[str]] = defaultdict(Counter)
        for node in self.now.below():
            if node.depth and self._is_native(node):
                self._styles[node.depth][node.count.style] += 1
        for series in self._series():
            self._number(series, _style_of(series), _section_at)
        for node in self.now.below():
            if node.children:
                self._number(node.children, self._style(node), _marker_at)

    def _is_native(self, node: Node) -> bool:
        """Whether its marker counts in the list where it now stands."""
        old = self.was.get(node)
        if old and node.parent:
            return old.parent is self.was.get(node.parent) and old.depth == node.depth
        return not node.is_new and not self.was

    def _series(self) -> Iterator[list[Node]]:
        """The sections that count together, as 12-1 and 12-2 do."""
        sections = self.now.children
        count_sections(sections)
        grouped = defaultdict(list)
        for index, section in enumerate(sections):
            style = section.count.style if not section.is_new else _series_beside(sections, index)
            grouped[style].append(section)
        yield from grouped.values()

    def _style(self, parent: Node) -> str:
        old = self.was.get(parent)
        listed = old.children if old and old.depth == parent.depth else []
        listed = listed or [node for node in parent.children if node not in self.was and not node.is_new]
        if listed:
            return Counter(node.count.style for node in listed).most_common(1)[0][0]
        above: set[str] = set()
        node = parent
        while node.parent and node.depth:
            above.update(count.style for count in counts(self.given[node])[:1])
            node = node.parent
        common = [style for style, _ in self._styles[parent.depth + 1].most_common() if style not in above]
        unused = [style for style in _USUAL_STYLES if style not in above]
        return [*self.numbering.styles[parent.depth :], *common, *unused, "(1)"][0]

    def _number(self, nodes: Sequence[Node], style: str, written: Callable[[str, int, str], str]) -> None:
        natives = [node for node in nodes if self._is_native(node) or (not node.depth and self._is_added(node, nodes))]
        if self._is_irregular(nodes, natives, style):
            self.given.update((node, node.marker.text) for node in nodes)
            return
        slots = sorted(natives, key=lambda node: node.count.ordinal)
        printed = {slot.count[1:]: slot.marker.text for slot in slots}
        ordinal = self._start(slots) - 1 if not nodes[0].depth else 0
        taken, is_native = 0, set(natives)
        for node in nodes:
            inserted, before = "", slots[taken - 1] if taken else None
            slot = slots[taken] if taken < len(slots) else None
            if slot and node in is_native:
                taken += 1
                if before and slot.count.ordinal == before.count.ordinal:
                    inserted = slot.count.inserted
                elif self._gap_stays(before, slot) and slot.count.ordinal > ordinal:
                    ordinal, inserted = slot.count[1:]
                else:
                    ordinal += 1
            else:
                ordinal += _step(ordinal, slots, slot) if not node.depth else 1
            self.given[node] = printed.get((ordinal, inserted)) or written(style, ordinal, inserted)
            if last := parse_number(node.through):
                # Reserved numbers are there to be used up.
                ordinal = max(last.value, ordinal + 1)
                self.through[node] = written(style, ordinal, "")

    def _is_added(self, node: Node, siblings: Sequence[Node]) -> bool:
        """A section that was given a number of its own by hand."""
        others = (each.marker.text for each in siblings if each is not node)
        return not node.is_new and node not in self.was and node.marker.text not in others

    def _is_irregular(self, nodes: Sequence[Node], natives: Sequence[Node], style: str) -> bool:
        """A list that was enacted with a repeat, a mix of styles or a muddle is left alone, or else refused."""
        times = Counter(node.count for node in natives)
        odd = [node for node in natives if times[node.count] > 1 or node.count.style != style]
        excused = any(node.marker.number in self.gaps.dismissed for node in nodes)
        muddled = excused and [node.count.ordinal for node in natives] != sorted(count.ordinal for count in times)
        if not odd and not muddled:
            return False
        repeats = [node for node in odd if times[node.count] > 1]
        marker = (repeats or odd or natives)[-1].marker
        if len(natives) < len(nodes):
            message, help = f'this list does not count in order at "{marker.text}"', "number the whole list by hand"
            self.faults.append(Diagnostic("unsure-numbering", message, marker.span, help=help))
        elif repeats and not (excused or self.was):
            message = f'two provisions in this list are marked "{marker.text}", and nothing tells where each came from'
            help = (
                "if one was moved here, give the text as it was with --since FILE; if one is new, mark it [new]; "
                'if the law prints it so, add a "dismiss: repeated-number" line'
            )
            self.faults.append(Diagnostic("unsure-numbering", message, marker.span, help=help))
        return True

    def _start(self, slots: Sequence[Node]) -> int:
        """Sections may start at any number. An earlier text shows whether the first ones have been deleted."""
        if not slots:
            return 1
        first = slots[0].count
        deleted = {node.count.ordinal for node in self._deleted(slots[0]) if node.count.style == first.style}
        ordinal = first.ordinal
        while ordinal - 1 in deleted:
            ordinal -= 1
        return ordinal

    def _deleted(self, node: Node) -> list[Node]:
        """Its earlier siblings that have left the list."""
        old = self.was.get(node)
        stayed = {self.was.get(each) for each in node.parent.children} if node.parent else set()
        return [each for each in old.parent.children if each not in stayed] if old and old.parent else []

    def _gap_stays(self, before: Node | None, slot: Node) -> bool:
        """Whether the numbers that are skipped just above `slot` were left out on purpose."""
        last = parse_number(before.through) if before else None
        low = last.value if last else before.count.ordinal if before else 0
        skipped, line = range(low + 1, slot.count.ordinal), slot.marker.number
        if not skipped:
            return bool(slot.count.inserted) and line not in self.gaps.queried and not self._deleted(slot)
        left = {node.count.ordinal for node in self._deleted(slot) if node.count.style == slot.count.style}
        if slot.depth:
            return line in self.gaps.dismissed or (line not in self.gaps.queried and left.isdisjoint(skipped))
        if self.was:
            return len(skipped) > len(left) or not left.issuperset(skipped)
        return line not in self.gaps.queried or len(skipped) > _MOST_SECTIONS_DELETED


def count_sections(sections: Sequence[Node]) -> None:
    """A section's style is a pattern for its series, and `12-3.1` and `12-3A` are inserted after `12-3`."""
    numbers = {node: parse_number(node.marker.text) for node in sections if not node.is_new}
    series = {number.series for number in numbers.values() if number}
    roman = all(label_of(node.marker.text).strip("IVXL") == "" for node, number in numbers.items() if not number)
    for node, number in numbers.items():
        if not number:
            readings = [count for count in counts(f"{node.marker.text}.") if (count.style == "I.") == roman]
            node.count = readings[0] if readings else Count(node.marker.text, 1)
            continue
        stem = parse_number(number.series[:-1]) if number.series.endswith(".") else None
        is_inserted = stem and stem.series in series
        base = stem if stem and is_inserted else number
        node.count = Count(base.series + "#", base.value, node.marker.text[len(base.series + base.digits) :])
    widths = {}
    for node, number in numbers.items():
        if number and number.digits.startswith("0") and not node.count.inserted:
            widths[node.count.style] = len(number.digits)
    for node in numbers:
        node.count = node.count._replace(style=node.count.style + "#" * (widths.get(node.count.style, 1) - 1))


def _series_beside(sections: Sequence[Node], index: int) -> str:
    """A new section counts with the one that follows it, unless a chapter's heading or the end comes first."""
    for later in sections[index + 1 :]:
        if later.after_division and index and not sections[index].after_division:
            break
        if not later.is_new:
            return later.count.style
    return next((earlier.count.style for earlier in reversed(sections[:index]) if not earlier.is_new), "#")


def _style_of(series: Sequence[Node]) -> str:
    return next((node.count.style for node in series if not node.is_new), "#")


def _step(ordinal: int, slots: Sequence[Node], following: Node | None) -> int:
    """Where sections count by tens, a new one takes a free number between two others."""
    if len(slots) < 2 or any(slot.count.ordinal % 5 for slot in slots):
        return 1
    return max(1, min(10, (following.count.ordinal - ordinal) // 2)) if following else 10


def _section_at(style: str, ordinal: int, inserted: str) -> str:
    series = style.rstrip("#")
    return (
        label_of(marker_at(style, ordinal)) if series == style else f"{series}{ordinal:0{style.count('#')}}{inserted}"
    )


def _marker_at(style: str, ordinal: int, inserted: str) -> str:
    marker = marker_at(style, ordinal)
    return marker.replace(label_of(marker), label_of(marker) + inserted)
