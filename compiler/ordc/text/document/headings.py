"""The headings of sections, and of the chapters and articles above them."""

from __future__ import annotations

import re
from typing import NamedTuple

NUMBER = r"(?:[A-Z]{1,3}-?)?\d{1,6}[A-Za-z]{0,3}(?:[-.:]\d{1,6}[A-Za-z]{0,3}|-[A-Z](?=[-.]\d)){0,6}"
"""A section's number: `12-1`, `7.5-221`, `8-1031.03a`, `21A.40.010`."""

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
    title = text[match.end() :]
    if title and not match["stop"]:
        if not (title[0].isupper() or _TITLE_START.match(title)) or _OTHER_LAW.match(title):
            return None
        if match["word"].startswith("Section") and _SENTENCE.search(title):
            return None
        if re.match(r"\(\w{1,3}\)", title):
            return None
    return Heading(match["number"], match["through"] or "", match.start("number"), match.end())


def is_division(text: str) -> bool:
    """Whether the line could head a chapter, an article or the like."""
    return _DIVISION.fullmatch(text) is not None
