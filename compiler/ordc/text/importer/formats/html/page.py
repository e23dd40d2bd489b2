"""A walk through a page's elements, which gathers words until a block ends."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from bs4 import Tag
from bs4.element import NavigableString, PageElement, PreformattedString

from ordc.text.importer.blocks import Block, Kind, Ledger, quoted, tidy
from ordc.text.importer.counters import counted_as
from ordc.text.importer.formats.equations import beside, from_mathml
from ordc.text.importer.formats.glyphs import lowered, raised, read_symbols
from ordc.text.importer.formats.grids import MAX_SPAN, Cell, table_blocks
from ordc.text.importer.formats.html.css import LIST_STYLES, Counters, Properties, Sheet
from ordc.text.importer.formats.html.looks import Look, indent_of, is_hidden, is_note, not_law, whole
from ordc.text.importer.formats.html.tree import BLOCKS, HEADINGS, attribute
from ordc.text.importer.formats.text import lines_of
from ordc.text.importer.headings import printed_heading
from ordc.text.importer.markers import starts_with_marker

_KINDS: dict[str, Kind] = {**dict.fromkeys(HEADINGS, "heading"), "dt": "term"}
_PICTURES = {"img", "svg", "object", "embed", "canvas"}
_SPACES = re.compile(r"[ \t\n\f]+")
_ICON = 40
"""The most pixels across of a picture that is taken for an ornament."""


def _is_words(node: PageElement | None) -> bool:
    return isinstance(node, NavigableString) and not isinstance(node, PreformattedString)


def words_in(element: Tag, between: str = " ") -> str:
    return between.join(str(node) for node in element.descendants if _is_words(node))


@dataclass(slots=True)
class _Grid:
    rows: list[list[Cell]] = field(default_factory=list)
    covered: dict[int, int] = field(default_factory=dict)
    """For each column, the last row that a tall cell reaches."""


@dataclass(slots=True)
class Page:
    ledger: Ledger
    sheet: Sheet
    lines_before: int
    total_lines: int
    total_characters: int
    counters: Counters = field(default_factory=Counters)
    blocks: list[Block] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    line: int = 1
    first_line: int = 0
    kind: Kind = "text"
    indent: int = 0
    look: Look = field(default_factory=Look)
    grid: _Grid | None = None
    step: int = 1
    """By how much the open list counts on."""
    after_break: bool = False
    number: str = ""
    """Of a list item whose words have not come yet."""

    def add(self, text: str) -> None:
        if not self.first_line and (visible := text.lstrip()):
            self.first_line = self.line + text.count("\n", 0, len(text) - len(visible))
        self.line += text.count("\n")
        if self.look.font:
            text = read_symbols(text, self.look.font, self.lines_before + self.line, self.ledger)
        if text:
            self.words.append({"super": raised, "sub": lowered}.get(self.look.script, str)(text))

    def end_block(self) -> None:
        text = _SPACES.sub(" ", "".join(self.words)).lstrip(" ")
        if words := tidy(text):
            if self.number and not (starts_with_marker(words) or printed_heading(words)):
                words = f"{self.number} {words}"
            indent = self.indent + len(text) - len(text.lstrip())
            self.blocks.append(Block(self.lines_before + self.first_line, words, self.kind, indent, self.after_break))
            self.number = ""
        self.words, self.first_line, self.after_break = [], 0, False

    def children(self, parent: Tag, depth: int) -> None:
        for node in parent.contents:
            if isinstance(node, Tag):
                self.element(node, depth + 1)
            elif not _is_words(node):
                self.line += str(node).count("\n")
            elif self.look.keeps_lines:
                for index, text in enumerate(str(node).split("\n")):
                    if index:
                        self.line += 1
                        self.line_break()
                    self.add(text)
            else:
                self.add(str(node))

    def element(self, element: Tag, depth: int) -> None:
        self.line = max(self.line, element.sourceline or 0)
        line, name, styles = self.lines_before + self.line, element.name, self.sheet.of(element)
        style = styles[""]
        if reason := not_law(element, style) or self.hiding(element, style, line):
            self.ledger.put_aside(line, reason, words_in(element))
            if reason == "struck out":
                self.count(element, style, depth)
            if name in ("td", "th") and reason == "struck out":
                self.add_cell(element, [])
        elif name == "br":
            self.line_break()
        elif name in _PICTURES:
            self.picture(element, line)
        elif name == "math":
            self.add(beside("".join(self.words[-1:]), _equation(element)))
        elif name == "pre" and not element.find(True):
            self.end_block()
            self.blocks += lines_of(words_in(element, ""), line)
        else:
            is_block = name in BLOCKS or style.get("display") in ("block", "list-item", "flex", "table-row")
            outer, self.look = self.look, self.look.under(element, style, is_block=is_block)
            self.look = self.look._replace(keeps_lines=True) if name == "pre" else self.look
            (self.block if is_block else self.inline)(element, styles, depth)
            self.look = outer

    def hiding(self, element: Tag, style: Properties, line: int) -> str:
        if not is_hidden(element, style):
            return ""
        if element.name in BLOCKS and len(words_in(element)) > max(self.total_characters * 0.8, 2000):
            self.ledger.guess(line, "the page hides nearly all its words until a script shows them; they were read")
            return ""
        return "" if element.name in ("html", "body") else "hidden text"

    def picture(self, element: Tag, line: int) -> None:
        self.ledger.put_aside(line, "pictures", words_in(element))
        is_icon = (
            element.get("aria-hidden") == "true" or max(whole(element, s, 999) for s in ("width", "height")) < _ICON
        )
        if not is_icon or re.search(r"\d", attribute(element, "alt")):
            name = attribute(element, "alt") or attribute(element, "src")[:200].rpartition("/")[2]
            self.ledger.cannot_read(line, f"a picture{f', {quoted(name)},' if name else ''} was not read")

    def line_break(self) -> None:
        if self.kind == "heading":
            self.add(" ")
        else:
            had_words = bool(self.first_line)
            self.end_block()
            self.after_break = had_words

    def count(self, element: Tag, style: Properties, depth: int) -> None:
        """A browser keeps the numbers of lists in a counter of its own."""
        if element.name in ("ol", "ul"):
            self.step = -1 if element.has_attr("reversed") else 1
            start = whole(element, "start", len(element.find_all("li", recursive=False)) if self.step < 0 else 1)
            self.counters.count({"counter-reset": f"list-item {start - self.step}"}, depth + 1)
        elif element.name == "li":
            value = whole(element, "value", -1)
            action = {"counter-increment": f"list-item {self.step}"} if value < 0 else {}
            self.counters.count(action or {"counter-set": f"list-item {value}"}, depth)
        if style:
            self.counters.count(style, depth)

    def contents(self, element: Tag, styles: dict[str, Properties], depth: int) -> None:
        step = self.step
        self.count(element, styles[""], depth)
        if element.name == "li":
            self.number = f"{self.number} {self.marker(element, styles)}".strip()
        self.generate(element, styles["before"], depth)
        self.children(element, depth)
        self.generate(element, styles["after"], depth)
        self.counters.leave(depth)
        self.step = step

    def marker(self, item: Tag, styles: dict[str, Properties]) -> str:
        form = self.look.list_style
        if content := styles["marker"].get("content") or (form if form not in LIST_STYLES else ""):
            return self.counters.content(content, item)
        if styles[""].get("display", "list-item") != "list-item" or LIST_STYLES[form] == "none":
            return ""
        return counted_as(int(self.counters.content("counter(list-item)", item)), LIST_STYLES[form]) + "."

    def generate(self, element: Tag, style: Properties, depth: int) -> None:
        if "content" in style and style.get("display") != "none":
            self.counters.count(style, depth + 1)
            words = self.counters.content(style["content"], element).replace("\n", " ")
            if element.name == "li" and not self.first_line:
                self.number = f"{self.number} {words if any(map(str.isalnum, words)) else ''}".strip()
            else:
                self.add(words + " " * (not self.first_line and bool(words.strip())))

    def inline(self, element: Tag, styles: dict[str, Properties], depth: int) -> None:
        self.contents(element, styles, depth)
        # A style sheet, and no space, often parts a number from its words.
        after, words = element.next_sibling, (element.string or "").strip() if element.get("class") else ""
        if words and after and after.get_text()[:1].isupper() and (starts_with_marker(words) or printed_heading(words)):
            self.add(" ")

    def block(self, element: Tag, styles: dict[str, Properties], depth: int) -> None:
        self.end_block()
        name, start, outer = element.name, len(self.blocks), (self.kind, self.indent, self.grid)
        self.kind = _KINDS.get(name) or ("note" if is_note(element) else self.kind)
        self.indent += indent_of(element, styles[""])
        if name == "tr" and self.grid:
            self.grid.rows.append([])
        self.grid = grid = _Grid() if name == "table" else None if name in ("td", "th") else self.grid
        self.contents(element, styles, depth)
        self.end_block()
        self.kind, self.indent, self.grid = outer
        if name == "li":
            self.number = ""
        elif name == "table" and grid:
            self.blocks += table_blocks(grid.rows)
        elif name in ("td", "th") and self.grid:
            self.add_cell(element, self.blocks[start:])
            del self.blocks[start:]
        if not self.lines_before:
            self.ledger.progress(self.line / self.total_lines)

    def add_cell(self, element: Tag, blocks: list[Block]) -> None:
        if not self.grid:
            return
        rows, covered = self.grid.rows, self.grid.covered
        rows += [] if rows else [[]]
        cells = rows[-1]
        while covered.get(len(cells), 0) >= len(rows):
            cells.append([])
        across, down = (min(max(whole(element, span, 1), 1), MAX_SPAN) for span in ("colspan", "rowspan"))
        covered.update(dict.fromkeys(range(len(cells), len(cells) + across), len(rows) + down - 1))
        cells += [
            [replace(block, wrapped=False) for block in blocks[:1]] + blocks[1:],
            *([] for _ in range(across - 1)),
        ]


def _equation(element: Tag) -> str:
    nodes = (node for node in element.contents if isinstance(node, Tag) or (_is_words(node) and str(node).strip()))
    parts = [_equation(node) if isinstance(node, Tag) else " ".join(str(node).split()) for node in nodes]
    return from_mathml(element.name, parts, element.attrs)
