"""Recognises the unnumbered paragraphs that define a term."""

from __future__ import annotations

import re

from ordc.text.document.blocks import term_length
from ordc.text.document.notes import NOTE
from ordc.text.importer.blocks import Block
from ordc.text.importer.markers import starts_with_marker

_ANNOUNCES = re.compile(
    r"(?i:\bdefin(?:ition|ed)|\bmeanings?\b|\bglossary|\b(?:words|terms) (?:and|used|mean)|^terms\.?$)"
)
_PROSE_START = (
    r"(?!(?:An?|The|This|These|That|Any|All|No|If|In|For|As|It|Such|Each|Unless|When|Where|Words|Terms"
    r"|Notes?|Examples?|Exceptions?)\b)"
)
DEFINITION = re.compile(
    rf"(?:The (?:term|word|phrase)s? [\"“]|[\"“]|{_PROSE_START}[A-Z])[^.;:]{{0,90}}?"
    r" (?:means?|shall mean|refers to|(?:has|shall have) the (?:same )?meaning)\b(?! of)"
)
_CAPTIONED = re.compile(
    rf"[\"“][^\"”]{{1,60}}[\"”]|{_PROSE_START}[A-Z][\w'’/(),-]*(?: [\w'’/(),-]+){{0,5}}"
    r"(?:[.:](?: |$)| ?[—–] ?| - | (?:includes|is) )"
)


def announces_terms(text: str) -> bool:
    small = text.lower()
    may = "defin" in small or "meaning" in small or "terms" in small or "words" in small or "glossary" in small
    return may and bool(_ANNOUNCES.search(text))


def is_captioned(text: str) -> bool:
    """Whether it starts with a few words set apart, which in a list of definitions are the term."""
    return bool(term_length(text) or _CAPTIONED.match(text))


def unnumbered_terms(title: str, blocks: list[Block], starts: list[bool]) -> set[int]:
    """The indexes of the blocks that open a definition."""
    found = set()
    announced = announces_terms(title)
    for index, block in enumerate(blocks):
        text = block.text
        if (
            starts[index]
            and block.kind in ("text", "term", "heading")
            and not (starts_with_marker(text) or NOTE.match(text))
        ):
            is_term = announced and is_captioned(text) and not announces_terms(text[:30])
            has_meaning = index + 1 < len(blocks) or term_length(text) < len(text)
            is_meaning = index - 1 in found and term_length(before := blocks[index - 1].text) == len(before)
            if block.kind == "term" or DEFINITION.match(text) or (is_term and has_meaning and not is_meaning):
                found.add(index)
                continue
        if starts_with_marker(text) and not (found or announces_terms(title)) and not block.wrapped:
            announced = False
        announced = announced or announces_terms(text[:400])
    return found
