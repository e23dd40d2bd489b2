"""Cuts a document at its headings."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from ordc.text.document.headings import is_division
from ordc.text.document.notes import NOTE
from ordc.text.importer.blocks import Block, Ledger, quoted, squeeze
from ordc.text.importer.contents import contents
from ordc.text.importer.headings import Printed, is_operative, title_length
from ordc.text.importer.markers import starts_with_marker
from ordc.text.importer.selection import believable, candidates, plainly_numbered
from ordc.text.importer.wraps import is_finished

_SHORT_NUMBER = re.compile(r"(\.\d{3}) +(?=[A-Z])")


@dataclass(frozen=True, slots=True)
class Head:
    line: int
    number: str
    title: str = ""
    label: str = ""
    """As printed before the title; empty if the heading was lost."""
    through: str = ""


@dataclass(frozen=True, slots=True)
class Part:
    """A section; or, with no head, a preamble or the heading of a chapter or article with its notes."""

    head: Head | None
    blocks: list[Block] = field(default_factory=list)
    run_in: bool = False
    """Its words start on the heading's line."""


def cut(blocks: list[Block], given: dict[int, Head], denied: set[int], ledger: Ledger, *, are_lost: bool) -> list[Part]:
    """The preamble and the parts after it. The user has `given` some heads and `denied` others, by index."""
    found = {index: heading for index, heading in candidates(blocks).items() if index not in denied}
    listed = contents(blocks, found) - given.keys()
    for index in sorted(listed):
        ledger.put_aside(blocks[index].line, "table of contents", blocks[index].text)
    found = believable({index: heading for index, heading in found.items() if index not in listed}, blocks, ledger)
    if not (found or given or are_lost):
        found = {index: heading for index, heading in plainly_numbered(blocks).items() if index not in denied}
    groups: list[tuple[Printed | Head | None, list[Block]]] = [(None, [])]
    for index, block in enumerate(blocks):
        if heading := given.get(index) or found.get(index) or _short_heading(block, groups[-1][0], ledger):
            groups.append((heading, [block]))
        elif index not in listed:
            groups[-1][1].append(block)
    parts = [Part(None, groups[0][1])]
    for position, (heading, own) in enumerate(groups[1:], 2):
        start = _division_start(own) if position < len(groups) else len(own)
        parts.append(_section(heading, own[:start]) if isinstance(heading, Printed) else _given(heading, own[:start]))
        if own[start:]:
            parts.append(Part(None, own[start:]))
    return parts


def _given(head: Head | None, blocks: list[Block]) -> Part:
    first, *body = blocks
    is_title = head and squeeze(first.text) == head.title
    return Part(head, body if is_title else [replace(first, wrapped=False), *body])


def _short_heading(block: Block, last: Printed | Head | None, ledger: Ledger) -> Printed | None:
    """`.041 Permits.` under 20.14.040 heads 20.14.041."""
    if last and not block.wrapped and block.kind != "row" and (short := _SHORT_NUMBER.match(block.text)):
        chapter, dot, own = last.number.rpartition(".")
        if dot and len(own) == 3 and f".{own}" < short[1] and not is_operative(block.text[:80]):
            ledger.guess(block.line, f"{quoted(block.text)} is read as the heading of § {chapter}{short[1]}")
            return Printed(short[0], chapter + short[1], block.text[short.end() :])
    return None


def _division_start(blocks: list[Block]) -> int:
    """Where the headings of the next chapter or article start, among the last blocks of a section."""
    start = len(blocks)
    for index in range(len(blocks) - 1, 0, -1):
        block = blocks[index]
        if starts_with_marker(block.text) and not (block.wrapped or NOTE.match(block.text)):
            break
        if is_heading_of_division(block):
            start = index
    return start


def is_heading_of_division(block: Block) -> bool:
    return (
        not block.wrapped and block.kind != "row" and is_division(squeeze(block.text)) and not is_operative(block.text)
    )


def _section(heading: Printed, blocks: list[Block]) -> Part:
    first, *body = blocks
    rest = heading.rest
    if not rest and body and _could_be_title(body[0]):
        rest = body.pop(0).text
    elif first.kind != "heading":
        # A long title wraps; and a sentence in place of a title may show its verb only on its next line.
        while body and _title_goes_on(rest, body[0]):
            rest += ("" if rest[-2:-1].isalpha() and rest.endswith("-") else " ") + body.pop(0).text
    heads_words = len(rest) < 150 and bool(body) and not body[0].wrapped and heading.labelled and len(heading.order) > 1
    is_titled = heading.label.endswith("- ") or heads_words
    length = len(rest) if first.kind == "heading" else title_length(rest, is_titled=is_titled)
    if rest.startswith(("-", "–", "—", "to ", "through ")):
        length = 0  # Next to the number, these would be read as part of it.
    head = Head(first.line, heading.number, squeeze(rest[:length]), squeeze(heading.label), heading.through)
    if words := rest[length:].strip():
        run_in = not heads_words or starts_with_marker(words) or bool(NOTE.match(body[0].text))
        return Part(head, [Block(first.line, words, indent=first.indent), *body], run_in)
    return Part(head, [replace(block, wrapped=False) for block in body[:1]] + body[1:])


def _title_goes_on(rest: str, block: Block) -> bool:
    if not (rest and block.wrapped) or is_finished(rest) or title_length(rest) < len(rest):
        return False
    return not starts_with_marker(block.text) and (not rest.isupper() or block.text.split(".")[0].isupper())


def _could_be_title(block: Block) -> bool:
    text = block.text
    is_short = (
        len(text) < 100
        and text.lstrip("([")[:1].isupper()
        and not NOTE.match(text)
        and title_length(text) == len(text)
        and not text.endswith(":")
    )
    return is_short and block.kind != "row" and not re.search(r"\b(?:is|are|may|means|will)\b", text)
