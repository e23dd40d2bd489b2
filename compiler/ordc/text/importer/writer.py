"""Writes an outline as a source, and says what a reader should find in it."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from ordc.text.document.blocks import term_length
from ordc.text.document.headings import is_division, section_heading
from ordc.text.document.model import MAIN
from ordc.text.document.numbering import AS_INDENTED, qualified
from ordc.text.document.slips import escape
from ordc.text.importer.divisions import kind_of
from ordc.text.importer.outline import Outlined, Passage
from ordc.text.importer.parts import Head

_GOES_ON = re.compile("(?:and|or|not|that|when|from|unless|until|except|subject to|otherwise) ")
"""These could be taken for a rule's clause at the start of a paragraph, but not within one."""

Written = tuple[int, str]
"""A line of the source, after the line of the user's file that it came from."""


def header(path: Path, parts: list[Outlined], settings: dict[str, str], *, as_indented: bool) -> list[str]:
    """`settings` are the lines of the header that the file itself states."""
    id = re.sub(r"[^a-z0-9]+", "-", path.stem.lower())[:60].strip("-") or "ordinance"
    numbering = ", ".join(filter(None, [" ".join(_styles(parts)), AS_INDENTED if as_indented else ""]))
    below = {"id": id, "jurisdiction": "", "numbering": numbering} | settings
    title = below.pop("ordinance", "") or id.replace("-", " ").title()
    return [f"ordinance: {title}", *(f"  {key}: {words}" for key, words in below.items() if words)]


def _styles(parts: list[Outlined]) -> Iterator[str]:
    """The commonest style at the top, then the commonest below that, and so on."""
    below: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for part in parts:
        styles: list[str] = []
        for passage in part.passages:
            if passage.marker:
                styles[passage.depth - 1 :] = [passage.style]
                below[tuple(styles[:-1])][passage.style] += 1
    path: tuple[str, ...] = ()
    while below[path]:
        path += (below[path].most_common(1)[0][0],)
        yield path[-1]


def body(parts: list[Outlined]) -> list[Written]:
    # Words can go back to a section only if they stand to the left of its markers.
    margin = 1 if any(map(_resumes, parts)) else 0
    lines: list[Written] = []
    for position, part in enumerate(parts):
        if part.instrument:
            line = part.line or parts[position + 1].line
            lines += [(line, ""), (line, f"instrument: {part.instrument}")]
        if part.head:
            lines += [(part.head.line, ""), (part.head.line, heading(part.head))]
        deepest = 0
        for passage in part.passages:
            deepest = passage.depth if passage.marker else deepest
            level = max(passage.depth - 1 + margin, 0) if passage.depth else 0
            level += passage.inset if passage.depth == deepest else 0
            heads_division = passage.kind == "division" and position + 1 < len(parts)
            lines.append((passage.line, ""))
            lines += ((line, "  " * level + text) for line, text in _passage(passage, heads_division))
    return lines


def _resumes(part: Outlined) -> bool:
    first = next((index for index, passage in enumerate(part.passages) if passage.marker), len(part.passages))
    return any(passage.depth == 0 for passage in part.passages[first:])


def heading(head: Head) -> str:
    """As printed, if the reader takes it so."""
    if head.stands_alone:
        return escape(head.title) if not kind_of(head.title) else head.title
    printed = f"{head.label} {head.title}".strip()
    read = section_heading(printed) if head.label else None
    if read and (read.number, read.through, printed[read.title_start :]) == (head.number, head.through, head.title):
        return printed
    return f"{f'§§ {head.number}—{head.through}' if head.through else f'§ {head.number}'}. {head.title}".strip()


def _passage(passage: Passage, heads_division: bool) -> Iterator[Written]:
    if not passage.lines:
        yield passage.line, passage.marker
    for position, (line, text) in enumerate(passage.lines):
        if passage.kind == "table" or (position == 0 and heads_division and is_division(text)):
            written = text if _holds_no_keyword(text) else f"\\{text}"
        elif position == 0 and passage.kind != "term" and term_length(text):
            written = f"\\{text}"
        elif position and _GOES_ON.match(text):
            written = escape(text, after_marker=True)
        else:
            written = escape(text, after_marker=position == 0 and bool(passage.marker))
        yield line, f"{passage.marker} {written}" if position == 0 and passage.marker else written


def _holds_no_keyword(text: str) -> bool:
    return ":" not in text or not escape(f"Words {text}", after_marker=True).startswith("\\")


def meant(parts: list[Outlined]) -> list[tuple[str, str]]:
    """The words outside the sections, then each provision's address and words."""
    outside: list[str] = []
    provisions: list[tuple[str, list[str]]] = [("", outside)]
    prefix = ""
    for part in parts:
        if part.instrument:
            prefix = "" if part.instrument == MAIN or (part.head and part.head.stands_alone) else part.instrument
        chain = [[part.head.title] if part.head else outside]
        if part.head:
            provisions.append((qualified(prefix, part.head.number), chain[0]))
        for address, passage in part.addressed():
            if passage.marker:
                chain[passage.depth :] = [[]]
                provisions.append((qualified(prefix, address), chain[-1]))
            chain[passage.depth].append(passage.text)
    return [(address, " ".join(filter(None, words))) for address, words in provisions]
