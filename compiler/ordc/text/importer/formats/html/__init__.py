"""Web pages. Elements give the paragraphs, lists and tables; the words are read as in any other format."""

from __future__ import annotations

from dataclasses import replace

from ordc.text.importer.blocks import Block, Ledger
from ordc.text.importer.formats.html.css import Sheet
from ordc.text.importer.formats.html.page import HIDDEN, Page, words_in
from ordc.text.importer.formats.html.tree import attribute, parsed
from ordc.text.importer.verify import require_kept

_NO_WORDS = ["script", "style", "head", "title", "template", "xml", "annotation", "annotation-xml"]
_MOST_HIDDEN = 2000
"""In characters. More than this, and than the page shows, is law that is folded away."""


def html_blocks(text: str, ledger: Ledger, lines_before: int = 0, sheet: Sheet | None = None) -> list[Block]:
    """`sheet` is that of the file around a piece of a page."""
    trial = replace(ledger, set_aside=[], guesses=[], unread=[], names=[])
    blocks = _read(text, trial, lines_before, sheet, unfolds=False)
    hidden = [aside for aside in trial.set_aside if aside.reason == HIDDEN]
    if sum(len(aside.text) for aside in hidden) > max(sum(len(block.text) for block in blocks), _MOST_HIDDEN):
        ledger.guess(hidden[0].line, "the page hides most of its words until a script shows them; they were read")
        return _read(text, ledger, lines_before, sheet, unfolds=True)
    ledger.take(trial)
    return blocks


def _read(text: str, ledger: Ledger, lines_before: int, sheet: Sheet | None, *, unfolds: bool) -> list[Block]:
    root = parsed(text, ledger)
    sheet = sheet or Sheet(root, ledger)
    if root.title:
        ledger.names.append(root.title.get_text())
    for element in root.find_all([*_NO_WORDS, "tfoot"]):
        if element.name == "tfoot" and element.parent:
            element.parent.append(element)  # It prints last, wherever it is written.
        elif attribute(element, "type").startswith("math/tex"):
            element.replace_with(f"$${element.string}$$")
        else:
            element.clear()
    words = words_in(root)
    page = Page(ledger, sheet, lines_before, text.count("\n") + 1, unfolds)
    before = len(ledger.set_aside)
    page.children(root, 0)
    page.end_block()
    require_kept(words, page.blocks, ledger, since=before)
    return page.blocks
