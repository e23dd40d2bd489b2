"""The board's packet: the memo, and then the text with its changes struck and underlined."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from ordc.base.files import write_file
from ordc.outputs import printed
from ordc.outputs.amendments import redline
from ordc.outputs.amendments.amendment import Amendment
from ordc.outputs.amendments.memo import CAUTION, Memo, memo
from ordc.outputs.printed.model import (
    BULLET,
    HEADINGS,
    NOTE,
    TITLE,
    Block,
    PageBreak,
    Paragraph,
    Printout,
    Run,
    paragraph,
    table,
)

FORMATS = printed.FORMATS

_DEEPEST = 8
_KEY = (Run("Words that are "), Run("struck", mark="struck"), Run(" are deleted; words that are "),
        Run("underlined", mark="inserted"), Run(" are added. Provisions that do not change are left out."))  # fmt: skip


def write_packet(path: Path, amendment: Amendment) -> None:
    write_file(path, printed.written(packet(amendment), path.suffix))


def packet(amendment: Amendment) -> Printout:
    cover = memo(amendment)
    blocks = list(_memo(cover))
    if passages := redline.redline(amendment.provisions):
        blocks += [PageBreak(), paragraph("Text of the amendment", HEADINGS[1]), Paragraph(_KEY)]
        blocks += [block for passage in passages for block in _passage(passage)]
    return Printout(cover.title, blocks, header=cover.title)


def _memo(cover: Memo) -> Iterator[Block]:
    yield paragraph(cover.title, TITLE)
    yield from map(paragraph, (*cover.notes, CAUTION))
    yield Paragraph([Run(cover.summary, bold=True)])
    for part in cover.parts:
        yield paragraph(part.heading, HEADINGS[1])
        for item in part.items:
            if item.shifts:
                yield Paragraph([Run(item.text)], keep_with_next=True)
                yield table([("Outcome", "Before", "After"), *((at.name, at.old, at.new) for at in item.shifts)])
            else:
                yield Paragraph([Run(item.text)], depth=1, marker=BULLET)
            # The whole of an added or removed provision is left to the text that follows.
            for cells in redline.excerpts(item.edit) if item.edit and item.edit.reworded else ():
                yield Paragraph([run for cell in cells for run in (Run(" | "), *_runs(cell))][1:], depth=2)


def _passage(passage: redline.Passage) -> Iterator[Block]:
    depth, blocks = min(passage.depth, _DEEPEST), list(passage.blocks)
    lead = [*_runs(passage.marker), Run(" "), *_runs(passage.title)]
    if depth:
        if blocks and not isinstance(opening := blocks[0], redline.Table):
            lead += _runs(opening)
            del blocks[0]
        yield Paragraph(lead, depth=depth, keep_with_next=not passage.changed)
    elif any(run.text.strip() for run in lead):
        yield Paragraph(lead, HEADINGS[2])
    for block in blocks:
        if isinstance(block, redline.Table):
            yield table(([_runs(cell) for cell in row] for row in block.rows), headed=False)
        else:
            yield Paragraph(_runs(block), depth=depth)
    if passage.note:
        yield replace(paragraph(passage.note, NOTE), depth=depth)


def _runs(words: Iterable[redline.Run]) -> list[Run]:
    """The space before a changed word is left unmarked."""
    runs = []
    for text, mark in words:
        own = text if mark == "kept" else text.lstrip()
        runs += [Run(" ")] * (own != text) + [Run(own, mark=mark)]
    return runs
