"""Cuts a section's blocks wherever a provision might open, and weighs the evidence for each cut."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ordc.document.notes import NOTE
from ordc.document.numbering import counts, leading_markers
from ordc.importer.blocks import Block
from ordc.importer.headings import ABBREVIATION
from ordc.importer.markers import Candidate, Lead, starts_with_marker
from ordc.importer.terms import DEFINITION, unnumbered_terms
from ordc.importer.wraps import is_finished

SURE = 7.0
"""The weight of a marker that starts a paragraph."""

_PAUSE = re.compile(r"(?:[.:;?][\"”’)\]]?|[;,] (?:and|or)|\d[)\]]|(?=  ))( {0,2})(?=[(\[A-Z\"“]|\w{1,4}[.)] )")
_CITES = re.compile(
    r"(?:§|\b(?:(?:sub)?(?:sections?|paragraphs?|divisions?|parts?)|clauses?|items?|sub[ds]?\.|par\.|exhibit|table|appendix"
    r"|through|to|in|of|under|the)|\(\w{1,3}\),?(?: and| or)?)$",
    re.IGNORECASE,
)
_SPELLED_NUMBER = re.compile(
    r"(?:\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred)|teen|[nrfx]ty|eighty|ninety)$",
    re.I,
)
_CITED = re.compile(r"(?:of th(?:is|e)|above|below|hereof|and \(|or \(|through|to \()")
_LAST_ITEM_NEXT = re.compile(r"[;,] (?:and|or)$")


@dataclass(frozen=True, slots=True)
class Piece:
    """A block, or the part of one from a possible opening to the next."""

    block: Block
    glue: str | None = None
    """What stood between it and the piece before on the same line; None if it starts its line."""
    candidate: Candidate | None = None
    words_start: int = 0


def cut_pieces(title: str, blocks: list[Block], run_in: bool) -> list[Piece]:
    """`run_in` says that the section's provisions may follow one another on a line."""
    pieces = [piece for block in blocks for piece in _split(block, run_in)]
    pieces = [_noted(piece, before) for piece, before in zip(pieces, [None, *pieces], strict=False)]
    starts = [
        not piece.block.wrapped or (is_finished(before.block.text) and bool(DEFINITION.match(piece.block.text)))
        for piece, before in zip(pieces, pieces[:1] + pieces, strict=False)
    ]
    terms = unnumbered_terms(title, [piece.block for piece in pieces], starts)
    return list(_weighed(pieces, terms, run_in))


def _split(block: Block, run_in: bool) -> Iterator[Piece]:
    text, start, glue = block.text, 0, None
    if block.kind in ("text", "heading") and not (NOTE.match(text) and not run_in):
        spans = leading_markers(text)
        for pause in _PAUSE.finditer(text, spans[-1][1] + 2 if spans else 1):
            at = pause.end()
            if pause.start() > start and _could_open(text, pause, run_in):
                yield Piece(
                    replace(block, text=text[start : pause.start(1)].rstrip(), wrapped=block.wrapped or start > 0), glue
                )
                start, glue = at, pause[1][:1]
    yield Piece(replace(block, text=text[start:], wrapped=True) if start else block, glue)


def _could_open(text: str, pause: re.Match[str], run_in: bool) -> bool:
    after, before = text[pause.end() : pause.end() + 120], text[max(pause.start(1) - 12, 0) : pause.start(1)]
    if NOTE.match(after):
        return after[0] in "([" or bool(re.match(r".{0,25}(?i:notes?|references?) ?[:—–]", after))
    if spans := leading_markers(after):
        is_set_off = after[spans[-1][1] :].startswith("  ")
        if starts_with_marker(before[-7:].lstrip()) and before[-1] == ")":
            return False
        return is_set_off or (bool(pause[1]) and not ABBREVIATION.search(before) and not _CITES.search(before))
    return run_in and bool(pause[1]) and not ABBREVIATION.search(before) and bool(DEFINITION.match(after))


def _noted(piece: Piece, before: Piece | None) -> Piece:
    """The piece, set apart if it is a note."""
    block = piece.block
    if (
        block.kind == "text"
        and NOTE.match(block.text)
        and not (block.wrapped and before and not is_finished(before.block.text))
    ):
        return Piece(replace(block, kind="note", wrapped=False))
    return piece


def _weighed(pieces: list[Piece], terms: set[int], run_in: bool) -> Iterator[Piece]:
    marked = [leading_markers(p.block.text) if p.block.kind not in ("row", "note") else [] for p in pieces]
    starts = [piece.block for piece, spans in zip(pieces, marked, strict=True) if spans and not piece.block.wrapped]
    is_indented = len({block.indent for block in starts}) > 1
    sets_off = any(spans and _is_set_off(p, spans[-1][1]) for p, spans in zip(pieces, marked, strict=True))
    before, before_last_marker, after_prose = "", "", False
    for index, (piece, spans) in enumerate(zip(pieces, marked, strict=True)):
        block = piece.block
        words = block.text
        if spans:
            markers = tuple(block.text[start:end] for start, end in spans)
            words = block.text[spans[-1][1] :].lstrip()
            if piece.glue is None:
                weight = _weight_at_line_start(block, markers[0], words, before)
            else:
                weight = _weight_within_line(_is_set_off(piece, spans[-1][1]), words, run_in and not sets_off)
            indent = block.indent if is_indented and piece.glue is None else None
            lead = _lead(before, before_last_marker) if index else ""
            candidate = Candidate(markers, weight + 2 * (len(markers) - 1) * (weight > 0), indent, lead, after_prose)
            piece = replace(piece, candidate=candidate, words_start=len(block.text) - len(words))
            if weight > 0:
                before_last_marker, after_prose = before, False
        elif index in terms:
            piece, after_prose = replace(piece, candidate=Candidate((), 100)), False
        elif not block.wrapped and block.kind != "note" and before:
            after_prose = True
        if block.kind != "note":
            before = words[-40:]
        yield piece


def _is_set_off(piece: Piece, end: int) -> bool:
    return piece.block.text.startswith("  ", end)


def _weight_at_line_start(block: Block, marker: str, words: str, before: str) -> float:
    # A letter and a full stop may be someone's initial; brackets are surer.
    paragraph = SURE + (6 if marker[0] in "([" or block.text.startswith("  ", len(marker)) else 2)
    if not block.wrapped:
        return paragraph
    is_digit = counts(marker)[0].style.strip("()[].") == "1"
    if _CITED.match(words) and not before.endswith((".", ":", ";")):
        return -3
    if is_finished(before) and not ABBREVIATION.search(before):
        return 2.2 if words[:1].islower() and not block.text.startswith("  ", len(marker)) else SURE
    if _CITES.search(before) or (is_digit and _SPELLED_NUMBER.search(before)):
        return -1 if words[:1].isupper() else -3
    return 0.6 if words[:1].islower() else 4


def _weight_within_line(is_set_off: bool, words: str, run_in: bool) -> float:
    if _CITED.match(words):
        return -3
    if is_set_off:
        return 5
    return 3.5 if run_in and not words[:1].islower() else -1.2


def _lead(before: str, before_last_marker: str) -> Lead:
    if not before or before.endswith((":", "—")):
        return "opens"
    if before.endswith((";", ",")) or _LAST_ITEM_NEXT.search(before):
        return "continues"
    return "ends" if _LAST_ITEM_NEXT.search(before_last_marker) else ""
