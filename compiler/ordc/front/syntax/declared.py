"""Finds the names and units that a source declares. They are needed before any line can be parsed."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ordc.base.diagnostics import Diagnostic, Span
from ordc.graph.values import key_of
from ordc.text.document.model import Statement

_NAME = re.compile(r"(?:fact|list|outcome|require) ?:\s*([^,]*)|define ?:\s*(.*?)(?=\sis(?:\s|$)|$)")
_ITEM = re.compile(r"list ?:[^,]*, +each +an? +([^,]*?)(?=\s+(?:ask|assume):|,|$)")
_WELL_FORMED = re.compile(r"[^\W\d_][\w' -]*")
_MAX_NAME = 200
_RESERVED_WORDS = ("and", "or", "is", "when")
_RESERVED_NAMES = ("yes", "no", "none", "today", "as_of", "parts")


def declared_name(statement: Statement) -> tuple[str, Diagnostic | None]:
    """The name that a line declares, if any, and what is wrong with it."""
    first = statement.lines[0]
    found = _NAME.match(first.text)
    name = (found[1] or found[2] or "").strip() if found else ""
    # Without its comma or its "is", the line is left for the parser to explain.
    if not found or not name or (found.end() == len(first.text) and len(statement.lines) == 1):
        return "", None
    if not (fault := _fault(name)):
        return name, None
    start = first.column + found.start(found.lastindex or 0)
    span = Span(first.number, start, first.number, start + len(name))
    message = f'"{name[:_MAX_NAME]}" cannot be a name: {fault}'
    return name[:_MAX_NAME], Diagnostic(
        "bad-name", message, span, statement.address, "reword it, here and where it is used"
    )


def _fault(name: str) -> str:
    words = name.casefold().split()
    if len(name) > _MAX_NAME:
        return f"it is longer than {_MAX_NAME} letters"
    if not _WELL_FORMED.fullmatch(name):
        return "a name starts with a letter, and holds only letters, digits, hyphens and apostrophes"
    if reserved := next((word for word in words if word in _RESERVED_WORDS), None):
        return f'the word "{reserved}" would be read as part of a condition'
    if words[0] == "not":
        return 'it starts with "not"'
    return "the language already uses it" if key_of(name) in _RESERVED_NAMES else ""


def declared_item(statement: Statement) -> str:
    """What a `list:` line calls one of its items."""
    found = _ITEM.match(statement.lines[0].text)
    return found[1].strip()[:_MAX_NAME] if found else ""


def declared_units(statement: Statement) -> Iterator[str]:
    if statement.keyword == "unit":
        spellings = re.split(r"\sis\b", statement.lines[0].text.partition(":")[2])[0]
        yield from filter(None, map(str.strip, spellings[: _MAX_NAME * 5].split(",")))
