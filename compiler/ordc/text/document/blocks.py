"""Sorts the lines of a source into headings, marked paragraphs, plain paragraphs and formal lines."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from ordc.base.files import plain
from ordc.text.document.headings import Heading, decimal_heading, is_sentence, section_heading
from ordc.text.document.model import RULE_KEYWORDS, TEXT_KEYWORDS, Line, Paragraph
from ordc.text.document.numbering import leading_markers, read_numbering
from ordc.text.document.syntax import pattern

KEYWORDS = (*RULE_KEYWORDS, *TEXT_KEYWORDS)
RESERVED = tuple(keyword for keyword in KEYWORDS if keyword != "list")
"""The keywords that are formal whatever follows them. The law's own words may start with "list:"."""
_LIST = "list(?=:[^,]*, +each +an? )"
_INSTRUMENT = f"instrument(?=: *{pattern('instrument')}$)"
FORMAL = re.compile(f"({'|'.join(RESERVED)}|ordinance|{_LIST}|{_INSTRUMENT}):")
NEW_MARKER = re.compile(r"(?:(?:§|Sec\.|Section) *)?\[new\]", re.IGNORECASE)
"""Stands for the number of a provision that `ordc renumber` is to number."""

_ODD_SPACE = re.compile("[\t\x0b\x0c\r\x1a\x1c-\x1f\x85\u00a0\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000\ufeff]")
_TERM_WORD = r"""["“(]?[A-Z0-9][A-Z0-9/&'’‐‑–-]*+s?["”),;]{0,2}"""
_TERM = re.compile(
    rf"(?=.{{0,12}}[A-Z]{{2}}){_TERM_WORD}(?: (?:{_TERM_WORD}|or|and|of|&|[-–—])){{0,14}}(?:[.:](?= |$)|$)"
)


@dataclass(slots=True)
class Block:
    """Lines that belong together. For a heading or markers, `lines` holds the words after them."""

    kind: Literal["heading", "marked", "prose", "formal"]
    indent: int
    lines: list[Line]
    after_blank: bool = True
    keyword: str = ""
    markers: Sequence[Line] = ()
    title: Line | None = None
    through: str = ""
    escaped: set[int] = field(default_factory=set)
    """The numbers of the lines that began with a backslash."""

    def add_words(self, line: Line) -> None:
        if line.text[0] == "\\":
            self.escaped.add(line.number)
            line = rest_of(line, 1)
        if line.text:
            self.lines.append(line)


def rest_of(line: Line, start: int) -> Line:
    text = line.text[start:].lstrip(" ")
    return Line(line.number, line.column + len(line.text) - len(text), text)


def split_blocks(lines: Sequence[str]) -> list[Block]:
    blocks: list[Block] = []
    block: Block | None = None
    blank, past_999, decimals = True, False, False
    for number, saved in enumerate(lines, 1):
        spaced = saved if saved.isprintable() else _ODD_SPACE.sub(" ", saved)
        text = spaced.lstrip(" ")
        if not text:
            blank = True
            continue
        if text[0] == "#":
            continue
        indent = start = len(spaced) - len(text)
        if "\t" in saved:
            indent = len(saved[:start].expandtabs(8))
        if number == 1 and saved[0] == "\ufeff":
            indent -= 1
        text = text.rstrip(" ")
        formal = FORMAL.match(text)
        is_wrapped = not blank and block and (block.kind != "formal" or indent > block.indent)
        if is_wrapped and formal and formal[1] == "instrument":
            formal = None
        decimal = decimal_heading(text) if decimals and blank else None
        if decimal:
            blocks.append(block := _decimal(Line(number, start + 1, text), indent, decimal))
        elif block and block.kind == "formal" and indent > block.indent and _runs_on(block, text, formal, blank):
            block.lines.append(Line(number, start + 1, plain(text)))
            if block.keyword == "ordinance" and text.startswith("numbering:"):
                decimals = read_numbering(text.removeprefix("numbering:"))[0].decimals
        elif formal:
            blocks.append(block := Block("formal", indent, [Line(number, start + 1, plain(text))], blank, formal[1]))
        elif blank or not block or block.kind == "formal":
            blocks.append(block := _opened_by(Line(number, start + 1, text), indent, blank, past_999))
            past_999 = past_999 or any("999" in marker.text for marker in block.markers if block.kind == "marked")
        else:
            block.add_words(Line(number, start + 1, text))
        blank = False
    return blocks


def _runs_on(block: Block, text: str, formal: re.Match[str] | None, blank: bool) -> bool:
    if formal:
        return (block.keyword, formal[1]) == ("gap", "reading")
    if NEW_MARKER.match(text) or block.keyword == "instrument":
        return False
    if not blank:
        return True
    if block.keyword == "ordinance":
        return bool(re.match("[a-z]+:", text))
    return not (
        text[0] == "\\" or leading_markers(text, past_999=True) or section_heading(text) or _TERM.fullmatch(text)
    )


def _opened_by(line: Line, indent: int, blank: bool, past_999: bool) -> Block:
    if blank and (spans := leading_markers(line.text, past_999=past_999)):
        markers = [Line(line.number, line.column + start, line.text[start:end]) for start, end in spans]
        block = Block("marked", indent, [], markers=markers)
        line = rest_of(line, spans[-1][1])
    elif blank and (heading := section_heading(line.text)):
        return _heading(line, indent, heading)
    else:
        block = Block("prose", indent, [], blank)
    if line.text:
        block.add_words(line)
    return block


def _heading(line: Line, indent: int, heading: Heading) -> Block:
    number = Line(line.number, line.column + heading.number_start, heading.number)
    title = rest_of(line, heading.title_start)
    return Block("heading", indent, [], markers=[number], title=title if title.text else None, through=heading.through)


def _decimal(line: Line, indent: int, heading: Heading) -> Block:
    block = _heading(line, indent, heading)
    if block.title and is_sentence(block.title.text):
        block.add_words(block.title)
        block.title = None
    return block


def paragraphs(block: Block) -> Iterator[Paragraph]:
    """The block's words as a term, prose and tables."""
    lines = block.lines
    if lines and lines[0].number not in block.escaped and (length := term_length(lines[0].text)):
        first = lines[0]
        meaning = [line for line in (rest_of(first, length), *lines[1:]) if line.text]
        if not (meaning and meaning[0].text.isupper() and len(meaning[0].text) > 20):
            yield Paragraph("term", (Line(first.number, first.column, first.text[:length]),))
            lines = meaning
    start = 0
    rows = [line.text[0] == "|" and line.number not in block.escaped for line in lines]
    for end in range(1, len(lines) + 1):
        if end == len(lines) or rows[end] != rows[start]:
            yield Paragraph("table" if rows[start] else "prose", tuple(lines[start:end]))
            start = end


def term_length(text: str) -> int:
    """How much of the start of a paragraph's first line is an upper-case term.

    >>> term_length("DESIGN STORM. A storm"), term_length("TR-55"), term_length("BMPs shall be kept.")
    (13, 5, 0)
    """
    match = _TERM.match(text)
    return match.end() if match else 0
