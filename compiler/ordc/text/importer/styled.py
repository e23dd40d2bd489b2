"""A Word file whose styles state its outline, as one from `ordc export` does. Nothing in it has to be guessed."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal

from ordc.base.files import plain
from ordc.base.limits import MAX_NESTING
from ordc.text.document.blocks import term_length
from ordc.text.document.headings import is_division, section_heading
from ordc.text.document.numbering import counts, leading_markers
from ordc.text.importer.blocks import Block, Ledger, quoted, squeeze
from ordc.text.importer.divisions import kind_of
from ordc.text.importer.outline import Outlined, Passage
from ordc.text.importer.parts import Head

Role = Literal["Provision", "Text", "Table", "Row", "Rule"]
"""A paragraph that opens a provision; more of its words; a table's first row; its others; a table made from a rule."""

FRONT_MATTER = {"ordinance": "Title", "jurisdiction": "Subtitle", "notice": "Ordinance Notice"}
"""The style in which each line of the header is printed."""

CHAPTER = "Ordinance Chapter"
"""Of the title of each source in a folder."""

IN_HEADER = "the title and notice"
FROM_RULES = "tables made from rules"

_STYLE = re.compile(r"ordinance (provision|text|table|row|rule) (\d{1,3})( plain)?")


def style_name(role: Role, depth: int, words: str = "") -> str:
    """`words` are prose. Where they look like a term or a marker, the style says that they are not."""
    is_plain = words and (term_length(words) or (role == "Text" and leading_markers(words, past_999=True)))
    return f"Ordinance {role} {depth}{' Plain' if is_plain else ''}"


def is_stated(style: str) -> bool:
    return bool(_STYLE.fullmatch(style))


def states_outline(blocks: Sequence[Block]) -> bool:
    """A few exported paragraphs, pasted into some other document, say nothing of the rest."""
    front = {style.lower() for style in FRONT_MATTER.values()}
    words = [block for block in blocks if block.kind != "heading" and block.style not in front]
    if not words:
        return blocks[0].style == "title" and all(block.style in front or _headed(block) for block in blocks)
    return 2 * sum(is_stated(block.style) for block in words) > len(words)


def chapter_of(blocks: list[Block], title: str) -> list[Block]:
    """Of an exported folder, the source with this title; of any other file, all of it."""
    starts = [index for index, block in enumerate(blocks) if block.style == CHAPTER.lower()]
    for start, end in pairwise([*starts, len(blocks)]):
        if plain(squeeze(blocks[start].text)) == squeeze(title):
            return [replace(blocks[start], style=FRONT_MATTER["ordinance"].lower()), *blocks[start + 1 : end]]
    return blocks


def stated_outline(blocks: Sequence[Block], ledger: Ledger) -> tuple[dict[str, str], list[Outlined]]:
    """The lines of the header that the file states, and its parts."""
    keys = {style.lower(): key for key, style in FRONT_MATTER.items()}
    settings: dict[str, str] = {}
    parts = [Outlined(None, [])]
    opened: list[Passage] = []
    of_sections = next(
        (block.style for block in blocks if block.kind == "heading" and section_heading(squeeze(block.text))), ""
    )
    for before, block, after in zip([None, *blocks], blocks, [*blocks[1:], None], strict=False):
        passages = parts[-1].passages
        if block.style in keys and len(parts) == 1 and not passages:
            settings[keys[block.style]] = squeeze(f"{settings.get(keys[block.style], '')} {block.text}")
            ledger.put_aside(block.line, IN_HEADER, block.text)
        elif block.style == CHAPTER.lower() and not is_division(squeeze(block.text)):
            ledger.put_aside(block.line, "titles of a folder's sources", block.text)
        elif block.style.startswith("ordinance rule "):
            ledger.put_aside(block.line, FROM_RULES, block.text)
        elif before and before.line == block.line and block.kind == "text" and passages:
            passages[-1].add(block.line, block.text)
        elif (
            block.kind == "heading"
            and of_sections
            and not section_heading(text := squeeze(block.text))
            and kind_of(text)
        ):
            # A schedule is set as a section is, and the heading of a chapter or a charter one level above.
            is_alone = block.style == of_sections and (
                of_sections == "heading 2" or not after or after.kind != "heading"
            )
            parts.append(Outlined(Head(block.line, "", text, stands_alone=True), []) if is_alone else _division(block))
            opened = []
        elif not is_stated(block.style) and (part := _headed(block)):
            parts.append(part)
            opened = []
        else:
            _place(block, parts[-1], opened, ledger)
    return settings, parts


def _headed(block: Block) -> Outlined | None:
    text = squeeze(block.text) if block.kind != "row" else ""
    if found := section_heading(text):
        label, title = text[: found.title_start].strip(), text[found.title_start :]
        return Outlined(Head(block.line, found.number, title, label, found.through), [])
    return _division(block) if is_division(text) else None


def _division(block: Block) -> Outlined:
    return Outlined(None, [Passage("division", 0, block.line, [(block.line, squeeze(block.text))])])


def _place(block: Block, part: Outlined, opened: list[Passage], ledger: Ledger) -> None:
    """Add a block to its part. `opened` holds the open provisions, outermost first."""
    text, passages, stated = squeeze(block.text), part.passages, _STYLE.fullmatch(block.style)
    role, depth = (stated[1], int(stated[2])) if stated else ("", len(opened))
    is_plain = bool(stated and stated[3])
    markers = leading_markers(text, past_999=True) if part.head and block.kind != "row" else []
    if markers and role in ("provision", ""):
        marker = text[: markers[0][1]]
        styles = [count.style for count in counts(marker)]
        if not stated:
            depth = max((above.depth for above in opened if above.style in styles), default=depth + 1)
        passage = _words(block.line, text[len(marker) :].strip(), min(max(depth, 1), len(opened) + 1, MAX_NESTING - 1))
        sibling = opened[passage.depth - 1].style if passage.depth <= len(opened) else styles[0]
        passage.marker, passage.style = marker, sibling if sibling in styles else styles[0]
        if sibling != passage.style:
            ledger.guess(block.line, f"{quoted(text)} is put in the {sibling} list, as its style says")
        opened[passage.depth - 1 :] = [passage]
    elif block.kind == "row":
        continues = role != "table" and passages and passages[-1].kind == "table"
        passage = passages.pop() if continues else Passage("table", min(depth, len(opened)), block.line)
        passage.add_row(block)
    else:
        passage = _words(block.line, text, min(depth, len(opened)))
        if stated and not is_plain and (markers or (role == "provision" and section_heading(text))):
            ledger.guess(block.line, f"{quoted(text)} is read as prose, as its style says")
    passage.kind = "prose" if is_plain and passage.kind == "term" else passage.kind
    if not stated or passage.depth != depth:
        message = f"{quoted(text)} has no style that fits its place, and is put at level {passage.depth}"
        ledger.guess(block.line, message)
    del opened[passage.depth :]
    passages.append(passage)


def _words(line: int, text: str, depth: int) -> Passage:
    kind: Literal["term", "prose"] = "term" if text and term_length(text) == len(text) else "prose"
    return Passage(kind, depth, line, [(line, text)] if text else [])
