"""The list of corrections as a Word file."""

from __future__ import annotations

from io import BytesIO

import docx
from docx.document import Document
from docx.enum.section import WD_ORIENT
from docx.oxml import OxmlElement
from docx.shared import Inches, Pt, RGBColor
from docx.table import _Row

from ordc.review.corrections import CorrectionList, Part

_WIDTHS = (0.5, 1.5, 2.9, 2.4, 2.2)
"""In inches; together they fill a letter page on its side."""


def as_docx(corrections: CorrectionList) -> bytes:
    document = docx.Document()
    properties = document.core_properties
    properties.title, properties.author, properties.comments = corrections.title[:250], "", ""
    page = document.sections[0]
    page.orientation, page.page_width, page.page_height = WD_ORIENT.LANDSCAPE, Inches(11), Inches(8.5)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Inches(0.75)
    for name, size in (("Normal", 10), ("Title", 20), ("Heading 1", 14)):
        font = document.styles[name].font
        font.size, font.color.rgb = Pt(size), RGBColor(0, 0, 0)
    document.add_heading(corrections.title, 0)
    for note in corrections.notes:
        document.add_paragraph(note)
    for part in corrections.parts:
        _add_part(document, part)
    saved = BytesIO()
    document.save(saved)
    return saved.getvalue()


def _add_part(document: Document, part: Part) -> None:
    document.add_heading(part.heading, 1)
    document.add_paragraph(part.note).paragraph_format.keep_with_next = True
    table = document.add_table(0, len(part.columns), "Table Grid")
    table.autofit = False
    for column, width in zip(table.columns, _WIDTHS, strict=True):
        column.width = Inches(width)
    _fill(table.add_row(), [[(heading, True)] for heading in part.columns], "w:tblHeader")
    for each in part.corrections:
        printed = [(each.before, False), (each.words, True), (each.after, False)]
        number, place, fault, proposal = (
            [(text, False)] for text in (str(each.number), each.place, each.fault, each.proposal)
        )
        _fill(table.add_row(), [number, place, printed, fault, proposal], "w:cantSplit")


def _fill(row: _Row, cells: list[list[tuple[str, bool]]], setting: str) -> None:
    """Each cell is a list of runs, with whether they are bold."""
    row._tr.get_or_add_trPr().append(OxmlElement(setting))
    for cell, runs in zip(row.cells, cells, strict=True):
        for text, bold in runs:
            cell.paragraphs[0].add_run(text).bold = bold
