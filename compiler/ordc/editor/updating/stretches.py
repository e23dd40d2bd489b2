"""A source as a run of paragraphs, each with the formal lines and comments that go with it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ordc.outputs.amendments.alignment import spoken
from ordc.text.document.blocks import term_length
from ordc.text.document.model import Document, Paragraph, Provision, Statement
from ordc.text.document.notes import without_notes


@dataclass(slots=True, eq=False)
class Stretch:
    """Lines are given by their numbers."""

    owner: Provision | None
    """None for the header, a preamble, or the heading of a chapter."""
    words: list[int] = field(default_factory=list)
    above: list[int] = field(default_factory=list)
    """Comments that touch its first line."""
    below: list[int] = field(default_factory=list)
    """Formal lines and comments, with the blank lines before and among them."""
    statements: list[Statement] = field(default_factory=list)
    marker: str = ""
    term: str = ""
    text: str = ""
    """Its words without marker, title or notes, and however they are spaced."""
    noted: str = ""
    """The same with its notes."""


def stretches(document: Document) -> list[Stretch]:
    """The first is the header."""
    formal = {line.number: statement for statement in document.statements for line in statement.lines}
    opened = {provision.marker.number: provision for provision in document.provisions}
    printed: dict[int, tuple[Provision | None, Paragraph | None, str]] = {}
    for provision in (None, *document.provisions):
        for paragraph in (
            each for each in (provision.body if provision else document.preamble) if isinstance(each, Paragraph)
        ):
            for own in paragraph.lines:
                # A term and its meaning may share a line.
                term = printed[own.number][2] if own.number in printed else ""
                printed[own.number] = provision, paragraph, f"{term} {own.text}".lstrip()
    printed |= {
        line.number: (None, part, line.text)
        for division in document.divisions
        for part in (Paragraph("prose", (division.heading,)), *division.body)
        for line in part.lines
    }
    titles = {each.heading.number for each in document.provisions if each.heading}
    found = [Stretch(None)]
    waiting: list[int] = []
    is_open = True
    for number, line in enumerate(document.lines, 1):
        last = found[-1]
        if number in formal:
            last.below += [*waiting, number]
            last.statements += [formal[number]] * (formal[number].span.line == number)
            waiting, is_open = [], False
        elif not line.strip() or line.lstrip().startswith("#"):
            waiting.append(number)
        else:
            owner, part, words = printed.get(number, (opened.get(number), None, ""))
            is_apart = any(not document.lines[each - 1].strip() for each in waiting)
            is_header = len(found) == 1 and not (part or owner or line.startswith("instrument:"))
            is_meaning = is_open and last.term and last.owner is owner and spoken(last.text).rstrip(".:") == last.term
            if is_header or (
                number not in opened and (number in titles or (is_meaning and part and part.kind == "prose"))
            ):
                last.words += [*waiting, number]
            elif is_apart or not is_open or len(found) == 1 or number in opened:
                touching = _touching(document.lines, waiting)
                last.below += waiting[: len(waiting) - len(touching)]
                found.append(last := Stretch(owner, [number], touching))
                last.marker = opened[number].marker.text if number in opened else ""
                last.term = spoken(words[: term_length(words)]).rstrip(".:")
            else:
                last.above += waiting
                last.words.append(number)
            last.text += f" {_filled(words)}"
            waiting, is_open = [], True
    found[-1].below += waiting
    for each in found:
        each.noted, each.text = spoken(each.text), spoken(without_notes(each.text.strip()))
        while each.below and not document.lines[each.below[-1] - 1].strip():
            each.below.pop()
    return found


def _filled(line: str) -> str:
    """A table's row, without the empty cells at its end."""
    return f"{line.rstrip('| ')} |" if line.endswith("|") else line


def _touching(lines: Sequence[str], waiting: list[int]) -> list[int]:
    blanks = [index for index, number in enumerate(waiting) if not lines[number - 1].strip()]
    return waiting[blanks[-1] + 1 :] if blanks else []


def indent_of(line: str) -> int:
    return len(line.expandtabs(8)) - len(line.expandtabs(8).lstrip())


def shifted(line: str, by: int) -> str:
    return " " * max(indent_of(line) + by, 0) + line.lstrip() if by and line.strip() else line


def same_but_for_wrapping(one: Sequence[str], other: Sequence[str]) -> bool:
    def words(lines: Sequence[str]) -> list[str]:
        return re.sub(r"(?<!\S)\\", "", " ".join(map(_filled, lines))).split()

    return words(one) == words(other)
