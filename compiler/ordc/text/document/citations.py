"""The citations in a source's prose, each with what it points to."""

from __future__ import annotations

from ordc.text.document.citing.errata import apply_errata
from ordc.text.document.citing.sections import Sections
from ordc.text.document.citing.targets import find_citations
from ordc.text.document.model import Citation, Document, Target
from ordc.text.document.passages import passages

__all__ = ["Citation", "Target", "citations"]


def citations(document: Document) -> tuple[Citation, ...]:
    """In the order printed, with any erratum applied."""
    words = passages(document)
    sections = Sections(document, words)
    found = find_citations(document, words, sections)
    apply_errata(document, found, sections)
    return tuple(sorted((each.citation for each in found), key=lambda citation: citation.span))
