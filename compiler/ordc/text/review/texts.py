"""Opens a source or a real document, and points findings into the file that the user has."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ordc.base.bundled import locate
from ordc.base.decoding import decode
from ordc.base.diagnostics import Diagnostic, SourceError, Span, render
from ordc.base.files import plain, read_bytes, read_text
from ordc.text.document.model import Document
from ordc.text.document.passages import printed
from ordc.text.document.reader import read_document

if TYPE_CHECKING:
    from ordc.text.importer import Imported

_LONGEST_PARAGRAPH = 200
"""In lines of the user's file."""
_LONGEST_SEARCH = 20_000


def is_source(path: Path) -> bool:
    return path.suffix.lower() == ".ord"


@dataclass(frozen=True)
class Text:
    path: Path
    document: Document
    faults: tuple[Diagnostic, ...] = ()
    """In the layout of a source."""
    imported: Imported | None = None
    file_at: Callable[[Span], tuple[str, int] | None] | None = None
    """For a folder, whose lines are numbered straight through: a place's file, and the lines before that file."""

    @cached_property
    def _lines(self) -> list[str]:
        is_page = self.path.suffix.lower() in (".html", ".htm", ".xhtml")
        return decode(read_bytes(self.path, SourceError), self.path, SourceError, html=is_page).split("\n")

    def place(self, span: Span | None) -> dict[str, int | str | None]:
        """`line` in the user's own file; for one that has no lines, `page` or `paragraph` instead."""
        if span and self.file_at and (file := self.file_at(span)):
            return {"file": str(self.path / file[0]), "line": span.line - file[1], "column": span.column}
        if span and self.imported and self.imported.unit != "line":
            return {"line": None, "column": None, self.imported.unit: self.imported.origin(span.line)}
        span = span and self._own_span(span)
        return {"line": span.line if span else None, "column": span.column if span else None}

    def to_dict(self, finding: Diagnostic) -> dict[str, Any]:
        return finding.to_dict() | self.place(finding.span) | {"replacement": finding.replacement}

    def render(self, finding: Diagnostic) -> str:
        if not (self.imported and finding.span):
            return render(finding, str(self.path), self.document.lines)
        if self.imported.unit != "line":
            place = f"{self.path}, {self.imported.unit} {self.imported.origin(finding.span.line)}"
            return render(replace(finding, span=None), place)
        span = self._own_span(finding.span)
        return render(replace(finding, span=span), str(self.path), self._lines if span.end_column > 1 else ())

    def _own_span(self, span: Span) -> Span:
        """The import knows where a paragraph began; the words may stand some lines further on."""
        if not self.imported:
            return span
        first = max(self.imported.origin(span.line), 1)
        paragraph = self.document.lines[span.line - 1]
        words = plain(printed(self.document, span))
        window = self._window(first, len(paragraph))
        earlier = plain(paragraph[: span.column - 1]).count(words) if window and words else 0
        matches = re.finditer(r"\s*".join(map(re.escape, words.split())), window)
        if not (words and (match := next(islice(matches, earlier, None), None))):
            return Span(first, 1, first, 1)
        (line, column), (end_line, end_column) = (
            (first + window.count("\n", 0, offset), offset - window.rfind("\n", 0, offset)) for offset in match.span()
        )
        return Span(line, column, end_line, end_column)

    def _window(self, first: int, length: int) -> str:
        """Enough of the user's lines to hold a paragraph of this length, with its wrapping and markup."""
        lines, room = [], min(3 * length + 200, _LONGEST_SEARCH)
        for line in self._lines[first - 1 : first + _LONGEST_PARAGRAPH]:
            if room < 0 or len(line) > _LONGEST_SEARCH:
                break
            lines.append(line)
            room -= len(line)
        return plain("\n".join(lines))


def open_text(
    file: str | os.PathLike[str],
    first_section: str | None = None,
    sections: Path | None = None,
    progress: Callable[[float], None] = lambda share: None,
) -> Text:
    """A source, a bundled ordinance, or any file that the importer reads."""
    path = locate(file)
    if is_source(path):
        document, faults = read_document(read_text(path, SourceError), str(path))
        return Text(path, document, tuple(faults))
    from ordc.text.importer import import_document

    imported = import_document(path, first_section=first_section, sections=sections, progress=progress)
    return Text(path, imported.document, imported=imported)
