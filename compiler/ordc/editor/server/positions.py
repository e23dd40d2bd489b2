"""An open file as the editor counts it: lines from 0, and columns in the units of its encoding, usually UTF-16."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

from lsprotocol import types
from pygls.workspace import PositionCodec

from ordc.base.diagnostics import Span
from ordc.editor.edits import Edit, Edited
from ordc.editor.source import Source

_LINE_END = re.compile(r"\r\n?")


@dataclass(frozen=True)
class Buffer:
    source: Source
    codec: PositionCodec
    line_end: str

    @cached_property
    def lines(self) -> list[str]:
        return self.source.text.split("\n")

    def changed(self, change: types.TextDocumentContentChangeEvent) -> Buffer:
        if not isinstance(change, types.TextDocumentContentChangePartial):
            return opened(change.text, self.source.path, self.codec)
        text = Edited(self.lines, [Edit(self.span(change.range), _LINE_END.sub("\n", change.text))]).text
        return Buffer(Source(text, self.source.path), self.codec, self.line_end)

    def cursor(self, position: types.Position) -> Span:
        """A place past the end of its line, or of the file, is taken to be at that end."""
        number = min(position.line + 1, len(self.lines))
        line, units = self.lines[number - 1], position.character
        column = len(line) if position.line >= len(self.lines) else min(units, len(line))
        while position.line < len(self.lines) and (over := self.codec.client_num_units(line[:column]) - units) > 0:
            column -= max(1, over // 4)
        return Span(number, column + 1, number, column + 1)

    def span(self, range: types.Range) -> Span:
        return self.cursor(range.start).through(self.cursor(range.end))

    def character(self, line: int, column: int) -> int:
        before = self.lines[line - 1][: column - 1] if line <= len(self.lines) else ""
        return len(before) if before.isascii() else self.codec.client_num_units(before)

    def position(self, line: int, column: int) -> types.Position:
        return types.Position(max(line - 1, 0), self.character(line, column))

    def line_end_position(self, line: int) -> types.Position:
        return self.position(line, len(self.lines[line - 1]) + 1)

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(span.line, span.column), self.position(span.end_line, span.end_column))

    def text_edit(self, edit: Edit) -> types.TextEdit:
        return types.TextEdit(self.range(edit.span), edit.text.replace("\n", self.line_end))


def opened(text: str, path: str, codec: PositionCodec) -> Buffer:
    ending = re.search(r"\r\n|\r|\n", text)
    return Buffer(Source(_LINE_END.sub("\n", text), path), codec, ending[0] if ending else "\n")
