"""What an exemption may take a project out of."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from ordc.base.diagnostics import cite
from ordc.base.words import listed
from ordc.editor.source import Source
from ordc.text.document.addresses import section_of
from ordc.text.document.model import Division, Document
from ordc.text.document.passages import Passage

WHOLE = "this chapter"
_SAID = re.compile(r"\bthis (section|chapter|ordinance|code|article|division|part|subchapter|title)\b", re.I)


def scopes(source: Source, passage: Passage) -> dict[str, str]:
    """Each as an `exempt:` line spells it, with its words for people."""
    document = source.document
    found = {WHOLE: "This whole text"} | {span: each.heading.text for each, span in _divisions(document, passage)}
    found["this section"] = "This section only"
    if cited := _cited(source, passage):
        found[", ".join(cited)] = listed([*map(cite, cited)])
    own = section_of(document, passage.address)
    others = (each for each in document.provisions if not each.depth and each.address != own)
    return found | {each.address: f"{cite(each.address)} {each.title[:50]}" for each in others}


def likeliest(source: Source, passage: Passage, words: str) -> str:
    """Nothing, where the words do not say: "exempt from the setback" is no exemption from the rest."""
    if cited := _cited(source, passage):
        return ", ".join(cited)
    said = _SAID.search(words)
    kind = said[1].lower() if said else ""
    if kind in ("", "section"):
        return kind and "this section"
    around = (span for each, span in _divisions(source.document, passage) if _kind(each) == kind)
    return next(around, WHOLE)


def _cited(source: Source, passage: Passage) -> list[str]:
    """The provisions that follow "exempt from"."""
    said = re.search(r"\bexempt(?:ed)? from (?:the \w+ of )?\S+", passage.text)
    near = passage.span(*said.span()) if said else None
    found = (
        each
        for each in (source.citations if near else ())
        if near and (near.line, near.column) <= (each.span.line, each.span.column) < (near.end_line, near.end_column)
    )
    return next(([at for at in each.to if at in source.document.by_address] for each in found), [])


def _kind(division: Division) -> str:
    return division.heading.text.split()[0].lower()


def _divisions(document: Document, passage: Passage) -> Iterator[tuple[Division, str]]:
    """The articles and the like around a passage, with their sections. One that is the whole text is left out."""
    here = passage.provision.index if passage.provision else 0
    # A kind of heading that is printed first is taken to hold those that come later.
    kinds = list(dict.fromkeys(map(_kind, document.divisions)))
    for place, division in enumerate(document.divisions):
        higher = kinds[: kinds.index(_kind(division)) + 1]
        ends = (each.before for each in document.divisions[place + 1 :] if _kind(each) in higher)
        end = next(ends, len(document.provisions))
        if division.before <= here < end and end - division.before < len(document.provisions):
            sections = [each for each in document.provisions[division.before : end] if not each.parent]
            # No provision can be exempt from itself, so the range goes round a section whose own words these are.
            runs = ([*run] for is_own, run in groupby(sections, lambda each: each.index == here) if not is_own)
            ranges = [" to ".join(dict.fromkeys([run[0].address, run[-1].address])) for run in runs]
            yield division, ", ".join(ranges) or "this section"
