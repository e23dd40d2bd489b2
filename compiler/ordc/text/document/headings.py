"""The headings of sections, and of the chapters and articles above them."""

from __future__ import annotations

import re
from typing import NamedTuple

from ordc.text.document.syntax import pattern

NUMBER = pattern("number")
_DECIMAL_HEADING = re.compile(rf"(?P<number>{pattern('decimal')})\.?(?: +(?:[-–—] +)?(?![a-z%])|$)")
_ANY_NUMBER = rf"(?:{NUMBER}|[IVXLC]{{1,7}}|[A-Z])"
_HEADING = re.compile(
    rf"(?P<word>§§?|(?:Sections?|SECTIONS?)\b|(?:Secs?|SECS?)\b\.?) *(?P<number>{_ANY_NUMBER})"
    rf"(?:\.?(?: *[–—] *| +- +| +(?:to|through) +|, +)(?P<through>{NUMBER})(?=[.:]| +[A-Z(\[]|$))?"
    r"(?:(?P<stop>[.:](?: +[-–—])?(?= |$)| *[–—]| +-(?= )) *| +|$)"
)
_BARE_HEADING = re.compile(
    r"(?P<number>\d{1,3}[A-Z]?\.\d{1,3}[A-Z]?\.\d{3,4}[A-Za-z]?(?=\.? +[A-Z])"
    r"|\d{3,4}\.\d{2,3}(?=\.? +[A-Z ,;-]{4,}\.?$))\.? +"
)
_DASH_BEFORE_TITLE = re.compile(r"\. +- +(?:[A-Z]|\d+[A-Za-z]* |\d+-[A-Za-z])")
"""In `Sec. 7-4. - R-1 district`, what follows the dash is the title, and not the end of a range."""
_TITLE_START = re.compile(r"""[(\["“]|\d+(?:-[A-Za-z]{3}|[^a-z]*[A-Z]{3}[^a-z]*$)""")
_SENTENCE = re.compile(r"\b(?:shall|must|may|applies|apply|does|governs|is|are)\b")
_OTHER_LAW = re.compile(r"(?:[A-Z][a-z]+\. ){1,2}(?:Stats?|Code)\b|U\.?S\.?C|C\.?F\.?R")
_DIVISION = re.compile(
    r"(?=[A-Z])(?i:title|subtitle|chapter|subchapter|article|division|subdivision|part|subpart|unit|appendix) "
    rf"(?:{NUMBER}|[IVXLC]{{1,7}}(?:-?[A-Z])?|[A-Z])[.:]?(?: *[-–—] *| +|$)(?:[A-Z(\[].{{0,200}})?"
)


class Heading(NamedTuple):
    number: str
    through: str
    number_start: int
    title_start: int


def section_heading(text: str) -> Heading | None:
    """The heading that this line is, unless it merely starts with a citation.

    >>> section_heading("Sec. 7.5-221. - Purpose.").number, section_heading("Section 90 of that Act governs.")
    ('7.5-221', None)
    """
    if match := _BARE_HEADING.match(text):
        return Heading(match["number"], "", 0, match.end())
    match = _HEADING.match(text)
    if not match:
        return None
    if match["through"] and _DASH_BEFORE_TITLE.match(text, match.end("number")) and not _is_plural(match["word"]):
        return Heading(match["number"], "", match.start("number"), match.start("through"))
    title = text[match.end() :]
    if title and not match["stop"]:
        if not (title[0].isupper() or _TITLE_START.match(title)) or _OTHER_LAW.match(title):
            return None
        if match["word"].startswith("Section") and _SENTENCE.search(title):
            return None
        if re.match(r"\(\w{1,3}\)", title):
            return None
    return Heading(match["number"], match["through"] or "", match.start("number"), match.end())


def _is_plural(word: str) -> bool:
    return word.rstrip(".").lower() in ("§§", "secs", "sections")


def decimal_heading(text: str) -> Heading | None:
    """A bare decimal that starts a paragraph, in a source which declares them."""
    match = _DECIMAL_HEADING.match(text)
    return Heading(match["number"], "", 0, match.end()) if match else None


def is_sentence(words: str) -> bool:
    """Whether the words after a number are law, and not a title."""
    return len(words) > 80 or bool(_SENTENCE.search(words)) or ". " in words or len(words.split()) > 8


def is_division(text: str) -> bool:
    """Whether the line could head a chapter, an article or the like."""
    return _DIVISION.fullmatch(text) is not None
