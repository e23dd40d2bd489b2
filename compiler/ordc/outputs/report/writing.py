"""Writes a filled-in template as Markdown, a web page or a Word file."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from ordc.base.diagnostics import Diagnostic, OrdcError
from ordc.base.files import read_bytes
from ordc.base.pages import page
from ordc.outputs.report.model import Determination
from ordc.outputs.report.template import fill

_PICTURES = {b"\x89PNG": "image/png", b"\xff\xd8\xff": "image/jpeg"}


def written(determination: Determination, template: Path, suffix: str) -> str | bytes:
    text = fill(template, determination)
    if suffix == ".md":
        return text
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(text)
    for picture in _pictures(tokens):
        picture.attrs["src"] = _embedded(template, unquote(str(picture.attrs["src"])))
    title = f"Determination: {determination.project or determination.title}"
    if suffix == ".docx":
        from ordc.outputs.report.word import as_docx

        return as_docx(title, SyntaxTreeNode(tokens))
    return page("report", "page.html", title=title, body=markdown.renderer.render(tokens, markdown.options, {}))


def _pictures(tokens: Sequence[Token]) -> Iterator[Token]:
    return (child for token in tokens for child in token.children or () if child.type == "image")


def _embedded(template: Path, name: str) -> str:
    """A picture beside the template, as an address that holds it, so that the result is one file."""
    path = template.parent / name
    data = read_bytes(path) if path.is_file() else b""
    for start, kind in _PICTURES.items():
        if data.startswith(start):
            return f"data:{kind};base64,{b64encode(data).decode()}"
    message = f'the template shows the picture "{name}", but there is no PNG or JPEG file of that name beside it'
    raise OrdcError(
        [Diagnostic("bad-template", message, help="put the picture in the template's folder")], str(template)
    )
