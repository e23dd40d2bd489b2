"""Web pages. Elements give the paragraphs, lists and tables; the words are read as in any other format."""

from __future__ import annotations

from ordc.text.importer.blocks import Block, Ledger
from ordc.text.importer.formats.html.css import Sheet
from ordc.text.importer.formats.html.page import Page, words_in
from ordc.text.importer.formats.html.tree import parsed
from ordc.text.importer.verify import require_kept

_NO_WORDS = ["script", "style", "head", "title", "template", "xml", "annotation", "annotation-xml"]


def html_blocks(text: str, ledger: Ledger, lines_before: int = 0) -> list[Block]:
    root = parsed(text, ledger)
    sheet = Sheet(root, ledger)
    if root.title:
        ledger.names.append(root.title.get_text())
    for element in root.find_all(_NO_WORDS):
        element.clear()
    words = words_in(root)
    page = Page(ledger, sheet, lines_before, text.count("\n") + 1, len(words))
    before = len(ledger.set_aside)
    page.children(root, 0)
    page.end_block()
    require_kept(words, page.blocks, ledger, since=before)
    return page.blocks
