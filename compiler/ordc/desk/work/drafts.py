"""A source as the page holds it, and places in it as the page counts them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import chdir, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate
from pathlib import Path, PurePosixPath
from typing import Any

from ordc.base.diagnostics import Diagnostic, SourceError, Span
from ordc.base.scratch import scratch_folder
from ordc.editor.code import Code
from ordc.editor.edits import Edit
from ordc.editor.server.findings import Checked, check_whole
from ordc.editor.source import Source
from ordc.graph.program import Program
from ordc.outputs.amendments.versions import Version, version_of
from ordc.pipeline import Compilation

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Draft:
    name: str
    """Its path within the folder that it was opened from."""
    text: str
    beside: tuple[tuple[str, str], ...] = ()
    """The name and text of each other source of that folder, which `uses:` may name."""
    in_code: bool = False
    """Whether the sources of its folder are chapters of one code, and are compiled together."""


@dataclass(frozen=True, slots=True)
class Download:
    name: str
    data: bytes


@contextmanager
def folder_of(files: Mapping[str, bytes]) -> Iterator[None]:
    """Works in a folder that holds these files, so that messages name them as the user does."""
    with scratch_folder() as folder, chdir(folder):
        for name, data in files.items():
            if (path := PurePosixPath(name)).is_absolute() or ".." in path.parts:
                raise SourceError([Diagnostic("unreadable-file", f'"{name}" cannot be the name of a file')])
            Path(path.parent).mkdir(parents=True, exist_ok=True)
            Path(path).write_bytes(data)
        yield


def as_files(draft: Draft) -> dict[str, bytes]:
    return {name: text.encode() for name, text in (*draft.beside, (draft.name, draft.text))}


class Opened:
    """One version of a draft. Each part is worked out when it is first asked for."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        own, beside = Source(draft.text, draft.name), [_beside(*each) for each in draft.beside]
        chapters = [each for each in beside if draft.in_code and each.place.parent == own.place.parent]
        self.code = Code([own, *chapters], beside, {each.place: each for each in (*beside, own)})
        self.source = self.code.sources[own.place]
        self._lines = draft.text.split("\n")
        self._starts = [0, *accumulate(_units(line) + 1 for line in self._lines)]

    @property
    def compilation(self) -> Compilation:
        return self.code.compilation

    def with_text(self, text: str) -> Opened:
        return opened(replace(self.draft, text=text))

    def own(self, found: Iterable[Diagnostic]) -> list[Diagnostic]:
        """Those of the compilation's findings that are in this draft, at their places in it."""
        located = map(self.compilation.locate, found)
        return [each for document, each in located if Path(document.path) == Path(self.draft.name)]

    def own_line(self, line: int) -> int:
        """The same for a line; 0 if it is in another source."""
        here = self.own([Diagnostic("", "", Span(line, 1, line, 1))])
        return here[0].span.line if here and here[0].span else 0

    def whole_line(self, line: int) -> Json:
        return {"from": self.offset(line), "to": self.line_end(line)}

    def name_of(self, path: str) -> str | None:
        """As the page knows a source of the folder. It does not hold the bundled ones."""
        names = (self.draft.name, *(name for name, _ in self.draft.beside))
        return next((name for name in names if Path(name).resolve() == Path(path).resolve()), None)

    def located(self, path: str, span: Span) -> Json | None:
        """A place in any source of the folder, with the name of its `file` if that is another."""
        name = self.name_of(path)
        if name == self.draft.name:
            return self.range(span)
        return {"file": name, **Opened(Draft(name, dict(self.draft.beside)[name])).range(span)} if name else None

    def at_line(self, line: int) -> Json | None:
        """The same for a whole line, as the compilation counts them."""
        placed = self.code.layout.at(Span(line, 1, line, 1))
        document, own = placed.file.document, line - placed.offset
        return self.located(document.path, Span(own, 1, own, len(document.lines[own - 1]) + 1))

    @cached_property
    def checked(self) -> Checked:
        return check_whole(self.source)

    @cached_property
    def version(self) -> Version:
        return version_of(self.compilation)

    @property
    def program(self) -> Program:
        """Raises `SourceError` while an error in the rules keeps them from being run."""
        if not self.version.runs:
            message = "the rules have errors, so they cannot be run"
            raise SourceError([Diagnostic("has-errors", message, help="mend the errors listed under Findings")])
        return self.version.program

    def offset(self, line: int, column: int = 1) -> int:
        """In UTF-16 units from the start, as JavaScript counts."""
        line = min(max(line, 1), len(self._lines))
        return self._starts[line - 1] + _units(self._lines[line - 1][: column - 1])

    def line_end(self, line: int) -> int:
        return self._starts[min(line, len(self._lines))] - 1

    def range(self, span: Span | None) -> Json:
        span = span or Span(1, 1, 1, 1)
        return {"from": self.offset(span.line, span.column), "to": self.offset(span.end_line, span.end_column)}

    def change(self, edit: Edit) -> Json:
        return self.range(edit.span) | {"insert": edit.text}

    def cursor(self, offset: int) -> Span:
        line = max(1, sum(start <= offset for start in self._starts[:-1]))
        before = self._lines[line - 1].encode("utf-16-le")[: 2 * (offset - self._starts[line - 1])]
        column = len(before.decode("utf-16-le", "ignore")) + 1
        return Span(line, column, line, column)


@lru_cache(maxsize=256)
def _beside(name: str, text: str) -> Source:
    """A chapter that is not being edited is read once."""
    return Source(text, name)


def _units(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


@lru_cache(maxsize=3)
def opened(draft: Draft) -> Opened:
    return Opened(draft)
