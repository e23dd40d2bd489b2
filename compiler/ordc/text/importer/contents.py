"""Finds tables of contents: runs of headings with nothing under them, which are printed again further on."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ordc.text.document.headings import is_division
from ordc.text.importer.blocks import Block
from ordc.text.importer.headings import Printed, is_operative, title_length
from ordc.text.importer.markers import starts_with_marker

_CAPTION = re.compile(r"(?i:(?:table of )?contents|sections?(?: contents)?):?")
_LEADER = re.compile(r"(?:\. ?){4}\s*[\w-]{0,8}$")
_EMPTY = re.compile(r"\W*(?i:reserved|repealed|expired|omitted|deleted)")
_LONGEST_GAP = 4


def contents(blocks: list[Block], headings: dict[int, Printed]) -> set[int]:
    """The indexes of the blocks that make up tables of contents."""
    last_printed: dict[tuple[str, str], int] = defaultdict(int)
    for index, heading in headings.items():
        last_printed[_identity(blocks, index, heading)] = index

    def is_entry(index: int) -> bool:
        heading = headings[index]
        return bool(_LEADER.search(heading.rest[-30:])) or last_printed[_identity(blocks, index, heading)] > index

    listed: set[int] = set()
    order = list(headings)
    following = dict(pairwise(order))
    for run in _runs(blocks, headings):
        titled = [index for index in run if not (_EMPTY.match(rest := headings[index].rest) or is_operative(rest))]
        entries = [
            index for index in titled if is_entry(index) and _is_bare(blocks, headings, index, following.get(index))
        ]
        # In a whole code, a short real section may share its number and title with one in a later part.
        sure = [index for index in entries if not _has_sentence(blocks[index + 1 : following[index]])]
        if not sure or (len(entries) * 4 < len(titled) - 1 and len(entries) < 3):
            continue
        last = run[-1] if is_entry(run[-1]) else max(index for index in run if is_entry(index))
        start, end = run[0], last + 1
        while end < len(blocks) and end not in headings and blocks[end].wrapped and end - last < 3:
            end += 1
        above = range(start - 1, max(start - 3, -1), -1)
        start = next(
            (at for at in above if _CAPTION.fullmatch(blocks[at].text) and len(blocks[start - 1].text) < 60), start
        )
        listed.update(range(start, end))
    return listed


def _identity(blocks: list[Block], index: int, heading: Printed) -> tuple[str, str]:
    title = heading.rest or " ".join(block.text for block in blocks[index + 1 : index + 2])
    return heading.number, re.sub("[^a-z]", "", title[:20].lower())[:4]


def _runs(blocks: list[Block], headings: dict[int, Printed]) -> Iterator[list[int]]:
    """Headings that count upward with no more than a caption or a wrapped title between them."""
    run: list[int] = []
    for index, heading in headings.items():
        if run and not (_comes_after(headings[run[-1]], heading) and _is_bare(blocks, headings, run[-1], index)):
            yield run
            run = []
        run.append(index)
    if run:
        yield run


def _comes_after(before: Printed, heading: Printed) -> bool:
    return before.order <= heading.order and before.number != heading.number


def _is_bare(blocks: list[Block], headings: dict[int, Printed], index: int, next_index: int | None) -> bool:
    rest = headings[index].rest
    if next_index is None or next_index - index > _LONGEST_GAP:
        return False
    if title_length(rest) < len(rest) and not _LEADER.search(rest[-30:]) and len(rest) > 100:
        return False
    return all(len(block.text) < 90 and not starts_with_marker(block.text) for block in blocks[index + 1 : next_index])


def _has_sentence(blocks: list[Block]) -> bool:
    return any(
        block.text.endswith(".") and block.text.count(" ") > 2 and not (block.wrapped or is_division(block.text))
        for block in blocks
    )
