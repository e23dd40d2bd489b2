"""What a printed page adds to the law: running heads and feet, page numbers, and line numbers in the margin."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise

from ordc.text.document.headings import is_division
from ordc.text.document.notes import NOTE
from ordc.text.importer.blocks import Block, Ledger, squeeze
from ordc.text.importer.headings import is_operative, printed_heading
from ordc.text.importer.markers import starts_with_marker
from ordc.text.importer.wraps import is_finished

Page = list[Block]

_EDGE = 4
_NEARBY = 4
_SHORTEST_PAGE = 15
_DIGITS = re.compile(r"\d{1,9}")
_PAGE_LABEL = re.compile(r"(?i:page) +\d+(?: +of +\d+)?|[-–] ?\d{1,4} ?[-–]|(?:https?|file)://\S+ +\d+/\d+")
_PAGE_NUMBER = re.compile(rf"{_PAGE_LABEL.pattern}|\d{{1,4}}(?: of \d+)?|(?:CD)?\d+:\d+")
_PAGE_OF = re.compile(r"(?:\S+://\S+ +)?(\d{1,4})/(\d{1,4})")
_DATED = re.compile(r"\d{1,2}/\d{1,2}/\d{2,4},? .{0,120}[^.]")
_LINE_NUMBER = re.compile(r"(\d{1,4})(?: +|$)")


def strip_pages(pages: list[Page], ledger: Ledger, *, numbers_lines: bool = True) -> list[Block]:
    """The pages run together without their furniture."""
    pages = _find_pages(_without_browser_heads(pages[0], ledger)) if len(pages) == 1 else pages
    if len(pages) > 1:
        pages = _without_running_lines([page for page in pages if page], ledger)
    numbered = [_line_numbers(page) for page in pages] if numbers_lines else []
    if sum(map(bool, numbered)) * 2 >= sum(len(page) >= _SHORTEST_PAGE for page in pages) and any(numbered):
        pages = [_without_line_numbers(*pair, ledger) for pair in zip(pages, numbered, strict=True)]
    blocks: list[Block] = []
    for page in pages:
        if page and blocks:
            page[0] = _after_page_break(blocks[-1], page[0])
        blocks += page
    return blocks


def _after_page_break(last: Block, block: Block) -> Block:
    is_cut = len(last.text) > 40 or block.text[0].islower()
    return replace(block, wrapped=is_cut and not is_finished(last.text) and not last.text.isupper())


def _without_browser_heads(blocks: Page, ledger: Ledger) -> Page:
    """A browser heads each page that it prints with the date and the title, and counts the pages as in 7/40."""
    counted = {
        index: page
        for index, block in enumerate(blocks)
        if index and (page := _PAGE_OF.fullmatch(block.text)) and 0 < int(page[1]) <= int(page[2])
    }
    heads = {blocks[index - 1].text for index in counted if _DATED.fullmatch(blocks[index - 1].text)}
    totals = {page[2] for index, page in counted.items() if blocks[index - 1].text in heads}
    kept: Page = []
    follows_head = False
    for index, block in enumerate(blocks):
        if block.text in heads or (follows_head and index in counted and counted[index][2] in totals):
            ledger.put_aside(block.line, "page headers and footers", block.text)
            follows_head = True
        else:
            kept.append(_after_page_break(kept[-1], block) if follows_head and kept else block)
            follows_head = False
    return kept


def _shape(block: Block) -> str:
    return _DIGITS.sub("#", squeeze(block.text))


def _figures(block: Block) -> list[int]:
    return [int(digits) for digits in _DIGITS.findall(block.text)]


def _apart(pair: tuple[int, int]) -> int:
    return abs(pair[0] - pair[1])


def _could_run(block: Block) -> bool:
    """Whether the line could be a running head: markers, notes and headings repeat too, but are the law's."""
    text = block.text
    if (
        sum(map(bool, block.cells)) > 3
        or len(text) > 160
        or starts_with_marker(text)
        or NOTE.match(text)
        or is_operative(text)
    ):
        return False
    heading = printed_heading(text)
    return not (heading and heading.labelled and heading.rest.endswith("."))


def _find_pages(blocks: Page) -> list[Page]:
    """Pages in a text with no form feeds: each ends at a line whose number goes up by one, a page apart."""
    ends = {index for index, block in enumerate(blocks) if _PAGE_LABEL.fullmatch(block.text)}
    chains: dict[tuple[str, tuple[int, ...]], list[int]] = {}
    for index, block in enumerate(blocks):
        text = block.text
        if len(text) > 100 or is_finished(text) or not (found := _DIGITS.findall(text)) or len(found) > 8:
            continue
        if (
            block.cells
            or not _could_run(block)
            or printed_heading(text)
            or re.match("(?i:table|figure|article|chapter|part) ", text)
        ):
            continue
        shape, numbers = _shape(block), tuple(map(int, found))
        earlier = ((shape, (*numbers[:at], number - 1, *numbers[at + 1 :])) for at, number in enumerate(numbers))
        chain = next((chains.pop(key) for key in earlier if key in chains), [])
        chain = chain if chain and _SHORTEST_PAGE <= index - chain[-1] <= 120 else []
        chain.append(index)
        chains[shape, numbers] = chain
        if len(chain) >= 4:
            ends.update(chain[-4:])
    cuts = [0, *(end + 1 for end in sorted(ends))]
    return [blocks[start:end] for start, end in zip(cuts, [*cuts[1:], len(blocks)], strict=True)]


def _without_running_lines(pages: list[Page], ledger: Ledger) -> list[Page]:
    at_edge: dict[str, set[int]] = defaultdict(set)
    inside: Counter[str] = Counter()
    figures: dict[tuple[str, int], list[list[int]]] = defaultdict(list)
    begun: set[str] = set()
    for number, page in enumerate(pages):
        for block in page[:_EDGE] + page[-_EDGE:]:
            at_edge[_shape(block)].add(number)
            figures[_shape(block), number].append(_figures(block))
        inside.update(map(_shape, page[_EDGE:-_EDGE]))

    def is_furniture(block: Block, number: int, outermost: bool) -> bool:
        if _PAGE_LABEL.fullmatch(block.text):
            return True
        shape = _shape(block)
        nearby = sum(other in at_edge[shape] for other in range(number - _NEARBY, number + _NEARBY + 1))
        if _PAGE_NUMBER.fullmatch(block.text):
            return outermost and nearby >= min(len(pages), 3) - 1
        needed = _NEARBY + 1 if block.cells or is_finished(block.text) else min(len(pages), 3)
        if nearby < max(needed, 2) or inside[shape] * 2 >= len(at_edge[shape]) or not _could_run(block):
            return False
        if is_division(block.text) and squeeze(block.text) not in begun:
            begun.add(squeeze(block.text))  # A chapter's own heading comes before any head that repeats it.
            return False
        # A line of law may differ from page to page in nothing but its figures. A head's figures count the pages.
        return "§" in block.text or any(
            theirs - ours in (0, step)
            for step in (-2, -1, 1, 2)
            for other in figures.get((shape, number + step), ())
            for theirs, ours in [max(zip(other, _figures(block), strict=True), key=_apart, default=(0, 0))]
        )

    kept = []
    for number, page in enumerate(pages):
        for edge in (0, -1):
            numbered = False
            for _ in range(_EDGE):
                if not page or not is_furniture(page[edge], number, outermost=not numbered):
                    break
                block = page.pop(edge)
                numbered = numbered or bool(_PAGE_NUMBER.fullmatch(block.text))
                ledger.put_aside(block.line, "page headers and footers", block.text)
        kept.append(page)
    return kept


def _line_numbers(page: Page) -> dict[int, re.Match[str]]:
    """A bill numbers its lines. They are told from its words by counting up down most of most pages."""
    found = [(index, match) for index, block in enumerate(page) if (match := _LINE_NUMBER.match(block.text))]
    values = [int(match[1]) for _, match in found]
    numbered = {
        index: match
        for at, (index, match) in enumerate(found)
        if values[at] - 1 in values[max(at - 2, 0) : at] or values[at] + 1 in values[at + 1 : at + 3]
    }
    is_table = sum(len(page[index].cells) > 2 for index in numbered) * 2 > len(numbered)
    skips = sum(after - before > 2 for before, after in pairwise(int(match[1]) for match in numbered.values()))
    return {} if len(numbered) < max(10, len(page) * 0.45) or is_table or skips > 1 else numbered


def _without_line_numbers(page: Page, numbered: dict[int, re.Match[str]], ledger: Ledger) -> Page:
    if numbered:
        ledger.put_aside(page[0].line, "line numbers", " ".join(match[1] for match in numbered.values()))
    kept: Page = []
    for index, block in enumerate(page):
        if index in numbered:
            block = Block(block.line, block.text[numbered[index].end() :], wrapped=block.wrapped)
        if block.text:
            kept.append(block)
    return kept
