"""The paragraphs, tables and notes of a Word file, in order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from ordc.text.importer.blocks import Block, Kind, Ledger, tidy
from ordc.text.importer.formats import embedded_blocks
from ordc.text.importer.formats.glyphs import raised
from ordc.text.importer.formats.grids import MAX_SPAN, Cell, table_blocks
from ordc.text.importer.formats.word.fields import Field, Fields
from ordc.text.importer.formats.word.lists import Numbering
from ordc.text.importer.formats.word.package import Package, R, W, child, number_in, value_of, within
from ordc.text.importer.formats.word.runs import DELETED, Runs, words_in
from ordc.text.importer.formats.word.styles import Styles

_TWIPS_IN_CHARACTER = 120


class Body:
    def __init__(self, package: Package, main: Element, ledger: Ledger) -> None:
        self.ledger, self._package = ledger, package
        self.styles = Styles(package.xml("word/styles.xml"))
        self._numbering = Numbering(package.xml("word/numbering.xml"), self.styles)
        self.fields = Fields(self._numbering)
        self.open_fields: list[Field] = []
        self.table_style: str | None = None
        self.line = 0
        self._paragraphs = sum(1 for _ in main.iter(W + "p"))
        parts = {kind: package.xml(f"word/{kind}s.xml") for kind in ("footnote", "endnote")}
        self._notes = {
            (kind, note.get(W + "id")): note for kind, part in parts.items() if part is not None for note in part
        }
        self._notes_seen: Counter[str] = Counter()
        self._carried = ""
        """The words of a paragraph whose end is deleted or hidden, which run into the next."""

    def blocks(self, parent: Element) -> Iterator[Block]:
        for each in parent:
            if each.tag == W + "p":
                yield from self._paragraph(each)
            elif each.tag == W + "tbl":
                yield from self._left_over()
                outer, self.table_style = self.table_style, value_of(child(each, "tblPr"), "tblStyle")
                yield from table_blocks([self._cells(row) for row in within(each, "tr")])
                self.table_style = outer
            elif each.tag == W + "altChunk":
                yield from embedded_blocks(self._package.related(each.get(R + "id")), self.line + 1, self.ledger)
            else:
                yield from self.blocks(each)
        if parent.tag in (W + "body", W + "tc", W + "txbxContent"):
            yield from self._left_over()

    def note(self, kind: str, reference: Element) -> tuple[str, list[Block]]:
        """A footnote's mark, and its words to put after the paragraph."""
        if (note := self._notes.pop((kind, reference.get(W + "id")), None)) is None:
            return "", []
        has_own_mark = reference.get(W + "customMarkFollows") in ("1", "true", "on")
        self._notes_seen[kind] += not has_own_mark
        mark = "" if has_own_mark else raised(str(self._notes_seen.total()))
        read = [Runs(self, self.styles.of(child(each, "pPr")), each) for each in within(note, "p")]
        words = tidy(" ".join([mark, *(runs.text for runs in read)]))
        return mark, [Block(self.line, words, "note")] * bool(words) + [box for runs in read for box in runs.attached]

    def _left_over(self) -> Iterator[Block]:
        if words := tidy(self._carried):
            yield Block(self.line, words)
        self._carried = ""

    def _cells(self, row: Element) -> list[Cell]:
        properties = child(row, "trPr")
        if child(properties, "del") is not None:
            self.ledger.put_aside(self.line + 1, "tracked deletions", " ".join(map(words_in, row.iter(W + "p"))))
            return []
        cells: list[Cell] = [[] for _ in range(min(number_in(properties, "gridBefore", 0), MAX_SPAN))]
        for cell in within(row, "tc"):
            span = min(number_in(child(cell, "tcPr"), "gridSpan", 1), MAX_SPAN)
            cells += [list(self.blocks(cell)), *([] for _ in range(span - 1))]
        return cells + [[] for _ in range(min(number_in(properties, "gridAfter", 0), MAX_SPAN))]

    def _paragraph(self, paragraph: Element) -> Iterator[Block]:
        self.line += 1
        self.ledger.progress(self.line / self._paragraphs)
        line, properties = self.line, child(paragraph, "pPr")
        style, mark = self.styles.of(properties), child(properties, "rPr")
        end = self.styles.look(self.table_style, style, mark)
        is_deleted = mark is not None and any(each.tag in DELETED for each in mark)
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
