"""A printout as Markdown, and Markdown as the blocks of a printout."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, assert_never
from urllib.parse import quote, unquote

from ordc.base import words
from ordc.outputs.printed.model import (
    BODY,
    BULLET,
    CELL,
    CODE,
    HEADINGS,
    QUOTE,
    Alignment,
    Block,
    PageBreak,
    Paragraph,
    Printout,
    Run,
    Style,
    Table,
)
from ordc.outputs.printed.pictures import Picture

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode as Node

_ALIGNMENTS: dict[object, Alignment] = {"text-align:right": "right", "text-align:center": "center"}
FindPicture = Callable[[str], Picture]


def as_markdown(printout: Printout) -> str:
    """Markdown has no pages or indents, and a picture is left as its description."""
    return "\n\n".join(filter(None, map(_block, printout.blocks))) + "\n"


def _block(block: Block) -> str:
    match block:
        case Paragraph(style=style):
            text = _words(block.runs, "\\\n")
            if block.marker:
                return f"{'    ' * (block.depth - 1)}{'-' if block.marker == BULLET else block.marker} {text}"
            leads = {"heading": "#" * (style.level + 1) + " ", "quote": "> "}
            return f"    {words.printable(block.text)}" if style.role == "code" else leads.get(style.role, "") + text
        case Table():
            rows = [[_words(cell.runs, " ") for cell in row] for row in block.rows]
            width = len(rows[0])
            lines = [rows[0] if block.headed else [""] * width, ["---"] * width, *rows[block.headed :]]
            return "\n".join(f"| {' | '.join(line)} |" for line in lines)
        case PageBreak():
            return "---"
    assert_never(block)


def _words(runs: Sequence[Run], new_line: str) -> str:
    return "".join(_run(run, new_line) for run in runs).strip()


def _run(run: Run, new_line: str) -> str:
    before, inner, after = re.split(r"(\S.*\S|\S)", run.text, maxsplit=1, flags=re.S) if run.text.strip() else ("",) * 3
    text = new_line.join(words.as_markdown(words.printable(line).strip()) for line in inner.split("\n"))
    if not text:
        return new_line if "\n" in run.text else run.text[:1]
    stars = "*" * (2 * run.bold + run.italic)
    opening, closing = {"kept": ("", ""), "struck": ("<del>", "</del>"), "inserted": ("<ins>", "</ins>")}[run.mark]
    text = f"{opening}{stars}{text}{stars}{closing}"
    if run.link and not run.link.startswith("#"):
        text = f"[{text}]({quote(run.link, safe='%/:?#&=+@;,')})"
    return text.join(new_line if "\n" in space else " " * bool(space) for space in (before, after))


def read_markdown(text: str, find_picture: FindPicture) -> list[Block]:
    """HTML in it is read as text, and a rule as the end of a page."""
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    tokens = MarkdownIt("commonmark", {"html": False}).enable("table").parse(text)
    return list(_read(SyntaxTreeNode(tokens), BODY, 0, find_picture))


def _read(parent: Node, style: Style, depth: int, find_picture: FindPicture) -> Iterator[Block]:
    def runs(node: Node) -> list[Run]:
        return list(_read_runs(node, Run(""), find_picture))

    for node in parent.children:
        match node.type:
            case "heading":
                yield Paragraph(runs(node), HEADINGS[int(node.tag[1]) - 1])
            case "paragraph":
                following = node.next_sibling.type if node.next_sibling else ""
                introduces = following in ("table", "bullet_list", "ordered_list")
                yield Paragraph(runs(node), style, depth, _marker(node), keep_with_next=introduces)
            case "table":
                rows = [
                    [
                        Paragraph(runs(cell), CELL, alignment=_ALIGNMENTS.get(cell.attrs.get("style"), "left"))
                        for cell in row.children
                    ]
                    for group in node.children
                    for row in group.children
                ]
                headed = any(cell.text for cell in rows[0])
                if kept := rows[not headed :]:
                    yield Table(kept, headed)
            case "hr":
                yield PageBreak()
            case "fence" | "code_block":
                yield from (Paragraph([Run(line)], CODE, depth) for line in node.content.splitlines())
            case "blockquote":
                yield from _read(node, QUOTE, depth, find_picture)
            case _:
                yield from _read(node, style, depth + (node.type != "list_item"), find_picture)


def _marker(paragraph: Node) -> str:
    item = paragraph.parent
    if not item or item.type != "list_item" or paragraph.previous_sibling or not item.parent:
        return ""
    return f"{int(item.parent.attrs.get('start', 1)) + item.siblings.index(item)}." if item.info else BULLET


def _read_runs(node: Node, like: Run, find_picture: FindPicture) -> Iterator[Run]:
    match node.type:
        case "text" | "code_inline":
            yield from [replace(like, text=node.content)] * bool(node.content)
        case "softbreak" | "hardbreak":
            yield replace(like, text=" " if node.type == "softbreak" else "\n")
        case "image":
            yield replace(like, text=node.content, picture=find_picture(unquote(str(node.attrs["src"]))))
        case _:
            link = str(node.attrs["href"]) if node.type == "link" else like.link
            like = replace(
                like, bold=like.bold or node.type == "strong", italic=like.italic or node.type == "em", link=link
            )
            for child in node.children:
                yield from _read_runs(child, like, find_picture)
