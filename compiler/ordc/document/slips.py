"""Finds lines that were meant to be formal, or to open a provision, and would pass for prose."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from ordc.base.diagnostics import Diagnostic, Severity, Span, cite
from ordc.base.words import nearest
from ordc.document.blocks import FORMAL, KEYWORDS, Block, term_length
from ordc.document.header import SETTINGS
from ordc.document.headings import is_division, section_heading
from ordc.document.model import Line
from ordc.document.numbering import leading_markers

_SUBORDINATE = ("ask", "assume", "judged by", "label", "about", "by", "because", "unless excused by", *SETTINGS)
_LABELLED = re.compile(r"(?:[-*•] *)?([A-Za-z]+(?:[ _-][A-Za-z]+){0,2}) *[:：;](?!//)")
_KEYWORD_FIRST = re.compile(rf"({'|'.join(KEYWORDS)})\b", re.IGNORECASE)
_CLAUSE = re.compile(
    r"(?:when|despite|subject to|otherwise|and|or|not|given|expect|as of|that|unless|rounded|except|until|from)\b",
    re.IGNORECASE,
)
_EMBEDDED = re.compile(rf"[.;:] +({'|'.join(KEYWORDS)}): ")
_ENDS_ITEM = re.compile(r"(?:[.:;—][\"”')\]]?|[;,] (?:and|or))$")
_IF_PROSE = "if these are the law's own words, start the line with a backslash"


def find_slips(
    block: Block, before: Block | None, address: str, indent: int, comes_next: Callable[[str], bool], rules_follow: bool
) -> Iterator[Diagnostic]:
    """`indent` is that of the provision's marker; `comes_next` tells whether a marker would fit the outline here."""
    under = before if before and before.kind == "formal" and block.kind == "prose" else None
    previous = ""
    for position, line in enumerate(block.lines):
        starts = position == 0 or bool(_ENDS_ITEM.search(previous[-6:]) or term_length(previous) == len(previous))
        previous = line.text
        if line.number in block.escaped or (block.kind == "formal" and position == 0):
            continue
        touches = block.kind == "formal" or (position == 0 and under is not None and not block.after_blank)
        on_marker_line = block.kind == "marked" and line.number == block.markers[0].number
        opens_paragraph = position == 0 and block.kind == "prose" and block.after_blank
        slip = None
        if not (on_marker_line or opens_paragraph):
            slip = _swallowed(line, block, address, starts, touches, comes_next, rules_follow)
        if not slip and block.kind != "formal":
            set_off = touches or (not on_marker_line and line.column - 1 > indent)
            slip = _mistyped(line, address, starts, set_off, on_marker_line)
            if not slip and under and position == 0:
                slip = _detached(line, address, under, touches)
            elif not slip and opens_paragraph and set_off and re.match("(?:given|expect|when|despite) ", line.text):
                slip = _stray(line, address, "no formal line stands above this clause", "move it below its own", False)
        if slip:
            yield slip


def _swallowed(
    line: Line,
    block: Block,
    address: str,
    starts: bool,
    touches: bool,
    comes_next: Callable[[str], bool],
    rules_follow: bool,
) -> Diagnostic | None:
    if spans := leading_markers(line.text):
        printed = line.text[: spans[0][1]]
        words = line.text[spans[-1][1] :].lstrip()
        looks_new = (starts or (rules_follow and words[:1].isupper())) and comes_next(printed)
        if not (
            looks_new
            or (touches and block.kind != "formal")
            or (touches and words[:1].isupper() and comes_next(printed))
        ):
            return None
    elif (heading := section_heading(line.text)) and (starts or (touches and block.kind != "formal")):
        printed = line.text[: heading.title_start].strip()
        if block.kind == "formal" and heading.title_start == len(line.text):
            return None
    else:
        return None
    severity: Severity = "error" if touches or (starts and rules_follow) else "warning"
    message = f'"{printed}" has no blank line above it, so it is read as part of {cite(address)}'
    span = Span(line.number, line.column, line.number, line.column + len(printed))
    help = "put a blank line above it" + ("" if block.kind == "formal" else f"; {_IF_PROSE}")
    return Diagnostic("swallowed-marker", message, span, address, help, severity)


def _mistyped(line: Line, address: str, starts: bool, set_off: bool, on_marker_line: bool) -> Diagnostic | None:
    text = line.text
    if match := (FORMAL.match(text) if on_marker_line else None) or (":" in text and _EMBEDDED.search(text)):
        message = f'"{match[1]}:" does not start its line, so it is read as prose'
        return _stray(line, address, message, "start a new line with it", True)
    sentence = text.rstrip('"”)')[-1:] in (".", ";", ",", ":")
    if match := _LABELLED.match(text):
        word = match[1]
        if word in _SUBORDINATE and (starts or set_off):
            message = f'"{word}:" is not indented below the line that it belongs to'
            return _stray(line, address, message, "indent it deeper than that line", set_off or not sentence)
        keyword = _keyword_like(word)
        honest = not word.islower() and (on_marker_line or (keyword != word.lower() and sentence and not set_off))
        if keyword and not honest and (starts or (set_off and not sentence)):
            span = Span(line.number, line.column, line.number, line.column + match.end())
            message = f'"{match[0]}" is not a keyword, so this line is read as prose'
            sure = (word.islower() or not sentence) and (set_off or keyword not in ("example", "table", "amended"))
            help = f'write "{keyword}:"; {_IF_PROSE}'
            return Diagnostic("stray-formal", message, span, address, help, _severity(sure), f"{keyword}:")
        if word.islower() and match[0][-1] == ":" and starts and set_off and text[match.end() :]:
            message = f'"{word}:" is not a keyword, so this line is read as prose'
            return _stray(line, address, message, "use one of the language's keywords", not sentence)
    if starts and not on_marker_line and (match := _KEYWORD_FIRST.match(text)):
        if match[1].islower() and (set_off or not sentence):
            sure = set_off and not sentence
        elif set_off and not sentence and re.search(r" (?:is|when|from) |, (?:an?|yes or no|one of)\b", text):
            sure = False
        else:
            return None
        message = f'"{match[1]}" has no colon after it, so this line is read as prose'
        return _stray(line, address, message, f'write "{match[1].lower()}:"', sure)
    return None


def _detached(line: Line, address: str, formal: Block, touches: bool) -> Diagnostic | None:
    text = line.text
    sentence = text[-1] in ".;,:"
    if text[0] == "|":
        if not (touches or (formal.keyword == "table" and line.column >= formal.lines[0].column)):
            return None
        sure = True
    elif _CLAUSE.match(text) and (touches or text[0].islower()):
        sure = not sentence or (touches and text[0].islower())
    elif touches:
        sure = not text[0].isupper()
    else:
        return None
    message = f'this line is not indented deeper than the "{formal.keyword}:" above it, so it is read as prose'
    help = "indent it deeper" + (", or put a blank line above it" if touches and not sure else "")
    return _stray(line, address, message, help, sure)


@lru_cache(maxsize=1024)
def _keyword_like(word: str) -> str | None:
    return nearest(word, (*KEYWORDS, "ordinance"), 0.74) if len(word) <= 12 else None


def _severity(sure: bool) -> Severity:
    return "error" if sure else "warning"


def _stray(line: Line, address: str, message: str, help: str, sure: bool) -> Diagnostic:
    return Diagnostic("stray-formal", message, line.span, address, f"{help}; {_IF_PROSE}", _severity(sure))


def escape(text: str, *, after_marker: bool = False) -> str:
    """A line of the law's words, with a backslash if it could be read, or queried, as anything but prose.

    >>> escape("(10) feet"), escape("Ten feet")
    ('\\\\(10) feet', 'Ten feet')
    """
    line = Line(1, 1, text)
    special = (
        text[:1] in "\\|"
        or FORMAL.match(text)
        or leading_markers(text)
        or _mistyped(line, "", True, True, after_marker)
    )
    if not (special or after_marker):
        special = (
            text[0] == "#" or section_heading(text) or is_division(text) or (text[0].islower() and _CLAUSE.match(text))
        )
    return f"\\{text}" if special else text
