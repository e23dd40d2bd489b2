"""Skipped and repeated numbers."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter

from ordc.base.diagnostics import Diagnostic, cite
from ordc.text.document.addresses import children
from ordc.text.document.citing.sections import Number, Sections, parse_number
from ordc.text.document.model import Document, Provision, Statement, is_rule
from ordc.text.document.numbering import Count, counts, follows, marker_at

_LOOK_BACK = 200
_ACCOUNTS_FOR_GAP = re.compile(r"\b(?:reserved|repealed|deleted)\b", re.IGNORECASE)


def check_sequence(document: Document, sections: Sections) -> Iterator[Diagnostic]:
    yield from _sections(document, sections)
    for section in sections.all:
        for provision in document.provisions[section.index : section.end]:
            if document.by_address[provision.address] is not provision and not _parent_repeats(document, provision):
                repeated = _repeated(document, provision)
                if repeated.severity == "error" or not _counts_afresh(document, provision):
                    yield repeated
            if provision.end > provision.index + 1 and not sections.is_quoted_in_part(section.address):
                yield from _markers(document, list(children(document, provision)))


def _counts_afresh(document: Document, section: Provision) -> bool:
    """Whether it is the Section 1, 2 or so of an article that numbers its own."""
    at = bisect_right(document.divisions, section.index, key=attrgetter("before"))
    if not at or not section.address.isdigit():
        return False
    start = document.divisions[at - 1].before
    earlier = document.provisions[max(start, section.index - _LOOK_BACK) : section.index]
    return document.provisions[start].address == "1" and all(each.address != section.address for each in earlier)


def _parent_repeats(document: Document, provision: Provision) -> bool:
    parent = document.by_address.get(provision.parent)
    return parent is not None and provision.index >= parent.reach


def _repeated(document: Document, provision: Provision) -> Diagnostic:
    below = document.provisions[provision.index : provision.end]
    # A rule here would be cited by a number that leads the reader to other words.
    has_rules = any(isinstance(part, Statement) and is_rule(part.keyword) for each in below for part in each.body)
    message = f"{cite(provision.address)} is the number of two provisions"
    help = "renumber one of them; until then, a citation of this number goes to the first"
    span = provision.marker.span
    return Diagnostic("repeated-number", message, span, provision.address, help, "error" if has_rules else "warning")


def _markers(document: Document, siblings: Sequence[Provision]) -> Iterator[Diagnostic]:
    first = siblings[0]
    if any(each.marker.text[-1].isdigit() for each in siblings):
        return
    count = min(counts(first.marker.text), key=lambda count: count.ordinal)
    if count.ordinal > 1:
        expected = marker_at(count.style, 1)
        yield _skipped(first, f'the list starts at "{first.marker.text}", with no "{expected}"', expected)
    for before, after in pairwise(siblings):
        readings = counts(after.marker.text)
        following = next((reading for reading in readings if follows(count, reading)), None)
        if not following:
            following = min(readings, key=lambda reading: _distance(count, reading))
            repeats = document.by_address[after.address] is not after
            if following.style == count.style and not repeats and not _accounted_for(document, after):
                message = f'"{after.marker.text}" comes straight after "{before.marker.text}"'
                yield _skipped(after, message, marker_at(count.style, count.ordinal + 1))
        count = following


def _distance(before: Count, after: Count) -> tuple[bool, int]:
    return before.style != after.style, abs(after.ordinal - before.ordinal)


def _accounted_for(document: Document, after: Provision) -> bool:
    """Whether words such as "(c)—(f) Reserved." stand just above."""
    return bool(_ACCOUNTS_FOR_GAP.search(document.provisions[after.index - 1].text[-60:]))


def _sections(document: Document, sections: Sections) -> Iterator[Diagnostic]:
    fresh_starts = {division.before for division in document.divisions}
    by_ones = {series: _counts_by_ones(series, values) for series, values in sections.series.items()}
    latest: dict[str, tuple[Provision, Number]] = {}
    for section in sections.all:
        if section.index in fresh_starts:
            latest.clear()
        if not (number := parse_number(section.address)) or document.by_address[section.address] is not section:
            continue
        if sections.is_bill and number.series:
            continue
        before, last = latest.get(number.series, (section, number))
        latest[number.series] = section, parse_number(section.through) or number
        # Codes leave room on purpose: they go on at the next ten or hundred, and put penalties at 99.
        on_purpose = number.value % 100 == 99 or (
            number.value > 20 and number.value % 10 <= 1 and number.value > last.value + 2
        )
        if number.value < last.value or (number.value > last.value + 1 and by_ones[number.series] and not on_purpose):
            expected = f"{number.series}{last.value + 1:0{len(last.digits)}}"
            message = f"{cite(section.address)} comes straight after {cite(before.through or before.address)}"
            yield _skipped(section, message, expected if by_ones[number.series] else None)


def _counts_by_ones(series: str, values: list[int]) -> bool:
    """Sections numbered 010, 020 do not; nor do a few, such as 12-9.1 and 12-9.5, that were put between two others."""
    is_inserted = series.endswith(".") and "-" in series and len(values) < 6
    by_fives = values[0] >= 10 and values[0] % 5 == 0 and sum(value % 5 == 0 for value in values) * 2 > len(values)
    return not (is_inserted or (by_fives and series.endswith(".")) or (by_fives and len(values) > 2))


def _skipped(provision: Provision, message: str, expected: str | None) -> Diagnostic:
    help = f'if no words were lost, renumber it or add "{expected} Reserved."' if expected else "put it in its place"
    return Diagnostic("skipped-number", message, provision.marker.span, provision.address, help, "warning")
