"""A lead-in that promises a list, with no list after it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ordc.base.diagnostics import Diagnostic
from ordc.text.document.model import Document
from ordc.text.document.passages import Passage

_PROMISE = re.compile(r"\b(?:the following(?: \w+){0,3}|as follows):$")
_AMENDS = re.compile(r"\b(?:read|amended|added|enacted|adopted|ordains?|created)\b")
"""In a bill, what follows is the next section."""


def check_lists(document: Document, words: Sequence[Passage]) -> Iterator[Diagnostic]:
    for passage in words:
        provision, text = passage.provision, passage.text
        if not (text.endswith(":") and provision and provision.body) or provision.reach > provision.index + 1:
            continue
        # Words after it may be the list; so may formal lines, in a source that restates the law.
        is_last = provision.body[-1].lines is passage.lines
        if (
            is_last
            and not _AMENDS.search(text, max(0, len(text) - 200))
            and (match := _PROMISE.search(text, max(0, len(text) - 80)))
        ):
            message = f'"{match[0]}" has no list below it'
            help = "restore the list, or renumber the provisions that follow as its items"
            yield Diagnostic("empty-list", message, passage.span(*match.span()), passage.address, help, "warning")
