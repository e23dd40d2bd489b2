"""Finds the provision that a written address names."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from ordc.base.files import plain
from ordc.text.document.model import MAIN, Document, Provision
from ordc.text.document.numbering import join, label_of, qualified
from ordc.text.document.syntax import pattern

_PREFIX = re.compile(rf"{pattern('address_word')}\s*")
_PIECE = re.compile(rf"\.? ?({pattern('address_piece')})")
_SECTION_PART = re.compile(r"[\w.:-]{1,100}")
_NEARBY = 200
"""How many provisions on each side are searched for a likely target."""


def resolve(document: Document, written: str, here: str, previous: str = "", range_end: bool = False) -> str | None:
    """The address that `written` names under the provision `here`. `previous` is the item before it in a list."""
    text = _bare(written)
    own = document.by_address[here].instrument if here in document.by_address else ""
    if own and text[:1].isdigit() and (inside := _resolve(document, qualified(own, text), here, "", False)):
        is_marker = text.isdigit() and range_end and previous
        return inside if not is_marker else _resolve(document, text, here, previous, range_end) or inside
    return _resolve(document, text.removeprefix(f"{MAIN}:"), here, previous, range_end)


def _resolve(document: Document, text: str, here: str, previous: str, range_end: bool) -> str | None:
    if text in document.by_address and not (range_end and previous and text.isdigit()):
        return text
    pieces = split_markers(text)
    if pieces:
        section = section_of(document, here)
        beside = [parent.address for parent in ancestors(document, previous)[1:]]
        # `A(1)(b), (2)` goes on from the item before; with `(a) (1) (a)` numbering, `(b)` alone is the section's.
        bases = [*beside, section] if range_end else [section, *beside]
        for exact in (True, False):
            for base in filter(None, bases):
                if found := descend(document, base, pieces, exact):
                    return found.address
    for number, markers in section_splits(document, text):
        if found := descend(document, number, markers, exact=False):
            return found.address
    return None


def likely(document: Document, written: str, here: str) -> str | None:
    """The provision that a faulty address was probably meant to name."""
    text = _bare(written)
    section, pieces = next(section_splits(document, text), (section_of(document, here), split_markers(text)))
    if section and pieces and (text.startswith(section) or not text[0].isdigit()):
        return likely_below(document, section, pieces, here).address
    from difflib import get_close_matches

    centre = document.by_address[here].index if here in document.by_address else 0
    near = document.provisions[max(0, centre - _NEARBY) : centre + _NEARBY]
    matches = get_close_matches(text[:100], [each.address for each in near], 1, 0.75)
    return matches[0] if matches else None


def likely_below(document: Document, section: str, pieces: Sequence[str], here: str) -> Provision:
    """The provision of a section whose markers are most like these; failing one, the deepest that they reach."""
    wanted = [label_of(piece).lower() for piece in pieces]
    standing = ancestors(document, here)[::-1]
    own = [label_of(each.marker.text).lower() for each in standing[1:] if standing[0].address == section]
    reached = deepest(document, section, pieces)
    ranked = []
    for candidate, labels in _labelled(document, section, standing[-1] if own else reached):
        slips = _slips(labels, wanted)
        last_differs = labels[-1] != wanted[-1]
        if slips == 0 or (
            slips == 1 and candidate.address != here and (not last_differs or candidate.parent == reached.address)
        ):
            shared = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(labels, own, strict=False)))
            # A marker past the end of its list was most likely the last.
            order = -candidate.index if last_differs else abs(candidate.index - reached.index)
            ranked.append((slips, last_differs - 2 * shared, order, candidate.index))
    return document.provisions[min(ranked)[-1]] if ranked else reached


def _labelled(document: Document, section: str, centre: Provision) -> Iterator[tuple[Provision, list[str]]]:
    """The section's provisions around `centre`, each with the labels on the way down to it."""
    top = document.by_address[section]
    near = document.provisions[max(top.index + 1, centre.index - _NEARBY) : min(top.end, centre.index + _NEARBY)]
    labels = (
        [label_of(each.marker.text).lower() for each in ancestors(document, near[0].parent)[-2::-1]] if near else []
    )
    for provision in near:
        labels = [*labels[: provision.depth - 1], label_of(provision.marker.text).lower()]
        yield provision, labels


def _slips(labels: list[str], wanted: list[str]) -> int:
    """How many markers differ. Leaving out the first markers, or any one, does not count."""
    if len(labels) == len(wanted):
        return sum(a != b for a, b in zip(labels, wanted, strict=True))
    drops_one = len(labels) == len(wanted) + 1 and any(
        labels[:n] + labels[n + 1 :] == wanted for n in range(len(wanted))
    )
    return 0 if drops_one or labels[-len(wanted) :] == wanted else len(labels) + len(wanted)


def _bare(written: str) -> str:
    text = plain(written).strip()
    prefix = _PREFIX.match(text)
    return text[prefix.end() if prefix else 0 :].rstrip(".")


def split_markers(text: str) -> list[str]:
    """
    >>> split_markers("(c)(4)a.1"), split_markers("12-3")
    (['(c)', '(4)', 'a', '1'], [])
    """
    pieces, position = [], 0
    while match := _PIECE.match(text, position):
        pieces.append(match[1])
        position = match.end()
    return pieces if position == len(text) else []


def section_splits(document: Document, text: str) -> Iterator[tuple[str, list[str]]]:
    """Each way to read `text` as one of the document's sections and some markers, the longest number first."""
    match = _SECTION_PART.match(text)
    for end in range(match.end() if match else 0, 0, -1):
        section = document.by_address.get(text[:end])
        splits_digits = end < len(text) and text[end - 1 : end + 1].isdigit()
        if section and not section.depth and not splits_digits:
            pieces = split_markers(text[end:])
            if pieces or end == len(text):
                yield section.address, pieces


def child(document: Document, parent: str, piece: str, exact: bool = True) -> Provision | None:
    """The child with this marker. Unless `exact`, its punctuation may differ: `(A)` finds `A.`."""
    depth = document.by_address[parent].depth + 1
    for marker in (piece,) if exact else _punctuated(piece):
        found = document.by_address.get(join(parent, marker, depth))
        if found and found.depth and found.parent == parent:
            return found
    return None


def _punctuated(piece: str) -> Iterator[str]:
    yield piece
    yield from (form.format(label_of(piece)) for form in ("({})", "{}", "[{}]", "[({})]"))


def descend(document: Document, base: str, pieces: Sequence[str], exact: bool = True) -> Provision | None:
    found = document.by_address.get(base)
    for piece in pieces:
        found = found and child(document, found.address, piece, exact)
    return found


def deepest(document: Document, base: str, pieces: Sequence[str]) -> Provision:
    """The last provision that exists on the way down from `base`."""
    found = document.by_address[base]
    for piece in pieces:
        below = child(document, found.address, piece, exact=False)
        if not below:
            break
        found = below
    return found


def ancestors(document: Document, address: str) -> list[Provision]:
    """The provision itself, then each one above it, up to its section."""
    chain = []
    while found := document.by_address.get(address):
        chain.append(found)
        address = found.parent if found.depth else ""
    return chain


def section_of(document: Document, address: str) -> str:
    chain = ancestors(document, address)
    return chain[-1].address if chain else ""


def children(document: Document, parent: Provision | None) -> Iterator[Provision]:
    """The provisions directly below `parent`; the sections, when it is None."""
    index, end = (parent.index + 1, parent.end) if parent else (0, len(document.provisions))
    while index < end:
        yield document.provisions[index]
        index = document.provisions[index].end


def is_within(inner: Provision, outer: Provision) -> bool:
    return outer.index <= inner.index < outer.reach


def between(document: Document, first: Provision, last: Provision) -> list[Provision]:
    """The largest provisions that stand wholly after `first` and before `last`."""
    found = []
    index = first.end if is_within(last, first) else first.reach
    while index < last.index:
        provision = document.provisions[index]
        if is_within(last, provision):
            index += 1
        else:
            found.append(provision)
            index = provision.reach
    return found
