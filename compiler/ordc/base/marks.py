"""Stretches of printed words that carry something, such as a link."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Protocol, TypeVar

from ordc.base.diagnostics import Span

T = TypeVar("T")


class _Line(Protocol):
    @property
    def number(self) -> int: ...
    @property
    def column(self) -> int: ...
    @property
    def text(self) -> str: ...


def placed(lines: Sequence[_Line], spans: Iterable[tuple[Span, T]]) -> list[tuple[int, int, T]]:
    """Where each span starts and ends once the lines are joined by spaces. One that runs past them is left out."""
    starts = accumulate((len(line.text) + 1 for line in lines), initial=0)
    shifts = {line.number: start - line.column for line, start in zip(lines, starts, strict=False)}
    return [
        (shifts[span.line] + span.column, shifts[span.end_line] + span.end_column, carried)
        for span, carried in spans
        if span.line in shifts and span.end_line in shifts
    ]


def pieces(text: str, marks: Iterable[tuple[int, int, T]], start: int, end: int) -> Iterator[tuple[str, T | None]]:
    """The text from `start` to `end`, cut at each mark. Of two marks that overlap, the earlier is kept.

    >>> list(pieces("see § 2 now", [(4, 7, "link")], 0, 11))
    [('see ', None), ('§ 2', 'link'), (' now', None)]
    """
    for first, last, carried in sorted(marks, key=lambda mark: mark[:2]):
        if start <= first < last <= end:
            if start < first:
                yield text[start:first], None
            yield text[first:last], carried
            start = last
    if text[start:end]:
        yield text[start:end], None
