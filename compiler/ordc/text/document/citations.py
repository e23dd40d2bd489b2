"""The citations in a source's prose, each with what it points to."""

from __future__ import annotations

from collections.abc import Sequence

from ordc.text.document.citing.errata import apply_errata
from ordc.text.document.citing.sections import Sections
from ordc.text.document.citing.targets import find_citations
from ordc.text.document.model import Citation, Document, Target
from ordc.text.document.passages import passages

__all__ = ["Citation", "Target", "citations"]


def citations(document: Document, others: Sequence[Document] = ()) -> tuple[Citation, ...]:
    """In the order printed, with any erratum applied. An address in one of the `others` starts with its id."""
    words = passages(document)
    sections = Sections(document, words, others)
    found = find_citations(document, words, sections)
    apply_errata(document, found, sections)
    return tuple(sorted((each.citation for each in found), key=lambda citation: citation.span))
