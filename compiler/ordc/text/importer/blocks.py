"""What every format is reduced to: printed lines in order, and a ledger of what was left out or guessed."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NoReturn

from ordc.base.diagnostics import Diagnostic, SourceError, Span

Kind = Literal["text", "heading", "term", "note", "row"]
Progress = Callable[[float], None]
"""Told what share of the work is done, from 0 to 1."""

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ufffe\uffff]"
)
_WIDE_GAP = re.compile(r"\s{2,}|\t")
_ODD_SPACE = re.compile(r"[^\S ]")


@dataclass(frozen=True, slots=True)
class Block:
    """A line or paragraph of the user's file. Two spaces in `text` stand for any wide gap."""

    line: int
    text: str
    kind: Kind = "text"
    indent: int = 0
    """In characters, or the nearest that the format has."""
    wrapped: bool = False
    """It goes on from the block before, unless it opens a section or a provision."""
    cells: tuple[str, ...] = ()
    style: str = ""
    """The name of its style in a Word file, in lower case."""
    tier: int = 0
    """How many figures stood before its marker's own, as two do in `4.2.3`."""


@dataclass(frozen=True, slots=True)
class SetAside:
    """Words of the user's file that are not in the source."""

    line: int
    reason: str
    text: str


@dataclass(frozen=True, slots=True)
class Guess:
    """A choice that the file did not settle."""

    line: int
    message: str


@dataclass(slots=True)
class Ledger:
    """The running account of one import."""

    path: str
    progress: Progress
    set_aside: list[SetAside] = field(default_factory=list)
    guesses: list[Guess] = field(default_factory=list)
    unit: str = "line"
    """What `Block.line` counts: a line, a paragraph or a page."""
    folder: Path | None = None
    """Where a web page's style sheets may have been saved."""
    unread: list[Guess] = field(default_factory=list)
    """What the file prints and the source lacks. Each is among the guesses too."""
    stand_ins: list[str] = field(default_factory=list)
    """Characters of the file that print as something else, as a field's code and a symbol font's letters do."""
    names: list[str] = field(default_factory=list)
    """What the file calls itself outside its text, as in a page's title."""
    unpacked: int = 0
    """In bytes, of the file and all that is embedded in it."""
    repeated: int = 0
    """In characters, of the merged cells that are given again in each place that they cover."""
    depth: int = 0
    """How many files enclose the one being read."""

    def put_aside(self, line: int, reason: str, text: str) -> None:
        if words := squeeze(text):
            self.set_aside.append(SetAside(line, reason, words))

    def guess(self, line: int, message: str) -> None:
        self.guesses.append(Guess(line, message))

    def cannot_read(self, line: int, message: str) -> None:
        if Guess(line, message) not in self.unread[-5:]:
            self.guess(line, message)
            self.unread.append(self.guesses[-1])

    def take(self, other: Ledger, line: int | None = None) -> None:
        """Add another's entries, with all of them at `line` if that is given."""
        self.set_aside += (replace(aside, line=line or aside.line) for aside in other.set_aside)
        self.guesses += (replace(guess, line=line or guess.line) for guess in other.guesses)
        self.unread += (replace(guess, line=line or guess.line) for guess in other.unread)
        self.names += other.names

    def refuse(self, code: str, message: str, help: str, line: int = 0) -> NoReturn:
        span = Span(line, 1, line, 1) if line and self.unit == "line" else None
        raise SourceError([Diagnostic(code, message, span, help=help)], self.path if span else "")


def tidy(text: str) -> str:
    """
    One kind of space and of hyphen and nothing invisible, with each wide gap kept as two spaces.

    >>> tidy(" (a)\\tNo\\u00a0dogs. ")
    '(a)  No dogs.'
    """
    text = text.replace("\u2010", "-").replace("\u2011", "-").strip()
    if text.isprintable() and "   " not in text:
        return text
    text = _INVISIBLE.sub("", text).strip()
    return _ODD_SPACE.sub(" ", _WIDE_GAP.sub("  ", text))


def squeeze(text: str) -> str:
    return text.strip() if "  " not in text and text.isprintable() else " ".join(text.split())


def row(line: int, cells: list[str]) -> Block:
    words = tuple(squeeze(tidy(cell)) for cell in cells)
    return Block(line, " ".join(filter(None, words)), "row", cells=words)


def quoted(text: str, width: int = 50) -> str:
    """The first words of `text`, for a message."""
    words = squeeze(text[: width * 2])
    return f'"{words}"' if len(words) <= width else f'"{words[:width].rsplit(" ", 1)[0]} …"'
