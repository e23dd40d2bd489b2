"""Reads the list in a citation: `12-3A(1)(b) and (2)`, `(c)(5)a.1, 4, and 5`, `(h) through (l)`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ordc.base.limits import MAX_NESTING
from ordc.text.document.citing.other_law import STATE_CODE
from ordc.text.document.citing.sections import shape
from ordc.text.document.numbering import Count, counts, marker_at
from ordc.text.document.syntax import pattern

UNIT = pattern("provision_word")

QUANTITY = re.compile(
    r"""[,./]\d | [%-] | \s*(?:percent|feet|foot|ft|inch|acre|square|day|week|month|year|hour|business|calendar|working
    | cop(?:y|ies)|or\ (?:more|less|fewer)|mile|gallon|dollar|time|person|unit)""",
    re.VERBOSE,
)
"""What follows a number that measures something."""

_NUMBER = re.compile(pattern("cited_number"))
_DASHED_NUMBER = re.compile(r"\d{1,9}(?:[.:]\d{1,9})?[A-Z]?(?:–\d{1,9}){1,3}(?:\.\d{1,9})?(?![\d-])")
_RANGE_START = re.compile(r"(\d{1,4}(?:\.\d{1,3})?\.)\d{2,4}(?=-\1\d)")
"""The first number of `5.04.010-5.04.030`."""
_PIECE = f"({pattern('cited_marker')})"
_FIRST_PIECE = re.compile(_PIECE, re.VERBOSE)
_NEXT_PIECE = re.compile(rf"(?:\.|\.?\ (?=[(\[]))?{_PIECE}", re.VERBOSE)
_SPACED_LETTER = re.compile(r" ([A-Z])(?=\(\w{1,3}\)|\.?\d| of this )")
_SEPARATOR = re.compile(pattern("separator"))
_PLACED = re.compile(r"\.?,? (?:above|below|of this (?:sub-?)*(?:section|paragraph|division))\b", re.IGNORECASE)
_INITIALS = re.compile(rf"(?=[A-Z]\.[A-Z]\.[A-Z]){STATE_CODE}")
_CODE_FOLLOWS = re.compile(rf" {STATE_CODE}")
_WORDS_GO_ON = re.compile(r" (?!(?:and|or|of|through|to|above|below|here\w+)\b)[a-z]")
_CAPITAL = re.compile(" [A-Z]")
_LAST_PART_ONLY = re.compile(r"[.-]\d{1,4}\b")
_LIST_WINDOW = 600


class Item(NamedTuple):
    """One printed entry of a citation's list."""

    start: int
    end: int
    number: str
    """A section's number; empty when it is left out."""
    pieces: tuple[str, ...]
    """Its markers, as they stand in an address."""
    ends_range: bool = False


def item_at(text: str, start: int, *, numbered: bool = True, dashes: bool = False) -> Item | None:
    """With `dashes`, `12–3` is one number that a word processor has been at, and not a range."""
    number = ((dashes and _DASHED_NUMBER.match(text, start)) or _NUMBER.match(text, start)) if numbered else None
    if not number and _INITIALS.match(text, start):
        return None
    if number:
        number = _RANGE_START.match(text, start) or number
        end = number.end()
        match = _NEXT_PIECE.match(text, end) or _SPACED_LETTER.match(text, end)
    else:
        end = start
        match = _FIRST_PIECE.match(text, end)
    pieces: list[str] = []
    while match and len(pieces) <= MAX_NESTING and not (" " in match[0] and _starts_afresh(text, match)):
        pieces.append(match[1])
        end = match.end()
        match = _NEXT_PIECE.match(text, end)
    if end == start:
        return None
    return Item(start, end, number[0].replace("- ", "-").replace("–", "-") if number else "", tuple(pieces))


def _starts_afresh(text: str, spaced: re.Match[str]) -> bool:
    """Whether a marker after a space is a quantity, or opens the next item: "under section 7-1. (4) Lapse"."""
    opens = spaced[0].startswith(". ") and _CAPITAL.match(text, spaced.end())
    is_correction = spaced[1][0] == "[" and "-" in spaced[1]  # As an editor writes "section 2-6 [2-4]".
    return bool(opens or is_correction or QUANTITY.match(text, spaced.end())) or _opens_a_list(
        text, spaced.end(), spaced[1]
    )


def _opens_a_list(text: str, end: int, piece: str) -> bool:
    """As the (1) does in "under section 7-1 (1) if asked, or (2) if ordered"."""
    firsts = [count for count in piece_counts(piece) if count.ordinal == 1] if _WORDS_GO_ON.match(text, end) else []
    return any(f" {marker_at(count.style, 2)} " in text[end : end + _LIST_WINDOW] for count in firsts)


def is_placed(text: str, item: Item) -> bool:
    """Whether "above", "of this section" or the like follows, which leaves no doubt that it is cited."""
    return _PLACED.match(text, item.end) is not None


def more_items(text: str, first: Item, *, plural: bool, dashes: bool) -> Iterator[Item]:
    """The entries after the first, up to where the sentence goes on."""
    end, number, path = first.end, first.number, first.pieces
    while separator := _SEPARATOR.match(text, end):
        ranged = bool(separator["to"] or separator["dash"])
        item = item_at(text, separator.end(), dashes=dashes) if number else None
        if not item and number and (short := _LAST_PART_ONLY.match(text, separator.end())) and short[0][0] in number:
            whole = number.rpartition(short[0][0])[0] + short[0]
            item = Item(short.start(), short.end(), whole, ())
        if separator[0][0] == ";" and not (plural and item and shape(item.number) == shape(number) != ""):
            return
        if (
            item
            and item.number
            and _is_another_section(text, number, path, item, plural or separator.lastgroup is not None)
        ):
            number, path = item.number, item.pieces
        else:
            item = item_at(text, separator.end(), numbered=False)
            any_order = plural or separator["to"] == "through"
            if not (item and _is_another_marker(text, first, path, item, any_order)):
                return
            path = (*path[: max(levels_like(path, item.pieces[0]), default=0)], *item.pieces)
        end = item.end
        yield item._replace(ends_range=ranged)


def _is_another_section(text: str, number: str, path: tuple[str, ...], item: Item, expected: bool) -> bool:
    measures = not item.pieces and QUANTITY.match(text, item.end)
    if form := shape(item.number):
        return form[0] == shape(number)[:1] and not (measures and text[item.end] in " %")
    is_marker = path and path[-1].isdigit() and not item.pieces
    return expected and not (shape(number) or measures or is_marker or _CODE_FOLLOWS.match(text, item.end))


def _is_another_marker(text: str, first: Item, path: tuple[str, ...], item: Item, any_order: bool) -> bool:
    piece = item.pieces[0]
    levels = levels_like(path, piece)
    if not levels:
        return not path and piece[0] == "(" and text[item.end : item.end + 1] in (",", ";", ".")
    if len(item.pieces) > 1 or is_placed(text, item):
        return True
    if (QUANTITY.match(text, item.end) and text[item.end] != "-") or _opens_a_list(text, item.end, piece):
        return False
    pairs = ((a, b) for level in levels for a in piece_counts(path[level]) for b in piece_counts(piece))
    rises = any(a.style == b.style and a[1:] < b[1:] for a, b in pairs)
    if piece[0] not in "([":
        # In "Subsections C and A", the plural is still owed its second entry.
        return rises or (any_order and path == first.pieces and piece != "a")
    return any_order or (rises and not _numbers_the_sentence(text, first.start, piece))


def _numbers_the_sentence(text: str, start: int, piece: str) -> bool:
    """As the (2) does in "(1) meets subsection (a)(1), and (2) pays"."""
    count = piece_counts(piece)[0]
    if count.ordinal < 2:
        return False
    earlier = text.rfind(f" {marker_at(count.style, count.ordinal - 1)} ", max(0, start - _LIST_WINDOW), start)
    return earlier >= 0 and not text.endswith(("section", "paragraph", "division", "and", "or"), 0, earlier)


@lru_cache(maxsize=4096)
def piece_counts(piece: str) -> tuple[Count, ...]:
    return counts(piece if piece[0] in "([" else f"{piece}.")


def levels_like(path: tuple[str, ...], piece: str) -> list[int]:
    """The levels of `path` whose marker is in the style of `piece`, the deepest first."""
    styles = {count.style for count in piece_counts(piece)}
    return [n for n in range(len(path) - 1, -1, -1) if any(count.style in styles for count in piece_counts(path[n]))]
