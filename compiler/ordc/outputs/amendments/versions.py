"""Reads one side of a comparison. A draft with broken citations must still be read, or they could not be listed."""

from __future__ import annotations

import os
from dataclasses import dataclass

from ordc.base.bundled import locate
from ordc.base.diagnostics import Diagnostic, SourceError
from ordc.base.files import read_text
from ordc.graph.program import Program
from ordc.pipeline import Compilation, compile_source
from ordc.text.document.checks import check_document
from ordc.text.document.model import Document


@dataclass(frozen=True, slots=True)
class Version:
    document: Document
    program: Program
    errors: tuple[Diagnostic, ...]
    runs: bool
    """Any errors are in its prose or its examples, and leave its rules fit to run."""


def read_version(source: str | os.PathLike[str]) -> Version:
    """Raises `SourceError` only if there is no outline to compare."""
    path = locate(source)
    compilation = compile_source(read_text(path, SourceError), str(path))
    if compilation.errors and not (compilation.document.provisions and compilation.program.id):
        raise SourceError(compilation.errors, str(path), compilation.document.lines)
    return version_of(compilation)


def version_of(compilation: Compilation) -> Version:
    document, errors = compilation.document, compilation.errors
    in_prose = set(check_document(document)) if errors else set()
    examples = (statement for statement in document.statements if statement.keyword == "example")
    in_examples = {line.number for example in examples for line in example.lines}
    runs = all(error in in_prose or (error.span and error.span.line in in_examples) for error in errors)
    return Version(document, compilation.program, errors, runs)
