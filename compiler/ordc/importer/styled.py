"""A Word file whose styles state its outline, as one from `ordc export` does. Nothing in it has to be guessed."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Literal

from ordc.base.limits import MAX_NESTING
from ordc.document.blocks import term_length
from ordc.document.headings import is_division, section_heading
from ordc.document.numbering import counts, leading_markers
from ordc.importer.blocks import Block, Ledger, quoted, squeeze
from ordc.importer.outline import Outlined, Passage
from ordc.importer.sections import Head

Role = Literal["Provision", "Text", "Table"]
"""A paragraph that opens a provision; more of its words; a cell of its table."""

FRONT_MATTER = {"ordinance": "Title", "jurisdiction": "Subtitle", "notice": "Ordinance Notice"}
"""The style in which each line of the header is printed."""

_STYLE = re.compile(r"ordinance (provision|text|table) (\d{1,3})")


def style_name(role: Role, depth: int) -> str:
    return f"Ordinance {role} {depth}"


def is_stated(style: str) -> bool:
    return bool(_STYLE.fullmatch(style))


def front_matter(blocks: list[Block], ledger: Ledger) -> tuple[dict[str, str], list[Block]]:
    """The lines of the header that an exported file opens with, and the blocks after them."""
    keys = {style.lower(): key for key, style in FRONT_MATTER.items()}
    settings: dict[str, str] = {}
    if any(is_stated(block.style) for block in blocks) or all(b.kind == "heading" or b.style in keys for b in blocks):
        for block in blocks:
            if block.style not in keys or keys[block.style] in settings:
                break
            settings[keys[block.style]] = squeeze(block.text)
            ledger.put_aside(block.line, "the title and notice, now in the header", block.text)
    return settings, blocks[len(settings) :]


def stated_outline(blocks: Sequence[Block], ledger: Ledger) -> list[Outlined] | None:
    """Nothing, if any paragraph lacks one of the styles or does not fit it: then the words have to decide."""
    if not any(is_stated(block.style) for block in blocks):
        return None
    parts = [Outlined(None, [])]
    doubts: list[tuple[int, str]] = []
    opened: list[Passage] = []
    for before, block in zip([None, *blocks], blocks, strict=False):
        if block.kind == "heading" and (part := _headed(block)):
            parts.append(part)
            opened = []
        elif before and before.line == block.line and block.kind == "text" and parts[-1].passages:
            parts[-1].passages[-1].add(block.line, block.text)
        elif not _placed(block, parts[-1], opened, doubts):
            message = (
                f"{quoted(block.text)} is not in a style that fits its place, so the outline is read from the words"
            )
            ledger.guess(block.line, message)
            return None
    for doubt in doubts:
        ledger.guess(*doubt)
    return parts


def _headed(block: Block) -> Outlined | None:
    text = squeeze(block.text)
    if found := section_heading(text):
        label, title = text[: found.title_start].strip(), text[found.title_start :]
        return Outlined(Head(block.line, found.number, title, label, found.through), [])
    return Outlined(None, [Passage("division", 0, block.line, [(block.line, text)])]) if is_division(text) else None


def _placed(block: Block, part: Outlined, opened: list[Passage], doubts: list[tuple[int, str]]) -> bool:
    """Add a block to its part, if it fits. `opened` holds the open provisions, outermost first."""
    if not (style := _STYLE.fullmatch(block.style)):
        return False
    depth, text, passages = int(style[2]), squeeze(block.text), part.passages
    markers = leading_markers(text, past_999=True)
    if style[1] == "provision":
        if not (part.head and markers and 0 < depth <= min(len(opened) + 1, MAX_NESTING)):
            return False
        marker, words = text[: markers[0][1]], text[markers[0][1] :].strip()
        passage = _words(block.line, words, depth)
        styles = [count.style for count in counts(marker)]
        sibling = opened[depth - 1].style if depth <= len(opened) else ""
        passage.marker, passage.style = marker, sibling if sibling in styles else styles[0]
        if sibling and sibling != passage.style:
            doubts.append((block.line, f"{quoted(text)} is put in the {sibling} list, as its style says"))
        opened[depth - 1 :] = [passage]
    elif depth > len(opened):
        return False
    elif block.kind == "row":
        continues = passages and (passages[-1].kind, passages[-1].depth) == ("table", depth)
        passage = passages.pop() if continues else Passage("table", depth, block.line)
        cells = (cell.replace("|", "\\|") for cell in block.cells)
        passage.lines.append((block.line, squeeze(f"| {' | '.join(cells)} |")))
    else:
        passage = _words(block.line, text, depth)
        if markers:
            doubts.append((block.line, f"{quoted(text)} is read as prose, as its style says"))
    del opened[depth:]
    passages.append(passage)
    return True


def _words(line: int, text: str, depth: int) -> Passage:
    kind: Literal["term", "prose"] = "term" if text and term_length(text) == len(text) else "prose"
    return Passage(kind, depth, line, [(line, text)] if text else [])
