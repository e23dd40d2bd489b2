"""From the text of a source to its decision graph. This is the place to start reading."""

from __future__ import annotations

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ordc.base.bundled import locate
from ordc.base.diagnostics import Diagnostic, SourceError, in_order
from ordc.base.files import read_text
from ordc.front.lowering.lower import lower
from ordc.front.syntax.parser import parse
from ordc.front.syntax.tree import Formal
from ordc.graph.program import Program
from ordc.text.document.checks import blocks, check_document
from ordc.text.document.model import Document
from ordc.text.document.reader import read_document


@dataclass(frozen=True, slots=True)
class Compilation:
    document: Document
    statements: tuple[Formal, ...]
    """The formal lines that parsed."""
    program: Program
    """Incomplete, and not to be run, while there are errors."""
    diagnostics: tuple[Diagnostic, ...]

    @property
    def errors(self) -> tuple[Diagnostic, ...]:
        return tuple(found for found in self.diagnostics if blocks(self.document, found))


def compile_source(text: str, path: str) -> Compilation:
    """Never raises for a fault in the source: every stage goes on as far as it can, and reports."""
    with collector_paused():
        document, layout_faults = read_document(text, path)
        parsed = parse(document.statements)
        program, rule_faults = lower(document, parsed)
        diagnostics = in_order([*layout_faults, *parsed.diagnostics, *check_document(document, rule_faults)])
    return Compilation(document, parsed.formals, program, tuple(diagnostics))


def compile_file(source: str | os.PathLike[str]) -> Compilation:
    """A file or a bundled ordinance that is fit to run. Raises `SourceError` with every error in it."""
    path = locate(source)
    compilation = compile_source(read_text(path, SourceError), str(path))
    if compilation.errors:
        raise SourceError(compilation.errors, str(path), compilation.document.lines)
    return compilation


@contextmanager
def collector_paused() -> Iterator[None]:
    """Compiling makes many objects and frees few, so looking for garbage meanwhile would double its time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
