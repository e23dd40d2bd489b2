"""Writes the new words with the old formal lines among them, leaving all that did not change as it was typed."""

from __future__ import annotations

import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise

from ordc.base.diagnostics import cite
from ordc.editor.updating.matching import Matching
from ordc.editor.updating.stretches import Stretch, indent_of, same_but_for_wrapping, shifted
from ordc.text.document.addresses import ancestors
from ordc.text.document.lints.reviews import REVIEW
from ordc.text.document.model import Statement

GOES_ON = "#   "
"""Starts each line of a mark but its first."""

_DECLARING = ("fact", "list", "define", "outcome", "unit", "example")
"""Other rules may rest on these, so they stay in force when their provision goes."""
_WIDTH = 120


class Weaver:
    def __init__(self, matching: Matching, lines: Sequence[str], marks: Mapping[int, str]) -> None:
        """`lines` are the old source's, and `marks` say why the rules from a line on need review."""
        self._matching, self._lines, self._marks = matching, lines, marks
        self._was = {new: old for old, new in matching.twins.items()}
        self._guests: dict[Stretch, list[Stretch]] = defaultdict(list)
        for stretch in matching.before:
            if stretch.below or stretch.above:
                self._guests[matching.home(stretch)].append(stretch)

    def text(self, header: Sequence[str], *, keeps_layout: bool) -> str:
        first, *rest = self._matching.after
        lines = [*header, *self._attached(first, 0)]
        sections: dict[Stretch, int] = {}
        for position, stretch in enumerate(rest):
            opens = not stretch.owner or (stretch.marker and not stretch.owner.depth)
            sections[stretch] = position if opens or not position else sections[rest[position - 1]]
        for _, group in groupby(rest, sections.__getitem__):
            section = list(group)
            indents = self._indents(section) if keeps_layout else [self._indent(each) for each in section]
            for stretch, indent in zip(section, indents, strict=True):
                old = self._was.get(stretch)
                lines += ["", *(self._lines[number - 1] for number in (old.above if old else ()))]
                lines += [*self._words(stretch, indent, keeps_layout), *self._attached(stretch, indent)]
        return "\n".join([*lines, ""])

    def _indent(self, stretch: Stretch) -> int:
        return indent_of(self._matching.new.lines[stretch.words[0] - 1])

    def _old_indent(self, stretch: Stretch) -> int:
        return indent_of(self._lines[stretch.words[0] - 1]) if stretch.words and stretch.owner else 0

    def _indents(self, section: list[Stretch]) -> list[int]:
        """Each level stands where the old section had it, so that a change to one line shows as no more."""
        usual: dict[int, int] = {}
        for stretch in section:
            if old := self._was.get(stretch):
                usual.setdefault(self._level(stretch), self._old_indent(old))
        indents, depths = [], sorted({self._level(stretch) for stretch in section})
        for before, depth in zip([None, *depths], depths, strict=False):
            floor = 0 if before is None or (not before and not self._resumes(section)) else usual[before] + 1
            usual[depth] = usual[depth] if usual.get(depth, -1) >= floor else floor + bool(floor)
        for stretch in section:
            old = self._was.get(stretch)
            is_inset = old and not stretch.marker and self._old_indent(old) > usual[self._level(stretch)]
            indents.append(self._old_indent(old) if old and is_inset else usual[self._level(stretch)])
        return indents

    def _level(self, stretch: Stretch) -> int:
        return stretch.owner.depth if stretch.owner else 0

    def _resumes(self, section: list[Stretch]) -> bool:
        levels = [self._level(stretch) for stretch in section]
        return any(before and not level for before, level in pairwise(levels))

    def _words(self, stretch: Stretch, indent: int, keeps_layout: bool) -> list[str]:
        lines = [self._matching.new.lines[number - 1] for number in stretch.words]
        if keeps_layout and (old := self._was.get(stretch)):
            typed = [self._lines[number - 1] for number in old.words]
            typed[0] = typed[0].replace(old.marker, stretch.marker, 1)
            lines = typed if same_but_for_wrapping(typed, lines) else lines
        return [shifted(line, indent - indent_of(lines[0])) for line in lines]

    def _attached(self, home: Stretch, indent: int) -> Iterator[str]:
        for guest in sorted(self._guests[home], key=lambda each: self._matching.twins.get(each) is not home):
            is_twin = self._matching.twins.get(guest) is home
            numbers = guest.below if is_twin else [*guest.above, *guest.below]
            retired = {line.number for each in retired_from(self._matching, guest) for line in each.lines}
            yield from [""] * (not is_twin and bool(self._lines[numbers[0] - 1].strip()))
            for number in numbers:
                line = shifted(self._lines[number - 1], indent - self._old_indent(guest))
                margin = " " * indent_of(line)
                if mark := self._marks.get(number):
                    yield from _comment(mark, margin)
                yield f"{' ' * (indent + 2)}# {line[min(indent + 2, len(margin)) :]}" if number in retired else line


def retired_from(matching: Matching, stretch: Stretch) -> list[Statement]:
    """The lines that are turned off. Those of merged words stay, unless an `only:` would then govern their host."""
    if not (stretch.owner and matching.is_gone(stretch)):
        return []
    within = (each for above in ancestors(matching.old, stretch.owner.address) for each in matching.were(above))
    is_limited = any(line.keyword == "only" for each in within if matching.is_gone(each) for line in each.statements)
    if stretch in matching.hosts and not is_limited:
        return []
    return [each for each in stretch.statements if each.keyword not in _DECLARING]


def gone(matching: Matching, stretch: Stretch) -> str:
    assert stretch.owner
    is_merged = stretch in matching.hosts
    end, kept = ("now part of these words", "Its rules came too") if is_merged else ("gone", "What it declared is kept")
    fate = "Its rules are turned off" if retired_from(matching, stretch) else kept
    words = f" It read: {stretch.text}" if stretch.text and not is_merged else ""
    return f"what was {cite(stretch.owner.address)} is {end}. {fate}.{words}"


def _comment(words: str, margin: str) -> list[str]:
    return textwrap.wrap(
        words, _WIDTH, initial_indent=margin + REVIEW, subsequent_indent=margin + GOES_ON, break_on_hyphens=False
    )
