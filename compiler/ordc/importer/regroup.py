"""Undoes two accidents of copying: a marker parted from its words, and sections run together on one line."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from ordc.importer.blocks import Block
from ordc.importer.headings import ABBREVIATION, Printed, is_operative, printed_heading, title_length
from ordc.importer.markers import is_marker, starts_with_marker
from ordc.importer.selection import are_kin

_HEADING_WITHIN = re.compile(r"(?<=[.)\]]) +(?=(?:§§?|Secs?\.|Section|SECTION) ?\d)")


def attach_markers(blocks: list[Block]) -> list[Block]:
    """Put a marker that stands alone on its line with the words below it."""
    joined: list[Block] = []
    for block in blocks:
        last = joined[-1] if joined else None
        is_waiting = last and not last.wrapped and last.kind != "row" and is_marker(last.text)
        if last and is_waiting and block.kind != "row" and not (starts_with_marker(block.text) or _is_labelled(block)):
            joined[-1] = replace(block, text=f"{last.text} {block.text}", indent=last.indent, wrapped=False)
        else:
            joined.append(block)
    return joined


def _is_labelled(block: Block) -> bool:
    heading = printed_heading(block.text)
    return bool(heading and heading.labelled and not is_operative(heading.rest))


def part_sections(blocks: list[Block]) -> Iterator[Block]:
    """Start a block at each heading that follows a sentence and counts on from the heading before."""
    last: Printed | None = None
    for block in blocks:
        text, start = block.text, 0
        last = heading if not block.wrapped and (heading := printed_heading(text)) and heading.labelled else last
        for gap in _HEADING_WITHIN.finditer(text) if block.kind == "text" else ():
            heading = printed_heading(text[gap.end() : gap.end() + 300])
            if (
                heading
                and _comes_next(last, heading)
                and not ABBREVIATION.search(text[max(gap.start() - 8, 0) : gap.start()])
            ):
                yield replace(block, text=text[start : gap.start()], wrapped=block.wrapped and not start)
                last, start = heading, gap.end()
        yield replace(block, text=text[start:], wrapped=False) if start else block


def _comes_next(last: Printed | None, heading: Printed) -> bool:
    if heading.label.endswith(". - "):
        return True
    has_title = heading.label.endswith(". ") and 0 < title_length(heading.rest) < 100 and heading.rest[0].isupper()
    return bool(
        has_title and last and last.order and are_kin(last, heading) and heading.order[-1] == last.order[-1] + 1
    )
