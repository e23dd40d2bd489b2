"""Every finding about the printed words."""

from __future__ import annotations

from ordc.base.diagnostics import Diagnostic
from ordc.document.model import Document


def check_document(document: Document) -> list[Diagnostic]:
    return []
