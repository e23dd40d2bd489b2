"""Changes to a text, and where its places end up after them."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from ordc.base.diagnostics import Span
from ordc.text.document.model import Line


class Edit(NamedTuple):
    span: Span
    text: str


class Edited:
    """`lines` with edits made, none of which may overlap another."""

    def __init__(self, lines: Sequence[str], edits: Iterable[Edit]) -> None:
        self._old_starts = line_starts(lines)
        old, parts, position = "\n".join(lines), [], 0
        self._ends, self._growth = [0], [0]
        for span, words in sorted(edits):
            start, end = self._offset(span.line, span.column), self._offset(span.end_line, span.end_column)
            parts += [old[position:start], words]
            position = end
            self._ends.append(end)
            self._growth.append(self._growth[-1] + len(words) - (end - start))
        self.text = "".join([*parts, old[position:]])
        self._new_starts = line_starts(self.text.split("\n"))

    def _offset(self, line: int, column: int) -> int:
        return self._old_starts[line - 1] + column - 1

    def _position(self, line: int, column: int) -> tuple[int, int]:
        offset = self._offset(line, column)
        offset += self._growth[bisect_right(self._ends, offset) - 1]
        line = bisect_right(self._new_starts, offset)
        return line, offset - self._new_starts[line - 1] + 1

    def moved(self, span: Span) -> Span:
        """Where a span of the old text stands in the new."""
        return Span(*self._position(span.line, span.column), *self._position(span.end_line, span.end_column))


def line_starts(lines: Sequence[str]) -> list[int]:
    return [0, *accumulate(len(line) + 1 for line in lines[:-1])]


def span_in(lines: Sequence[Line], start: int, end: int) -> Span:
    """The place of some characters of `lines`, counted as if these were joined by single spaces."""
    starts = line_starts([line.text for line in lines])
    first, last = (bisect_right(starts, offset) - 1 for offset in (start, max(start, end - 1)))
    return Span(
        lines[first].number,
        lines[first].column + start - starts[first],
        lines[last].number,
        lines[last].column + end - starts[last],
    )


def text_at(lines: Sequence[str], span: Span) -> str:
    """Exactly as saved, line breaks and all."""
    before_last = lines[span.line - 1 : span.end_line - 1]
    return "\n".join([*before_last, lines[span.end_line - 1][: span.end_column - 1]])[span.column - 1 :]


def encloses(outer: Span, inner: Span) -> bool:
    starts_first = (outer.line, outer.column) <= (inner.line, inner.column)
    return starts_first and (inner.end_line, inner.end_column) <= (outer.end_line, outer.end_column)
