"""Undoes accidents of copying: a marker parted from its words or stuck to them, and headings that share a line."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from ordc.text.document.headings import is_division
from ordc.text.document.numbering import counts, leading_markers
from ordc.text.importer.blocks import Block, Ledger
from ordc.text.importer.divisions import is_dashed
from ordc.text.importer.headings import ABBREVIATION, Printed, is_operative, printed_heading, title_length
from ordc.text.importer.markers import is_marker, starts_with_marker
from ordc.text.importer.selection import are_kin

_HEADING_WITHIN = re.compile(r"(?<=[.)\]]) +(?=(?:§§?|Secs?\.|Section|SECTION) ?\d)")
_STUCK = re.compile(
    r"""(?: ^(?:(?:\([\w-]{1,5}\))+|(?:\d{1,2}|[A-Za-z]|[ivx]{2,6})\.)
        | (?:(?<=[a-z)]{2}[.:;])|(?<=;\ and)|(?<=;\ or))(?:(?:\([\w-]{1,5}\))+|(?:\d{1,2}|[a-z])\.)
    )(?=["“]?[A-Z][a-z ])""",
    re.VERBOSE,
)
_MAY_BE_STUCK = re.compile(r'[.)](?:["“]?[A-Z]|[.)] )')
_STOP_IN_BRACKETS = re.compile(r"^\((\d{1,2}|[A-Za-z]|[ivx]{2,4})\.\)(?= )")
_STOP_AFTER_BRACKET = re.compile(r"^(\([\w-]{1,5}\)|\w{1,4}\))\.(?= +\S)")
_STOP_WITHIN = re.compile(r"( (?:[a-z]|[ivx]{2,5})\))\.(?= +[A-Z])")
_BULLET = re.compile(r"[*•·▪◦-] +(?=Sec|SEC|§|Chapter |CHAPTER |ARTICLE |Article |\d+[-.]\d)")
_BOTH = re.compile(
    r"((?:Article|ARTICLE) [\dIVX]{1,6})[,.:]? (?:[-–—] )?(?=(?i:section|sec\.) \d+[.:]? +(?:[-–—] )?[A-Z])"
)
_LIST_NUMBER = re.compile(r"(\d{1,3})\. +(?=[a-zA-Z(])")
_OPENING_NUMBER = re.compile(r"(?:§§?|Secs?\.|Section) ?\d[\w.:]*([-–])\d(?:[\w.:–]|(?:,| to| through) \d)*")


def hyphenate_headings(blocks: list[Block]) -> list[Block]:
    """Where headings are set as `§ 25–301`, the dash is part of the number and not a range."""
    numbers = {index: found for index, block in enumerate(blocks) if (found := _OPENING_NUMBER.match(block.text))}
    dashed = {index: found for index, found in numbers.items() if found[1] == "–"}
    if sum(not found[0].startswith(("§§", "Secs")) for found in dashed.values()) * 2 <= len(numbers):
        return blocks
    return [
        replace(block, text=found[0].replace("–", "-") + block.text[found.end() :])
        if (found := dashed.get(index))
        else block
        for index, block in enumerate(blocks)
    ]


def free_markers(block: Block) -> Block:
    """Give `(a)Dogs` and `(a). Dogs` the plain gap that a marker has after it."""
    if block.kind == "row" or not _MAY_BE_STUCK.search(block.text):
        return block
    text = _STOP_IN_BRACKETS.sub(r"(\1)", block.text)
    text = _STUCK.sub(r"\g<0>  ", text if block.wrapped else _STOP_AFTER_BRACKET.sub(r"\1", text))
    if first := re.search(r" [ai]\)\. +[A-Z]", text):
        text = text[: first.start()] + _STOP_WITHIN.sub(r"\1", text[first.start() :])
    return block if text == block.text else replace(block, text=text)


def free_headings(blocks: list[Block]) -> list[Block]:
    """A page that lays its sections out as a list leaves a bullet before each heading when it is copied."""
    bulleted = {
        index: block.text[found.end() :] for index, block in enumerate(blocks) if (found := _BULLET.match(block.text))
    }
    headed = [index for index, text in bulleted.items() if printed_heading(text)]
    plain = sum(
        bool(heading and heading.labelled) for heading in (printed_heading(block.text) for block in blocks if headed)
    )
    if len(headed) <= plain:
        return blocks
    freed = {index: text for index, text in bulleted.items() if printed_heading(text) or is_division(text)}
    return [replace(block, text=freed[at], wrapped=False) if at in freed else block for at, block in enumerate(blocks)]


def single_markers(blocks: list[Block], ledger: Ledger) -> list[Block]:
    """Where a converter has numbered a list that had its own markers, as in `2. b.`, its numbers go."""
    doubled, agreeing = {}, 0
    for index, block in enumerate(blocks):
        if (number := _LIST_NUMBER.match(block.text)) and block.kind != "row":
            rest = _STOP_AFTER_BRACKET.sub(r"\1", block.text[number.end() :])
            if spans := leading_markers(rest):
                doubled[index] = number
                agreeing += any(1 < count.ordinal == int(number[1]) for count in counts(rest[: spans[0][1]]))
    if agreeing * 4 < len(doubled) or not agreeing:
        return blocks
    for index, number in doubled.items():
        ledger.put_aside(blocks[index].line, "list numbers that double a marker", number[0])
    return [
        replace(block, text=block.text[doubled[at].end() :], wrapped=False) if at in doubled else block
        for at, block in enumerate(blocks)
    ]


def part_articles(blocks: list[Block], ledger: Ledger) -> Iterator[Block]:
    """Where each heading names its article too, as `Article 2, Section 1.` does, the article is given once."""
    both = {at: found for at, block in enumerate(blocks) if not block.wrapped and (found := _BOTH.match(block.text))}
    article = ""
    for index, block in enumerate(blocks):
        if len(both) > 2 and (found := both.get(index)):
            if found[1] == article:
                ledger.put_aside(block.line, "labels of headings, now written with §", article)
            else:
                yield Block(block.line, article := found[1], "heading")
            block = replace(block, text=block.text[found.end() :])
        yield block


def part_footnotes(blocks: list[Block]) -> Iterator[Block]:
    """Municode runs the footnotes of a chapter or article on from its heading."""
    for block in blocks:
        heading, label, notes = block.text.partition(" Footnotes:")
        if label and is_division(heading.rstrip()):
            yield replace(block, text=heading.rstrip())
            yield Block(block.line, label.lstrip() + notes, "note")
        else:
            yield block


def attach_markers(blocks: list[Block]) -> list[Block]:
    """Put a marker that stands alone on its line with the words below it."""
    joined: list[Block] = []
    for block in blocks:
        last = joined[-1] if joined else None
        is_waiting = last and not last.wrapped and last.kind not in ("row", "note") and is_marker(last.text)
        if last and is_waiting and block.kind != "row" and not (starts_with_marker(block.text) or _is_labelled(block)):
            joined[-1] = replace(block, text=f"{last.text} {block.text}", indent=last.indent, wrapped=False)
        else:
            joined.append(block)
    return joined


def _is_labelled(block: Block) -> bool:
    heading = printed_heading(block.text)
    return bool(heading and heading.labelled and not is_operative(heading.rest)) or is_dashed(block)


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
        has_title and last and last.order and are_kin(last, heading) and heading.order[-1] == last.order[-1] // 1 + 1
    )
