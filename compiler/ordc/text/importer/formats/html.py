"""Web pages. Elements give the paragraphs, lists and tables; the words are read as in any other format."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from lxml import etree

from ordc.text.importer.blocks import Block, Kind, Ledger, raised, tidy
from ordc.text.importer.formats.counters import counted_as
from ordc.text.importer.formats.grids import MAX_SPAN, Cell, table_blocks
from ordc.text.importer.formats.text import lines_of
from ordc.text.importer.headings import printed_heading
from ordc.text.importer.markers import starts_with_marker
from ordc.text.importer.verify import require_kept
from ordc.text.importer.wraps import settle_wraps

MAX_DEPTH = 200

_NO_WORDS = ("script", "style", "head", "svg", "template")
_CONTROLS = {"nav", "button", "select", "noscript", "iframe", "dialog", "textarea"}
_STRUCK = {"del", "s", "strike"}
_KINDS: dict[str, Kind] = {**{f"h{level}": "heading" for level in range(1, 7)}, "dt": "term"}
_BLOCKS = {
    *_KINDS, "p", "div", "li", "dd", "dl", "ol", "ul", "blockquote", "section", "article", "main", "header", "footer",
    "aside", "body", "center", "caption", "figure", "figcaption", "address", "hr", "form", "details", "summary", "tr",
    "td", "th",
}  # fmt: skip
_LIST_STYLES = {
    "a": "lowerLetter", "lower-alpha": "lowerLetter", "lower-latin": "lowerLetter",
    "A": "upperLetter", "upper-alpha": "upperLetter", "upper-latin": "upperLetter",
    "i": "lowerRoman", "lower-roman": "lowerRoman", "I": "upperRoman", "upper-roman": "upperRoman",
}  # fmt: skip
_LIST_STYLE = re.compile(r"list-style(?:-type)?\s*:\s*([a-z-]+)")
_MARGIN = re.compile(r"(?:margin|padding)-left\s*:\s*(\d{1,4}(?:\.\d+)?)(em|px|pt|in)")
_CHARACTERS_IN = {"em": 2, "px": 1 / 8, "pt": 1 / 6, "in": 12}
_LEVEL_CLASS = re.compile(r"\b(?:[Pp]|incr|content|level|indent)-?(\d)\b")
_MENU = re.compile(r"(?:^| )(?:nav(?:bar|igation|top|bottom)?|breadcrumbs?|toolbar|cookie[-\w]*|sr-only)(?: |$)", re.I)
_SPACES = re.compile(r"[ \t\n\f]+")


def read_html(text: str, ledger: Ledger) -> list[Block]:
    return settle_wraps(html_blocks(text, ledger))


def html_blocks(text: str, ledger: Ledger, lines_before: int = 0) -> list[Block]:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(text.encode(), parser) if text.strip() else None
    if root is None:
        return []
    etree.strip_elements(root, *_NO_WORDS, with_tail=False)
    page = _Page(ledger, lines_before, total_lines=text.count("\n") + 1)
    before = len(ledger.set_aside)
    page.element(root, 0)
    page.end_block()
    require_kept(_words(root), page.blocks, ledger, since=before)
    return page.blocks


def _words(element: Any) -> str:
    return " ".join(element.itertext())


@dataclass(slots=True)
class _Page:
    """A walk through the elements, which gathers words until a block ends."""

    ledger: Ledger
    lines_before: int
    total_lines: int
    blocks: list[Block] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    line: int = 1
    first_line: int = 0
    kind: Kind = "text"
    indent: int = 0
    after_break: bool = False
    number: str = ""
    """Of a list item whose words have not come yet."""

    def add(self, text: str | None) -> None:
        if text:
            if not self.first_line and (visible := text.lstrip()):
                self.first_line = self.line + text.count("\n", 0, len(text) - len(visible))
            self.line += text.count("\n")
            self.words.append(text)

    def end_block(self) -> None:
        text = _SPACES.sub(" ", "".join(self.words)).lstrip(" ")
        if words := tidy(text):
            if self.number and not (starts_with_marker(words) or printed_heading(words)):
                words = f"{self.number} {words}"
            indent = self.indent + len(text) - len(text.lstrip())
            self.blocks.append(Block(self.lines_before + self.first_line, words, self.kind, indent, self.after_break))
            self.number = ""
        self.words, self.first_line, self.after_break = [], 0, False

    def element(self, element: Any, depth: int) -> None:
        self.line = max(self.line, element.sourceline or 0)
        line = self.lines_before + self.line
        if depth > MAX_DEPTH:
            message = f"{self.ledger.path} nests its elements more than {MAX_DEPTH} deep"
            self.ledger.refuse("too-deep", message, "copy the page's text into a text file, and import that", line)
        tag = element.tag
        if reason := _not_law(element):
            self.ledger.put_aside(line, reason, _words(element))
        elif tag == "br":
            self.line_break()
        elif tag == "sup":
            self.add(raised("".join(element.itertext())))
        elif tag == "pre":
            self.end_block()
            self.blocks += lines_of("".join(element.itertext()), line)
        elif tag == "table":
            self.table(element, depth)
        elif tag in _BLOCKS:
            self.block(element, depth)
        else:
            self.inline(element, depth)

    def line_break(self) -> None:
        if self.kind == "heading":
            self.add(" ")
        else:
            had_words = bool(self.first_line)
            self.end_block()
            self.after_break = had_words

    def inline(self, element: Any, depth: int) -> None:
        self.children(element, depth)
        # A style sheet, and no space, often parts a number from its words.
        if len(element) == 0 and element.get("class") and (words := (element.text or "").strip()):
            following = element.tail or (_words(after)[:1] if (after := element.getnext()) is not None else "")
            if following[:1].isupper() and (starts_with_marker(words) or printed_heading(words)):
                self.add(" ")

    def block(self, element: Any, depth: int) -> None:
        self.end_block()
        outer = self.kind, self.indent
        self.kind = _KINDS.get(element.tag) or ("note" if _is_note(element) else self.kind)
        self.indent += _indent(element)
        self.children(element, depth)
        self.end_block()
        self.kind, self.indent = outer
        if not self.lines_before:
            self.ledger.progress(self.line / self.total_lines)

    def children(self, element: Any, depth: int) -> None:
        self.add(element.text)
        numbers = _item_numbers(element)
        for child in element:
            if child.tag == "li" and (number := next(numbers, "")):
                self.end_block()
                self.number = f"{self.number} {number}".strip()
            self.element(child, depth + 1)
            if child.tag == "li":
                self.number = ""
            self.add(child.tail)

    def table(self, table: Any, depth: int) -> None:
        self.end_block()
        rows: list[list[Cell]] = []
        self.rows(table, rows, {}, depth)
        self.end_block()
        self.blocks += table_blocks(rows)

    def rows(self, parent: Any, rows: list[list[Cell]], covered: dict[int, int], depth: int) -> None:
        """Gather the cells. `covered` holds, for each column, the last row that a tall cell reaches."""
        self.add(parent.text)
        for child in parent:
            if child.tag == "tr" and parent.tag != "tr":
                rows.append([])
                self.rows(child, rows, covered, depth + 1)
            elif child.tag in ("thead", "tbody", "tfoot") and parent.tag == "table":
                self.rows(child, rows, covered, depth + 1)
            elif child.tag in ("td", "th") and rows:
                cells = rows[-1]
                while covered.get(len(cells), 0) >= len(rows):
                    cells.append([])
                across = _span(child, "colspan")
                last_row = len(rows) + _span(child, "rowspan") - 1
                covered.update(dict.fromkeys(range(len(cells), len(cells) + across), last_row))
                cells += [self.cell(child, depth), *([] for _ in range(across - 1))]
            else:
                self.element(child, depth + 1)
            self.add(child.tail)

    def cell(self, element: Any, depth: int) -> Cell:
        self.end_block()
        start = len(self.blocks)
        self.element(element, depth + 1)
        cell = self.blocks[start:]
        del self.blocks[start:]
        return [replace(cell[0], wrapped=False), *cell[1:]] if cell else []


def _not_law(element: Any) -> str:
    style = element.get("style", "")
    if element.tag in _STRUCK or "line-through" in style:
        return "struck out"
    is_menu = element.tag in _CONTROLS or element.get("role") in ("navigation", "banner", "contentinfo", "search")
    if not is_menu and element.tag not in ("html", "body"):
        # A class may say that a wrapper of the whole page has a menu, so only a short element counts.
        is_menu = (
            bool(_MENU.search(f"{element.get('class', '')} {element.get('id', '')}")) and len(_words(element)) < 500
        )
    return "page menus" if is_menu else ""


def _is_note(element: Any) -> bool:
    return element.tag == "p" and bool(re.search("footnote|historynote", element.get("class", ""), re.I))


def _indent(element: Any) -> int:
    if margin := _MARGIN.search(element.get("style", "")):
        return round(float(margin[1]) * _CHARACTERS_IN[margin[2]])
    if level := _LEVEL_CLASS.search(element.get("class", "")):
        return 3 * int(level[1])
    return 3 if element.tag in ("ol", "ul", "blockquote") else 0


def _span(cell: Any, direction: str) -> int:
    return min(max(_whole(cell.get(direction), 1), 1), MAX_SPAN)


def _whole(attribute: str | None, default: int) -> int:
    return int(attribute) if attribute and re.fullmatch("[0-9]{1,4}", attribute.strip()) else default


def _item_numbers(element: Any) -> Iterator[str]:
    """The numbers that a browser prints before the items of a list."""
    if element.tag != "ol":
        return
    declared = _LIST_STYLE.search(element.get("style", ""))
    style = declared[1] if declared else element.get("type", "")
    if style != "none":
        count = _whole(element.get("start"), 1) - 1
        for item in element.iterchildren("li"):
            count = _whole(item.get("value"), count + 1)
            yield counted_as(count, _LIST_STYLES.get(style, "decimal")) + "."
