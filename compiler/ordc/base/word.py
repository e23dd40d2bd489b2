"""What every Word file that ordc writes has in common."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from io import BytesIO
from typing import Any

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Inches, Pt, RGBColor
from docx.styles.style import ParagraphStyle
from docx.table import Table, _Row
from docx.text.paragraph import Paragraph
from docx.text.run import Run

from ordc.base.words import printable

_LINK_COLOUR = RGBColor(0x0B, 0x4A, 0x9E)


def new_document(title: str, *, size: int = 11, margin: float = 1) -> Document:
    """Letter paper, black on white, with numbered pages. `size` is in points and `margin` in inches."""
    document = docx.Document()
    properties = document.core_properties
    properties.title, properties.author, properties.comments = printable(title)[:250], "", ""
    properties.created = properties.modified = datetime.now(UTC)
    page = document.sections[0]
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Inches(margin)
    sizes = {"Normal": size, "Title": 20, "Subtitle": 12, "Heading 1": 14, "Heading 2": 12, "Heading 3": size}
    for name, points in sizes.items():
        font = document.styles[name].font
        font.size, font.color.rgb = Pt(points), RGBColor(0, 0, 0)
    footer = page.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(element("fldSimple", instr="PAGE"))
    return document


def saved(document: Document) -> bytes:
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def element(tag: str, **attributes: str) -> Any:
    """For what python-docx has no call for."""
    return OxmlElement(f"w:{tag}", {qn(f"w:{name}"): printable(value) for name, value in attributes.items()})


def add_style(document: Document, name: str, *, builtin: bool = False) -> ParagraphStyle:
    style: ParagraphStyle = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin)
    style.base_style, style.quick_style = document.styles["Normal"], not builtin
    return style


def add_text(paragraph: Paragraph, text: str) -> Run:
    return paragraph.add_run(printable(text))


def make_link(run: Run, link: Any) -> None:
    """Put a run inside `link`, a `hyperlink` element."""
    run.font.color.rgb, run.font.underline = _LINK_COLOUR, True
    run._r.addprevious(link)
    link.append(run._r)


def add_table(document: Document, widths: Sequence[float]) -> Table:
    """A ruled table with no rows yet. The widths are in inches."""
    table: Table = document.add_table(0, len(widths), "Table Grid")
    table.autofit = False
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Inches(width)
    return table


def add_row(table: Table, *, heading: bool = False) -> _Row:
    """A heading is repeated on each page; any other row is kept on one."""
    row: _Row = table.add_row()  # type: ignore[no-untyped-call]
    row._tr.get_or_add_trPr().append(element("tblHeader" if heading else "cantSplit"))
    return row


def column_widths(rows: Sequence[Sequence[str]], room: float) -> list[float]:
    """Share out `room`: each column gets enough for its longest word, and more as its cells are longer."""
    columns = list(zip(*rows, strict=True))
    words = [max((len(word) for cell in column for word in re.split("[ -]", cell)), default=0) for column in columns]
    least = [0.2 + 0.085 * min(word, 20) for word in words]
    wanted = [0.1 + sum(map(len, column)) / len(column) for column in columns]
    spare = max(room - sum(least), 0)
    widths = [own + spare * share / sum(wanted) for own, share in zip(least, wanted, strict=True)]
    return [width * room / sum(widths) for width in widths]
