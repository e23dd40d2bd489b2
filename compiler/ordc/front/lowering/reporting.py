"""Where lowering has got to in the text, and the faults that it has found there."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from fractions import Fraction
from typing import Self, TypeVar

from ordc.base.diagnostics import Diagnostic, Severity, Span, cite
from ordc.front.linking.layout import Layout
from ordc.front.syntax.parser import Parsed
from ordc.front.syntax.tree import Formal
from ordc.graph.nodes import Origin
from ordc.graph.units import NUMBER, Unit
from ordc.text.document.model import Document

Item = TypeVar("Item")
Lowered = TypeVar("Lowered")
Figure = TypeVar("Figure", Fraction, date)


class Abandoned(Exception):
    """The line being lowered has a fault that is already reported."""


def lineage(document: Document, address: str) -> list[str]:
    """A provision, each one above it, and last the empty address."""
    found = [address]
    while address:
        found.append(address := document.by_address[address].parent)
    return found


class Reporter:
    def __init__(self, document: Document, parsed: Parsed, layout: Layout) -> None:
        self.document = document
        """The outline of all the sources."""
        self.layout = layout
        self._faulty = {above for line in parsed.failed for above in lineage(document, line.address)}
        self.diagnostics: list[Diagnostic] = []
        self.address = ""
        """Of the line being lowered."""
        self._line: Formal | None = None
        self.figures: dict[Span, tuple[Formal, Fraction | date]] = {}
        """The numbers and dates that are written out, and their lines."""
        self._cell: tuple[Span, str] | None = None
        """The place and the words of the printed cell that is being read."""
        self.bare_unit = NUMBER
        """That of a number which is written without one."""
        self._lines = {line.number: line for statement in document.statements for line in statement.lines}

    def each_line(self, formals: Iterable[Formal], lower: Callable[[Self, Formal], Lowered]) -> list[Lowered]:
        """Lower line after line, passing over those with a fault."""
        lowered = []
        for formal in formals:
            self._line, self.address = formal, formal.address
            try:
                lowered.append(lower(self, formal))
            except Abandoned:
                self._faulty.update(lineage(self.document, formal.address))
        return lowered

    @property
    def line(self) -> Formal:
        """The one being lowered."""
        assert self._line
        return self._line

    def each(self, items: Iterable[Item], lower: Callable[[Self, Item], Lowered]) -> list[Lowered]:
        """Lower every part of a line, so that all its faults are reported before it is abandoned."""
        lowered, whole = [], True
        for item in items:
            try:
                lowered.append(lower(self, item))
            except Abandoned:
                whole = False
        if not whole:
            raise Abandoned
        return lowered

    def report(
        self,
        code: str,
        message: str,
        span: Span,
        help: str,
        *,
        severity: Severity = "error",
        replacement: str | None = None,
    ) -> Abandoned:
        span, replacement = (self._cell[0], None) if self._cell else (span, replacement)
        self.diagnostics.append(Diagnostic(code, message, span, self.address, help, severity, replacement))
        return Abandoned()

    @contextmanager
    def trying(self) -> Iterator[None]:
        """A fault meanwhile ends the block, and is not reported."""
        known = len(self.diagnostics)
        try:
            yield
        except Abandoned:
            del self.diagnostics[known:]

    def has_fault_in(self, addresses: Iterable[str]) -> bool:
        """Whether a line in these provisions was given up, so that what seems to be absent may not be."""
        return any(address in self._faulty for address in addresses)

    def wording(self, span: Span) -> str:
        if self._cell:
            return self._cell[1][span.column - 1 : span.end_column - 1]
        if span.line == span.end_line:
            line = self._lines[span.line]
            return line.text[span.column - line.column : span.end_column - line.column]
        lines = (self._lines[number] for number in range(span.line, span.end_line + 1) if number in self._lines)
        return " ".join(
            line.text[
                span.column - line.column if line.number == span.line else 0 :
                span.end_column - line.column if line.number == span.end_line else None
            ]
            for line in lines
        )  # fmt: skip

    def origin(self, span: Span) -> Origin:
        place = self._cell[0] if self._cell else span
        return Origin(self.address, place, self.wording(span), self.layout.file_at(place))

    @contextmanager
    def reading(self, span: Span, words: str, unit: Unit = NUMBER) -> Iterator[Span]:
        """Meanwhile, what is lowered was parsed from `words`, and stands for the printed cell at `span`."""
        self._cell, self.bare_unit = (span, words), unit
        try:
            yield Span(span.line, 1, span.line, len(words) + 1)
        finally:
            self._cell, self.bare_unit = None, NUMBER

    @property
    def is_reading(self) -> bool:
        return self._cell is not None

    def note_figure(self, span: Span, value: Figure) -> Figure:
        if self._line and not self._cell:
            self.figures[span] = (self._line, value)
        return value

    def cite(self, address: str) -> str:
        return cite("" if address in self.layout.roots else address)
