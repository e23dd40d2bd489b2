"""A lead-in that promises a list, with no list after it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ordc.base.diagnostics import Diagnostic
from ordc.text.document.addresses import section_of
from ordc.text.document.doubts import Doubts
from ordc.text.document.model import Document, Provision
from ordc.text.document.passages import Passage

_PROMISE = re.compile(r"\b(?:the following(?: \w+){0,3}|as follows):$")
_AMENDS = re.compile(r"\b(?:read|amended|added|enacted|adopted|ordains?|created)\b")
"""In a bill, what follows is the next section."""


_A_CHAPTER = 1200
_TABULAR = re.compile(
    r"(?i)\b(?:schedule|table|chart|matrix|map|form|diagram|figure|illustration|formula|equation|rate|fee|dimension|limit"
    r"|amount|in excess of|concentration|measured|calculated|computed)s?\b"
)
"""A copy in plain text often lacks its tables and pictures, which is no fault of the law."""


def is_long(document: Document) -> bool:
    """Whether it is an imported text of more than a chapter, where a doubtful finding costs more than it is worth."""
    return document.is_imported and len(document.provisions) > _A_CHAPTER


def check_lists(document: Document, words: Sequence[Passage], doubts: Doubts, thorough: bool) -> Iterator[Diagnostic]:
    promises = []
    for passage in words:
        provision, text = passage.provision, passage.text
        if not (text.endswith(":") and provision and provision.body) or provision.reach > provision.index + 1:
            continue
        # Words after it may be the list; so may formal lines, in a source that restates the law.
        is_last = provision.body[-1].lines is passage.lines
        if is_last and not _AMENDS.search(text[-200:]) and (match := _PROMISE.search(text, max(0, len(text) - 80))):
            promises.append((passage, provision, match))
    if document.is_imported and not thorough:
        # In a whole code, most lead-ins with nothing below them are where the publisher's copy dropped a table.
        promises = [
            (passage, provision, match)
            for passage, provision, match in promises
            if not (is_long(document) or _TABULAR.search(passage.text[-60:]) or _leads_siblings(document, provision))
            and not doubts.excuses(provision)
        ]
    for passage, _, match in promises:
        message = f'"{match[0]}" has no list below it'
        help = "restore the list, or renumber the provisions that follow as its items"
        yield Diagnostic("empty-list", message, passage.span(*match.span()), passage.address, help, "warning")


def _leads_siblings(document: Document, provision: Provision) -> bool:
    """Whether its items are what follows beside it: (b) and (c) after an opening (a), or § 5-1.1 after § 5-1."""
    after = document.provisions[provision.end : provision.end + 1]
    if after and after[0].address.startswith(f"{section_of(document, provision.address)}.") and not after[0].depth:
        return True
    is_first = provision.depth > 0 and document.provisions[provision.index - 1].address == provision.parent
    return is_first and bool(after) and after[0].parent == provision.parent
