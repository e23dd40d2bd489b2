"""The one layout of a source. It moves lines sideways and spaces them out; it never breaks or joins them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile

from ordc.base.diagnostics import Diagnostic, Span
from ordc.base.tables import aligned
from ordc.editor.sameness import first_difference, trimmed
from ordc.editor.source import Source
from ordc.text.document.blocks import Block, split_blocks
from ordc.text.document.header import SETTINGS
from ordc.text.document.model import Paragraph, Provision, Statement

STEP = 2

_CLAUSES = (
    "when", "unless", "despite", "subject to", "otherwise", "that", "given", "expect", "as of",
    "as printed", "as printed in",
)  # fmt: skip
_OF_A_CHOICE = ("label:", "hint:", "same as:")
_OWN_CLAUSE = {"require": "that ", "erratum": "because:", "dismiss": "because:"}
"""No token starts these: the comma before "that" is on the line above, and the others are not parsed."""
_SET_OFF = frozenset(["ordinance", "example", "claim"])
_LABEL = re.compile(r"([a-z]+(?: [a-z]+){0,2}) ?: ?(?=.)")
_SETTING = re.compile(f"({'|'.join(SETTINGS)}) ?:")


@dataclass(slots=True)
class _Row:
    """A line that is neither blank nor a comment."""

    number: int
    indent: int
    text: str
    blank_above: bool = False


def formatted(source: Source) -> str:
    """Raises `SourceError` if the source cannot be read, or if its layout cannot change without its meaning."""
    source.require_readable()
    # Words can go back to a section after its list only if they stand to the left of its markers.
    line = 1
    for margin in (0, STEP):
        text = _written(source.document.lines, list(_Layout(source, margin).rows()))
        if text == source.text or not (line := first_difference(source, source.with_text(text))):
            return text
    message = "the standard layout would change how this line is read, so nothing was changed"
    help = "check that it is indented as far as the provision that it belongs to, with a blank line above it"
    raise source.refusal([Diagnostic("unsafe-layout", message, Span(line, 1, line + 1, 1), help=help)])


class _Layout:
    def __init__(self, source: Source, margin: int) -> None:
        self.source, self.margin = source, margin
        document = source.document
        self.lines = document.lines
        self.statements = {statement.span.line: statement for statement in document.statements}
        self.queried = {fault.span.line for fault in source.layout_faults if fault.span}
        self.owners: dict[int, Provision] = {}
        self.table_rows: set[int] = set()
        parts = [*document.preamble, *(part for division in document.divisions for part in division.body)]
        for provision in document.provisions:
            self.owners.setdefault(provision.marker.number, provision)
            for part in provision.body:
                self.owners.setdefault(part.lines[0].number, provision)
            parts += provision.body
        for part in parts:
            if isinstance(part, Paragraph) and part.kind == "table":
                self.table_rows.update(line.number for line in part.lines)

    def rows(self) -> Iterator[_Row]:
        blocks = split_blocks(self.lines)
        apart = self._set_apart(blocks)
        for index, block in enumerate(blocks):
            rows = self._formal(block, index in apart) if block.kind == "formal" else self._words(block)
            before = blocks[index - 1]
            in_run = block.kind == before.kind == "formal" and _SET_OFF.isdisjoint((block.keyword, before.keyword))
            stays_touching = block.kind == "prose" and not block.after_blank
            rows[0].blank_above = index > 0 and not in_run and not stays_touching
            yield from rows

    def _set_apart(self, blocks: Sequence[Block]) -> set[int]:
        """The examples and claims that close a section. They belong to no provision, so they stand at the margin."""
        apart, closes = set(), True
        for index, block in reversed(list(enumerate(blocks))):
            if block.keyword not in _SET_OFF:
                closes = block.kind == "heading" or (block.kind == "prose" and not self._owner(block))
            elif closes:
                apart.add(index)
        return apart

    def _owner(self, block: Block) -> Provision | None:
        return self.owners.get((block.markers or block.lines)[0].number) if block.markers or block.lines else None

    def _indent(self, owner: Provision | None) -> int:
        return self.margin + STEP * (owner.depth - 1) if owner and owner.depth else 0

    def _words(self, block: Block) -> list[_Row]:
        numbers = sorted({*(line.number for line in (*block.markers, *block.lines)), *block.escaped})
        owner = self._owner(block)
        rows = [_Row(number, self._indent(owner), trimmed(self.lines[number - 1])) for number in numbers]
        if block.kind == "marked":
            length = block.markers[-1].span.end_column - block.markers[0].column
            rows[0].text = f"{rows[0].text[:length]} {trimmed(rows[0].text[length:])}".rstrip(" ")
        for row in rows[block.kind != "prose" :]:
            # Indentation is all that shows the nesting of unaddressed items, or that a line was meant to be formal.
            if owner and (row.number in self.queried or (block.kind == "prose" and numbers[0] in block.escaped)):
                row.indent += max(0, self._saved_indent(row.number) - self._saved_indent(owner.marker.number))
        _align([row if row.number in self.table_rows and row.text[0] == "|" else None for row in rows], formal=False)
        return rows

    def _saved_indent(self, number: int) -> int:
        line = self.lines[number - 1].expandtabs(8)
        return line.index(trimmed(line))

    def _formal(self, block: Block, apart: bool) -> list[_Row]:
        owner = self._owner(block)
        indent = self._indent(owner) + STEP if owner and not apart else 0
        rows = [_Row(line.number, indent, _tidied(self.lines[line.number - 1])) for line in block.lines]
        statement = self.statements.get(rows[0].number)
        depths = self._depths(statement) if statement else _header_depths(rows)
        for row in rows:
            row.indent += STEP * depths[row.number][0]
            if depths[row.number][1] and (label := _LABEL.match(row.text)):
                row.text = f"{label[1]}: {row.text[label.end() :]}"
        if block.keyword in ("table", "example"):
            _align([row if row.text[0] == "|" else None for row in rows], formal=True)
        return rows

    def _depths(self, statement: Statement) -> Mapping[int, tuple[int, bool]]:
        """For each line, how many steps in it stands, and whether it opens a clause rather than goes on with one."""
        opening, brackets, depth = {}, {}, 0
        for token in self.source.scan(statement).tokens:
            depth -= token.type == "RPAR"
            opening[token.span.line, token.span.column] = "" if token.type in ("TEXT", "LINE", "NAME") else token.text
            brackets[token.span.line, token.span.column] = depth
            depth += token.type == "LPAR"
        found, clause, floor, choice = {statement.span.line: (0, True)}, 0, 1, 0
        for line in statement.lines[1:]:
            word = opening.get((line.number, line.column), "")
            is_row = statement.keyword == "table" and line.text[0] == "|"
            is_own = line.text.startswith(_OWN_CLAUSE.get(statement.keyword, ()))
            if word in _CLAUSES or word.endswith(":") or is_row or (is_own and not word and not clause):
                # Only their indentation tells the words of a choice from those of its fact.
                is_of_choice = 0 < choice < line.column and word in _OF_A_CHOICE
                choice = line.column if word == "choice:" else choice if is_of_choice else 0
                clause, floor = floor + is_of_choice, floor + (word == "reading:")
                found[line.number] = (clause, True)
            else:
                found[line.number] = (clause + 1 + brackets.get((line.number, line.column), 0), False)
        # What goes on with the first line must not pass for one of the clauses below it.
        runs_on = list(takewhile(lambda number: not found[number][1], list(found)[1:]))
        if len(runs_on) + 1 < len(found) and statement.keyword != "reading":
            found.update({number: (found[number][0] + 1, False) for number in runs_on})
        return found


def _header_depths(rows: Sequence[_Row]) -> Mapping[int, tuple[int, bool]]:
    settings = {row.number: (1, True) if _SETTING.match(row.text) else (2, False) for row in rows[1:]}
    return {rows[0].number: (0, True), **settings}


def _tidied(line: str) -> str:
    return re.sub(r"[ \t]+", " ", trimmed(line))


def _align(rows: Sequence[_Row | None], *, formal: bool) -> None:
    """None stands for a line that is no part of a table."""
    for _, run in groupby(rows, key=lambda row: row is None):
        table = [row for row in run if row]
        for row, text in zip(table, aligned([row.text for row in table], formal=formal), strict=True):
            row.text = text


def _written(lines: Sequence[str], rows: Sequence[_Row]) -> str:
    written: list[str] = []
    before = _Row(0, 0, "")
    for row in [*rows, _Row(len(lines) + 1, 0, "")]:
        between = [trimmed(line) for line in lines[before.number : row.number - 1]]
        written += [*_comments(between, before, row), " " * row.indent + row.text]
        before = row
    return "\n".join(written).strip("\n") + "\n"


def _comments(between: list[str], before: _Row, after: _Row) -> Iterator[str]:
    """What stands between two rows. A comment lines up with the row below it, unless it touches only the one above."""
    if not any(between):
        between = []
    if after.blank_above and all(between):
        between.insert(0, "")
    runs = [list(run) for _, run in groupby(between, key=bool)]
    for index, run in enumerate(runs):
        indent = before.indent if index == 0 and (len(runs) > 1 or not after.text) else after.indent
        yield from (" " * indent + comment for comment in run) if run[0] else [""]
