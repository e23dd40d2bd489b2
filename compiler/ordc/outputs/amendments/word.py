"""The packet as a Word file."""

from __future__ import annotations

from collections.abc import Sequence

from docx.document import Document
from docx.shared import Inches, Pt, RGBColor
from docx.text.paragraph import Paragraph

from ordc.base.word import add_row, add_text, new_document, saved
from ordc.outputs.amendments.memo import CAUTION, Memo
from ordc.outputs.amendments.redline import Passage, Run, Table, Words

_INDENT = 0.3
_DEEPEST = 8
_COLOURS = {"struck": RGBColor(0xA0, 0x1C, 0x1C), "inserted": RGBColor(0x0B, 0x4A, 0x9E)}
_KEY = (Run("Words that are "), Run("struck", "struck"), Run(" are deleted; words that are "),
        Run("underlined", "inserted"), Run(" are added. Provisions that do not change are left out."))  # fmt: skip


def as_docx(memo: Memo, passages: Sequence[Passage]) -> bytes:
    document = new_document(memo.title)
    _add_memo(document, memo)
    if passages:
        document.add_heading("Text of the amendment", 1).paragraph_format.page_break_before = True
        _write(document.add_paragraph(), _KEY)
    for passage in passages:
        _add_passage(document, passage)
    return saved(document)


def _add_memo(document: Document, memo: Memo) -> None:
    _write(document.add_heading("", 0), [Run(memo.title)])
    for note in (*memo.notes, CAUTION):
        _write(document.add_paragraph(), [Run(note)])
    _write(document.add_paragraph(), [Run(memo.summary)], bold=True)
    for part in memo.parts:
        document.add_heading(part.heading, 1)
        for item in part.items:
            paragraph = _write(document.add_paragraph(style=None if item.shifts else "List Bullet"), [Run(item.text)])
            if item.shifts:
                paragraph.paragraph_format.keep_with_next = True
                rows = [("Outcome", "Before", "After"), *((each.name, each.old, each.new) for each in item.shifts)]
                _add_table(
                    document, [[(Run(text.replace(" (§", "\n(§")),) for text in row] for row in rows], headed=True
                )


def _add_passage(document: Document, passage: Passage) -> None:
    indent = Inches(_INDENT * min(passage.depth, _DEEPEST))
    lead = _write(document.add_paragraph(), [*passage.marker, Run(" "), *passage.title], bold=not passage.depth)
    lead.paragraph_format.left_indent = indent
    lead.paragraph_format.keep_with_next = not passage.changed or not passage.depth
    for place, block in enumerate(passage.blocks):
        if isinstance(block, Table):
            _add_table(document, block.rows)
        else:
            paragraph = lead if passage.depth and not place else document.add_paragraph()
            _write(paragraph, block).paragraph_format.left_indent = indent
    if passage.note:
        note = document.add_paragraph()
        note.add_run(passage.note).italic = True
        note.paragraph_format.left_indent = indent


def _add_table(document: Document, rows: Sequence[Sequence[Words]], headed: bool = False) -> None:
    table = document.add_table(0, max(map(len, rows)), "Table Grid")
    for place, cells in enumerate(rows):
        heading = headed and not place
        for cell, runs in zip(add_row(table, heading=heading).cells, cells, strict=False):
            _write(cell.paragraphs[0], runs, bold=heading).paragraph_format.keep_with_next = heading
    document.add_paragraph().paragraph_format.space_after = Pt(0)


def _write(paragraph: Paragraph, runs: Sequence[Run], bold: bool = False) -> Paragraph:
    for text, mark in runs:
        words = text if mark == "kept" else text.lstrip()
        if words != text:
            paragraph.add_run(" ")
        font = add_text(paragraph, words).font
        font.bold = bold or None
        if mark != "kept":
            font.strike, font.underline = mark == "struck" or None, mark == "inserted" or None
            font.color.rgb = _COLOURS[mark]
    return paragraph
