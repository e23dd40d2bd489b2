"""Whether two texts say the same: the same words in the same outline, and the same formal lines."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from ordc.base.tables import cells
from ordc.editor.source import Source
from ordc.text.document.model import Paragraph, Statement

_UNSEEN = " \t\x0b\x0c\x1a\x1c\x1d\x1e\x1f\x85\u00a0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(
    map(chr, range(0x2000, 0x200C))
)

Said = tuple[int, object]
"""The number of a line, and something that is read from it."""


def trimmed(line: str) -> str:
    return line.strip(_UNSEEN)


def first_difference(old: Source, new: Source) -> int:
    """The line of `old` where `new` starts to read differently; 0 if it never does."""
    for before, after in zip_longest(_reading(old), _reading(new), fillvalue=(1, None)):
        if before[1] != after[1]:
            return before[0]
    return 0


def _reading(source: Source) -> Iterator[Said]:
    document = source.document
    yield 1, {key: document.setting(key).split() for key in document.header}
    yield from _parts(source, document.preamble)
    for division in document.divisions:
        yield division.heading.number, (division.heading.text, division.before)
        yield from _parts(source, division.body)
    for provision in document.provisions:
        yield provision.marker.number, (provision.address, provision.parent, provision.title, provision.through)
        yield from _parts(source, provision.body)
    for number, line in enumerate(document.lines, 1):
        # This covers the comments, and whatever else the outline does not keep.
        if characters := re.sub(r"[\s|]", "", trimmed(line)):
            yield number, re.sub("-+", "-", characters) if "|" in line else characters
    yield from (
        (fault.span.line, fault.code) for fault in source.layout_faults if fault.span and fault.severity == "error"
    )


def _parts(source: Source, parts: Iterable[Paragraph | Statement]) -> Iterator[Said]:
    for part in parts:
        number = part.lines[0].number
        if isinstance(part, Statement):
            scanned = source.scan(part)
            tokens = [(token.type, token.text) for token in scanned.tokens]
            yield number, (tokens or part.text.replace(":", ": ").split(), bool(scanned.faults))
        elif part.kind == "table":
            yield number, [cells(line.text) for line in part.lines]
        else:
            yield number, (part.kind, part.text)
