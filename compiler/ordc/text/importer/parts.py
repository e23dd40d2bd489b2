"""What stands between sections: the headings of chapters and instruments, with whatever is printed under them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from ordc.text.document.notes import NOTE
from ordc.text.document.numbering import counts, leading_markers
from ordc.text.importer.blocks import Block, squeeze
from ordc.text.importer.divisions import TABLE, is_dashed, is_heading_of_division, is_set_out, kind_of
from ordc.text.importer.headings import counts_on
from ordc.text.importer.markers import starts_with_marker


@dataclass(frozen=True, slots=True)
class Head:
    line: int
    number: str
    title: str = ""
    label: str = ""
    """As printed before the title; empty if the heading was lost."""
    through: str = ""
    stands_alone: bool = False
    """It heads a schedule or an article that has no sections, and that is addressed by a name."""


@dataclass(frozen=True, slots=True)
class Part:
    """A section; or, with no head, a preamble or the heading of a chapter or article with its notes."""

    head: Head | None
    blocks: list[Block] = field(default_factory=list)
    run_in: bool = False
    """Its words start on the heading's line."""


def division_start(blocks: list[Block], first: int, *, is_last: bool) -> int:
    """Where a section's own words end, at the heading of what comes next. None before `first` counts."""
    start, first_marker = len(blocks), ""
    for index in range(len(blocks) - 1, first - 1, -1):
        block = blocks[index]
        if starts_with_marker(block.text) and not (block.wrapped or block.kind == "note" or NOTE.match(block.text)):
            first_marker = block.text[: leading_markers(block.text)[0][1]]
        elif is_heading_of_division(block):
            # A list that goes on past a heading shows that the heading is only part of the section.
            interrupts = first_marker and not any(count.ordinal == 1 for count in counts(first_marker))
            is_announced = index > 0 and blocks[index - 1].text.endswith(":")
            is_sure = is_dashed(block) or (is_set_out(block) and not (interrupts or is_announced))
            kind = kind_of(squeeze(block.text))
            if kind and kind.word and not kind.number:
                is_sure = is_sure and is_last  # Anywhere else, it is the caption of a table.
            is_likely = kind and kind.number and not (kind.instrument and _is_only_named(block))
            if is_sure or (is_likely and not (first_marker or is_last)):
                start = index
    return start


def between(blocks: list[Block], before: str, after: str) -> Iterator[Part]:
    """The parts in blocks that start with a heading. `before` and `after` number the sections on either side."""
    starts = [index for index, block in enumerate(blocks) if not index or _starts_part(block)]
    kinds = [kind_of(squeeze(blocks[start].text)) for start in starts]
    parts: list[Part] = []
    words_after: set[str] = set()
    is_closed, awaits_sections = not after, bool(after)
    for (start, end), kind in reversed([*zip(pairwise([*starts, len(blocks)]), kinds, strict=True)]):
        heading, *body = blocks[start:end]
        has_items = any(starts_with_marker(each.text) and not (each.wrapped or each.kind == "note") for each in body)
        is_annex = bool(kind and kind.instrument and kind.word not in ("", "part", "subpart"))
        is_empty = is_closed or bool(kind and kind.word in words_after)
        if is_annex and awaits_sections and counts_on(before, after):
            is_empty = is_empty or has_items or bool(words_after)
        if not after or (kind and kind.instrument == TABLE) or (is_empty and (has_items or is_annex)):
            head = Head(heading.line, "", squeeze(heading.text), stands_alone=True)
            parts.append(Part(head, [replace(block, wrapped=False) for block in body[:1]] + body[1:]))
            awaits_sections = False
        elif not awaits_sections:
            # The headings above a part that stands alone have no section to go with, so they do the same.
            parts.append(Part(Head(heading.line, "", squeeze(heading.text), stands_alone=True), body))
        else:
            parts.append(Part(None, [heading, *body]))
        words_after.add(kind.word if kind else "")
        is_closed = is_closed or bool(kind and kind.instrument)
    return reversed(parts)


def _starts_part(block: Block) -> bool:
    kind = kind_of(squeeze(block.text)) if is_heading_of_division(block) and is_set_out(block) else None
    return bool(kind and (kind.number or not kind.word))


def _is_only_named(block: Block) -> bool:
    """As the "Appendix B" and "Appendix C, D" in a list of a model code's parts are."""
    return block.text.count(" ") < 2 or "," in block.text[:12]
