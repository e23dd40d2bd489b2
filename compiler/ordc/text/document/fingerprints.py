"""`official: FINGERPRINT`, which records the enacted words that a provision's rules were written from."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ordc.base.diagnostics import Diagnostic
from ordc.base.files import plain
from ordc.text.document.model import Document, Paragraph, Provision, Statement
from ordc.text.document.notes import without_notes

_LINE = re.compile(r"official: *([0-9a-f]{12})")


def fingerprint(provision: Provision) -> str:
    """Of its own words. Its title, spacing, kinds of quotes and dashes, table rules and notes do not count."""
    from hashlib import sha256

    words = " ".join(without_notes(plain(part.text)) for part in provision.body if isinstance(part, Paragraph))
    if not words.strip():
        words = provision.title if provision.end == provision.index + 1 else ""
    kept = re.sub(r"[\s|]+", "", re.sub("[–—]|--", "-", words))
    return sha256(kept.encode()).hexdigest()[:12]


def recorded(statement: Statement) -> str:
    match = _LINE.fullmatch(statement.text)
    return match[1] if match else ""


def check_fingerprint_lines(document: Document) -> Iterator[Diagnostic]:
    seen = set()
    for statement in document.statements:
        if statement.keyword != "official":
            continue
        if not statement.address:
            message = "this fingerprint stands under no provision"
        elif not recorded(statement):
            message = "this is not a fingerprint"
        elif statement.address in seen:
            message = "this provision has two fingerprints"
        else:
            seen.add(statement.address)
            continue
        help = 'remove the line, and let "ordc check --official FILE --record" write it'
        yield Diagnostic("bad-fingerprint", message, statement.span, statement.address, help)
