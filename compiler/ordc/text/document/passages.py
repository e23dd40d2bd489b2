"""The printed words, a paragraph at a time, in the form that the checks search."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import accumulate

from ordc.base.diagnostics import Span
from ordc.base.files import plain
from ordc.text.document.apparatus import law_in, opens_back_matter
from ordc.text.document.model import Document, Line, Paragraph, Provision

_RUNS_IN = re.compile(r"[\w-]")
_RUNS_ON = re.compile(r"[\w(\[]|[-.]\d")


@dataclass(slots=True, eq=False)
class Passage:
    """`text` has straight quotes and no notes; a position in it maps back to the source."""

    provision: Provision | None
    kind: str
    """`title`, or the kind of the paragraph."""
    lines: tuple[Line, ...]
    text: str
    _starts: list[int] | None = field(default=None, repr=False)

    @property
    def address(self) -> str:
        return self.provision.address if self.provision else ""

    def span(self, start: int, end: int) -> Span:
        line, column = self._position(start)
        end_line, end_column = self._position(max(start, end - 1))
        return Span(line, column, end_line, end_column + 1)

    def _position(self, offset: int) -> tuple[int, int]:
        if len(self.lines) == 1:
            return self.lines[0].number, self.lines[0].column + offset
        if self._starts is None:
            self._starts = [0, *accumulate(len(line.text) + 1 for line in self.lines[:-1])]
        index = bisect_right(self._starts, offset) - 1
        return self.lines[index].number, self.lines[index].column + offset - self._starts[index]


def passages(document: Document) -> list[Passage]:
    """Those of the preamble and the divisions, then each provision's."""
    outside = [*document.preamble, *(part for division in document.divisions for part in division.body)]
    found = [_passage(None, part) for part in outside if isinstance(part, Paragraph)]
    at_the_back = False
    for provision in document.provisions:
        is_table = provision.address == provision.instrument and opens_back_matter(provision.title)
        at_the_back = is_table or (at_the_back and provision.depth > 0)
        if provision.heading:
            found.append(Passage(provision, "title", (provision.heading,), law_in(plain(provision.title))))
        for part in provision.body:
            if isinstance(part, Paragraph):
                at_the_back = at_the_back or opens_back_matter(part.lines[0].text)
                found += () if at_the_back else (_passage(provision, part),)
    return found


def _passage(provision: Provision | None, paragraph: Paragraph) -> Passage:
    lines = paragraph.lines
    return Passage(provision, paragraph.kind, lines, law_in(plain(paragraph.text if lines[1:] else lines[0].text)))


def printed(document: Document, span: Span) -> str:
    """The words at a place in the source, on one line."""
    first, last = document.lines[span.line - 1], document.lines[span.end_line - 1]
    if span.line == span.end_line:
        return " ".join(first[span.column - 1 : span.end_column - 1].split())
    later = (line.strip() for line in (*document.lines[span.line : span.end_line - 1], last[: span.end_column - 1]))
    kept = [first[span.column - 1 :], *(line.removeprefix("\\") for line in later if not line.startswith("#"))]
    return " ".join(" ".join(kept).split())


def folded(words: str) -> str:
    """For comparing quoted words with printed ones."""
    return " ".join(plain(words).replace("§", "§ ").lower().split())


def contains(words: str, part: str) -> bool:
    """Whether `part` stands whole in `words`, and is not just the start of a longer word or address.

    >>> contains("see § 4-1(a).", "§ 4-1(a)"), contains("see § 4-1(a).", "§ 4-1"), contains("see § 4-12.", "§ 4-1")
    (True, False, False)
    """
    start = words.find(part)
    while start >= 0 and (_RUNS_IN.match(words[start - 1 : start]) or _RUNS_ON.match(words, start + len(part))):
        start = words.find(part, start + 1)
    return start >= 0
