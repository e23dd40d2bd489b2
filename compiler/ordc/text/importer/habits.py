"""Learns how a document heads its sections: lines that are set alike, count upward, and have words below them."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Container, Iterator
from itertools import pairwise

from ordc.text.document.headings import NUMBER
from ordc.text.importer.blocks import Block
from ordc.text.importer.headings import Printed, is_title, title_length
from ordc.text.importer.wraps import is_finished

_LINE = re.compile(
    rf"(?P<word>§ ?|(?i:sec\.?|section|rule|regulation|article|art\.|paragraph|policy|by-?law) *)?"
    rf"(?P<number>(?(word)\d{{1,3}}\.[A-Z]\b|(?!))|{NUMBER})"
    r"(?P<stop>(?: ?[.:]|(?(word)\)|(?!)))?(?: ?[-–—](?!\d))?)(?: +(?=[A-Z\[(\"“])|(?<=\W)(?=[A-Z][a-zA-Z]{2})|$)"
)
_LETTERED = re.compile(r"(?<=\d)\.(?=[A-Z]$)")
"""The stop in `4.B`, whose address is `4B`."""
_WORD = re.compile(" [a-z]{2}")
_SENTENCE = 7
"""In words of small letters."""
_FEWEST = 3
_STEPS = (1, 2, 5, 10, 100)

Line = tuple[int, Printed]


def habitual(blocks: list[Block], found: dict[int, Printed], passed: Container[int]) -> dict[int, Printed]:
    """The headings that a habit adds to those `found`: the rest of their run, or a run that outnumbers them."""
    more: dict[int, Printed] = {}
    for lines in sorted(_alike(blocks, passed), key=len, reverse=True):
        known = sorted({*found, *more})
        for run in _runs(lines) if any(index not in found for index, _ in lines) else ():
            if not _is_law(run, blocks):
                continue
            among = bisect_right(known, run[-1][0]) - bisect_left(known, run[0][0])
            own = sum(index in found for index, _ in run)
            if own * 2 >= len(run) or ((among - own) * 2 < len(run) and _stands_alone(run, blocks, bool(found))):
                more |= {index: heading for index, heading in run if index not in found}
    return more


def _alike(blocks: list[Block], passed: Container[int]) -> list[list[Line]]:
    groups: dict[tuple[object, ...], list[Line]] = defaultdict(list)
    item = 0  # The last number of a list, which may run into three figures.
    for index, block in enumerate(blocks):
        if not (match := _LINE.match(block.text)) or block.kind in ("row", "note") or block.tier or index in passed:
            continue
        word, number = (match["word"] or "").strip().lower(), _LETTERED.sub("", match["number"])
        heading = Printed(match[0], number, block.text[match.end() :], labelled=bool(word))
        is_item = not word and number.isdecimal() and (len(number) < 3 or 0 < int(number) - item < 3)
        item = max(int(number), item if len(number) < 2 else 0) if is_item else item
        is_marker = is_item or (word.startswith("art") and not heading.shape)
        if not is_marker and (not block.wrapped or is_finished(blocks[index - 1].text) or block.text.isupper()):
            groups[word, heading.shape, match["stop"].strip(), bool(heading.rest)].append((index, heading))
    return [lines for lines in groups.values() if len(lines) >= _FEWEST]


def _runs(lines: list[Line]) -> Iterator[list[Line]]:
    """Stretches in which each number follows the one before. A stray number between two that do is passed over."""
    run: list[Line] = []
    for position, line in enumerate(lines):
        if run and not _follows(run[-1][1], line[1]):
            if any(_follows(run[-1][1], later) for _, later in lines[position + 1 : position + 3]):
                continue
            yield run
            run = []
        run.append(line)
    yield run


def _order(heading: Printed) -> tuple[float, ...]:
    """With the letter of a `B-2` counted."""
    return (ord(heading.number[0]), *heading.order) if heading.number[0].isalpha() else heading.order


def _follows(before: Printed, heading: Printed) -> bool:
    (*above, last), (*own_above, own) = _order(before), _order(heading)
    if above == own_above and (0 < own - last <= (3 if last < 100 else 10) or own - last in _STEPS):
        return True
    if above:
        return above < own_above and own <= 10
    return own > last >= 100 and own % 100 in (0, 1, 10)


def _is_law(run: list[Line], blocks: list[Block]) -> bool:
    """Entries of a table or an index have no sentences of their own."""
    worded = sum(
        sum(len(_WORD.findall(block.text, 0, 300)) for block in blocks[index : min(after, index + 6)]) >= _SENTENCE
        for (index, _), (after, _) in pairwise(run)
    )
    return len(run) >= _FEWEST and worded * 3 >= (len(run) - 1) * 2


def _stands_alone(run: list[Line], blocks: list[Block], has_others: bool) -> bool:
    """Whether the run is one of sections by its own looks. A long list, or one of years or addresses, has no titles."""
    words = (heading.rest or "".join(each.text for each in blocks[at + 1 : at + 2]) for at, heading in run)
    titled = sum(is_title(text[: title_length(text)]) for text in words)
    return titled * 3 > len(run) * 2 or (not has_others and bool(run[0][1].shape or run[0][1].labelled))
