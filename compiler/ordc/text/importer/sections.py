"""Cuts a document at its headings."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from ordc.text.document.notes import NOTE
from ordc.text.importer.blocks import Block, Ledger, quoted, squeeze
from ordc.text.importer.captions import above_sections, captioned, plainly_numbered
from ordc.text.importer.contents import contents
from ordc.text.importer.divisions import is_heading_of_division
from ordc.text.importer.habits import habitual
from ordc.text.importer.headings import Printed, is_operative, is_title, title_length
from ordc.text.importer.markers import starts_with_marker
from ordc.text.importer.parts import Head, Part, between, division_start
from ordc.text.importer.selection import believable, candidates, inside_sections
from ordc.text.importer.wraps import is_finished

_SHORT_NUMBER = re.compile(r"(\.\d{3}) +(?=[A-Z])")


def cut(blocks: list[Block], given: dict[int, Head], denied: set[int], ledger: Ledger, *, are_lost: bool) -> list[Part]:
    """The preamble and the parts after it. The user has `given` some heads and `denied` others, by index."""
    found = {index: heading for index, heading in candidates(blocks).items() if index not in denied}
    listed = contents(blocks, found) - given.keys()
    for index in sorted(listed):
        ledger.put_aside(blocks[index].line, "table of contents", blocks[index].text)
    found = {index: heading for index, heading in found.items() if index not in listed}
    inside = inside_sections(found)
    found = believable({index: heading for index, heading in found.items() if index not in inside}, blocks, ledger)
    if not (given or are_lost):
        found = dict(sorted((found | habitual(blocks, found, listed | inside | denied)).items()))
        more = _plain_numbers(blocks, found, listed)
        found = {index: heading for index, heading in more.items() if index not in denied} | found
    groups = [_Group(None, [])]
    for index, block in enumerate(blocks):
        heading = given.get(index) or found.get(index) or _short_heading(block, groups[-1].heading, ledger)
        if heading and _reserves_again(heading, groups[-1].heading):
            message = f"{quoted(block.text)} starts at the number of the section before it, and is kept as a note there"
            ledger.guess(block.line, message)
            groups[-1].blocks.append(replace(block, kind="note", wrapped=False))
        elif heading:
            groups.append(_Group(heading, [block], 1))
        elif index not in listed:
            groups[-1].blocks.append(block)
            groups[-1].own = len(groups[-1].blocks) if index in inside else groups[-1].own
    return list(_parts(groups, whole_preamble=are_lost or not groups[1:]))


@dataclass(slots=True)
class _Group:
    """A heading, and all that stands before the next."""

    heading: Printed | Head | None
    blocks: list[Block]
    own: int = 0
    """How many of the blocks are surely the section's."""


def _parts(groups: list[_Group], *, whole_preamble: bool = False) -> Iterator[Part]:
    numbers = [*(group.heading.number if group.heading else "" for group in groups), ""]
    for group, (number, following) in zip(groups, pairwise(numbers), strict=True):
        heading, blocks = group.heading, group.blocks
        start = (
            len(blocks) if whole_preamble and not heading else division_start(blocks, group.own, is_last=not following)
        )
        if not heading:
            yield Part(None, blocks[:start])
        else:
            yield _section(heading, blocks[:start]) if isinstance(heading, Printed) else _given(heading, blocks[:start])
        if blocks[start:]:
            yield from between(blocks[start:], number, following)


def _reserves_again(heading: Printed | Head, last: Printed | Head | None) -> bool:
    return bool(last and heading.through and heading.number == last.number and not last.through)


def _plain_numbers(blocks: list[Block], found: dict[int, Printed], listed: set[int]) -> dict[int, Printed]:
    """The sections that only a plain number heads: in the whole file, or in an appendix that has no others."""
    places = [index for index in range(len(blocks)) if index not in listed]
    if not found:
        return {places[at]: heading for at, heading in plainly_numbered([blocks[at] for at in places]).items()}
    more = above_sections(blocks, found)
    for start, end in pairwise([-1, *found, len(blocks)]):
        headings = [at for at in range(start + 1, end) if is_heading_of_division(blocks[at]) and at not in listed]
        annex = next((at for at in headings if re.match("(?i)appendix|part", blocks[at].text)), end)
        stop = end if end == len(blocks) else max([annex, *headings])
        more |= {annex + at: heading for at, heading in captioned(blocks[annex:stop]).items()}
    return more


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
    if not heading.labelled and first.kind != "heading" and _is_no_title(rest[:length], rest[length:], body):
        length = 0
    if rest.startswith(("-", "–", "—", "to ", "through ")):
        length = 0  # Next to the number, these would be read as part of it.
    head = Head(first.line, heading.number, squeeze(rest[:length]), squeeze(heading.label), heading.through)
    if words := rest[length:].strip():
        run_in = not heads_words or starts_with_marker(words) or bool(NOTE.match(body[0].text))
        return Part(head, [Block(first.line, words, indent=first.indent), *body], run_in)
    return Part(head, [replace(block, wrapped=False) for block in body[:1]] + body[1:])


def _is_no_title(title: str, rest: str, body: list[Block]) -> bool:
    """After a bare number, the words are as often a sentence or an item of a list."""
    if rest:
        return not is_title(title)
    if body and body[0].wrapped and not is_finished(title):
        return not title.isupper()
    return not is_title(title) and (not body or title.endswith((",", ";", ":")) or len(title) > 100)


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
