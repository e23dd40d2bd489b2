"""The list of corrections as a Word file."""

from __future__ import annotations

from docx.document import Document
from docx.enum.section import WD_ORIENT
from docx.shared import Inches
from docx.table import _Row

from ordc.base.word import add_row, add_table, new_document, saved
from ordc.outputs.corrections.listing import CorrectionList, Part

_WIDTHS = (0.5, 1.5, 2.9, 2.4, 2.2)
"""In inches; together they fill a letter page on its side."""


def as_docx(corrections: CorrectionList) -> bytes:
    document = new_document(corrections.title, size=10, margin=0.75)
    page = document.sections[0]
    page.orientation, page.page_width, page.page_height = WD_ORIENT.LANDSCAPE, Inches(11), Inches(8.5)
    document.add_heading(corrections.title, 0)
    for note in corrections.notes:
        document.add_paragraph(note)
    for part in corrections.parts:
        _add_part(document, part)
    return saved(document)


def _add_part(document: Document, part: Part) -> None:
    document.add_heading(part.heading, 1)
    document.add_paragraph(part.note).paragraph_format.keep_with_next = True
    table = add_table(document, _WIDTHS)
    _fill(add_row(table, heading=True), [[(heading, True)] for heading in part.columns])
    for each in part.corrections:
        printed = [(each.before, False), (each.words, True), (each.after, False)]
        number, place, fault, proposal = (
            [(text, False)] for text in (str(each.number), each.place, each.fault, each.proposal)
        )
        _fill(add_row(table), [number, place, printed, fault, proposal])


def _fill(row: _Row, cells: list[list[tuple[str, bool]]]) -> None:
    """Each cell is a list of runs, with whether they are bold."""
    for cell, runs in zip(row.cells, cells, strict=True):
        for text, bold in runs:
            cell.paragraphs[0].add_run(text).bold = bold
