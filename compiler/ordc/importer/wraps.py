"""Tells a line that was wrapped at the margin from one that starts a paragraph."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise
from statistics import median

from ordc.importer.blocks import Block
from ordc.importer.markers import is_marker, starts_with_marker

_FINISHED = re.compile(r"(?:[.:;?!—][\"”’')\]*]{0,2}[⁰¹²³⁴⁵⁶⁷⁸⁹]*|[;,] (?:and|or|and/or|but|plus|nor),?|\d[)\]]|\)\])$")
_SHORTEST_WRAPPED = 30


def is_finished(text: str) -> bool:
    """Whether the line ends as a sentence, a lead-in or an item of a list does."""
    return bool(_FINISHED.search(text[-14:])) and not re.search(r"\(\d+\)$", text[-8:])


def settle_wraps(blocks: list[Block], *, by_length: bool = True) -> list[Block]:
    """Of the lines that may be wraps, keep those that are. A PDF's reader has already measured which are full."""
    pairs = [(before, block) for before, block in pairwise(blocks) if block.kind == "text" == before.kind]
    widths = [len(before.text) for before, block in pairs if _breaks_sentence(before.text, block.text)]
    is_wrapped = len(widths) * 10 > len(pairs) and median(widths) < 200
    full = median(widths) * 0.88 if is_wrapped else float("inf")
    settled = [replace(block, wrapped=False) for block in blocks[:1]]
    for before, block in pairwise(blocks):
        if before.kind in ("heading", "row", "term") or block.kind in ("heading", "row", "term"):
            wrapped = False
        elif _breaks_sentence(before.text, block.text):
            wrapped = block.wrapped or is_wrapped
        elif not (block.wrapped and by_length):
            wrapped = block.wrapped
        elif starts_with_marker(block.text) and _is_cut_short(before.text):
            wrapped = is_wrapped or not is_marker(block.text)
        else:
            wrapped = len(before.text) + len(block.text.split(" ", 1)[0]) + 1 > full - before.indent
        settled.append(block if block.wrapped == wrapped else replace(block, wrapped=wrapped))
    return settled


def _is_cut_short(text: str) -> bool:
    return len(text) >= _SHORTEST_WRAPPED and not is_finished(text) and not text.isupper()


def _breaks_sentence(before: str, text: str) -> bool:
    return text[0].islower() and _is_cut_short(before) and not starts_with_marker(text)
