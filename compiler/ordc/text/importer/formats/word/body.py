"""The paragraphs, tables and notes of a Word file, in order."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element

from ordc.text.importer.blocks import Block, Kind, Ledger, tidy
from ordc.text.importer.formats.grids import MAX_SPAN, Cell, continued, spread, table_blocks
from ordc.text.importer.formats.word.fields import Field, Fields
from ordc.text.importer.formats.word.lists import Numbering
from ordc.text.importer.formats.word.notes import Notes
from ordc.text.importer.formats.word.package import Package, R, W, child, number_in, value_of, within
from ordc.text.importer.formats.word.runs import DELETED, Runs, words_in
from ordc.text.importer.formats.word.styles import Styles

Embedded = Callable[[tuple[str, bytes] | None, int, Ledger], list[Block]]
"""Reads the name and content of a file that is printed within this one, at a paragraph."""

_TWIPS_IN_CHARACTER = 120
_DROPPED_CAPITAL = f"{W}pPr/{W}framePr[@{W}dropCap='drop']"


class Body:
    def __init__(self, package: Package, main: Element, ledger: Ledger, embedded: Embedded) -> None:
        self.ledger, self._package, self._embedded = ledger, package, embedded
        self.styles = Styles(package.xml("word/styles.xml"))
        self._numbering = Numbering(package.xml("word/numbering.xml"), self.styles)
        self.fields = Fields(self._numbering)
        self.open_fields: list[Field] = []
        self.table_style: str | None = None
        self.line, self._step = 0, 1
        self._paragraphs = sum(1 for _ in main.iter(W + "p"))
        self.notes = Notes(package, main)
        self.tables = 0
        """How many enclose what is being read."""
        self._carried = ""
        """The words of a paragraph whose end is deleted or hidden, which run into the next."""

    def blocks(self, parent: Element) -> Iterator[Block]:
        for each in parent:
            if each.tag == W + "p":
                yield from self._paragraph(each)
            elif each.tag == W + "tbl":
                yield from self._left_over()
                yield from self._table(each)
            elif each.tag == W + "altChunk":
                yield from self._embedded(self._package.related(each.get(R + "id")), self.line + 1, self.ledger)
            else:
                yield from self.blocks(each)
        if parent.tag in (W + "body", W + "tc", W + "txbxContent", W + "footnote", W + "endnote"):
            yield from self._left_over()

    def note(self, reference: Element) -> tuple[str, list[Block]]:
        """A footnote's mark, and its words to put after the paragraph, whose place they share."""
        if not self._step:
            self.ledger.cannot_read(self.line, "a note within a note was not read")
            return "", []
        mark, note = self.notes.take(reference)
        if note is None:
            return "", []
        line, fields, self.open_fields = self.line, self.open_fields, []
        step, self._step = self._step, 0
        blocks = list(self.blocks(note))
        self._step, self.open_fields = step, fields
        words = tidy(" ".join([mark, *(block.text for block in blocks if block.kind != "row")]))
        return mark, [Block(line, words, "note")] * bool(words) + [block for block in blocks if block.kind == "row"]

    def _left_over(self) -> Iterator[Block]:
        if words := tidy(self._carried):
            yield Block(self.line, words)
        self._carried = ""

    def _table(self, table: Element) -> list[Block]:
        outer, self.table_style = self.table_style, value_of(child(table, "tblPr"), "tblStyle")
        if self.styles.varies_by_cell(self.table_style):
            self.ledger.cannot_read(self.line + 1, "a table's style strikes or hides some cells; they are read as law")
        self.tables += 1
        rows: list[list[Cell]] = []
        for row in within(table, "tr"):
            rows += filter(None, [self._cells(row, rows[-1] if rows else [])])
        self.table_style, self.tables = outer, self.tables - 1
        return table_blocks(rows)

    def _cells(self, row: Element, above: list[Cell]) -> list[Cell]:
        properties = child(row, "trPr")
        if child(properties, "del") is not None:
            self._unprinted(row, "tracked deletions")
            return []
        cells: list[Cell] = [[] for _ in range(min(number_in(properties, "gridBefore", 0), MAX_SPAN))]
        for cell in within(row, "tc"):
            own = child(cell, "tcPr")
            span = min(number_in(own, "gridSpan", 1), MAX_SPAN)
            if child(own, "cellDel") is not None:
                self._unprinted(cell, "tracked deletions")
                blocks = []
            elif value_of(own, "vMerge", "continue") == "continue" and len(cells) < len(above):
                self._unprinted(cell, "hidden text")
                blocks = continued(above[len(cells)], self.ledger)
            else:
                blocks = list(self.blocks(cell))
            cells += spread(blocks, span, self.ledger, is_heading=not (above and cells))
        return cells + [[] for _ in range(min(number_in(properties, "gridAfter", 0), MAX_SPAN))]

    def _unprinted(self, part: Element, reason: str) -> None:
        self.ledger.put_aside(self.line + 1, reason, " ".join(map(words_in, within(part, "p"))))

    def _paragraph(self, paragraph: Element) -> Iterator[Block]:
        self.line += self._step
        self.ledger.progress(self.line / self._paragraphs)
        line, properties = self.line, child(paragraph, "pPr")
        style, mark = self.styles.of(properties), child(properties, "rPr")
        end = self.styles.look(self.table_style, style, mark)
        is_deleted = mark is not None and any(each.tag in DELETED for each in mark)
        is_deleted = is_deleted or paragraph.find(_DROPPED_CAPITAL) is not None
        carried, self._carried = self._carried, ""
        is_gone = is_deleted or (end.hidden and not (style.is_heading and words_in(paragraph)))
        number, list_indent = ("", 0) if is_gone else self._numbering.next(style)
        runs = Runs(self, style, paragraph)
        text = carried + runs.text
        if self.open_fields and not self.open_fields[-1].in_result:
            self.ledger.cannot_read(line, "a field is never closed, so the rest of its paragraph was not read")
            self.open_fields.clear()
        if is_gone and text.strip():
            self._carried = text if is_deleted or carried else f"{self._numbering.next(style)[0]}\t{text}".lstrip("\t")
        elif style.name.startswith("toc "):
            self.ledger.put_aside(line, "table of contents", text)
        elif end.left_out and not text.strip():
            self.ledger.put_aside(line, end.left_out, number)
        else:
            indent = (list_indent if style.indent is None else style.indent) // _TWIPS_IN_CHARACTER
            indent += len(text[: len(text) - len(text.lstrip())].expandtabs(6))
            kind: Kind = "heading" if style.is_heading else "text"
            lines = f"{number}\t{text}".split("\n")
            for index, words in enumerate(filter(None, map(tidy, [" ".join(lines)] if style.is_heading else lines))):
                yield Block(line, words, kind, indent, wrapped=index > 0, style=style.name)
        yield from runs.attached
