"""Turns a part's blocks into paragraphs, each under the provision that it belongs to."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from ordc.base.limits import MAX_NESTING
from ordc.base.tables import aligned
from ordc.text.document.blocks import term_length
from ordc.text.document.headings import is_division
from ordc.text.document.notes import without_notes
from ordc.text.document.numbering import join, leading_markers
from ordc.text.importer.blocks import Block, Ledger, quoted, squeeze
from ordc.text.importer.divisions import is_heading_of_division
from ordc.text.importer.markers import Levels, Step, solve, starts_with_marker
from ordc.text.importer.parts import Head, Part
from ordc.text.importer.pieces import SURE, Piece, cut_pieces
from ordc.text.importer.terms import announces_terms

_ENACTED = re.compile(r"(?:PASSED|ADOPTED|APPROVED|ORDAINED|INTRODUCED|ATTEST)\b|(?:Passed|Adopted) (?:and|by|this) ")
_DECIMAL_STYLE = re.compile(r"(?:1\.){2,}")
_BROKEN_WORD = re.compile(r"\w-$")


@dataclass(slots=True)
class Passage:
    """A paragraph or a table. With a marker, it opens a provision."""

    kind: Literal["prose", "term", "table", "note", "division"]
    depth: int
    """Of its provision: 0 for the section itself."""
    line: int
    lines: list[tuple[int, str]] = field(default_factory=list)
    marker: str = ""
    style: str = ""
    inset: int = 0
    """How many levels without an address lie between it and its provision."""
    indent: int = 0
    is_loose: bool = False
    """Nothing but its position says whose it is."""
    is_captioned: bool = False
    """Its first line was printed as a paragraph of its own."""

    @property
    def text(self) -> str:
        return " ".join(text for _, text in self.lines)

    @property
    def heads_division(self) -> bool:
        """Whether the reader of a source will take it for a heading by its words alone."""
        return self.kind == "division" and is_division(self.lines[0][1])

    def add_row(self, block: Block) -> None:
        cells = (cell.replace("|", "\\|") for cell in block.cells)
        self.lines.append((block.line, squeeze(f"| {' | '.join(cells)} |")))

    def align(self) -> None:
        """Pad a table's cells as `ordc fmt` would."""
        rows = aligned([text for _, text in self.lines], formal=False)
        self.lines = [(line, text) for (line, _), text in zip(self.lines, rows, strict=True)]

    def add(self, line: int, text: str, glue: str | None = None) -> None:
        text = squeeze(text)
        if (
            self.lines
            and glue is None
            and _BROKEN_WORD.search(self.lines[-1][1][-2:])
            and not re.match("(?:and|or|to) ", text)
        ):
            ending, _, text = text.partition(" ")
            self.lines[-1] = self.lines[-1][0], self.lines[-1][1] + ending
        if self.lines and glue is not None:
            self.lines[-1] = self.lines[-1][0], self.lines[-1][1] + glue + text
        elif text:
            self.lines.append((line, text))


@dataclass(frozen=True, slots=True)
class Outlined:
    head: Head | None
    passages: list[Passage]
    instrument: str = ""
    """The name of the instrument that it opens or resumes."""

    @property
    def line(self) -> int:
        return self.head.line if self.head else self.passages[0].line if self.passages else 0

    def addressed(self) -> Iterator[tuple[str, Passage]]:
        """Each passage with the address of its provision."""
        addresses = [self.head.number if self.head else ""]
        for passage in self.passages:
            if passage.marker:
                addresses[passage.depth :] = [join(addresses[passage.depth - 1], passage.marker, passage.depth)]
            yield addresses[passage.depth], passage


def starts_provision(block: Block) -> bool:
    return not block.wrapped and block.kind not in ("row", "note") and starts_with_marker(block.text)


def outline(part: Part, ledger: Ledger, *, may_run_in: bool, nests_in_line: bool) -> Outlined:
    """`may_run_in` says that the document as a whole does not give each provision its own line, and
    `nests_in_line` that it gives one only to the outermost."""
    passages: list[Passage] = []
    if not part.head:
        for block in part.blocks:
            _add_plain(passages, Piece(block), ())
            if is_heading_of_division(block) and len(passages[-1].lines) == 1:
                passages[-1].kind = "division"
        return Outlined(None, passages)
    marked = sum(map(starts_provision, part.blocks))
    run_in = nests_in_line or (marked <= 1 and (part.run_in or may_run_in or bool(marked)))
    pieces = cut_pieces(part.head.title, part.blocks, run_in)
    _refuse_deep_stacks(pieces, ledger)
    steps = iter(solve([piece.candidate for piece in pieces if piece.candidate]))
    levels: Levels = ()
    for piece in pieces:
        step = next(steps) if piece.candidate else None
        if step:
            _note_doubts(piece, step, ledger)
        if step and not step.is_prose:
            levels = step.levels
            if len(levels) >= MAX_NESTING:
                _refuse_depth(piece, ledger)
            passages += _opened(piece, levels)
        else:
            _add_plain(passages, piece, levels)
    _mark_terms(part.head.title, passages)
    _return_to_parents(passages, ledger)
    return Outlined(part.head, list(_with_captions_apart(passages)))


def _refuse_deep_stacks(pieces: list[Piece], ledger: Ledger) -> None:
    for piece in pieces:
        if piece.candidate and len(piece.candidate.markers) >= MAX_NESTING:
            _refuse_depth(piece, ledger)


def _refuse_depth(piece: Piece, ledger: Ledger) -> None:
    message = f"the outline of {ledger.path} is more than {MAX_NESTING} levels deep"
    ledger.refuse("too-deep", message, f"check the markers at {quoted(piece.block.text)}", piece.block.line)


def _depth(levels: Levels) -> int:
    return sum(level.addressed for level in levels)


def _opened(piece: Piece, levels: Levels) -> Iterator[Passage]:
    block, depth = piece.block, _depth(levels)
    markers = piece.candidate.markers if piece.candidate else ()
    if markers and levels[-1].addressed:
        for at, marker in enumerate(markers, depth - len(markers) + 1):
            style = _DECIMAL_STYLE.sub("1.", levels[at - 1].item.style)
            passage = Passage("prose", at, block.line, [], marker, style, indent=block.indent)
            if at == depth:
                passage.add(block.line, block.text[piece.words_start :])
            yield passage
    else:
        passage = Passage("prose" if markers else "term", depth, block.line, inset=len(levels) - depth - 1)
        passage.add(block.line, block.text)
        yield passage


def _add_plain(passages: list[Passage], piece: Piece, levels: Levels) -> None:
    block, last = piece.block, passages[-1] if passages else None
    if block.kind == "row":
        if not (last and last.kind == "table"):
            passages.append(Passage("table", _depth(levels), block.line, is_loose=True))
        passages[-1].add_row(block)
    elif last and last.kind != "table" and (block.wrapped or not last.lines or _awaits_meaning(last, block)):
        is_apart = len(last.lines) == 1 and not block.wrapped
        last.add(block.line, block.text, piece.glue)
        last.is_captioned = last.is_captioned or (is_apart and len(last.lines) == 2)
    else:
        depth = _depth(levels)
        kind: Literal["note", "prose"] = "note" if block.kind == "note" else "prose"
        passages.append(
            Passage(kind, depth, block.line, indent=block.indent, is_loose=depth == len(levels) or kind == "note")
        )
        passages[-1].add(block.line, block.text)


def _awaits_meaning(last: Passage, block: Block) -> bool:
    is_term = last.kind == "term" or (last.marker and not announces_terms(last.lines[0][1]))
    first = last.lines[0][1]
    return bool(is_term) and len(last.lines) == 1 and block.kind == "text" and term_length(first) == len(first)


def _mark_terms(title: str, passages: list[Passage]) -> None:
    """Capitals after a marker are a term in a list of definitions, and a caption anywhere else."""
    announced = [announces_terms(title)]
    for passage in passages:
        announces = bool(passage.lines and announces_terms(passage.text[:400]))
        is_capitals = bool(passage.lines and term_length(passage.lines[0][1]))
        if passage.marker:
            inherited = announced[passage.depth - 1]
            is_term = inherited and is_capitals and not announces_terms(passage.lines[0][1][:14])
            passage.kind = "term" if is_term else "prose"
            announced[passage.depth :] = [not is_term and (announces or (inherited and passage.depth == 1))]
        elif passage.kind == "prose":
            if is_capitals and announced[passage.depth] and not announces and not passage.text.isupper():
                passage.kind = "term"
            announced[passage.depth] |= announces


def _with_captions_apart(passages: list[Passage]) -> Iterator[Passage]:
    """A line of capitals that turned out to be no term heads the words below it, and does not run into them."""
    for passage in passages:
        if passage.kind == "prose" and passage.is_captioned:
            yield replace(passage, lines=passage.lines[:1])
            yield Passage("prose", passage.depth, passage.lines[1][0], passage.lines[1:], inset=passage.inset)
        else:
            yield passage


def _return_to_parents(passages: list[Passage], ledger: Ledger) -> None:
    """Give the words that follow a finished list back to the provision that introduced it."""
    chain: list[Passage] = []
    lead_ins = [""]
    for before, passage, next_depth in zip([*passages[:1], *passages], passages, _next_depths(passages), strict=False):
        if passage.marker:
            chain[passage.depth - 1 :] = [passage]
            lead_ins[passage.depth :] = [""]
        elif passage.is_loose and passage.depth > next_depth:
            if passage.kind == "note" and not next_depth and _is_section_note(passage):
                passage.depth = 0
            elif before.is_loose:
                passage.depth = min(passage.depth, before.depth)
            elif passage.kind == "prose" and before.marker:
                passage.depth = max(_owner(passage, before, chain, lead_ins), next_depth - 1, 0)
                whose = "the item above it" if passage.depth == before.depth else "what introduces the list"
                ledger.guess(passage.line, f"{quoted(passage.text)} follows a list, and is read as part of {whose}")
        if passage.kind != "note" and passage.lines:
            lead_ins[passage.depth] = passage.lines[-1][1]


def _next_depths(passages: list[Passage]) -> list[int]:
    """For each passage, the depth at which the outline goes on after it: 0 at the end of the section."""
    depths = [0]
    for after in passages[:0:-1]:
        depths.append(depths[-1] if after.is_loose else after.depth)
    return depths[::-1]


def _is_section_note(note: Passage) -> bool:
    """eCode360 prints a provision's own history below it, in square brackets; other notes are the section's."""
    return not re.match(r"\[(?:Added|Amended)", note.text) and (
        note.text[0] not in "([" or len(without_notes(note.text).split()) < 8
    )


def _owner(passage: Passage, item: Passage, chain: list[Passage], lead_ins: list[str]) -> int:
    words = item.text
    if _ENACTED.match(passage.text):
        return 0
    if words.endswith(":") or (len(words) < 60 and not lead_ins[item.depth - 1].endswith(":")):
        return item.depth
    if passage.indent != item.indent:
        return (
            sum(opened.indent <= passage.indent + 1 for opened in chain)
            if passage.indent < item.indent - 1
            else item.depth
        )
    return item.depth - lead_ins[item.depth - 1].endswith(":")


def _note_doubts(piece: Piece, step: Step, ledger: Ledger) -> None:
    if not (piece.candidate and piece.candidate.markers):
        return
    block, weight = piece.block, piece.candidate.weight
    words = quoted(block.text, 40)
    if step.is_prose:
        if weight >= SURE or step.close_call:
            ledger.guess(block.line, f"{words} is read as prose: its marker does not fit the outline")
        return
    at = len(step.levels) - len(leading_markers(block.text))
    style = step.levels[at].item.style
    if step.oddity == "restart":
        ledger.guess(block.line, f"{words} starts a second list in one provision, so its items have no address")
    elif step.oddity:
        fault = {
            "gap": "skips ahead in",
            "repeat": "repeats or goes back in",
            "late start": "is not the usual start of",
        }
        ledger.guess(block.line, f"{words} {fault[step.oddity]} its {style} list, and is kept as printed")
    elif piece.glue is not None and not piece.run_in:
        ledger.guess(block.line, f"{words} is read as a provision, though it does not start a line")
    elif step.close_call:
        ledger.guess(
            block.line, f"{words} could be read more than one way; it is put in the {style} list at level {at + 1}"
        )
