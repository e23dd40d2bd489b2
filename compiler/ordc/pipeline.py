"""From the text of a source to its decision graph. This is the place to start reading."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ordc.base.bundled import locate
from ordc.base.collector import collector_paused
from ordc.base.diagnostics import Diagnostic, SourceError, Span, in_order, render
from ordc.base.files import read_text
from ordc.front.linking.gathering import File, Unsaved, gather_used, read_file, read_folder
from ordc.front.linking.layout import Layout, Source
from ordc.front.lowering.lower import lower
from ordc.front.syntax.lexer import Vocabulary
from ordc.front.syntax.parser import Parsed, parse, vocabulary_of
from ordc.front.syntax.tree import Formal
from ordc.graph.program import Program
from ordc.text.document.checks import blocks, check_document
from ordc.text.document.model import Document


@dataclass(frozen=True, slots=True)
class Chapter:
    """One file of what was compiled, with its own line numbers and addresses."""

    document: Document
    diagnostics: tuple[Diagnostic, ...]

    @property
    def errors(self) -> tuple[Diagnostic, ...]:
        return tuple(found for found in self.diagnostics if blocks(self.document, found))


@dataclass(frozen=True, slots=True)
class Compilation:
    """Of a source; or of a code, whose files count as one text, with their lines numbered straight through."""

    document: Document
    statements: tuple[Formal, ...]
    """The formal lines that parsed."""
    program: Program
    """Incomplete, and not to be run, while there are errors."""
    files: tuple[Chapter, ...]
    layout: Layout

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        files = zip(self.layout.own, self.files, strict=True)
        return tuple(source.placed(found) for source, file in files for found in file.diagnostics)

    @property
    def errors(self) -> tuple[Diagnostic, ...]:
        files = zip(self.layout.own, self.files, strict=True)
        return tuple(source.placed(found) for source, file in files for found in file.errors)

    @property
    def used(self) -> tuple[Document, ...]:
        """The sources that it only uses."""
        return tuple(source.file.document for source in self.layout.sources if not source.is_own)

    def locate(self, found: Diagnostic) -> tuple[Document, Diagnostic]:
        """The file that a finding is about, and the finding with that file's line and address."""
        source = self.layout.at(found.span or Span(1, 1, 1, 1))
        return source.file.document, source.in_file(found)


class CodeError(SourceError):
    """Errors in several files."""

    def __init__(self, files: Iterable[Chapter]) -> None:
        self._files = tuple(files)
        super().__init__(found for file in self._files for found in file.errors)

    def __str__(self) -> str:
        return "\n\n".join(
            render(found, file.document.path, file.document.lines) for file in self._files for found in file.errors
        )


def compile_source(text: str, path: str, unsaved: Unsaved | None = None) -> Compilation:
    """Never raises for a fault in the source: every stage goes on as far as it can, and reports."""
    with collector_paused():
        own = [read_file(text, path)]
        return compile_layout(Layout(own, gather_used(own, unsaved or {})))


def compile_code(folder: str | os.PathLike[str], unsaved: Unsaved | None = None) -> Compilation:
    """The sources in a folder, as one code. Raises `SourceError` only if it has none, or one cannot be opened."""
    with collector_paused():
        own = read_folder(Path(folder), unsaved or {})
        return compile_layout(Layout(own, gather_used(own, unsaved or {}), Path(folder)))


def compile_file(source: str | os.PathLike[str]) -> Compilation:
    """A file, a folder or a bundled ordinance that is fit to run. Raises `SourceError` with every error in it."""
    path = locate(source)
    compilation = compile_code(path) if path.is_dir() else compile_source(read_text(path, SourceError), str(path))
    if not compilation.errors:
        return compilation
    if path.is_dir():
        raise CodeError(compilation.files)
    raise SourceError(compilation.errors, str(path), compilation.document.lines)


def compile_layout(layout: Layout) -> Compilation:
    parsed = _parse(layout)
    program, rule_faults = lower(layout.outline, parsed, layout)
    faults = _by_file(layout, _corrected(layout, parsed, [*parsed.diagnostics, *rule_faults]))
    errors = {
        source.file: [each for each in in_order([*source.file.faults, *faults[source]]) if each.severity == "error"]
        for source in layout.sources
        if not source.is_own
    }
    files = []
    for source in layout.own:
        file = source.file
        others = [other.file.document for other in layout.seen_from(source) if other is not source]
        checked = check_document(file.document, faults[source], others)
        found = in_order([*file.faults, *checked, *_errors_of_used(file, errors)])
        files.append(Chapter(file.document, tuple(found)))
    own = tuple(formal for formal in parsed.formals if layout.at(formal.span).is_own)
    return Compilation(layout.document, own, program, tuple(files), layout)


def _parse(layout: Layout) -> Parsed:
    """Each source is read with the names that it can see, and no others."""
    vocabularies: dict[tuple[Source, ...], Vocabulary] = {}
    parts = []
    for source in layout.sources:
        if (seen := layout.seen_from(source)) not in vocabularies:
            statements = (statement for each in seen for statement in each.document.statements)
            vocabularies[seen] = vocabulary_of(statements, (each.file.id for each in seen))
        parts.append(parse(source.document.statements, vocabularies[seen]))
    return Parsed(
        tuple(formal for part in parts for formal in part.formals),
        tuple(statement for part in parts for statement in part.failed),
        tuple(found for part in parts for found in part.diagnostics),
        tuple(vocabulary for part in parts for vocabulary in part.vocabularies),
    )


def _corrected(layout: Layout, parsed: Parsed, found: list[Diagnostic]) -> list[Diagnostic]:
    if all(each.severity != "error" for each in found):
        return found
    from ordc.front.corrections.offers import with_corrections

    return with_corrections(layout, parsed, found)


def _by_file(layout: Layout, diagnostics: Iterable[Diagnostic]) -> dict[Source, list[Diagnostic]]:
    found = defaultdict(list)
    for each in diagnostics:
        source = layout.at(each.span or Span(1, 1, 1, 1))
        found[source].append(source.in_file(each))
    return found


def _errors_of_used(file: File, errors: dict[File, list[Diagnostic]]) -> Iterator[Diagnostic]:
    """At the `uses:` line, the first error of each source that it leads to."""
    pending, seen = list(file.uses.items()), set()
    for used, span in pending:
        if used in errors and used not in seen:
            seen.add(used)
            pending += ((further, span) for further in used.uses)
            for first in errors[used][:1]:
                path, line = used.document.path, first.span.line if first.span else 1
                message = f"line {line} of {Path(path).name} has an error: {first.message}"
                yield Diagnostic(first.code, message, span, help=f'{first.help}; "ordc check {path}" shows the place')
