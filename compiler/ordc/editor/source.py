"""One version of a source's text, and what can be read from it without compiling. Each part is read on demand."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ordc.base.diagnostics import Diagnostic, SourceError, in_order
from ordc.front.syntax.declared import declared_item, declared_name
from ordc.front.syntax.lexer import Lexeme, Vocabulary
from ordc.front.syntax.parser import lark_parser, parse_statement, vocabulary_of
from ordc.front.syntax.tree import Formal
from ordc.graph.values import key_of
from ordc.text.document.citations import citations
from ordc.text.document.definitions import Definition, definitions
from ordc.text.document.model import RULE_KEYWORDS, Citation, Document, Line, Statement
from ordc.text.document.passages import Passage, passages
from ordc.text.document.reader import read_document

if TYPE_CHECKING:
    from ordc.editor.code import Code


class Scanned(NamedTuple):
    tokens: list[Lexeme]
    """As far as the line could be read."""
    formal: Formal | None = None
    faults: tuple[Diagnostic, ...] = ()


@dataclass(eq=False)
class Reading:
    """What a text says whichever sources stand beside it, and so need not be read again when they change."""

    document: Document
    faults: list[Diagnostic]

    @cached_property
    def passages(self) -> list[Passage]:
        return passages(self.document)

    @cached_property
    def terms(self) -> list[Definition]:
        return definitions(self.document, self.passages)

    @cached_property
    def declarations(self) -> Mapping[str, Statement]:
        found: dict[str, Statement] = {}
        for statement in self.document.statements:
            if name := declared_name(statement)[0]:
                found.setdefault(key_of(name), statement)
        return found

    @cached_property
    def items(self) -> Mapping[str, Statement]:
        """Each `list:` line, by the key of what it calls an item."""
        return {key_of(declared_item(each)): each for each in self.declarations.values() if each.keyword == "list"}


@dataclass(eq=False)
class Source:
    text: str
    path: str
    code: Code | None = field(default=None, repr=False)
    """The sources that it is read with. Without one it stands alone, whatever it uses."""
    _reading: Reading | None = field(default=None, repr=False)
    _scanned: dict[tuple[Line, ...], Scanned] = field(default_factory=dict, repr=False)

    @property
    def reading(self) -> Reading:
        self._reading = self._reading or Reading(*read_document(self.text, self.path))
        return self._reading

    @property
    def document(self) -> Document:
        return self.reading.document

    @property
    def layout_faults(self) -> list[Diagnostic]:
        return self.reading.faults

    @property
    def id(self) -> str:
        return self.document.setting("id")

    @cached_property
    def place(self) -> Path:
        """The same for every version of one file."""
        return Path(self.path).resolve()

    @cached_property
    def others(self) -> list[Source]:
        """Those whose names and provisions it can use."""
        return [each for each in self.code.seen_from(self) if each.place != self.place] if self.code else []

    @property
    def related(self) -> list[Source]:
        """Itself, and every source that may use a name or a provision that it can."""
        known = [*self.code.sources.values(), *self.code.users] if self.code else []
        return [self, *(each for each in known if each.place != self.place)]

    @cached_property
    def citations(self) -> tuple[Citation, ...]:
        return citations(self.document, [each.document for each in self.others])

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return self.code.vocabulary(self) if self.code else vocabulary_of(self.document.statements, [self.id])

    @property
    def declarations(self) -> Mapping[str, Statement]:
        """The line that first declares each name, by its key."""
        return self.reading.declarations

    @cached_property
    def names(self) -> Mapping[str, tuple[Source, Statement]]:
        """The same for every name that it can use. Its own come first."""
        found: dict[str, tuple[Source, Statement]] = {}
        for source in (self, *self.others):
            for key, statement in source.declarations.items():
                found.setdefault(key, (source, statement))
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

    def with_text(self, text: str) -> Source:
        return Source(text, self.path, self.code)

    def revised(self, text: str) -> Source:
        """Another version that declares the same names, so that a line which has not moved need not be read again."""
        return Source(text, self.path, self.code, None, self._scanned)

    def refusal(self, faults: Iterable[Diagnostic]) -> SourceError:
        return SourceError(in_order(faults), self.path, self.document.lines)

    def require_readable(self) -> None:
        """A source that is misread cannot safely be rewritten. Other errors, such as an unknown name, do no harm."""
        unparsed = [fault for statement in self.document.statements for fault in self.scan(statement).faults]
        if errors := [fault for fault in (*self.layout_faults, *unparsed) if fault.severity == "error"]:
            raise self.refusal(errors)
