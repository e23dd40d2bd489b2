"""Tells a line that was wrapped at the margin from one that starts a paragraph."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise
from statistics import median

from ordc.text.document.blocks import term_length
from ordc.text.importer.blocks import Block
from ordc.text.importer.markers import is_marker, starts_with_marker

_FINISHED = re.compile(r"(?:[.:;?!—][\"”’')\]*]{0,2}[⁰¹²³⁴⁵⁶⁷⁸⁹]*|[;,] (?:and|or|and/or|but|plus|nor),?|\d[)\]]|\)\])$")
_CITING = re.compile(
    r"(?i:§|(?:section|paragraph|division|clause|item)s?|table|exhibit|appendix|zone|(?<![;,]) (?:and|or|through|to))$"
)
_LINKING = (" §", " of", " in", " under", " to", " the", " this", " with", " by", " from", " a", " an", " as", " per")
_SHORTEST_WRAPPED = 30


def is_finished(text: str) -> bool:
    """Whether the line ends as a sentence, a lead-in or an item of a list does."""
    return bool(_FINISHED.search(text[-14:])) and not re.search(r"\(\d+\)$", text[-8:])


def settle_wraps(blocks: list[Block], *, by_length: bool = True) -> list[Block]:
    """Of the lines that may be wraps, keep those that are. A PDF's reader has already measured which are full."""
    pairs = [(before, block) for before, block in pairwise(blocks) if block.kind == "text" == before.kind]
    widths = sorted(_overrun(before, block) for before, block in pairs if _breaks_sentence(before.text, block.text))
    is_wrapped = len(widths) * 10 > len(pairs) and median(widths) < 200
    full = max(widths[len(widths) // 50], median(widths) * 0.84) if is_wrapped else float("inf")
    if is_wrapped and by_length and sum(block.wrapped for block in blocks) * 20 < len(widths):
        blocks = [replace(block, wrapped=True) for block in blocks]  # Double spaced, so a blank line tells nothing.
    settled = [replace(block, wrapped=False) for block in blocks[:1]]
    for before, block in pairwise(blocks):
        if before.kind in ("heading", "row", "term") or block.kind in ("heading", "row", "term"):
            wrapped = False
        elif _breaks_sentence(before.text, block.text):
            wrapped = block.wrapped or is_wrapped
        elif is_marker(block.text):
            wrapped = block.wrapped and (is_wrapped or not by_length) and bool(_CITING.search(before.text[-16:]))
        elif not (block.wrapped and by_length):
            wrapped = block.wrapped
        elif starts_with_marker(block.text) and _is_cut_short(before.text):
            wrapped = not is_wrapped or _overrun(before, block) >= full
        elif _borders_term(before.text, block.text):
            wrapped = False
        else:
            wrapped = _overrun(before, block) >= full
        settled.append(block if block.wrapped == wrapped else replace(block, wrapped=wrapped))
    return settled


def _overrun(before: Block, block: Block) -> int:
    """How long the line before would be with one more word."""
    word, _, rest = block.text[:100].partition(" ")
    number = rest.split(" ", 1)[0] if word in ("§", "§§") else ""  # A no-break space holds the two together.
    return before.indent + len(f"{before.text} {word} {number}".rstrip())


def _borders_term(before: str, text: str) -> bool:
    """A term in capitals has its line to itself, however full that line or the one above may be."""
    if term_length(before) == len(before):
        return text[0].isupper() and not text[:4].isupper()
    return is_finished(before) and term_length(text) == len(text) and text[-1].isalpha()


def _is_cut_short(text: str) -> bool:
    return len(text) >= _SHORTEST_WRAPPED and not is_finished(text) and not text.isupper()


def _breaks_sentence(before: str, text: str) -> bool:
    goes_on = text[0].islower() or (before.endswith(_LINKING) and not text.isupper() and text[0] not in "*•-")
    return goes_on and _is_cut_short(before) and not starts_with_marker(text)
