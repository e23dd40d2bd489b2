"""Writes the fingerprints of the official words into a source."""

from __future__ import annotations

from itertools import takewhile
from pathlib import Path

from ordc.base.decoding import decode
from ordc.base.diagnostics import Diagnostic, SourceError
from ordc.base.files import read_bytes, rewrite_file
from ordc.text.document.fingerprints import fingerprint, recorded
from ordc.text.document.model import Document, Paragraph, Provision, Statement
from ordc.text.document.reader import read_document


def record_fingerprints(path: Path, official: Document) -> int:
    """Adds or refreshes an `official:` line under each provision, and returns how many. Nothing else changes."""
    data = read_bytes(path, SourceError)
    document, _ = read_document(decode(data, path, SourceError), str(path))
    lines = list(document.lines)
    changes = 0
    for provision in document.by_address.values():
        enacted = official.by_address.get(provision.address)
        if not enacted:
            continue
        words = f"official: {fingerprint(enacted)}"
        note = next(
            (part for part in provision.body if isinstance(part, Statement) and part.keyword == "official"), None
        )
        if note and recorded(note) != fingerprint(enacted):
            lines[note.span.line - 1] = lines[note.span.line - 1][: note.span.column - 1] + words
        elif not note and enacted.text and (last := _last_line(document, provision)):
            indent = document.lines[provision.marker.number - 1]
            lines[last - 1] += f"\n\n{indent[: len(indent) - len(indent.lstrip())]}  {words}"
        else:
            continue
        changes += 1
    if changes:
        text = "\n".join(lines)
        _require_same(document, read_document(text, str(path))[0])
        rewrite_file(path, data, text)
    return changes


def _last_line(document: Document, provision: Provision) -> int | None:
    """Where its opening words end; None if the next marker shares its line."""
    following = document.provisions[provision.index + 1 : provision.index + 2]
    limit = following[0].marker.number if following else len(document.lines) + 1
    opening = takewhile(lambda part: isinstance(part, Paragraph) and part.lines[0].number < limit, provision.body)
    last = max((part.lines[-1].number for part in opening), default=provision.marker.number)
    return last if last < limit else None


def _content(document: Document) -> list[object]:
    formal = [
        (each.address, [line.text for line in each.lines]) for each in document.statements if each.keyword != "official"
    ]
    return [*((provision.address, provision.text) for provision in document.provisions), *formal]


def _require_same(before: Document, after: Document) -> None:
    if _content(before) != _content(after):
        message = f"fingerprints cannot be added to {before.path} without changing how it reads"
        raise SourceError([Diagnostic("bad-fingerprint", message, help='run "ordc fmt" on it first')])
