"""Markdown, with its emphasis, links and list numbers resolved to what a reader of the page sees."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ordc.base.limits import MAX_NESTING
from ordc.text.importer.blocks import Block, Ledger, row, tidy
from ordc.text.importer.formats.equations import TYPED, from_typed
from ordc.text.importer.formats.glyphs import lowered, raised
from ordc.text.importer.formats.html import html_blocks
from ordc.text.importer.formats.html.css import Sheet
from ordc.text.importer.formats.html.looks import Look, is_hidden, not_law
from ordc.text.importer.formats.html.tree import parsed
from ordc.text.importer.formats.text import lines_of
from ordc.text.importer.markers import starts_with_marker
from ordc.text.importer.verify import require_kept
from ordc.text.importer.wraps import settle_wraps

_INLINE = MarkdownIt("commonmark", {"maxNesting": 5}).enable("strikethrough")
"""Its time grows with the nesting allowed, so it is kept apart from the parser of lists."""
_FRONT_MATTER = re.compile(r"---\n(\w[\w-]*:.*?)\n(?:---|\.\.\.)[ \t]*(?=\n)", re.S)
_FOOTNOTE = re.compile(r"\[\^(\d+)\](:?)")
_ANCHOR = re.compile(r" {0,2}\{:? ?#[\w.:-]+ ?\}$")
_TAG = re.compile(
    r"""</?(?:a|b|i|u|em|strong|span|small|sub|sup|font|ins|mark|abbr|img|p|div|center|del|s|strike)"""
    r"""(?:\s+(?:hidden|[\w-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s>]+)))*\s*/?>|<!--""",
    re.I,
)
_INLINE_MARKUP = re.compile(r"[\n\\`*_~\[<&$]")
_SHEET = re.compile(r"<style\b[^<]*</style>", re.I)
_MARKUP = re.compile(
    r"<(?:script|style|head|svg|template|title|!|\?).*|(?:\][(\[]|[<{]|&#?\w+;|```|~~~).*?(?=\n\n|\Z)|\b1[.)]",
    re.I | re.S,
)
"""At least everything that holds letters or digits and does not print. What is left must all be accounted for."""
_SCRIPTS = {"super": raised, "sub": lowered}
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def read_markdown(text: str, ledger: Ledger) -> list[Block]:
    if front := _FRONT_MATTER.match(text):
        ledger.put_aside(1, "front matter", front[1])
        ledger.names += (title.strip("\"' ") for title in re.findall("(?m)^title:(.*)", front[1]))
        text = "\n" * front[0].count("\n") + text[front.end() :]
    text = _FOOTNOTE.sub(lambda note: raised(note[1]) + " " * len(note[2]), text)
    # Indented lines are subsections, not computer code; and a line of dashes is a rule, not a heading's underline.
    parser = MarkdownIt("commonmark", {"maxNesting": 2 * MAX_NESTING + 10}).enable("table")
    page = _Page(ledger, text.split("\n"), Sheet(parsed("".join(_SHEET.findall(text)), ledger), ledger))
    for token in parser.disable(["code", "lheading", "inline"]).parse(text, page.links):
        page.token(token)
    for link in (*page.links.get("references", {}).values(), *page.links.get("duplicate_refs", ())):
        ledger.put_aside(link["map"][0] + 1, "link addresses", " ".join(page.lines[slice(*link["map"])]))
    require_kept(_MARKUP.sub("", text), page.blocks, ledger)
    return settle_wraps(page.blocks)


@dataclass(slots=True)
class _Page:
    ledger: Ledger
    lines: list[str]
    sheet: Sheet
    blocks: list[Block] = field(default_factory=list)
    links: dict[str, Any] = field(default_factory=dict)
    looks: dict[str, tuple[str, str]] = field(default_factory=dict)
    line: int = 1
    in_heading: bool = False
    cells: list[str] | None = None
    ones: list[int] = field(default_factory=list)
    """For each open list, how many items in a row are typed as 1."""
    number: str = ""

    def token(self, token: Token) -> None:
        self.line = token.map[0] + 1 if token.map else self.line
        if token.level > 2 * MAX_NESTING:
            message = f"{self.ledger.path} nests its lists or quotations too deeply"
            self.ledger.refuse("too-deep", message, f"an outline may be {MAX_NESTING} levels deep", self.line)
        match token.type:
            case "heading_open" | "heading_close":
                self.in_heading = token.nesting > 0
            case "ordered_list_open" | "bullet_list_open":
                self.ones.append(0)
            case "ordered_list_close" | "bullet_list_close":
                self.ones.pop()
            case "list_item_open":
                self.open_item(token)
            case "list_item_close":
                self.flush_number()
            case "tr_open":
                self.cells = []
            case "tr_close":
                self.close_row()
            case "fence":
                self.blocks += lines_of(token.content, self.line + 1)
            case "html_block":
                self.blocks += html_blocks(token.content, self.ledger, self.line - 1, self.sheet)
            case "inline" if self.cells is not None:
                self.cells.append(" ".join(words for words, _ in self.printed(token)))
            case "inline":
                self.paragraph(token)

    def open_item(self, token: Token) -> None:
        self.flush_number()
        if token.info:
            # A list typed as "1." on every line counts up all the same.
            ones = self.ones[-1] = self.ones[-1] + 1 if token.info == "1" else 0
            self.number = f"{ones or token.info}{token.markup}"

    def flush_number(self) -> None:
        if self.number:
            self.blocks.append(Block(self.line, self.number, indent=self.indent(self.line)))
            self.number = ""

    def close_row(self) -> None:
        cells, self.cells = self.cells or [], None
        typed = re.split(r"(?<!\\)\|", self.lines[self.line - 1].strip().strip("|"))
        # Markdown itself drops the cells that pass the width of the heading row.
        if any(cells := cells + typed[len(cells) :]):
            self.blocks.append(row(self.line, cells))

    def indent(self, line: int) -> int:
        typed = self.lines[line - 1].expandtabs(4)
        return len(typed) - len(typed.lstrip(" >"))

    def paragraph(self, token: Token) -> None:
        self.ledger.progress(self.line / len(self.lines))
        last_line = token.map[1] if token.map else self.line
        for offset, (text, wrapped) in enumerate(self.printed(token)):
            line = min(self.line + offset, last_line)
            words = _ANCHOR.sub("", tidy(text))
            if self.number and words:
                if starts_with_marker(words) and not words[0].isalnum():
                    self.ledger.put_aside(line, "list numbers that double a marker", self.number)
                else:
                    words = f"{self.number} {words}"
                self.number = ""
            if words:
                block = Block(line, words, indent=self.indent(line), wrapped=wrapped)
                self.blocks.append(replace(block, kind="heading") if self.in_heading else block)

    def printed(self, inline: Token) -> Iterator[tuple[str, bool]]:
        """Each line's words, and whether a soft line end came before it."""
        if not _INLINE_MARKUP.search(inline.content):
            yield inline.content, False
            return
        words: list[str] = []
        wrapped, link_end = False, ""
        opened: list[tuple[str, str]] = []
        tokens = _INLINE.parseInline(TYPED.sub(self.equation, inline.content), self.links)[0].children or []
        signs = _signs(tokens)
        for index, token in enumerate(tokens):
            if token.type in ("softbreak", "hardbreak") or token.content.lower().startswith("<br"):
                yield "".join(words), wrapped
                words, wrapped = [], token.type == "softbreak"
            elif token.type == "link_open" and re.fullmatch(r"\w{1,3}", target := str(token.attrs.get("href"))):
                words.append("[")  # Markers such as [1](a) only look like a link.
                link_end = f"]({target})"
            elif token.type == "link_close":
                words.append(link_end)
                link_end = ""
            elif token.type == "image" or token.content.lower().startswith("<img"):
                self.ledger.put_aside(self.line, "pictures", token.content)
                self.ledger.cannot_read(self.line, "a picture was not read, nor any words in it")
            elif token.type in ("s_open", "s_close") or (token.type == "html_inline" and _TAG.match(token.content)):
                if token.nesting < 0 or token.content.startswith("</"):
                    del opened[-1:]
                elif not token.content.endswith(("/>", "-->")):
                    opened = [*opened[-MAX_NESTING:], self.look(token.content or "<s>")]
            elif reason := next((reason for reason, _ in opened if reason), ""):
                self.ledger.put_aside(self.line, reason, token.content)
            else:
                script = next((_SCRIPTS[script] for _, script in opened if script), str)
                words.append(token.markup if index in signs else script(token.content))
        yield "".join(words), wrapped

    def look(self, tag: str) -> tuple[str, str]:
        """Why the words within a tag are left out, if they are; and whether they are raised or lowered."""
        if tag not in self.looks:
            element = parsed(tag, self.ledger).find_all(True)[0]
            style = self.sheet.of(element)[""]
            look = Look().under(element, style, is_block=False)
            hidden = "hidden text" * bool(is_hidden(element, style) or look.unseen)
            self.looks[tag] = not_law(element, style) or hidden, look.script
        return self.looks[tag]

    def equation(self, found: re.Match[str]) -> str:
        return _PUNCTUATION.sub(r"\\\g<0>", from_typed(found, self.line, self.ledger))


def _signs(tokens: list[Token]) -> set[int]:
    """The stars that Markdown takes for emphasis but that stand between factors, as in 2*3*4."""
    signs: set[int] = set()
    opened: list[tuple[int, str]] = []
    for index, token in enumerate(tokens):
        if token.type.startswith(("em_", "strong_")):
            before = "".join(each.content for each in tokens[max(index - 2, 0) : index] if each.type == "text")
            after = "".join(each.content for each in tokens[index + 1 : index + 3] if each.type == "text")
            around = f"{before[-1:]}*{after[:1]}"
            if token.nesting > 0:
                opened.append((index, around))
            elif opened:
                start, opening = opened.pop()
                if re.fullmatch(r"[\w)]\*[\dA-Z(]|\d\*\w", opening) or re.fullmatch(r"\d\*\d", around):
                    signs |= {start, index}
    return signs
