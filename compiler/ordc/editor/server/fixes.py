"""Quick fixes for a finding."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ordc.base.diagnostics import Diagnostic, Span, cite
from ordc.editor.edits import Edit
from ordc.text.document.dismissals import DISMISSIBLE
from ordc.text.document.model import Document
from ordc.text.document.numbering import unqualified
from ordc.text.document.passages import printed

_ERRATUM = re.compile(r'add: (erratum: ".*" means (?!ADDRESS)(.*))')


class Fix(NamedTuple):
    title: str
    edit: Edit
    needs_reason: bool = False
    """The edit ends where a person's reason is to go."""


def fixes(document: Document, found: Diagnostic) -> Iterator[Fix]:
    span = found.span
    if not span or span.end_line > len(document.lines):
        return
    if found.replacement is not None:
        yield Fix(f'Change to "{found.replacement}"' if found.replacement else "Remove", Edit(span, found.replacement))
    if erratum := _ERRATUM.search(found.help):
        if found.replacement is None and " " not in erratum[2]:
            # The checks propose no mere guess as new words, but here a person chooses it.
            words = cite(unqualified(erratum[2]))
            yield Fix(f'Change to "{words}"', Edit(span, words))
        yield Fix(
            "Keep the printed words, and add an erratum", added_below(document, found.address, span, [erratum[1]])
        )
    if found.code == "swallowed-marker":
        yield Fix("Put a blank line above it", Edit(Span(span.line, 1, span.line, 1), "\n"))
    if found.code == "needs-review" and span.line < len(document.lines):
        yield Fix("Mark as reviewed", Edit(Span(span.line, 1, span.line + 1, 1), ""))
    if "backslash" in found.help:
        margin = Span(span.line, span.column, span.line, span.column)
        yield Fix("These are the law's own words", Edit(margin, "\\"))
    if found.code in DISMISSIBLE and not erratum:
        lines = [f'dismiss: {found.code} "{printed(document, span)}"', "  because: "]
        yield Fix("Dismiss this finding, with a reason", added_below(document, found.address, span, lines), True)


def added_below(document: Document, address: str, span: Span, formal: list[str]) -> Edit:
    """Formal lines below the paragraph that holds `span`."""
    lines, last = document.lines, span.end_line
    while last < len(lines) and lines[last].strip():
        last += 1
    provision = document.by_address.get(address)
    marked = lines[provision.marker.number - 1] if provision else ""
    indent = marked[: len(marked) - len(marked.lstrip())] + "  "
    column = len(lines[last - 1]) + 1
    return Edit(Span(last, column, last, column), "\n" + "".join(f"\n{indent}{line}" for line in formal))
