"""Writes a filled-in template as Markdown, a web page or a Word file."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from ordc.base.diagnostics import Diagnostic, OrdcError
from ordc.base.files import read_bytes
from ordc.explain.phrases import say
from ordc.outputs import printed
from ordc.outputs.printed.markdown import read_markdown
from ordc.outputs.printed.model import Paragraph, Printout
from ordc.outputs.printed.pictures import Picture, read_picture
from ordc.outputs.report.model import Determination
from ordc.outputs.report.template import fill


def written(determination: Determination, template: Path, suffix: str) -> str | bytes:
    text = fill(template, determination)
    if suffix == ".md":
        return text
    title = f"Determination: {determination.project or determination.title}"
    blocks = read_markdown(text, partial(_picture, template))
    # A signature must not stand on a page by itself.
    for place, (block, following) in enumerate(pairwise(blocks)):
        if (
            isinstance(block, Paragraph)
            and isinstance(following, Paragraph)
            and say("letter signature") in following.text
        ):
            blocks[place] = replace(block, keep_with_next=True)
    return printed.written(Printout(title, blocks, size=10.5, margin=0.9, header=title), suffix)


def _picture(template: Path, name: str) -> Picture:
    path = template.parent / name
    if picture := read_picture(read_bytes(path) if path.is_file() else b""):
        return picture
    message = f'the template shows the picture "{name}", but there is no sound PNG or JPEG file of that name beside it'
    help = "save the picture as PNG or JPEG in the template's folder"
    raise OrdcError([Diagnostic("bad-template", message, help=help)], str(template))
