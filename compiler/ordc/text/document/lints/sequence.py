"""Skipped and repeated numbers."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ordc.base.diagnostics import Diagnostic, cite
from ordc.text.document.breaks import Break
from ordc.text.document.citing.sections import Number, Sections, parse_number
from ordc.text.document.doubts import Doubts
from ordc.text.document.headings import section_heading
from ordc.text.document.model import Document, Provision, Statement, is_rule
from ordc.text.document.numbering import counts, marker_at, unqualified

_A_FEW = 10
_PROVISIONS_TO_A_SLIP = 200
_A_RUN = 3
_FAR = 40
_RUN_SPREAD = 12
_ACCOUNTS_FOR_GAP = re.compile(r"\b(?:reserved|repealed|deleted)\b", re.IGNORECASE)


def check_sequence(document: Document, whole: Sections) -> Iterator[Diagnostic]:
    """Faults that are far commoner than any town makes them are the copy's, and are reported as one."""
    found = list(_faults(document, whole))
    slips = [each for each in found if each.severity == "warning"]
    is_flood = len(slips) > _A_FEW + len(document.provisions) // _PROVISIONS_TO_A_SLIP
    if is_flood and whole.doubts.pass_over(document.by_address[each.address] for each in slips):
        found = [each for each in found if each.severity == "error"]
    yield from found


def _faults(document: Document, whole: Sections) -> Iterator[Diagnostic]:
    doubts = whole.doubts
    for sections in whole.instruments.values():
        afresh = _counted_afresh(document, sections.all)
        yield from _sections(document, sections, afresh)
        for section in sections.all:
            yield from _reserved_again(document, section)
            for provision in document.provisions[section.index : section.end]:
                if document.by_address[provision.address] is not provision and not _parent_repeats(document, provision):
                    repeated = _repeated(document, provision)
                    is_excused = (
                        doubts.excuses(provision)
                        if provision.depth
                        else section.index in afresh or doubts.hides_sections(section)
                    )
                    is_alike = bool(provision.depth) == bool(document.by_address[provision.address].depth)
                    is_excused = is_excused or (document.is_imported and not is_alike)
                    if repeated.severity == "error" or not is_excused:
                        yield repeated
            if not sections.is_quoted_in_part(section.address) and section.index not in sections.printed_in_part:
                for found in doubts.breaks(section):
                    if not _accounted_for(document, doubts, found) and not doubts.excuses(section):
                        yield _broken(document, found)


def _reserved_again(document: Document, section: Provision) -> Iterator[Diagnostic]:
    """An import keeps a range that starts at its section's own number as a note there, so that it heads no page."""
    last = document.provisions[section.end - 1] if document.is_imported else None
    for part in (*section.body[-1:], *(last.body[-1:] if last and last is not section else ())) if last else ():
        heading = section_heading(part.lines[0].text)
        if heading and heading.through and heading.number == section.marker.text:
            message = f"{cite(section.address)} is the number of two provisions"
            help = "start the reserved range at the next number"
            yield Diagnostic("repeated-number", message, part.lines[0].span, section.address, help, "warning")


def _counted_afresh(document: Document, sections: Sequence[Provision]) -> set[int]:
    """The indexes of sections whose numbers an earlier article or instrument has used too.

    That is where an article starts again at Section 1, where several sections close together repeat earlier numbers,
    or where one that is in its place has the number of another far above it.
    """
    starts = {division.before for division in document.divisions}
    repeats = [n for n, each in enumerate(sections) if document.by_address[each.address] is not each]
    found: set[int] = set()
    for n, first in enumerate(repeats[: 1 - _A_RUN]):
        run = repeats[n : n + _A_RUN]
        all_earlier = all(document.by_address[sections[each].address].index < sections[first].index for each in run)
        if run[-1] - first < _RUN_SPREAD and all_earlier:
            found.update(each.index for each in sections[first : run[-1] + 1])
    for n in repeats:
        number, before = parse_number(sections[n].address), parse_number(sections[n - 1].address)
        is_far = document.by_address[sections[n].address].index < sections[max(n - _FAR, 0)].index
        counts_on = number and before and number.series == before.series and number.value > before.value
        if is_far and (counts_on or sections[n].index in starts):
            found.add(sections[n].index)
    seen: set[str] | None = None
    for section in sections:
        is_first = unqualified(section.address) == "1"
        if section.index in starts or (is_first and document.is_imported and seen != {section.address}):
            seen = set() if is_first else None
        if seen is not None and section.address not in seen:
            seen.add(section.address)
            found.add(section.index)
    return found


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


def _broken(document: Document, found: Break) -> Diagnostic:
    marker = found.provision.marker.text
    if found.before:
        return _skipped(
            found.provision, f'"{marker}" comes straight after "{found.before.marker.text}"', found.expected
        )
    above = document.provisions[found.provision.index - 1]
    if above.depth and (styles := [each.style for each in counts(above.marker.text) if each.ordinal == found.step]):
        message = f'"{marker}" counts on from "{above.marker.text}" in another style'
        help = f'write "{marker_at(styles[0], found.step + 1)}", and so on down the list'
        return Diagnostic(
            "skipped-number", message, found.provision.marker.span, found.provision.address, help, "warning"
        )
    return _skipped(found.provision, f'the list starts at "{marker}", with no "{found.expected}"', found.expected)


def _accounted_for(document: Document, doubts: Doubts, found: Break) -> bool:
    """Whether it is reported as a repeat, or the words above hold what is skipped: "(c)—(f) Reserved."."""
    provision, above = found.provision, document.provisions[found.provision.index - 1]
    if found.before and document.by_address[provision.address] is not provision:
        return True
    is_vacant = _ACCOUNTS_FOR_GAP.search(above.text[-60:]) if found.before or not above.depth else None
    return bool(is_vacant) or doubts.is_run_in(found)


def _sections(document: Document, sections: Sections, afresh: set[int]) -> Iterator[Diagnostic]:
    fresh_starts = {division.before for division in document.divisions}
    by_ones = {series: _counts_by_ones(series, values) for series, values in sections.series.items()}
    latest: dict[str, tuple[Provision, Number]] = {}
    for section in sections.all:
        if section.index in fresh_starts:
            latest.clear()
        if section.parent and section.address.split(".")[0] != section.parent.split(".")[0]:
            yield _skipped(section, f"{cite(section.address)} stands among the parts of {cite(section.parent)}", None)
            continue
        if section.address == section.instrument or not (number := parse_number(section.address)):
            continue
        if (sections.is_bill and number.series) or section.index in sections.printed_in_part:
            continue
        if document.by_address[section.address] is not section:
            if section.index in afresh or number.value > latest.get(number.series, (section, number))[1].value:
                latest[number.series] = section, parse_number(section.through) or number
            continue
        before, last = latest.get(number.series, (section, number))
        latest[number.series] = section, parse_number(section.through) or number
        # Codes leave room on purpose: they go on at the next ten or hundred, and put penalties at 99.
        on_purpose = number.value % 100 == 99 or (
            number.value > 20 and number.value % 10 <= 1 and number.value > last.value + 2
        )
        if number.value < last.value or (number.value > last.value + 1 and by_ones[number.series] and not on_purpose):
            expected = f"{number.series}{last.value + 1:0{len(last.digits)}}"
            if number.value > last.value and sections.doubts.heading(sections.instrument, expected):
                continue
            if sections.doubts.hides_sections(before):
                continue
            message = f"{cite(section.address)} comes straight after {cite(before.through or before.address)}"
            yield _skipped(section, message, expected if by_ones[number.series] else None)


def _counts_by_ones(series: str, values: list[int]) -> bool:
    """Sections numbered 010, 020 do not; nor do a few, such as 12-9.1 and 12-9.5, that were put between two others."""
    is_inserted = series.endswith(".") and "-" in series and len(values) < 6
    by_fives = values[0] >= 10 and values[0] % 5 == 0 and sum(value % 5 == 0 for value in values) * 2 > len(values)
    return not (is_inserted or (by_fives and series.endswith(".")) or (by_fives and len(values) > 2))


def _skipped(provision: Provision, message: str, expected: str | None) -> Diagnostic:
    help = (
        f'if no words were lost, renumber it or add "{expected} Reserved."'
        if expected
        else "mend its number, or put it in its place"
    )
    return Diagnostic("skipped-number", message, provision.marker.span, provision.address, help, "warning")
