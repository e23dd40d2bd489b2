"""What each stretch of a source is, for colouring it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ordc.base.diagnostics import Span
from ordc.editor.references import lines_at
from ordc.editor.source import Source
from ordc.front.syntax.lexer import Lexeme
from ordc.graph.values import key_of
from ordc.text.document.blocks import NEW_MARKER
from ordc.text.document.model import Line, Paragraph, Statement

Role = Literal[
    "comment", "heading", "marker", "term", "citation", "keyword", "operator",
    "fact", "definition", "outcome", "number", "unit", "choice", "words",
]  # fmt: skip

_BY_TOKEN: dict[str, Role] = {
    "NUMBER": "number", "DATE": "number", "UNIT": "unit", "NEW_UNIT": "unit", "STRING": "choice",
    "ADDRESS": "citation", "TEXT": "words", "LINE": "words", "WORDS": "choice", "TIME": "number", "YEARLY": "number",
    "NTH": "number", "DAY": "number", "ITEM": "fact", "SOURCE": "citation",
}  # fmt: skip
_BY_DECLARATION: dict[str, Role] = {"define": "definition", "outcome": "outcome", "require": "outcome"}
_LABEL = re.compile(r"\s*([a-z]+:)")
_IN_TEXT_LINE = re.compile(r'(?P<choice>"[^"]*")|(?P<keyword>^[a-z]+:|\bbecause:|(?<=" )(?:means|in)\b)')


class Highlight(NamedTuple):
    span: Span
    role: Role


def highlights(source: Source) -> list[Highlight]:
    """In order, each within one line, and none overlapping another."""
    found = [*_of_outline(source), *(each for line in source.document.statements for each in _of_formal(source, line))]
    kept: list[Highlight] = []
    for each in sorted(found, key=lambda each: (each.span.line, each.span.column)):
        is_clear = not kept or (kept[-1].span.line, kept[-1].span.end_column) <= (each.span.line, each.span.column)
        if is_clear and each.span.column < each.span.end_column:
            kept.append(each)
    return kept


def _of_outline(source: Source) -> Iterator[Highlight]:
    document = source.document
    for number, saved in enumerate(document.lines, 1):
        line = Line(number, len(saved) - len(saved.lstrip()) + 1, saved.strip())
        if line.text.startswith("#"):
            yield Highlight(line.span, "comment")
        elif line.text.startswith("\\"):
            yield Highlight(Line(number, line.column, "\\").span, "comment")
        elif new := NEW_MARKER.match(line.text):
            yield Highlight(Line(number, line.column, new[0]).span, "marker")
    for number in {line.number for value in document.header.values() for line in value}:
        if label := _LABEL.match(document.lines[number - 1]):
            yield Highlight(Line(number, label.start(1) + 1, label[1]).span, "keyword")
    yield from (Highlight(division.heading.span, "heading") for division in document.divisions)
    for provision in document.provisions:
        if provision.depth:
            yield Highlight(provision.marker.span, "marker")
        else:
            number = provision.marker.number
            yield Highlight(Line(number, 1, document.lines[number - 1]).span, "heading")
        terms = (part for part in provision.body if isinstance(part, Paragraph) and part.kind == "term")
        yield from (Highlight(term.lines[0].span, "term") for term in terms)
    for citation in source.citations:
        spans = (target.span for target in (*citation.parents, *citation.targets))
        yield from (Highlight(span, "citation") for span in spans if span.line == span.end_line)


def _of_formal(source: Source, statement: Statement) -> Iterator[Highlight]:
    tokens = source.scan(statement).tokens
    rows = {token.span.line for token in tokens if token.type == "ROW"}
    for token in tokens:
        role = _role(source, token, token.span.line in rows)
        yield from (Highlight(line.span, role) for line in lines_at(statement, token.span))
    for line in () if tokens else statement.lines:
        for match in _IN_TEXT_LINE.finditer(line.text):
            span = Line(line.number, line.column + match.start(), match[0]).span
            yield Highlight(span, "choice" if match["choice"] else "keyword")


def _role(source: Source, token: Lexeme, in_row: bool) -> Role:
    if token.type == "NAME":
        if declared := source.names.get(key_of(token.text)):
            return _BY_DECLARATION.get(declared[1].keyword, "fact")
        return "choice" if in_row else "fact"
    return _BY_TOKEN.get(token.type) or ("keyword" if re.search(r"\w", token.text) else "operator")
