"""Cuts a section's blocks wherever a provision might open, and weighs the evidence for each cut."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ordc.text.document.notes import NOTE
from ordc.text.document.numbering import VACANT_RANGE, counts, leading_markers
from ordc.text.importer.blocks import Block
from ordc.text.importer.headings import ABBREVIATION
from ordc.text.importer.markers import TERM_WEIGHT, Candidate, Lead
from ordc.text.importer.terms import DEFINITION, announces_terms, is_captioned, unnumbered_terms
from ordc.text.importer.wraps import is_finished

SURE = 7.0
"""The weight of a marker that starts a paragraph."""

_STOP = r"[.:;?][\"”’)\]]?|[;,] (?:and|or)|\d[)\]]|(?=  )"
_GAP = r"( {0,2})(?=[(\[A-Z\"“]|\w{1,4}[.)] )"
_PAUSE = re.compile(f"(?:{_STOP}){_GAP}")
_RUN_IN_PAUSE = re.compile(rf"(?:{_STOP}|(?<=\S)(?= +(?:[(\[]\w|\w{{1,4}}[.)] [A-Z]))){_GAP}")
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
_NOTE_LABEL = re.compile(r".{0,25}(?i:notes?|references?) ?[:—–]")
_SIGNED = re.compile(
    r"[A-Z]\. (?:[A-Z][\w.'-]* ){0,3}[A-Z][\w'-]+, (?:\w+ )?(?:Mayor|Clerk|President|Chair\w*|Attorney)$"
)
_ENDS_RANGE = re.compile(r"(?:^| )\(\w{1,3}\)(?:,| to| through| and)$")
_FIRST_ITEM = re.compile(r" (\([1aAi]\)|[1aAi][.)]) +[A-Z]")
_SECOND = str.maketrans("1aA", "2bB")
_LAST_ITEM_NEXT = re.compile(r"[;,] (?:and|or)$")


@dataclass(frozen=True, slots=True)
class Piece:
    """A block, or the part of one from a possible opening to the next."""

    block: Block
    glue: str | None = None
    """What stood between it and the piece before on the same line; None if it starts its line."""
    candidate: Candidate | None = None
    words_start: int = 0
    run_in: bool = False
    """Its line may hold several provisions."""


def holds_list(block: Block) -> bool:
    """Whether a list of sentences starts within the line, as in `(b) Tags: (1) A flyer may apply. (2) The clerk`."""
    if not (first := _FIRST_ITEM.search(block.text, 4)) or _CITES.search(block.text[: first.start()][-16:]):
        return False
    second = first[1].translate(_SECOND).replace("i", "ii")
    return bool(re.search(rf"[.:] {re.escape(second)} +[A-Z]", block.text[first.end() :]))


def cut_pieces(title: str, blocks: list[Block], run_in: bool) -> list[Piece]:
    """`run_in` says that the section's provisions may follow one another on a line."""
    defines = announces_terms(title)
    listing = {block.line for block in blocks if holds_list(block)}
    pieces = [piece for block in blocks for piece in _split(block, run_in or holds_list(block), defines)]
    pieces = [_noted(piece, before) for piece, before in zip(pieces, [None, *pieces], strict=False)]
    starts = [
        not piece.block.wrapped
        or (is_finished(before.block.text) and (piece.glue is not None or bool(DEFINITION.match(piece.block.text))))
        for piece, before in zip(pieces, pieces[:1] + pieces, strict=False)
    ]
    terms = unnumbered_terms(title, [piece.block for piece in pieces], starts)
    return list(_weighed(pieces, terms, listing))


def _split(block: Block, run_in: bool, defines: bool) -> Iterator[Piece]:
    text, start, glue = block.text, 0, None
    if block.kind in ("text", "heading") and (run_in or not NOTE.match(text)):
        words_start = _words_start(text)
        for pause in (_RUN_IN_PAUSE if run_in else _PAUSE).finditer(text, 1):
            if pause.end() <= words_start or pause.start(1) <= start:
                continue
            before, after = text[max(pause.start(1) - 40, 0) : pause.start(1)], text[pause.end() : pause.end() + 120]
            if _could_open(before, pause[1], after) or (run_in and _could_define(before, pause[1], after, defines)):
                yield Piece(
                    replace(block, text=text[start : pause.start(1)], wrapped=block.wrapped or start > 0),
                    glue,
                    run_in=run_in,
                )
                start, glue = pause.end(), pause[1][:1]
                words_start = start + _words_start(after)
    yield Piece(replace(block, text=text[start:], wrapped=True) if start else block, glue, run_in=run_in)


def _words_start(text: str) -> int:
    spans = leading_markers(text)
    return spans[-1][1] + 2 if spans else 0


def _could_open(before: str, gap: str, after: str) -> bool:
    """Whether a note or a provision could start here, in the middle of a line."""
    if NOTE.match(after):
        return after[0] in "([" or bool(_NOTE_LABEL.match(after))
    if not (spans := leading_markers(after)) or _ENDS_RANGE.search(before[-12:]):
        return False
    is_set_off = after.startswith("  ", spans[-1][1])
    if after[0] in "([":
        return is_set_off or (bool(gap) and not _CITES.search(before[-16:]))
    if not (gap or before.endswith((":", ";"))) or before.rfind("(") > before.rfind(")"):
        return False
    # In "zone A, or V. (c) Next", the letter only ends a sentence.
    ends_sentence = len(spans) > 1 or after[spans[0][1] :].lstrip().startswith(("(", "["))
    if ends_sentence and not before.endswith((".", ":", ";")):
        return False
    return not _CITES.search(before[-16:]) and (is_set_off or not ABBREVIATION.search(before[-8:]))


def _could_define(before: str, gap: str, after: str, defines: bool) -> bool:
    if not gap or ABBREVIATION.search(before[-8:]):
        return False
    return bool(DEFINITION.match(after)) or (defines and gap == "  " and is_captioned(after))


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


def _weighed(pieces: list[Piece], terms: set[int], listing: set[int]) -> Iterator[Piece]:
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
                is_free = piece.run_in and (not sets_off or piece.block.line in listing)
                ending = f"{before}." if marked[index - 1] and _is_caption_above(before, markers[0]) else before
                weight = _weight_within_line(_is_set_off(piece, spans[-1][1]), words, ending, is_free)
            indent = block.indent if is_indented and piece.glue is None else None
            lead = _lead(before, before_last_marker) if index else ""
            weight += 2 * (len(markers) - 1) * (weight > 0)
            candidate = Candidate(markers, weight, indent, lead, after_prose, block.tier if piece.glue is None else 0)
            piece = replace(piece, candidate=candidate, words_start=len(block.text) - len(words))
            if weight > 0:
                before_last_marker, after_prose = before, False
        elif index in terms:
            piece, after_prose = replace(piece, candidate=Candidate((), TERM_WEIGHT)), False
        elif not block.wrapped and block.kind != "note" and before:
            after_prose = True
        if block.kind != "note":
            before = words[-40:]
        yield piece


def _is_caption_above(before: str, marker: str) -> bool:
    """A caption needs no full stop before the first item below it, unless that could be part of its words."""
    return (
        marker in ("i.", "a)", "i)", "(1)", "(a)") and len(before) < 40 and before[-1:].isalpha() and before.istitle()
    )


def _is_set_off(piece: Piece, end: int) -> bool:
    return piece.block.text.startswith("  ", end)


def _weight_at_line_start(block: Block, marker: str, words: str, before: str) -> float:
    if VACANT_RANGE.match(words):
        return SURE * 2
    if _SIGNED.match(block.text):
        return -3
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


def _weight_within_line(is_set_off: bool, words: str, before: str, run_in: bool) -> float:
    if VACANT_RANGE.match(words):
        return 5
    if _CITED.match(words):
        return -3
    if is_set_off:
        return 5
    if not run_in or words[:1].islower() or _SPELLED_NUMBER.search(before):
        return -1.6
    return 3.5 if is_finished(before) and not ABBREVIATION.search(before) else 0.5


def _lead(before: str, before_last_marker: str) -> Lead:
    if not before or before.endswith((":", "—")):
        return "opens"
    if before.endswith((";", ",")) or _LAST_ITEM_NEXT.search(before):
        return "continues"
    return "ends" if _LAST_ITEM_NEXT.search(before_last_marker) else ""
