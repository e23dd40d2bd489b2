"""Reads one side of a comparison. A draft with broken citations must still be read, or they could not be listed."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from ordc.base.bundled import locate
from ordc.base.diagnostics import Diagnostic, SourceError, render
from ordc.base.files import read_text
from ordc.graph.program import Program
from ordc.outputs.amendments.alignment import spoken
from ordc.pipeline import CodeError, Compilation, compile_code, compile_source
from ordc.text.document.checks import check_document
from ordc.text.document.citations import Citation, citations
from ordc.text.document.model import Document


@dataclass(frozen=True)
class Version:
    """A source, or the chapters of a code as one text."""

    compilation: Compilation

    @property
    def document(self) -> Document:
        return self.compilation.document

    @property
    def program(self) -> Program:
        return self.compilation.program

    @cached_property
    def errors(self) -> tuple[Diagnostic, ...]:
        return self.compilation.errors

    @cached_property
    def runs(self) -> bool:
        """Any errors are in its prose or its examples, and leave its rules fit to run."""
        if not self.errors:
            return True
        in_prose = {
            source.placed(found)
            for source, others in zip(self.compilation.layout.own, self._citable(), strict=True)
            for found in check_document(source.file.document, others=others)
        }
        examples = (statement for statement in self.document.statements if statement.keyword == "example")
        in_examples = {line.number for example in examples for line in example.lines}
        return all(error in in_prose or (error.span and error.span.line in in_examples) for error in self.errors)

    @cached_property
    def citations(self) -> tuple[tuple[Citation, str], ...]:
        """With the addresses of `document`, and the lines of their own files; in a code, each has its file's path."""
        layout = self.compilation.layout
        ids = {source.file.id: source for source in layout.sources}

        def placed(qualified: Callable[[str], str], *addresses: str) -> tuple[str, ...]:
            parts = ((address, *address.partition(":")[::2]) for address in addresses)
            return tuple(ids[id].qualified(rest) if rest and id in ids else qualified(at) for at, id, rest in parts)

        return tuple(
            (
                replace(
                    each,
                    address=source.qualified(each.address),
                    to=placed(source.qualified, *each.to),
                    meant=placed(source.qualified, *each.meant),
                ),
                source.file.document.path if layout.folder else "",
            )
            for source, others in zip(self.compilation.layout.own, self._citable(), strict=True)
            for each in citations(source.file.document, others)
        )

    @cached_property
    def uncited(self) -> dict[str, str]:
        """Each provision's words, with a section sign in place of each citation."""
        words = {provision.address: spoken(provision.text) for provision in self.document.provisions}
        for citation, _ in self.citations:
            if citation.address and citation.status != "external":
                words[citation.address] = words[citation.address].replace(spoken(citation.text), "§", 1)
        return words

    @cached_property
    def used_words(self) -> dict[str, list[str]]:
        """By id, the words of each source that it only uses."""
        return {used.setting("id"): [spoken(each.text) for each in used.provisions] for used in self.compilation.used}

    def rendered(self, error: Diagnostic) -> str:
        document, found = self.compilation.locate(error)
        return render(found, document.path, document.lines)

    def in_json(self, error: Diagnostic) -> dict[str, object]:
        document, found = self.compilation.locate(error)
        return found.to_dict() | ({"file": document.path} if self.compilation.layout.folder else {})

    def _citable(self) -> Iterator[list[Document]]:
        """For each chapter, the other sources that it can cite."""
        layout = self.compilation.layout
        for source in layout.own:
            yield [other.file.document for other in layout.seen_from(source) if other is not source]


def read_version(source: str | os.PathLike[str]) -> Version:
    """A file, a folder or a bundled ordinance. Raises `SourceError` only if there is no outline to compare."""
    path = locate(source)
    compilation = compile_code(path) if path.is_dir() else compile_source(read_text(path, SourceError), str(path))
    if compilation.errors and not (compilation.document.provisions and compilation.program.id):
        raise CodeError(compilation.files)
    return Version(compilation)


def version_of(compilation: Compilation) -> Version:
    return Version(compilation)
