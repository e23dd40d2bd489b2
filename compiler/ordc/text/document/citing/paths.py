"""Follows a section's number and markers down the outline."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import islice, product
from typing import NamedTuple

from ordc.text.document.addresses import ancestors, between, child, children, deepest, descend, section_splits
from ordc.text.document.citing.items import Item, levels_like, piece_counts
from ordc.text.document.citing.sections import Sections, shape
from ordc.text.document.model import Document, Paragraph, Provision, Status
from ordc.text.document.numbering import VACANT_RANGE, address_of, counts, marker_at, piece_of, qualified

_LONGEST_RANGE = 500
_LONGEST_SEARCH = 5000
_INLINE_ITEM = re.compile(r"(?<!graph|ction|raphs|tions|ision) (\(\w{1,4}\)) (?!of |and |or |through |above|below)")
_VACANT = re.compile(
    r"""(?:^\W{0,3}|[(\[—–]\ ?|\ -\ )(?:intentionally\ )?
    (reserved|repealed|deleted|omitted|expired|rescinded|transferred)\b
    (?:\W*$|\ by\ |\ \d|[.,;\])]|\ ?\(|\ for\ future)""",
    re.IGNORECASE | re.VERBOSE,
)


class Path(NamedTuple):
    """A section's number and the markers below it, which may or may not exist."""

    address: str
    section: str
    pieces: tuple[str, ...]
    provision: Provision | None
    """The one at this address, or else one that covers it: reserved, repealed, or holding it as words."""
    status: Status
    other: Document | None = None
    """The other source that holds the section. Then `address` starts with its id, and there is no `provision`."""


def absent(section: str, pieces: tuple[str, ...], status: Status, cover: Provision | None = None) -> Path:
    return Path(address_of(section, pieces), section, pieces, cover, status)


def path_to(document: Document, provision: Provision) -> Path:
    *below, section = ancestors(document, provision.address)
    pieces = tuple(piece_of(each.marker.text) for each in reversed(below))
    return Path(provision.address, section.address, pieces, provision, "ok")


def follow(document: Document, section: str, pieces: tuple[str, ...]) -> Path:
    if provision := descend(document, section, pieces, exact=False):
        return Path(provision.address, section, pieces, provision, "ok")
    reached = deepest(document, section, pieces)
    cover = reached if vacancy(reached) else _vacant_range(document, reached, pieces[reached.depth])
    if not cover and len(pieces) == reached.depth + 1 and _lists_in_words(reached, pieces[-1]):
        cover = reached
    return absent(section, pieces, "ok" if cover else "missing", cover)


def _vacant_range(document: Document, parent: Provision, piece: str) -> Provision | None:
    """The child, such as `(c)—(f) Reserved.`, that covers this marker."""
    for item in islice(children(document, parent), _LONGEST_RANGE):
        if covered := VACANT_RANGE.match(_opening(item)):
            for low, wanted, high in product(counts(item.marker.text), piece_counts(piece), counts(covered["last"])):
                if low.style == wanted.style == high.style and low.ordinal <= wanted.ordinal <= high.ordinal:
                    return item
    return None


def _lists_in_words(provision: Provision, piece: str) -> bool:
    """Whether the provision numbers this item within a sentence, where it has no address."""
    printed = iter(_INLINE_ITEM.findall(provision.text[:_LONGEST_SEARCH]))
    count = min(piece_counts(piece), key=lambda count: count.ordinal, default=None)
    if not count or piece[0] != "(" or count.inserted:
        return False
    return all(marker_at(count.style, ordinal) in printed for ordinal in range(1, max(count.ordinal, 2) + 1))


def _opening(provision: Provision) -> str:
    first = provision.body[0] if provision.body else None
    return first.lines[0].text if isinstance(first, Paragraph) else ""


def _in_other(other: Document, path: Path) -> Path:
    return path._replace(address=qualified(other.setting("id"), path.address), provision=None, other=other)


def in_same_section(document: Document, other: Path, pieces: tuple[str, ...]) -> Path:
    if other.other and other.section in other.other.by_address:
        return _in_other(other.other, follow(other.other, other.section, pieces))
    if other.section in document.by_address:
        return follow(document, other.section, pieces)
    return absent(other.section, pieces, other.status, other.provision)


def markers_of(item: Item) -> tuple[str, ...]:
    """For an entry such as the `2(a)` of "paragraph 2(a)", whose number is itself a marker."""
    return (*re.findall(r"\d+|[a-z]+", item.number), *item.pieces)


def below(document: Document, parent: Path, item: Item) -> Path:
    return in_same_section(document, parent, (*parent.pieces, *markers_of(item)))


def beside(document: Document, before: Path, item: Item) -> Path:
    """An entry that leaves out what it shares with the one before."""
    pieces = markers_of(item)
    levels = levels_like(before.pieces, pieces[0]) or [max(len(before.pieces) - 1, 0)]
    options = [in_same_section(document, before, (*before.pieces[:level], *pieces)) for level in levels]
    return next((option for option in options if option.status == "ok"), options[0])


def absolute(sections: Sections, item: Item, said_within: str = "") -> Path:
    document, number, pieces = sections.document, item.number, item.pieces
    if pieces and pieces[0].isalpha() and sections.holds(number + pieces[0]):
        number, pieces = number + pieces[0], pieces[1:]
    number = sections.address(number)
    if sections.holds(number):
        return follow(document, number, pieces)
    for section, more in section_splits(document, number):
        # `12-3a` and `12-3.1` are other sections, unless § 12-3 has a marker printed just so.
        is_decimal = more and more[0][0] in "123456789" and holder(document, [document.by_address[section]], more[0])
        if not more or more[0].isupper() or child(document, section, more[0]) or (is_decimal and not shape(section)):
            return follow(document, section, (*more, *pieces))
    if reserved := sections.reserving(number):
        return absent(number, pieces, "ok", reserved)
    if not pieces and (first := sections.first_within(number)):
        return absent(number, pieces, "ok", first)
    for other in sections.others:
        if (path := absolute(other, item)).provision or other.holds(path.section):
            return _in_other(other.document, path)
    status = sections.status(number, said_within)
    is_owed = status == "outside" and any(other.status(number) == "missing" for other in sections.others)
    return absent(number, pieces, "missing" if is_owed else status)


def holder(document: Document, bases: Sequence[Provision], piece: str) -> Provision | None:
    """The first of these whose children are marked in the style of `piece`."""
    styles = {count.style for count in piece_counts(piece)}
    for base in bases:
        first = next(children(document, base), None)
        if first and min(counts(first.marker.text), key=lambda count: count.ordinal).style in styles:
            return base
    return None


def inside(document: Document, first: Path, last: Path) -> list[str]:
    """What a range covers between its ends."""
    if first.provision and last.provision:
        return [each.address for each in between(document, first.provision, last.provision)]
    if first.pieces and last.pieces and (first.section, first.pieces[:-1]) == (last.section, last.pieces[:-1]):
        for low in piece_counts(first.pieces[-1]):
            for high in piece_counts(last.pieces[-1]):
                if low.style == high.style and high.ordinal - low.ordinal < _LONGEST_RANGE:
                    markers = (marker_at(low.style, n) for n in range(low.ordinal + 1, high.ordinal))
                    return [address_of(first.section, (*first.pieces[:-1], marker)) for marker in markers]
    return []


def vacancy(provision: Provision) -> str:
    """`reserved`, `repealed` or the like, if that is all that the provision says."""
    if provision.reach > provision.index + 1:
        return ""
    words = _opening(provision)
    if covered := VACANT_RANGE.match(words):
        return covered["state"].lower()
    match = _VACANT.search(provision.title[-120:]) or (len(words) < 200 and _VACANT.match(words))
    return match[1].lower() if match else ""
