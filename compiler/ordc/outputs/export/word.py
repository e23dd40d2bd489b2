"""The printed words as a Word file, whose styles state the outline for `ordc.text.importer.styled` to read back."""

from __future__ import annotations

from collections.abc import Iterable

from docx.shared import Inches, Pt
from docx.text.paragraph import Paragraph

from ordc.base import word
from ordc.graph.program import Program
from ordc.outputs.export.printed import Block, Printed, Run, Runs, Table, Words
from ordc.text.document.model import Document, Provision
from ordc.text.importer.styled import FRONT_MATTER, Role, style_name

_ROOM = 6.5
_STEP = 0.4
"""The indent of each level, in inches, as far as `_DEEPEST`."""
_DEEPEST = 10


def as_docx(document: Document, program: Program) -> bytes:
    writer = _Writer(document, program)
    writer.add_front_matter()
    writer.add_text()
    return word.saved(writer.file)


def _bookmark(provision: Provision) -> str:
    return f"_Ref{provision.index + 1:09}"


class _Writer:
    def __init__(self, document: Document, program: Program) -> None:
        self.file = word.new_document(document.setting("ordinance"))
        self._document, self._printed = document, Printed(document, program)
        self._styles: dict[str, str] = {}
        self._end = self.file.add_paragraph()

    def add_front_matter(self) -> None:
        word.add_style(self.file, FRONT_MATTER["notice"]).font.italic = True
        for key, style in FRONT_MATTER.items():
            if words := self._document.setting(key):
                word.add_text(self.file.add_paragraph(style=style), words)
        word.add_style(self.file, "toc 1", builtin=True).paragraph_format.space_after = Pt(2)
        sections = [provision for provision in self._document.provisions if not provision.depth]
        for section in sections if len(sections) > 2 else ():
            entry = Run(f"{self._printed.label(section)} {section.title}".strip(), section.address)
            self._write(self.file.add_paragraph(style="toc 1"), [entry])
        # Adding before a last paragraph takes constant time; adding at the end searches the whole body.
        self.file.element.body.sectPr.addprevious(self._end._p)

    def add_text(self) -> None:
        document, printed = self._document, self._printed
        self._add_all(printed.blocks(document.preamble), 0)
        for section in (provision for provision in document.provisions if not provision.depth):
            for division in (division for division in document.divisions if division.before == section.index):
                word.add_text(self._paragraph("Heading1"), division.heading.text)
                self._add_all(printed.blocks(division.body), 0)
            heading = self._paragraph("Heading2" if document.divisions else "Heading1")
            self._add_marker(heading, section, printed.label(section))
            if section.heading:
                self._write(heading, [Run(" "), *printed.runs([section.heading])])
            self._add_all(printed.contents(section), 0)

    def _add_all(self, contents: Iterable[Block | Provision], depth: int) -> None:
        for content in contents:
            match content:
                case Provision():
                    self._add_provision(content)
                case Table():
                    self._add_table(content, depth)
                case Words():
                    self._add_words(self._paragraph(self._style("Text", depth)), content)

    def _add_provision(self, provision: Provision) -> None:
        paragraph, contents = (
            self._paragraph(self._style("Provision", provision.depth)),
            self._printed.contents(provision),
        )
        self._add_marker(paragraph, provision, provision.marker.text)
        if contents and isinstance(opening := contents[0], Words):
            paragraph.add_run("\t")
            self._add_words(paragraph, opening)
            del contents[0]
        self._add_all(contents, provision.depth)

    def _add_marker(self, paragraph: Paragraph, provision: Provision, text: str) -> None:
        paragraph._p.append(word.element("bookmarkStart", id=str(provision.index), name=_bookmark(provision)))
        word.add_text(paragraph, text)
        paragraph._p.append(word.element("bookmarkEnd", id=str(provision.index)))

    def _add_words(self, paragraph: Paragraph, words: Words) -> None:
        self._write(paragraph, words.runs, bold=words.is_term)
        if words.is_term:
            paragraph.paragraph_format.keep_with_next, paragraph.paragraph_format.space_after = True, Pt(0)

    def _add_table(self, content: Table, depth: int) -> None:
        indent = _STEP * min(depth, 2)
        if content.caption:
            caption = self._paragraph(self._style("Rule", depth))
            word.add_text(caption, content.caption).italic = caption.paragraph_format.keep_with_next = True
            caption.paragraph_format.left_indent = Inches(indent)
        words = [["".join(run.text for run in cell) for cell in row] for row in content.rows]
        table = word.add_table(self.file, word.column_widths(words, _ROOM - indent))
        table._tbl.tblPr.insert_element_before(
            word.element("tblInd", w=str(Inches(indent).twips), type="dxa"), "w:tblLayout", "w:tblLook"
        )
        self._end._p.addprevious(table._tbl)
        for place, row in enumerate(content.rows):
            style = self._style("Rule" if content.caption else "Row" if place else "Table", depth)
            for cell, runs in zip(word.add_row(table, heading=not place).cells, row, strict=True):
                cell.paragraphs[0]._p.style = style
                self._write(cell.paragraphs[0], runs, bold=not place)
        self._paragraph(self._style("Text", depth)).paragraph_format.space_after = Pt(0)

    def _write(self, paragraph: Paragraph, runs: Runs, bold: bool = False) -> None:
        for each in runs:
            run = word.add_text(paragraph, each.text)
            if bold:
                run.bold = True
            if each.target:
                anchor, tip = _bookmark(self._document.by_address[each.target]), each.note or f"§ {each.target}"
                word.make_link(run, word.element("hyperlink", anchor=anchor, tooltip=tip[:250]))

    def _paragraph(self, style_id: str) -> Paragraph:
        paragraph = self._end.insert_paragraph_before()
        paragraph._p.style = style_id
        return paragraph

    def _style(self, role: Role, depth: int) -> str:
        """The id of a style, which is made when it is first needed."""
        if (name := style_name(role, depth)) not in self._styles:
            style = word.add_style(self.file, name)
            layout, self._styles[name] = style.paragraph_format, style.style_id
            if role in ("Table", "Row", "Rule"):
                style.font.size, layout.space_before, layout.space_after = Pt(10), Pt(2), Pt(2)
            else:
                layout.left_indent, layout.space_after = Inches(_STEP * min(depth, _DEEPEST)), Pt(6)
                layout.first_line_indent = Inches(-_STEP) if role == "Provision" else None
        return self._styles[name]
