"""Finds lines that were meant to be formal, or to open a provision, and would pass for prose."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ordc.base.diagnostics import Diagnostic, Severity, Span, cite
from ordc.base.words import nearest
from ordc.text.document.blocks import FORMAL, NEW_MARKER, RESERVED, Block, term_length
from ordc.text.document.header import FIRM_SETTINGS, SETTINGS
from ordc.text.document.headings import is_division, section_heading
from ordc.text.document.model import Line
from ordc.text.document.numbering import leading_markers

_SUBORDINATE = ("ask", "assume", "judged by", "label", "about", "by", "because", "unless excused by", *FIRM_SETTINGS)
_PLAIN_WORDS = (
    "hint", "if yes", "if no", "if not applicable", "choice", "topic", "asked of", "usually", "cure", "same as",
    "shown as", *SETTINGS,
)  # fmt: skip
"""Clauses that are queried only where a formal line would stand, for prose may start so."""
_ALSO_IN_PROSE = ("example", "table", "amended")
_LABELLED = re.compile(r"(?:[-*•] *)?([A-Za-z]+(?:[ _-][A-Za-z]+){0,2}) *[:：;](?!//)")
_KEYWORD_FIRST = re.compile(rf"({'|'.join(RESERVED)})\b", re.IGNORECASE)
_EMBEDDED = re.compile(rf"[.;:] +({'|'.join(RESERVED)}): ")
_FORMAL_WORDS = re.compile(r" (?:is|when|from) |, (?:an?|yes or no|one of)\b")
_CLAUSE = re.compile(
    r"(?:when|despite|subject to|otherwise|and|or|not|given|expect|as of|that|unless|rounded|except|until|from"
    r"|if|notwithstanding|plus|minus|times|multiplied by|divided by|in excess of|for each|for every)\b",
    re.IGNORECASE,
)
_TELLING_CLAUSES = ("given ", "expect ", "when ", "despite ", "if ", "unless ", "notwithstanding ")
_ITEM_ENDS = (".", ":", ";", "—", '."', ".”", ".)", "; and", "; or", ", and", ", or")
_CITATION_GOES_ON = re.compile(r"(?:of|above|below|and|or|through|to)\b")
_NEAR_MARKER = re.compile(r"[-*•_ ]{0,4}(\(\w{1,4}\)|\[\w{1,4}\]|\w{1,2}\.)[*_.: ]{0,4}(?=[A-Z][a-z ])")
_NEAR_HEADING = re.compile(
    r"[*_]{0,2}(?:§|(?i:sec(?:tion|\.)?))? ?(\d+-[\d.-]*\d)[.:] ?[A-Za-z][\w ,;-]{0,40}[.*_]{0,3}"
)
_WORD_FIRST = re.compile(r'[a-z]+ |["|]')
_IF_PROSE = "if these are the law's own words, start the line with a backslash"


@dataclass(slots=True)
class Surroundings:
    """What the reader knows of the place where a block stands."""

    address: str
    indent: int
    """Of the provision's marker."""
    before: Block | None
    rules_follow: bool
    comes_next: Callable[[str], bool]
    """Whether a marker would fit the outline here."""


class _Slip(NamedTuple):
    message: str
    help: str
    sure: bool
    length: int = 0
    """How much of the line is at fault, if not all."""
    replacement: str | None = None


def find_slips(block: Block, around: Surroundings) -> Iterator[Diagnostic]:
    previous = ""
    for position, line in enumerate(block.lines):
        if block.kind == "formal":
            is_plain = not position or _WORD_FIRST.match(line.text)
            found = None if is_plain else _swallowed_by_formal(line.text, previous, around)
            if found:
                yield _finding("swallowed-marker", line, found, around)
        elif line.number not in block.escaped:
            yield from _in_prose(block, line, previous, around)
        previous = line.text


def _in_prose(block: Block, line: Line, previous: str, around: Surroundings) -> Iterator[Diagnostic]:
    text = line.text
    if new := NEW_MARKER.match(text):
        unnumbered = _Slip("this provision has no number yet", 'run "ordc renumber" on the file', True, new.end())
        yield _finding("new-marker", line, unnumbered, around)
        return
    starts = not previous or previous.endswith(_ITEM_ENDS) or term_length(previous) == len(previous)
    opens = block.kind == "prose" and not previous
    formal = around.before if opens and around.before and around.before.kind == "formal" else None
    touches = formal is not None and not block.after_blank
    on_marker_line = block.kind == "marked" and line.number == block.markers[0].number
    if not (on_marker_line or (opens and block.after_blank)) and (
        slip := _swallowed(text, previous, starts, touches, around)
    ):
        yield _finding("swallowed-marker", line, slip, around)
        return
    if opens and around.rules_follow and (slip := _malformed(text, around)):
        yield _finding("bad-marker", line, slip, around)
        return
    set_off = touches or (not on_marker_line and line.column - 1 > around.indent)
    slip = _mistyped(text, starts, set_off, on_marker_line)
    if not slip and formal:
        slip = _detached(line, formal, touches)
    elif not slip and starts and set_off and text.startswith(_TELLING_CLAUSES) and not _is_sentence(text):
        is_last = line is block.lines[-1]
        slip = _Slip("no formal line stands above this clause", "move it below its own", False) if is_last else None
    if slip:
        yield _finding("stray-formal", line, slip._replace(help=f"{slip.help}; {_IF_PROSE}"), around)


def _finding(code: str, line: Line, slip: _Slip, around: Surroundings) -> Diagnostic:
    span = Span(line.number, line.column, line.number, line.column + (slip.length or len(line.text)))
    severity: Severity = "error" if slip.sure else "warning"
    return Diagnostic(code, slip.message, span, around.address, slip.help, severity, slip.replacement)


def _opening(text: str) -> tuple[str, str, bool] | None:
    """The marker or heading that the line starts with, the words after it, and whether it is a heading."""
    if spans := leading_markers(text):
        return text[: spans[0][1]], text[spans[-1][1] :].lstrip(), False
    if heading := section_heading(text):
        return text[: heading.title_start].strip(), text[heading.title_start :], True
    return None


def _swallowed(text: str, previous: str, starts: bool, touches: bool, around: Surroundings) -> _Slip | None:
    if not (starts or around.rules_follow) or not (opening := _opening(text)):
        return None
    printed, words, is_heading = opening
    capital = words[:1].isupper()
    if is_heading:
        looks_new = starts and bool(words) and not previous.endswith((":", ";", "and", "or"))
    elif around.comes_next(printed):
        looks_new = (starts or capital) and not _CITATION_GOES_ON.match(words)
    else:
        looks_new = starts and capital and around.rules_follow
    if not (touches or looks_new):
        return None
    sure = touches or (starts and capital and around.rules_follow)
    return _Slip(_no_blank(printed, around), f"put a blank line above it; {_IF_PROSE}", sure, len(printed))


def _swallowed_by_formal(text: str, previous: str, around: Surroundings) -> _Slip | None:
    if not (opening := _opening(text)):
        return None
    printed, words, is_heading = opening
    if words[:1].isupper() and (previous.endswith(_ITEM_ENDS) if is_heading else around.comes_next(printed)):
        sure = around.rules_follow or not is_heading
        return _Slip(_no_blank(printed, around), "put a blank line above it", sure, len(printed))
    return None


def _malformed(text: str, around: Surroundings) -> _Slip | None:
    """A paragraph that nearly opens a provision, and has rules below it."""
    if (match := _NEAR_MARKER.match(text)) and leading_markers(match[1]) and around.comes_next(match[1]):
        help, sure = f'start the line with "{match[1]}" and a space', True
    elif match := _NEAR_HEADING.fullmatch(text):
        help, sure = f'write a heading as "§ {match[1]}. Title."', False
    else:
        return None
    message = f'"{match[1]}" opens no provision here, so the rules below are read as part of {cite(around.address)}'
    return _Slip(message, f"{help}; {_IF_PROSE}", sure)


def _no_blank(printed: str, around: Surroundings) -> str:
    return f'"{printed}" has no blank line above it, so it is read as part of {cite(around.address)}'


def _is_sentence(text: str) -> bool:
    return text.rstrip('"”)').endswith((".", ";", ",", ":"))


def _mistyped(text: str, starts: bool, set_off: bool, on_marker_line: bool) -> _Slip | None:
    """`starts` says that no sentence runs on into the line; `set_off`, that it stands where a formal line would."""
    if ":" in text and (match := (on_marker_line and FORMAL.match(text)) or _EMBEDDED.search(text)):
        return _Slip(f'"{match[1]}:" does not start its line, so it is read as prose', "start a new line with it", True)
    if not (starts or set_off):
        return None
    match = _LABELLED.match(text)
    slip = _wrong_label(match, starts, set_off, on_marker_line) if match else None
    return slip or (_no_colon(text, set_off) if starts and not on_marker_line else None)


def _wrong_label(match: re.Match[str], starts: bool, set_off: bool, on_marker_line: bool) -> _Slip | None:
    word, sentence = match[1], _is_sentence(match.string)
    has_colon = match[0][-1] != ";"
    unindented = f'"{word}:" is not indented below the line that it belongs to'
    if word in _SUBORDINATE and has_colon and (starts or word == "ask" or not sentence):
        return _Slip(unindented, "indent it deeper than that line", set_off or not sentence)
    if not (starts or (has_colon and not sentence and match.end() < len(match.string))):
        return None
    message = f'"{match[0]}" is not a keyword, so this line is read as prose'
    if keyword := _keyword_like(word):
        # "Exemptions: Farms are exempt." and "(a) Rules: ..." are the law's own catchlines.
        is_catchline = not word.islower() and (on_marker_line or (keyword != word.lower() and sentence and not set_off))
        if is_catchline or (sentence and not has_colon):
            return None
        sure = (word.islower() or not sentence) and (set_off or word.islower() or keyword not in _ALSO_IN_PROSE)
        return _Slip(message, f'write "{keyword}:"', sure, match.end(), f"{keyword}:")
    if word.islower() and has_colon and starts and set_off and match.end() < len(match.string):
        if word in _PLAIN_WORDS:
            return _Slip(unindented, "indent it deeper than that line", not sentence)
        if word == "list":
            return _Slip(message, 'name one item too, as in "list: signs, each a sign"', not sentence)
        return _Slip(message, "use one of the language's keywords", not sentence)
    return None


def _no_colon(text: str, set_off: bool) -> _Slip | None:
    match = _KEYWORD_FIRST.match(text)
    if not match:
        return None
    keyword, sentence = match[1], _is_sentence(text)
    if (set_off or not sentence) if keyword.islower() else (set_off and not sentence and _FORMAL_WORDS.search(text)):
        message = f'"{keyword}" has no colon after it, so this line is read as prose'
        return _Slip(message, f'write "{keyword.lower()}:"', keyword.islower() and set_off and not sentence)
    return None


def _detached(line: Line, formal: Block, touches: bool) -> _Slip | None:
    """The first line after a formal one, which may have been meant to go on with it."""
    text = line.text
    if text[0] == "|" and (touches or formal.keyword == "table") and (touches or line.column >= formal.lines[0].column):
        sure = True
    elif _CLAUSE.match(text) and (touches or text[0].islower() or line.column == formal.lines[0].column):
        if not (touches or text[0].islower() or (text.lower().startswith(_TELLING_CLAUSES) and not _is_sentence(text))):
            return None
        sure = (text[0].islower() and (touches or not _is_sentence(text))) or (touches and not _is_sentence(text))
    elif touches:
        sure = not text[0].isupper()
    else:
        return None
    message = f'this line is not indented deeper than the "{formal.keyword}:" above it, so it is read as prose'
    return _Slip(message, "indent it deeper" + (", or put a blank line above it" if touches and not sure else ""), sure)


@lru_cache(maxsize=1024)
def _keyword_like(word: str) -> str | None:
    return nearest(word, (*RESERVED, "ordinance"), 0.74) if len(word) <= 12 else None


def escape(text: str, *, after_marker: bool = False) -> str:
    r"""A line of the law's words, with a backslash if it could be read, or queried, as anything but prose.

    >>> print(escape("(10) feet"), escape("Ten feet"))
    \(10) feet Ten feet
    """
    anywhere = (
        text.startswith(("\\", "|"))
        or FORMAL.match(text)
        or NEW_MARKER.match(text)
        or leading_markers(text, past_999=True)
    )
    at_start = (
        text.startswith("#")
        or section_heading(text)
        or is_division(text)
        or (text[:1].islower() and _CLAUSE.match(text))
    )
    needed = anywhere or (at_start and not after_marker) or _mistyped(text, True, True, after_marker)
    return f"\\{text}" if needed else text
