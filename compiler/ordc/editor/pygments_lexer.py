"""Highlights `.ord` sources in documentation, by the same reading of them as the editor's."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pygments.lexer import Lexer
from pygments.token import Comment, Generic, Keyword, Name, Number, Operator, String, Text

if TYPE_CHECKING:
    from pygments.token import _TokenType

_TOKENS = {
    "comment": Comment.Single,
    "heading": Generic.Heading,
    "marker": Generic.Strong,
    "term": Generic.Strong,
    "citation": Name.Label,
    "keyword": Keyword,
    "operator": Operator,
    "fact": Name.Variable,
    "definition": Name.Variable,
    "outcome": Name.Function,
    "number": Number,
    "unit": Keyword.Type,
    "choice": String,
    "words": String.Doc,
}


class OrdLexer(Lexer):
    name = "Ordinance"
    aliases = ["ord"]  # noqa: RUF012
    filenames = ["*.ord"]  # noqa: RUF012

    def get_tokens_unprocessed(self, text: str) -> Iterator[tuple[int, _TokenType, str]]:
        # Pygments loads every plug-in to list them, so the compiler is imported only when it is needed.
        from ordc.editor.edits import line_starts
        from ordc.editor.highlighting import highlights
        from ordc.editor.source import Source

        starts, position = line_starts(text.split("\n")), 0
        for span, role in highlights(Source(text, "")):
            start, end = (starts[span.line - 1] + column - 1 for column in (span.column, span.end_column))
            if position < start:
                yield position, Text, text[position:start]
            yield start, _TOKENS[role], text[start:end]
            position = end
        if position < len(text):
            yield position, Text, text[position:]
