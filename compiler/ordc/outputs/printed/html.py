"""A printout as a web page that stands alone."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape
from typing import assert_never

from ordc.base.bundled import data_folder
from ordc.base.words import printable
from ordc.outputs.printed.model import BULLET, Block, PageBreak, Paragraph, Printout, Run, Table

_DEEPEST = 8


def as_html(printout: Printout) -> str:
    sheet = (data_folder("site") / "report" / "printed.css").read_text(encoding="utf-8")
    footer = _css_string(f"{printout.footer} · Page " if printout.footer else "Page ")
    paper = (
        f"@page {{ size: letter{' landscape' * printout.landscape}; margin: {printout.margin}in;\n"
        f"  @top-left {{ content: {_css_string(printout.header)}; }}\n"
        f'  @bottom-center {{ content: {footer} counter(page) " of " counter(pages); }} }}\n'
        f"body {{ margin: 0; }}\n.printed {{ --size: {printout.size}pt; --room: {printout.room * 1.25:g}in; }}\n"
    )
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{_text(printout.title)}</title>\n<style>\n{sheet}{paper}</style>\n</head>\n"
        f'<body>\n<main class="printed">\n{"".join(_blocks(printout.blocks))}</main>\n</body>\n</html>\n'
    )


def _text(text: str) -> str:
    return escape(printable(text))


def _css_string(text: str) -> str:
    return '"' + "".join(each if each.isalnum() or each == " " else f"\\{ord(each):06x} " for each in text) + '"'


def _blocks(blocks: Sequence[Block]) -> Iterator[str]:
    """Items that follow one another become a list, and what is set in below an item goes inside it."""
    lists: list[str] = []
    for block in blocks:
        depth, marker = (block.depth, block.marker) if isinstance(block, Paragraph) else (0, "")
        tag = "ul" if marker == BULLET else "ol"
        while len(lists) > depth or (marker and len(lists) == depth and lists[-1:] != [tag] and lists):
            yield f"</li></{lists.pop()}>\n"
        match block:
            case Paragraph() if marker:
                if lists and len(lists) == depth:
                    yield "</li>\n"
                else:
                    lists.append(tag)
                    yield "<ul>\n" if tag == "ul" else f'<ol start="{_text(marker.rstrip("."))}">\n'
                yield f"<li>{_runs(block.runs)}"
            case Paragraph():
                yield _paragraph(block, min(depth - len(lists), _DEEPEST))
            case Table():
                yield _table(block)
            case PageBreak():
                yield "<hr>\n"
            case _:
                assert_never(block)
    yield from (f"</li></{tag}>\n" for tag in reversed(lists))


def _layout(paragraph: Paragraph, depth: int = 0) -> str:
    rules = [
        f"--depth: {depth}" * (depth > 0),
        f"text-align: {paragraph.alignment}" * (paragraph.alignment != "left"),
        "font-style: italic" * paragraph.style.italic,
        "break-after: avoid" * paragraph.keep_with_next,
    ]
    return f' style="{"; ".join(filter(None, rules))}"' if any(rules) else ""


def _paragraph(paragraph: Paragraph, depth: int) -> str:
    role = paragraph.style.role
    tag = {"heading": f"h{paragraph.style.level + 1}", "code": "pre"}.get(role, "p")
    html = f"<{tag}{_layout(paragraph, depth)}>{_runs(paragraph.runs)}</{tag}>"
    return f"<blockquote>{html}</blockquote>\n" if role == "quote" else f"{html}\n"


def _table(table: Table) -> str:
    def row(cells: Sequence[Paragraph], tag: str, scope: str = "") -> str:
        return f"<tr>{''.join(f'<{tag}{scope}{_layout(cell)}>{_runs(cell.runs)}</{tag}>' for cell in cells)}</tr>\n"

    head = "<thead>" + row(table.rows[0], "th", ' scope="col"') + "</thead>\n" if table.headed else ""
    body = "".join(row(cells, "td") for cells in table.rows[table.headed :])
    return f'<div class="table" tabindex="0"><table>\n{head}<tbody>\n{body}</tbody></table></div>\n'


def _runs(runs: Sequence[Run]) -> str:
    return "".join(map(_run, runs))


def _run(run: Run) -> str:
    html = "<br>\n".join(map(_text, run.text.split("\n")))
    if picture := run.picture:
        source = f"data:image/{picture.kind};base64,{b64encode(picture.data).decode()}"
        html = f'<img src="{source}" alt="{_text(run.text)}" style="width: {picture.width:.2f}in">'
    tags = {"strong": run.bold, "em": run.italic, "del": run.mark == "struck", "ins": run.mark == "inserted"}
    for tag in (tag for tag, wanted in tags.items() if wanted):
        html = f"<{tag}>{html}</{tag}>"
    attributes = {"href": run.link, "title": run.tip, "id": run.anchor}
    written = "".join(f' {name}="{_text(value)}"' for name, value in attributes.items() if value)
    return f"<a{written}>{html}</a>" if written else html
