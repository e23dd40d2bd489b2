"""Markdown as a Word file."""

from __future__ import annotations

from base64 import b64decode
from collections.abc import Iterator
from io import BytesIO

from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_BREAK
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.shared import Inches, Pt
from docx.text.paragraph import Paragraph
from docx.text.run import Run
from markdown_it.tree import SyntaxTreeNode as Node

from ordc.base.diagnostics import Diagnostic, OrdcError
from ordc.base.word import (
    add_row,
    add_style,
    add_table,
    add_text,
    column_widths,
    element,
    make_link,
    new_document,
    saved,
)

_MARGIN = 0.9
_ROOM = 8.5 - 2 * _MARGIN
_INDENT = 0.3
_CELL = "Cell"
_ALIGNMENTS = {"text-align:right": WD_ALIGN_PARAGRAPH.RIGHT, "text-align:center": WD_ALIGN_PARAGRAPH.CENTER}


def as_docx(title: str, root: Node) -> bytes:
    document = new_document(title, size=10, margin=_MARGIN)
    document.styles["Normal"].paragraph_format.space_after = Pt(6)
    cell = add_style(document, _CELL)
    cell.font.size, cell.paragraph_format.space_before, cell.paragraph_format.space_after = Pt(9), Pt(2), Pt(2)
    _add_blocks(document, root, 0)
    return saved(document)


def _add_blocks(document: Document, parent: Node, depth: int) -> None:
    for node in parent.children:
        match node.type:
            case "heading":
                _write(document.add_heading("", int(node.tag[1]) - 1), node)
            case "paragraph":
                paragraph = _write(_paragraph(document, node, depth), node)
                introduces = node.next_sibling and node.next_sibling.type in ("table", "bullet_list")
                paragraph.paragraph_format.keep_with_next = introduces or None
            case "table":
                _add_table(document, [row.children for group in node.children for row in group.children])
            case "hr":
                document.add_paragraph().add_run().add_break(WD_BREAK.PAGE)
            case "fence" | "code_block":
                for line in node.content.splitlines():
                    add_text(document.add_paragraph(style="macro"), line)
            case _:
                _add_blocks(document, node, depth + (node.type != "list_item"))


def _paragraph(document: Document, node: Node, depth: int) -> Paragraph:
    item = node.parent if node.parent and node.parent.type == "list_item" and not node.previous_sibling else None
    paragraph = document.add_paragraph(style="List Bullet" if item and not item.info else None)
    if depth:
        paragraph.paragraph_format.left_indent = Inches(_INDENT * depth)
    if item:
        paragraph.paragraph_format.first_line_indent = Inches(-_INDENT + 0.05)
    if item and item.info and item.parent:
        paragraph.add_run(f"{int(item.parent.attrs.get('start', 1)) + item.siblings.index(item)}.\t")
    return paragraph


def _add_table(document: Document, rows: list[list[Node]]) -> None:
    words = [["".join(node.content for node in cell.walk() if node.type == "text") for cell in row] for row in rows]
    table = add_table(document, column_widths(words, _ROOM))
    for place, row in enumerate(rows):
        if not place and not any(words[0]):
            continue
        for cell, node in zip(add_row(table, heading=not place).cells, row, strict=True):
            cell.paragraphs[0]._p.style = _CELL
            layout = _write(cell.paragraphs[0], node, bold=not place).paragraph_format
            layout.alignment = _ALIGNMENTS.get(str(node.attrs.get("style")))
            if not place:
                layout.keep_with_next = True
                cell._tc.get_or_add_tcPr().append(element("shd", val="clear", fill="E8E8E8"))
    document.add_paragraph().paragraph_format.space_after = Pt(0)


def _write(paragraph: Paragraph, node: Node, bold: bool = False) -> Paragraph:
    for run in _runs(paragraph, node):
        run.bold = run.bold or bold or None
    return paragraph


def _runs(paragraph: Paragraph, node: Node) -> Iterator[Run]:
    match node.type:
        case "text" | "code_inline":
            yield add_text(paragraph, node.content)
        case "softbreak" | "hardbreak":
            yield paragraph.add_run(" " if node.type == "softbreak" else "\n")
        case "image":
            yield _picture(paragraph.add_run(), node)
        case _:
            for run in (run for child in node.children for run in _runs(paragraph, child)):
                run.bold = run.bold or node.type == "strong" or None
                run.italic = run.italic or node.type == "em" or None
                if node.type == "link":
                    link, address = element("hyperlink"), str(node.attrs["href"])
                    link.set(qn("r:id"), paragraph.part.relate_to(address, RELATIONSHIP_TYPE.HYPERLINK, True))
                    make_link(run, link)
                yield run


def _picture(run: Run, node: Node) -> Run:
    try:
        shape = run.add_picture(BytesIO(b64decode(str(node.attrs["src"]).partition(",")[2])))
    # python-docx has no one error for a file that it cannot make out.
    except Exception:
        message = f'the template\'s picture "{node.content}" is damaged'
        raise OrdcError([Diagnostic("bad-template", message, help="save it again as PNG or JPEG")]) from None
    if shape.width > Inches(_ROOM):
        shape.width, shape.height = Inches(_ROOM), Inches(_ROOM * shape.height / shape.width)
    return run
