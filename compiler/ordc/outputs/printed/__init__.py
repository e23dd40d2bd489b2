"""One model of a printed document, and a writer each for Word, HTML and Markdown."""

from __future__ import annotations

from ordc.outputs.printed.html import as_html
from ordc.outputs.printed.markdown import as_markdown
from ordc.outputs.printed.model import Printout
from ordc.outputs.printed.word import as_docx

FORMATS = (".docx", ".html", ".md")


def written(printout: Printout, suffix: str) -> str | bytes:
    """In the format of a file whose name ends in `suffix`, which is one of `FORMATS`."""
    if suffix.lower() == ".docx":
        return as_docx(printout)
    return as_markdown(printout) if suffix.lower() == ".md" else as_html(printout)
