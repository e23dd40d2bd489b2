"""Finds the words that cite a provision, without yet asking whether it exists."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from ordc.text.document.citing.items import QUANTITY, UNIT, Item, is_placed, item_at, levels_like, more_items
from ordc.text.document.citing.other_law import STATE_CODE, Naming, named_after, named_before
from ordc.text.document.citing.sections import shape
from ordc.text.document.syntax import pattern

Kind = Literal["section", "subsection", "paragraph", "container", "code", "bare"]
"""What introduces the number: a word for a section, a part of one or a smaller part; a word for a chapter or the
like; a code's initials; or nothing."""

AGENCY = pattern("agency")
_CONTAINER = rf"(?i:(?:sub)?(?:chapters?\b|chs?\.)|(?:sub)?(?:article|title)s?\b)(?=\ {AGENCY}?[\dIVXL])"
_START = re.compile(
    rf"""(?=[§(\dA-Zacdipst])(?!\B[^§(])(?:(?P<word>§(?:\ ?§)?|(?<![\w.'-])(?:{UNIT}|ss?\.(?=\ ?{AGENCY}?\d)))
    | (?<![\w.-])(?:(?P<container>{_CONTAINER})
        | (?P<state>(?:\d+[A-Z-]*\ )?{STATE_CODE}|Stats?\.)(?=\ \d)
        | (?P<code>[A-Z]{{2,6}})(?=\ \d))
    | (?<=[a-z]\ )(?P<bare>(?=\d+[.-]\d|\(\w{{1,4}}\))))""",
    re.VERBOSE,
)
_CUES = (*"§(0123456789", "sec", "par", "div", "claus", "item", "sub", "ch.", "chs.", "chapt", "artic", "title")
_CONTAINERS = re.compile(
    rf"(?:\ {AGENCY}?(?:\d[\w.-]*(?<![.-])|[IVXL]+(?:-[A-Z])?\b)(?:(?:\ of|,)\ {_CONTAINER})?){{1,4}}", re.VERBOSE
)
_OF = re.compile(rf"\.?(?:, inclusive,?)? of (?:(?P<this>this (?=\w+ [\d(]|§))|Code )?(?P<word>§|{UNIT}) ?")
_ENDING = re.compile(
    r"""\.?(?:,?\ inclusive,?)?
    (?:,?\ (?:of|in)\ this\ (?P<unit>(?i:(?:sub-?)*[a-z]+))|\ (?P<hereof>here(?:of|in))\b)?
    (?:,?\ \(?(?P<direction>above|below)\b(?!-|\ (?:the|an?|any|grade|ground|which|\d+)\b))?""",
    re.VERBOSE,
)
_PREPOSITIONS = tuple(f" {word} " for word in ("in", "under", "of", "to", "by", "with", "see", "per"))
_NOT_OF_LAW = ("cross ", "Cross ", "quarter ", "typical ", "road ", "pipe ")
_EARLIER = ("he above ", "he preceding ", "he foregoing ")
_LAND_SURVEY = re.compile(r",? (?:of |in )?(?:Township \d|Town \d|T\.? ?\d)")
_BLANK = re.compile(
    r" ?(?:(?:\d[\d.-]*[.-])?(?:_{2,}|\?\?+|(?<= )\?(?!\d)|[Xx]{2,}\b(?! of the))|[\[(][ _]*[\])]"
    r"|\[(?i:insert|cite|number|tbd)[\w ]{0,30}\]|TBD\b|Error! (?:Reference source not found|Bookmark not defined))"
)
"""A gap left for the number, or what Word prints where its cross-reference has lost its target."""
_SENTENCE_GOES_ON = re.compile(
    r"""\ ?[.,;](?:\ |$) | $
    | \ (?!above|below|heading|headed|entitled|called|number|title|line|corner|view|drawing|symbol|sign
        |one|two|three|four|five|six|seven|eight|nine|ten)
      [a-z]+\b""",
    re.VERBOSE,
)
_JOINED = re.compile(r",? (?:and/or|and|or) |,? ")


@dataclass(slots=True)
class Mention:
    start: int
    end: int
    kind: Kind
    items: list[Item]
    """Empty for a container, and where the number has been left out."""
    parents: list[Item] = field(default_factory=list)
    """From "of subsection (a) of § 5", the outermost first."""
    says_this: bool = False
    this_parent: Item | None = None
    """The `(a)` of "paragraph (2) of this subsection (a)"."""
    within: str = ""
    """The `section` of "of this section"."""
    direction: str = ""
    naming: Naming | None = None
    narrows: bool = False
    """Whether it may go on from the mention before, as in "Section 5, paragraph B"."""


def mentions(text: str, *, dashes: bool = False) -> list[Mention]:
    found: list[Mention] = []
    position = 0
    if not _holds_a_start(text):
        return found
    for start in _START.finditer(text):
        if start.start() >= position and (mention := _mention(text, start, dashes)):
            _read_name(text, mention, position)
            position = mention.end
            found.append(mention)
    for later, earlier in pairwise(reversed(found)):
        if earlier.items and later.items and _JOINED.fullmatch(text, earlier.end, later.start):
            _relate(earlier, later)
    return found


def _holds_a_start(text: str) -> bool:
    """Most paragraphs do not, and this is far quicker than the search."""
    lower = text.lower()
    return any(map(lower.__contains__, _CUES))


def _kind(word: str) -> Kind:
    if word.startswith(("§", "sec", "s.", "ss.")):
        return "section"
    return "paragraph" if re.search("par|clause|item", word) else "subsection"


def _mention(text: str, start: re.Match[str], dashes: bool) -> Mention | None:
    begin, word = start.start(), start[0].lower()
    if start["container"]:
        numbers = _CONTAINERS.match(text, start.end())
        return Mention(begin, numbers.end(), "container", []) if numbers else None
    kind = _kind(word) if start["word"] else "code" if word else "bare"
    if text.endswith(_NOT_OF_LAW, 0, begin) or (kind == "bare" and not text.endswith(_PREPOSITIONS, 0, begin)):
        return None
    gap = 2 if text.startswith("  ", start.end()) else text.startswith(" ", start.end())
    if start["word"] and (blank := _BLANK.match(text, start.end())):
        return Mention(begin, blank.end(), kind, []) if kind != "paragraph" or "_" in blank[0] else None
    first = _quoted_item(text, start.end() + gap) or item_at(text, start.end() + gap, dashes=dashes)
    if not first or not (start["state"] or _can_lead(text, word, kind, first)):
        return _numberless(text, start, kind)
    plural = word.rstrip(".").endswith(("s", "§§", "§ §"))
    items = [first, *more_items(text, first, plural=plural, dashes=dashes)]
    mention = Mention(begin, items[-1].end, kind, items)
    if text.endswith(("this ", "This ", "THIS "), 0, begin):
        mention.start, mention.says_this = begin - len("this "), True
    if start["state"]:
        mention.naming = Naming("state", start[0], begin)
    _read_ending(text, mention, dashes)
    if not mention.direction and text.endswith(_EARLIER, 0, begin):
        mention.direction = "above"
    unsupported = kind == "bare" and not (first.number or mention.within or mention.direction or mention.parents)
    return None if unsupported or _LAND_SURVEY.match(text, mention.end) else mention


def _quoted_item(text: str, start: int) -> Item | None:
    """The `"B"` of `subsection "B"`."""
    item = item_at(text, start + 1, numbered=False) if text.startswith('"', start) else None
    return item._replace(start=start, end=item.end + 1) if item and text.startswith('"', item.end) else None


def _can_lead(text: str, word: str, kind: Kind, item: Item) -> bool:
    """Whether what follows the word is a number or a marker, and not just the sentence going on."""
    if item.number and not item.pieces and "§" not in word and QUANTITY.match(text, item.end):
        form, after = shape(item.number), text[item.end : item.end + 2]
        is_surely_a_section = form != "." and kind == "section" and after[0] == " "
        return bool(form) and (after[0] in ",/" or after.lstrip("-").isdigit() or is_surely_a_section)
    if shape(item.number):
        return True
    if kind == "code" or (kind == "bare" and item.number):
        return False
    if item.pieces == ("(s)",) and word.startswith(("division", "subdivision", "item")):
        return is_placed(text, item)
    if text[item.start] == "[" and text[item.start - 1].isalpha():
        return False  # The mark of a footnote: "SUBDIVISIONS[1]".
    if len(item.pieces) > (not item.number) or text[item.start] in "([" or is_placed(text, item):
        return True
    if text[item.start].islower():
        if word.endswith("division") and not text.endswith(_PREPOSITIONS, 0, item.start - len(word) - 1):
            return False
        return text[item.end : item.end + 1] in (".", ",") or (item.pieces != ("a",) and kind != "paragraph")
    # These have everyday senses: "Division 2", "a subdivision 5 lots deep", "item A on the agenda".
    return not word.startswith(("division", "subdivision", "item", "div"))


def _numberless(text: str, start: re.Match[str], kind: Kind) -> Mention | None:
    word, begin = start[0], start.start()
    if word.lower() not in ("§", "§§", "section", "subsection"):
        return None
    # "Shown in section" is said of a drawing.
    cues = (" under ", " see ") if word == "section" and not text.startswith(" of this", start.end()) else _PREPOSITIONS
    if f" {text[max(0, begin - 8) : begin].lower()}".endswith(cues) and _SENTENCE_GOES_ON.match(text, start.end()):
        return Mention(begin, start.end(), kind, [])
    return None


def _read_ending(text: str, mention: Mention, dashes: bool) -> None:
    outermost = mention.items[0]
    while not shape(outermost.number) and len(mention.parents) < 10 and (of := _OF.match(text, mention.end)):
        word = of["word"].lower()
        parent = item_at(text, of.end(), dashes=dashes)
        if not parent or not _can_lead(text, word, _kind(word), parent):
            break
        if parent.number and not shape(parent.number) and _kind(word) != "section":
            parent = parent._replace(number="", pieces=(parent.number, *parent.pieces))
        mention.parents.insert(0, outermost := parent)
        mention.end = parent.end
        if of["this"]:
            mention.this_parent = parent
    ending = _ENDING.match(text, mention.end)
    if ending and ending.lastgroup:
        mention.within = (ending["unit"] or ending["hereof"] or "").lower()
        mention.direction = ending["direction"] or ""
        if mention.direction and "(" not in ending[0]:
            mention.end = ending.end()


def _read_name(text: str, mention: Mention, floor: int) -> None:
    if not mention.items and mention.kind != "container":
        return
    may_be_named = not (mention.naming or mention.says_this) and (not mention.items or mention.items[0].number)
    before = named_before(text, floor, mention.start) if may_be_named else None
    after = None if mention.within or mention.naming else named_after(text, mention.end)
    if before and (before.law == "state" or not after):
        mention.naming = before
        mention.start = before.edge if before.law in ("state", "named") else mention.start
    elif after:
        mention.naming = after
        mention.end = after.edge


def _relate(earlier: Mention, later: Mention) -> None:
    """In "section 4 and section 5 of the Act" and "section 4, paragraph B, of the Act", the ending is shared."""
    first, second = earlier.items[0], later.items[0]
    adjacent = later.start - earlier.end <= len(", ")
    placed = later.parents or later.within or later.says_this or shape(second.number)
    later.narrows = adjacent and later.kind in ("subsection", "paragraph") and later.kind != earlier.kind and not placed
    if earlier.parents or earlier.naming or earlier.within or earlier.direction or earlier.says_this:
        return
    alike = (earlier.kind, bool(first.number), shape(first.number)) == (
        later.kind,
        bool(second.number),
        shape(second.number),
    )
    if alike and (first.number or levels_like(first.pieces[:1], second.pieces[0])):
        earlier.parents = later.parents
    if (alike or later.narrows) and later.naming and later.naming.edge > later.start:
        earlier.naming = later.naming._replace(law="named") if later.naming.law == "state" else later.naming
