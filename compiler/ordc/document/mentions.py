"""Finds the words that cite a provision, without yet asking whether it exists."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ordc.document.numbering import LABEL, Count, counts, label_of, marker_at
from ordc.document.other_law import STATE_CODES, Naming, named_after, named_before
from ordc.document.sections import shape

_UNIT = r"(?:sub-?){0,3}(?:section|paragraph|division|clause|item)s?\b|(?:sub)?secs?\b\.?|(?:sub|par|para|subd|div)s?\.|ss?\.(?= ?(?:NR )?\d)"
_CONTAINER = r"(?:sub)?(?:chapters?\b|chs?\.)|(?:article|title)s?\b"
_START = re.compile(
    rf"(?P<word>§(?: ?§)?|(?<![\w.'-])(?i:{_UNIT}))"
    rf"|(?<![\w.-])(?P<container>(?i:{_CONTAINER}))(?= (?:NR )?[\dIVXL])"
    rf"|(?<![\w.-])(?:(?P<state>(?:\d+[A-Z-]* )?(?:{STATE_CODES})|Stats?\.)|(?P<code>[A-Z]{{2,6}}))(?= \d)"
    r"|(?<=[a-z] )(?P<bare>(?=\d+[.-]\d|\(\w{1,4}\)))"
)
_WORTH_A_LOOK = re.compile(r"[\d(§]|ection|aragraph|ECTION|ivision [A-Z]|tems? [a-zA-Z]\b|lause")
_CUE = re.compile(r"\b(?:in|under|of|to|by|with|see|per) $")
_ENCLOSED = rf"\({LABEL}\)|\[{LABEL}\]"
_BARE = r"(?:[ivx]{2,5}|[IVX]{2,5}|(?P<letter>[A-Za-z])(?P=letter)?(?:-\d(?!\d))?|\d{1,3})(?![A-Za-z\d'])"
_NUMBER = re.compile(
    r"(?:(?:NR|[A-Z]{2,4}) (?=\d+\.\d)|NR |[A-Z]{1,3}-?(?=\d+[-.]\d))?\d+(?:[A-Za-z]{0,2}(?:[.:]|- ?)\d+|-[A-Z](?=[-.]\d)){0,6}(?:[a-z]{1,2}\b)?(?![a-z\d])"
)
_FIRST_PIECE = re.compile(rf"({_ENCLOSED}|{_BARE})")
_NEXT_PIECE = re.compile(rf"(?:\.|\.? (?=[(\[]))?({_ENCLOSED}|{_BARE})")
_SPACED_LETTER = re.compile(r" ([A-Z])(?=\(\w{1,3}\))")
_SEPARATOR = re.compile(
    rf"(?:\.(?=,| (?:and|or|to|through) ))?(?:(?:,? (?P<to>through|thru|to)(?: and including)? (?:§ ?|(?i:{_UNIT}) )?| ?(?P<dash>[-–—]) ?)"
    r"|,? (?P<and>and/or|and|or|&) |, ?)"
)
_QUANTITY = re.compile(
    r"[,./]\d|[%-]|\s*(?:percent|feet|foot|ft|inch|acre|square|day|week|month|year|hour|business|calendar|working|cop(?:y|ies)"
    r"|or (?:more|less|fewer)|mile|gallon|dollar|time|person|unit)"
)
_OF = re.compile(rf"\.?(?:, inclusive,?)? of (?:this (?=\w+ [\d(]|§))?(?P<word>§|(?i:{_UNIT})) ?")
_WITHIN = re.compile(
    r"\.?(?:,? inclusive,?)?(?:,? (?:of|in) this (?P<unit>(?i:(?:sub-?)*[a-z]+))| (?P<hereof>here(?:of|in))\b)?"
    r"(?:,? \(?(?P<direction>above|below)\b(?! (?:the|an?|any|grade|ground|which|\d)\b)(?!-))?"
)
_NEXT_CODE = re.compile(rf" (?:{STATE_CODES})")
_THIS = re.compile(r"\b[Tt]his $|\bTHIS $")
_NOT_LAW_BEFORE = re.compile(r"(?i:cross|quarter|typical|road|pipe|conic) $")
_LAND_SURVEY = re.compile(r",? (?:of |in )?(?:Township \d|Town \d|T\.? ?\d)")
_NUMBERLESS_BEFORE = re.compile(r"\b(?:under|in|to|by|with|of|per|see) $")
_NUMBERLESS_AFTER = re.compile(
    r" ?(?:_{2,}|\?+|\[ *\])| (?:may|shall|must|is|are|will|of this|above|below|hereof)\b| ?[.,;](?: |$)|$"
)
_ANY_WORD = re.compile(
    r" (?!heading|number|title|line|corner|view|drawing|symbol|sign|one|two|three|four|five|six|seven|eight|nine|ten)[a-z]+\b"
)
_JOINED = re.compile(r",? (?:and/or|and|or) |, ")
_CONTAINER_NUMBER = re.compile(
    rf"(?: (?:NR )?(?:\d[\w.-]*(?<![.-])|[IVXL]+(?:-[A-Z])?\b)(?:(?: of|,) (?i:{_CONTAINER})(?= (?:NR )?[\dIVXL]))?){{1,4}}"
)


class Item(NamedTuple):
    """One printed entry of a citation's list."""

    start: int
    end: int
    number: str
    """A section's number; empty when it is left out."""
    pieces: tuple[str, ...]
    ends_range: bool = False


@dataclass(slots=True)
class Mention:
    start: int
    end: int
    word: str
    """In lower case: `§`, `subsection`, `paragraphs`; or `container`, `code` or `bare`."""
    items: list[Item]
    parents: list[Item] = field(default_factory=list)
    """From "of subsection (a) of § 5", the outermost first."""
    says_this: bool = False
    within: str = ""
    """The `section` of "of this section"."""
    direction: str = ""
    naming: Naming | None = None


def mentions(text: str) -> list[Mention]:
    found: list[Mention] = []
    if not _WORTH_A_LOOK.search(text):
        return found
    position = 0
    for start in _START.finditer(text):
        if start.start() >= position and (mention := _mention(text, start)):
            _read_name(text, mention, position)
            position = mention.end
            found.append(mention)
    for later, earlier in zip(found[::-1], found[-2::-1], strict=False):
        _share_ending(text, earlier, later)
    return found


def _share_ending(text: str, earlier: Mention, later: Mention) -> None:
    """In "section 4 and section 5 of the Act", the ending belongs to both."""
    ended = earlier.parents or earlier.naming or earlier.within or earlier.direction or earlier.says_this
    if ended or not (earlier.items and later.items and _JOINED.fullmatch(text, earlier.end, later.start)):
        return
    first, second = earlier.items[0], later.items[0]
    if earlier.word == later.word and (bool(first.number), shape(first.number)) == (
        bool(second.number),
        shape(second.number),
    ):
        earlier.parents = later.parents
        if later.naming and later.naming.edge > later.start:
            earlier.naming = later.naming._replace(law="named")


def _mention(text: str, start: re.Match[str]) -> Mention | None:
    kind, begin = start.lastgroup, start.start()
    if kind == "container":
        numbers = _CONTAINER_NUMBER.match(text, start.end())
        return Mention(begin, numbers.end(), "container", []) if numbers else None
    if kind == "bare" and not _CUE.search(text, max(0, begin - 7), begin):
        return None
    word = start[0].lower().replace(" ", "") if kind == "word" else "bare" if kind == "bare" else "code"
    if word.startswith("section") and _NOT_LAW_BEFORE.search(text, max(0, begin - 8), begin):
        return None
    position = start.end()
    while text[position : position + 1] == " ":
        position += 1
    first = _item(text, position)
    if not first or not _can_lead(text, word, first):
        return _numberless(text, start, word)
    items = [first, *_more_items(text, first, plural=word.rstrip(".").endswith(("s", "§§")))]
    mention = Mention(begin, items[-1].end, word, items)
    if this := _THIS.search(text, max(0, begin - 5), begin):
        mention.start, mention.says_this = this.start(), True
    _read_ending(text, mention)
    if kind == "state":
        mention.naming = Naming("state", start[0], begin)
    if word == "bare" and not (first.number or mention.within or mention.direction or mention.parents):
        return None
    return None if _LAND_SURVEY.match(text, mention.end) else mention


def _read_name(text: str, mention: Mention, floor: int) -> None:
    numbered = mention.items[0].number if mention.items else mention.word == "container"
    if not (numbered or mention.items):
        return
    before = (
        named_before(text, floor, mention.start) if numbered and not (mention.naming or mention.says_this) else None
    )
    after = None if mention.within else named_after(text, mention.end)
    mention.naming = mention.naming or (before if before and (before.law == "state" or not after) else after)
    if before and before.law == "state":
        mention.start = before.edge
    if after and after.law != "own":
        mention.end = after.edge


def _numberless(text: str, start: re.Match[str], word: str) -> Mention | None:
    follows = _ANY_WORD if start[0] in ("§", "Section", "Subsection") else _NUMBERLESS_AFTER
    after = _NUMBERLESS_AFTER.match(text, start.end()) or follows.match(text, start.end())
    if word not in ("§", "section", "subsection") or not after:
        return None
    blank = bool(after[0].strip(" .,;")) and not after[0][-1].isalpha()
    cued = _NUMBERLESS_BEFORE.search(text, max(0, start.start() - 7), start.start())
    # "shown in section." is a drawing, and "in section is" a shape.
    if blank or (cued and (start[0] != "section" or cued[0] in ("under ", "see ") or after[0] == " of this")):
        return Mention(start.start(), after.end() if blank else start.end(), word, [])
    return None


def _item(text: str, start: int, *, numbered: bool = True) -> Item | None:
    number = _NUMBER.match(text, start) if numbered else None
    end = number.end() if number else start
    pieces: list[str] = []
    match = (
        (_NEXT_PIECE.match(text, end) or _SPACED_LETTER.match(text, end)) if number else _FIRST_PIECE.match(text, end)
    )
    while match and len(pieces) < 100:
        if " " in match[0] and _QUANTITY.match(text, match.end()):
            break
        pieces.append(match[1])
        end = match.end()
        match = _NEXT_PIECE.match(text, end)
    if end == start:
        return None
    return Item(start, end, number[0].replace("- ", "-") if number else "", tuple(pieces))


def _can_lead(text: str, word: str, item: Item) -> bool:
    """Whether the first thing after the word is a number or marker, and not just the sentence going on."""
    everyday = word.startswith(("division", "subdivision", "item", "clause", "div"))
    if item.number:
        if shape(item.number):
            return bool(item.pieces) or word == "§" or not _QUANTITY.match(text, item.end) or text[item.end] in ",/"
        if word in ("bare", "code") or (not item.pieces and word[0] != "§" and _QUANTITY.match(text, item.end)):
            return word == "code" and text[item.start - 4 : item.start - 1].strip(" .") in (
                "USC",
                "CFR",
                "S.C",
                "F.R",
                "NR",
            )
        return not everyday or bool(item.pieces) or _is_placed(text, item.end)
    first = item.pieces[0]
    if first[0] in "([" or len(item.pieces) > 1:
        return word != "code"
    if _is_placed(text, item.end):
        return True
    if first.islower():
        return text[item.end : item.end + 1] in (".", ",") or (first != "a" and not everyday)
    return not everyday


def _is_placed(text: str, position: int) -> bool:
    match = _WITHIN.match(text, position)
    return bool(match and (match["direction"] or (match["unit"] or "").lower().endswith(("section", "paragraph"))))


def _more_items(text: str, first: Item, plural: bool) -> Iterator[Item]:
    before, number, path = first, first.number, first.pieces
    while separator := _SEPARATOR.match(text, before.end):
        ranged = bool(separator["to"] or separator["dash"])
        item = _item(text, separator.end()) if number else None
        if item and item.number and _continues_numbers(text, number, path, item, plural or ranged, separator):
            number, path = item.number, item.pieces
        elif (item := _item(text, separator.end(), numbered=False)) and _continues_markers(
            text, first, path, item, plural
        ):
            path = (*path[: max(levels_like(path, item.pieces[0]), default=0)], *item.pieces)
        else:
            return
        yield (before := item._replace(ends_range=ranged))


def _continues_numbers(
    text: str, number: str, path: tuple[str, ...], item: Item, several: bool, separator: re.Match[str]
) -> bool:
    if shape(item.number):
        quantity = not item.pieces and text[item.end : item.end + 1] in " %" and _QUANTITY.match(text, item.end)
        return shape(item.number)[0] == shape(number)[:1] and not quantity
    if _NEXT_CODE.match(text, item.end):
        return False
    if shape(number) or _QUANTITY.match(text, item.end) or (path and path[-1].isdigit() and not item.pieces):
        return False
    return several or bool(separator["and"])


def _continues_markers(text: str, first: Item, path: tuple[str, ...], item: Item, plural: bool) -> bool:
    piece = item.pieces[0]
    levels = levels_like(path, piece)
    if not levels:
        return not path and piece[0] == "(" and text[item.end : item.end + 1] in (",", ";", ".")
    if len(item.pieces) > 1 or _is_placed(text, item.end):
        return True
    if _QUANTITY.match(text, item.end) and text[item.end] != "-":
        return False
    pairs = [(a, b) for level in levels for a in piece_counts(path[level]) for b in piece_counts(piece)]
    rises = any(a.style == b.style and a[1:] < b[1:] for a, b in pairs)
    if piece[0] not in "([":
        return rises
    # In "(1) meets subsection (a)(1), and (2) pays", the (2) numbers the sentence's own list.
    count = piece_counts(piece)[0]
    earlier = f" {marker_at(count.style, count.ordinal - 1)} " if count.ordinal > 1 else ""
    listed = text.rfind(earlier, max(0, first.start - 600), max(0, first.start - 1)) if earlier else -1
    if listed >= 0 and not plural and not text[:listed].endswith(("section", "paragraph", "division", "and", "or")):
        return False
    return rises or plural


@lru_cache(maxsize=4096)
def piece_counts(piece: str) -> tuple[Count, ...]:
    return counts(piece if piece[0] in "([" else f"{label_of(piece)}.")


def levels_like(path: tuple[str, ...], piece: str) -> list[int]:
    """The levels of `path` whose marker is in the style of `piece`, the deepest first."""
    styles = {count.style for count in piece_counts(piece)}
    return [n for n in range(len(path) - 1, -1, -1) if any(count.style in styles for count in piece_counts(path[n]))]


def _read_ending(text: str, mention: Mention) -> None:
    outermost = mention.items[0]
    while not shape(outermost.number) and (of := _OF.match(text, mention.end)) and len(mention.parents) < 10:
        parent = _item(text, of.end())
        if not parent or not _can_lead(text, of["word"].lower(), parent):
            break
        if parent.number and not shape(parent.number) and not of["word"].lower().startswith(("§", "sec")):
            parent = parent._replace(number="", pieces=(parent.number, *parent.pieces))
        mention.parents.insert(0, outermost := parent)
        mention.end = parent.end
    ending = _WITHIN.match(text, mention.end)
    if ending and ending.lastgroup:
        mention.within = (ending["unit"] or ending["hereof"] or "").lower()
        mention.direction = ending["direction"] or ""
        if mention.direction and "(" not in ending[0]:
            mention.end = ending.end()
