"""The list of section starts, which a user may correct and which the next import follows."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from ordc.base.diagnostics import Diagnostic, SourceError, Span
from ordc.base.files import read_text
from ordc.text.document.headings import section_heading
from ordc.text.document.numbering import leading_markers
from ordc.text.importer.blocks import Block, quoted, squeeze

NOT_A_SECTION = "none"

_WORDS_SHOWN = 10
_INSTRUCTIONS = f"""\
# Where each section starts. Correct this list and import again.
# Each line is: number | title | the first words of the section
# Add, remove or change any line. With "{NOT_A_SECTION}" for a number, a line that was taken for a heading is prose.
"""


@dataclass(frozen=True, slots=True)
class Start:
    number: str
    title: str
    words: str
    line: int = 0
    """In the list."""


@dataclass(frozen=True, slots=True)
class Corrections:
    path: Path
    starts: tuple[Start, ...]

    def refuse(self, line: int, message: str, help: str) -> NoReturn:
        raise SourceError([Diagnostic("bad-section-start", message, Span(line, 1, line, 1), help=help)], str(self.path))

    def locate(self, blocks: list[Block]) -> dict[int, Start]:
        """Each start at the index of the next block that begins with its words, with or without the marker."""
        openings: dict[str, list[tuple[int, list[str]]]] = {}
        for index, block in enumerate(blocks if self.starts else ()):
            text = first_words(blocks, index, 4 * _WORDS_SHOWN)
            spans = leading_markers(block.text)
            for words in (_folded(text), _folded(text[spans[-1][1] :]) if spans else []):
                if words:
                    openings.setdefault(words[0], []).append((index, words))
        found: dict[int, Start] = {}
        position = 0
        for start in self.starts:
            wanted = _folded(start.words)[: 2 * _WORDS_SHOWN]
            places = openings.get(wanted[0], [])
            after = 0 if start.number == NOT_A_SECTION else position
            later = (places[at] for at in range(bisect_left(places, after, key=lambda place: place[0]), len(places)))
            index = next((index for index, words in later if words[: len(wanted)] == wanted), -1)
            if index < 0:
                message = f"no paragraph{' after the section before' if after else ''} starts {quoted(start.words)}"
                self.refuse(
                    start.line, message, "copy the section's first words from the text, and keep the list in order"
                )
            found[index] = start
            position = position if start.number == NOT_A_SECTION else index + 1
        return found


def is_section_number(text: str) -> bool:
    heading = section_heading(f"§ {text}.")
    return bool(heading and heading.number == text)


def section_number(typed: str) -> str:
    """The number in what someone typed, as in "§ 400-40." """
    return re.sub(r"^(?:§|(?i:section|sec\.?))\s*", "", typed.strip()).rstrip(".").replace("–", "-")


def read_corrections(path: Path) -> Corrections:
    empty = Corrections(path, ())
    starts = []
    for line, text in enumerate(read_text(path, SourceError).split("\n"), 1):
        if not (text := squeeze(text)) or text.startswith("#"):
            continue
        number, *rest = (part.strip() for part in text.split("|", 2))
        number = NOT_A_SECTION if number.lower() == NOT_A_SECTION else section_number(number)
        if not rest or not _folded(rest[-1]):
            empty.refuse(
                line, "this line does not give the section's first words", "write: number | title | first words"
            )
        if number != NOT_A_SECTION and not is_section_number(number):
            empty.refuse(line, f'"{number}" is not a section number', "write it as the code cites it, such as 12-4")
        starts.append(Start(number, rest[0].lstrip("-–— ") if len(rest) > 1 else "", rest[-1], line))
    return Corrections(path, tuple(starts))


def written(starts: Sequence[Start]) -> str:
    return _INSTRUCTIONS + "".join(f"{start.number} | {start.title} | {start.words}\n" for start in starts)


def first_words(blocks: list[Block], index: int, count: int = _WORDS_SHOWN) -> str:
    words: list[str] = []
    for block in blocks[index : index + 4]:
        if len(words) < count:
            words += block.text.split(None, count)[:count]
    return " ".join(words[:count])


def _folded(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())
