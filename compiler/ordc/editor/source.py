"""One version of a source's text, and what can be read from it without compiling. Each part is read on demand."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ordc.base.diagnostics import Diagnostic, SourceError, in_order
from ordc.front.syntax.declared import declared_name
from ordc.front.syntax.lexer import Lexeme, Vocabulary
from ordc.front.syntax.parser import lark_parser, parse_statement, vocabulary_of
from ordc.front.syntax.tree import Formal
from ordc.graph.values import key_of
from ordc.text.document.citations import citations
from ordc.text.document.model import RULE_KEYWORDS, Citation, Document, Line, Statement
from ordc.text.document.reader import read_document


class Scanned(NamedTuple):
    tokens: list[Lexeme]
    """As far as the line could be read."""
    formal: Formal | None = None
    faults: tuple[Diagnostic, ...] = ()


@dataclass(eq=False)
class Source:
    text: str
    path: str
    _scanned: dict[tuple[Line, ...], Scanned] = field(default_factory=dict, repr=False)

    @cached_property
    def _read(self) -> tuple[Document, list[Diagnostic]]:
        return read_document(self.text, self.path)

    @property
    def document(self) -> Document:
        return self._read[0]

    @property
    def layout_faults(self) -> list[Diagnostic]:
        return self._read[1]

    @cached_property
    def citations(self) -> tuple[Citation, ...]:
        return citations(self.document)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return vocabulary_of(self.document.statements)

    @cached_property
    def declarations(self) -> Mapping[str, Statement]:
        """The line that first declares each name, by its key."""
        found: dict[str, Statement] = {}
        for statement in self.document.statements:
            if name := declared_name(statement)[0]:
                found.setdefault(key_of(name), statement)
        return found

    def statement_at(self, line: int) -> Statement | None:
        statements = self.document.statements
        index = bisect_right(statements, line, key=lambda statement: statement.lines[0].number) - 1
        return statements[index] if index >= 0 and line <= statements[index].lines[-1].number else None

    def scan(self, statement: Statement) -> Scanned:
        """A line about the printed words, such as an erratum, has no tokens."""
        if statement.keyword not in RULE_KEYWORDS:
            return Scanned([])
        if statement.lines not in self._scanned:
            tokens: list[Lexeme] = []
            try:
                scanned = Scanned(tokens, parse_statement(statement, self.vocabulary, lark_parser(), tokens))
            except SourceError as error:
                scanned = Scanned(tokens, None, error.diagnostics)
            self._scanned[statement.lines] = scanned
        return self._scanned[statement.lines]

    def revised(self, text: str) -> Source:
        """Another version that declares the same names, so that a line which has not moved need not be read again."""
        return Source(text, self.path, self._scanned)

    def refusal(self, faults: Iterable[Diagnostic]) -> SourceError:
        return SourceError(in_order(faults), self.path, self.document.lines)

    def require_readable(self) -> None:
        """A source that is misread cannot safely be rewritten. Other errors, such as an unknown name, do no harm."""
        unparsed = [fault for statement in self.document.statements for fault in self.scan(statement).faults]
        if errors := [fault for fault in (*self.layout_faults, *unparsed) if fault.severity == "error"]:
            raise self.refusal(errors)
