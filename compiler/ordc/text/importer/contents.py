"""Finds tables of contents. A line is an entry only if it says nothing but what a later heading says again."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from ordc.text.document.headings import is_division
from ordc.text.importer.blocks import Block
from ordc.text.importer.headings import Printed, is_operative, printed_heading, title_length
from ordc.text.importer.markers import starts_with_marker

_CAPTION = re.compile(r"(?i:(?:table of )?contents|sections?(?: contents)?):?")
_LEADER = re.compile(r"(?:\. ?){4}\s*[\w-]{0,8}$|…\s*[\w-]{1,8}$")
_PAGE = re.compile(r"(?:(?:\. ?){4}|…|  )\s*(\d{1,4}|[ivx]{1,5}|\w{1,4}-\d{1,3})$")
_EMPTY = re.compile(r"\W*(?i:reserved|repealed|expired|omitted|deleted)")
_SECOND_SENTENCE = re.compile(r"[.:] +\S")
_WORDS_AFTER_CAPITALS = re.compile(r"[^a-z]{4,200}[.:] +[A-Z0-9][^a-z]{0,20}[a-z]")
_WHOLE_CAPTION = re.compile(r"(?i)(?:table of contents|^contents|^index)\W*(?:page)?$")
_LAST_FIGURES = re.compile(r"(?<![\d,$-])(?<!\d\.)(\d{1,3})$")
_LABEL = re.compile(r"^(?:(?i:sec(?:tion|s?\.)?|article|chapter|part|§) ?[\dIVXL]\S*)?")
_ONLY_LABEL = re.compile(r"(?i:sec(?:tion|s?\.)?|article|chapter|part|§) ?\d+")
_LONGEST_GAP = 4
_LONGEST_ENTRY = 12
"""In lines, with any headings above it."""
_FEWEST_ENTRIES = 5
_MOST_TABLES = 20


def contents(blocks: list[Block], headings: dict[int, Printed]) -> set[int]:
    """The indexes of the blocks that make up tables of contents."""
    listed = {*_with_page_numbers(blocks), *_under_caption(blocks)}
    headings = {index: heading for index, heading in headings.items() if index not in listed}
    following = dict(pairwise(headings))
    bare = {index for index, after in following.items() if _is_bare(blocks, headings[index], index, after)}
    twins: dict[int, int] = {}
    later: dict[tuple[str, str], int] = {}
    for index in reversed(headings):
        identity = _identity(blocks, index, headings[index])
        twins |= {index: later[identity]} if identity in later else {}
        later[identity] = index

    def is_entry(index: int) -> bool:
        rest, twin = headings[index].rest, twins.get(index)
        if _LEADER.search(rest[-30:]):
            return True
        if twin is None or is_operative(rest) or _WORDS_AFTER_CAPITALS.match(rest):
            return False
        return not _says_more(rest) or (twin not in bare and headings[twin].rest == rest)

    def leads_to_words(index: int) -> bool:
        """Short sections that each article repeats are no entries of one another."""
        if (twin := twins.get(index)) is None or _LEADER.search(headings[index].rest[-30:]):
            return True
        has_more = twin + 1 < len(blocks) or title_length(headings[twin].rest) < len(headings[twin].rest)
        return twin in listed or (twin not in bare and has_more) or _says_more(headings[twin].rest)

    for run in reversed(list(_runs(headings, bare))):
        titled = [index for index in run if not (_EMPTY.match(rest := headings[index].rest) or is_operative(rest))]
        entries = [index for index in titled if index in bare and is_entry(index)]
        if not entries or (len(entries) * 4 < len(titled) - 1 and len(entries) < 3):
            continue
        last = max(index for index in run if is_entry(index))
        after = following.get(run[-1], run[-1])
        start = _caption_above(blocks, run[0])
        if start == run[0] and not any(map(leads_to_words, entries)):
            continue
        if start == run[0] and _comes_after(headings[last], headings[after]):
            continue  # The numbers go on upward, where after a table of contents they start again.
        end = last + 1
        while end < len(blocks) and end not in headings and blocks[end].wrapped and end - last < 3:
            end += 1
        law = {index for index in run if _says_more(headings[index].rest) and not is_entry(index)}
        listed.update(index for index in range(start, end) if index not in law)
    return listed


def _caption_above(blocks: list[Block], start: int) -> int:
    above = range(start - 1, max(start - 3, -1), -1)
    return next((at for at in above if _CAPTION.fullmatch(blocks[at].text) and len(blocks[start - 1].text) < 60), start)


def _says_more(rest: str) -> bool:
    is_second = _SECOND_SENTENCE.search(rest) and rest[-1] in ".;" and not rest.isupper()
    return bool(is_second or _WORDS_AFTER_CAPITALS.match(rest) or is_operative(rest))


def _identity(blocks: list[Block], index: int, heading: Printed) -> tuple[str, str]:
    title = heading.rest or " ".join(block.text for block in blocks[index + 1 : index + 2])
    return heading.number, re.sub("[^a-z]", "", title[:20].lower())[:4]


def _runs(headings: dict[int, Printed], bare: set[int]) -> Iterator[list[int]]:
    """Headings that count upward with no more than a caption or a wrapped title between them."""
    run: list[int] = []
    for index, heading in headings.items():
        if run and not (_comes_after(headings[run[-1]], heading) and run[-1] in bare):
            yield run
            run = []
        run.append(index)
    if run:
        yield run


def _comes_after(before: Printed, heading: Printed) -> bool:
    return before.order <= heading.order and before.number != heading.number


def _is_bare(blocks: list[Block], heading: Printed, index: int, next_index: int) -> bool:
    rest = heading.rest
    if next_index - index > _LONGEST_GAP:
        return False
    if len(rest) > 100 and title_length(rest) < len(rest) and not _LEADER.search(rest[-30:]):
        return False
    between = blocks[index + 1 + (not rest) : next_index]
    return all(map(_is_caption, between)) and all(len(block.text) < 90 for block in blocks[index + 1 : next_index])


def _is_caption(block: Block) -> bool:
    """Whether it could stand between two entries, as the rest of a title or the heading of an article does."""
    text = block.text
    if len(text) >= 90 or block.kind == "row" or starts_with_marker(text) or is_operative(text):
        return False
    if is_division(text) or _LEADER.search(text) or text.isdecimal():
        return True
    return not re.search(r"\d", text) and (block.wrapped or text.isupper() or not text.endswith("."))


def _with_page_numbers(blocks: list[Block]) -> Iterator[int]:
    """Runs of lines that end in page numbers, most of which head something further on. A list of fees does not."""
    paged = {index: title for index, block in enumerate(blocks) if (title := _paged_title(block))}
    openings = {
        _opening(text): index
        for index, block in enumerate(blocks if paged else ())
        if index not in paged and block.kind != "row" and not (block.wrapped and block.text[0].islower())
        for text in (block.text, " ".join(each.text[:60] for each in blocks[index : index + 2]))
    }
    runs: list[list[int]] = []
    for index in paged:
        last = runs[-1][-1] if runs else -_LONGEST_GAP
        if index - last >= _LONGEST_GAP or not all(map(_may_part_entries, blocks[last + 1 : index])):
            runs.append([])
        runs[-1].append(index)
    for run in runs:
        repeated = sum(openings.get(_opening(paged[index]), 0) > run[-1] for index in run)
        start = run[0] - (run[0] > 0 and is_division(blocks[run[0] - 1].text))
        caption = _caption_above(blocks, start)
        if repeated * (2 if caption == start else 4) >= max(len(run), 3):
            yield from range(caption if caption < start else run[0], run[-1] + 1)


def _under_caption(blocks: list[Block]) -> Iterator[int]:
    """Below its caption, a table may wrap its entries anyhow. Their pages count up, and their words come again."""
    captions = [at for at, block in enumerate(blocks) if len(block.text) < 40 and _WHOLE_CAPTION.search(block.text)]
    end = 0
    for caption in (caption for caption in captions[:_MOST_TABLES] if caption >= end):
        entries = list(_entries(blocks, caption + 1))
        if len(entries) < _FEWEST_ENTRIES:
            continue
        later = _letters(" ".join(block.text[:90] for block in blocks[entries[-1][0] + 1 :]))
        sample = entries[:: len(entries) // 40 + 1]
        if sum(title in later for _, title in sample) * 3 >= len(sample) * 2:
            end = next(at for at, title in reversed(entries) if title in later) + 1
            yield from range(caption, end)


def _entries(blocks: list[Block], start: int) -> Iterator[tuple[int, str]]:
    """Where each entry ends, and the first letters of its title."""
    page, words = 0, list[str]()
    for index in range(start, len(blocks)):
        text = blocks[index].text
        words.append(text)
        found = _LAST_FIGURES.search(text[-12:])
        if len(words) > _LONGEST_ENTRY or (is_operative(text) and not found and len(text) > 70):
            return
        if found and 0 <= int(found[1]) - page < 60 and not _ONLY_LABEL.fullmatch(text):
            if title := _letters(_LABEL.sub("", " ".join(words[-5:]), count=1))[:16]:
                yield index, title
            page, words = int(found[1]), []


def _letters(text: str) -> str:
    return re.sub("[^a-z]+", "", text.lower())


def _may_part_entries(block: Block) -> bool:
    return _is_caption(block) or (len(block.text) < 120 and bool(printed_heading(block.text)) and block.text[-1] != ".")


def _paged_title(block: Block) -> str:
    text = "  ".join(filter(None, block.cells)) if block.kind == "row" else block.text
    if text[-1:].isdigit() and text.isupper() and printed_heading(text):
        text = "  ".join(text.rsplit(" ", 1))
    if len(text) > 400 or not text[-1:].isalnum() or not (page := _PAGE.search(text[-16:])):
        return ""
    title = text[: len(text) - len(page[0])].rstrip(". …")
    return title if re.search("[A-Za-z]{3}", title) and not is_operative(title) else ""


def _opening(text: str) -> str:
    return re.sub(r"[\W_]+", "", text[:50].lower())[:18]
