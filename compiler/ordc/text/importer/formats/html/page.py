"""A walk through a page's elements, which gathers words until a block ends."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from bs4 import Tag
from bs4.element import NavigableString, PageElement, PreformattedString

from ordc.text.importer.blocks import Block, Kind, Ledger, quoted, tidy
from ordc.text.importer.counters import counted_as
from ordc.text.importer.formats.equations import TYPED, from_mathml, from_typed
from ordc.text.importer.formats.glyphs import lowered, raised, read_symbols
from ordc.text.importer.formats.grids import MAX_SPAN, Cell, continued, spread, table_blocks
from ordc.text.importer.formats.html.css import LIST_STYLES, Counters, Properties, Sheet
from ordc.text.importer.formats.html.looks import Look, indent_of, is_hidden, is_note, not_law, stands_apart, whole
from ordc.text.importer.formats.html.tree import BLOCKS, HEADINGS, attribute
from ordc.text.importer.formats.text import lines_of
from ordc.text.importer.headings import printed_heading
from ordc.text.importer.markers import starts_with_marker

HIDDEN = "hidden text"

_KINDS: dict[str, Kind] = {**dict.fromkeys(HEADINGS, "heading"), "dt": "term"}
_PICTURES = {"img", "svg", "object", "embed", "canvas", "iframe"}
_AROUND = {"q": "“”", "rt": (" (", ")")}
_UNKNOWN_LIST = re.compile(rf"(?!(?:{'|'.join(LIST_STYLES)}|inside|outside|inherit|initial|unset|revert)$)[\w-]+")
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
    covered: dict[int, tuple[int, Cell]] = field(default_factory=dict)
    """For each column, the last row that a tall cell reaches, and what it gives to each."""

    def fill(self, ledger: Ledger) -> None:
        """Pass the places of the last row that cells from above cover."""
        cells = self.rows[-1] if self.rows else []
        while len(cells) in self.covered and self.covered[len(cells)][0] >= len(self.rows):
            cells.append(continued(self.covered[len(cells)][1], ledger))


@dataclass(slots=True)
class Page:
    ledger: Ledger
    sheet: Sheet
    lines_before: int
    total_lines: int
    unfolds: bool = False
    """Hidden blocks are read, as a script would show them."""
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
    is_apart: bool = False
    """A box or an equation has just begun or ended."""
    number: str = ""
    """Of a list item whose words have not come yet."""

    def add(self, text: str) -> None:
        if not self.first_line and (visible := text.lstrip()):
            self.first_line = self.line + text.count("\n", 0, len(text) - len(visible))
        self.line += text.count("\n")
        line, look = self.lines_before + self.line, self.look
        if look.unseen:
            self.ledger.put_aside(line, HIDDEN, text)
            return
        if look.font:
            text = read_symbols(text, look.font, line, self.ledger)
        elif look.capitals:
            self.ledger.stand_ins.append(text)
            text = text.upper()
        elif "\\" in text or "$$" in text:
            text = TYPED.sub(lambda found: from_typed(found, line, self.ledger), text)
        if text:
            text = {"super": raised, "sub": lowered}.get(look.script, str)(text)
            is_parted = self.is_apart and self.words and self.words[-1][-1].isalnum() and text[0].isalnum()
            self.words.append(f" {text}" if is_parted and not look.script else text)
            self.is_apart = False

    def add_apart(self, text: str) -> None:
        self.is_apart = True
        self.add(text)
        self.is_apart = True

    def end_block(self) -> None:
        text = _SPACES.sub(" ", "".join(self.words)).lstrip(" ")
        if words := tidy(text):
            if self.number:
                words = f"{self.number} {words}"
            indent = self.indent + len(text) - len(text.lstrip())
            self.blocks.append(Block(self.lines_before + self.first_line, words, self.kind, indent, self.after_break))
            self.number = ""
        self.words, self.first_line, self.after_break = [], 0, False

    def children(self, parent: Tag, depth: int, *, are_boxes: bool = False) -> None:
        for node in parent.contents:
            self.is_apart |= are_boxes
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
        if reason := not_law(element, style) or self.hiding(element, style):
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
            self.ledger.stand_ins += map(words_in, element.find_all("mphantom"))
            self.add_apart(_equation(element))
        elif name == "input":
            self.add_apart(_entry(element))
        elif style.get("display", "").startswith("inline-") and (parts := self.stacked(element)):
            self.add_apart(from_mathml("mfrac", parts, {}))
        elif name == "pre" and not element.find(True):
            self.end_block()
            self.blocks += lines_of(words_in(element, ""), line)
        else:
            is_block = name in BLOCKS or style.get("display") in ("block", "list-item", "flex", "grid", "table-row")
            outer, self.look = self.look, self.look.under(element, style, is_block=is_block)
            self.look = self.look._replace(keeps_lines=True) if name == "pre" else self.look
            (self.block if is_block else self.inline)(element, styles, depth)
            self.look = outer

    def stacked(self, element: Tag) -> list[str]:
        """The two halves of a fraction that is drawn as one box above another."""
        halves = [each for each in element.find_all(True, recursive=False, limit=4) if each.get_text().strip("/⁄ ")]
        words = [" ".join(each.get_text().split()) for each in halves]
        is_whole = len(words) == 2 and re.sub(r"[\s/⁄]", "", element.get_text()) == "".join(words).replace(" ", "")
        is_stacked = is_whole and any(self.sheet.of(each)[""].get("display") == "block" for each in halves)
        return words if is_stacked and max(map(len, words)) < 8 else []

    def hiding(self, element: Tag, style: Properties) -> str:
        is_shown = element.name in ("html", "body") or (self.unfolds and element.name in BLOCKS)
        return "" if is_shown or not is_hidden(element, style) else HIDDEN

    def picture(self, element: Tag, line: int) -> None:
        self.ledger.put_aside(line, "pictures", words_in(element))
        is_icon = (
            element.get("aria-hidden") == "true" or max(whole(element, s, 999) for s in ("width", "height")) < _ICON
        )
        if not is_icon or re.search(r"\d", attribute(element, "alt")):
            name = attribute(element, "alt") or attribute(element, "src")[:200].rpartition("/")[2]
            kind = "an embedded page" if element.name == "iframe" else "a picture"
            self.ledger.cannot_read(line, f"{kind}{f', {quoted(name)},' if name else ''} was not read")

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
            if unknown := _UNKNOWN_LIST.fullmatch(style.get("list-style", "")):
                message = f"the numbers of a list are of the style {quoted(unknown[0])}, and are given as 1, 2, 3"
                self.ledger.cannot_read(self.lines_before + self.line, message)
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
        if around := _AROUND.get(element.name):
            element.insert(0, around[0])
            element.append(around[1])
        self.children(element, depth, are_boxes=styles[""].get("display", "").endswith(("flex", "grid")))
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
        is_apart = bool(styles[""]) and stands_apart(styles[""])
        self.is_apart |= is_apart
        self.contents(element, styles, depth)
        self.is_apart |= is_apart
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
        elif name == "tr" and grid and grid.rows[-1]:
            grid.fill(self.ledger)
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
        self.grid.fill(self.ledger)
        across, down = (min(max(whole(element, span, 1), 1), MAX_SPAN) for span in ("colspan", "rowspan"))
        cell = [replace(block, wrapped=False) for block in blocks[:1]] + blocks[1:]
        for place in spread(cell, across, self.ledger, is_heading=element.name == "th" or not (cells and rows[1:])):
            covered[len(cells)] = len(rows) + down - 1, place if rows[1:] else []
            cells.append(place)


def _entry(field: Tag) -> str:
    """What a field of a form shows."""
    kind = attribute(field, "type").lower()
    if kind in ("checkbox", "radio"):
        return "" if field.get("class") else "☒" if field.has_attr("checked") else "□"
    return attribute(field, "value") if kind in ("", "text", "number", "date") else ""


def _equation(element: Tag) -> str:
    nodes = (node for node in element.contents if isinstance(node, Tag) or (_is_words(node) and str(node).strip()))
    parts = [_equation(node) if isinstance(node, Tag) else " ".join(str(node).split()) for node in nodes]
    return from_mathml(element.name, parts, element.attrs)
