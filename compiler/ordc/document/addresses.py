"""Finds the provision that a written address names."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ordc.base.files import plain
from ordc.document.model import Document, Provision
from ordc.document.numbering import join, label_of

_PREFIX = re.compile(r"(?:§+|(?:sub)?(?:sections?\b|secs?\.|paragraphs?\b|divisions?\b))\s*", re.IGNORECASE)
_PIECE = re.compile(r"\.? ?(\([\w.-]+\)|\[[\w.-]+\]|[A-Za-z]+(?:-\d+)?|\d+[a-z]?(?![a-z]))")
_SECTION_PART = re.compile(r"[\w.:-]{1,40}")
_NEARBY = 400
"""How many provisions on each side are searched for a likely target."""


def resolve(document: Document, written: str, here: str, previous: str = "", range_end: bool = False) -> str | None:
    """The address that `written` names under the provision `here`. `previous` is the item before it in a list."""
    text = _bare(written)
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
    if section and pieces and not (text[0].isdigit() and not text.startswith(section) and len(pieces) == 1):
        return likely_below(document, section, pieces, here)
    from difflib import get_close_matches

    matches = get_close_matches(text[:100], [near.address for near in _around(document, here)], 1, 0.75)
    return matches[0] if matches else None


def likely_below(document: Document, section: str, pieces: Sequence[str], here: str) -> str:
    """The provision of a section whose markers are most like these; of equals, the one nearest to `here`."""
    top = document.by_address[section]
    labels = [label_of(piece).lower() for piece in pieces]
    standing = document.by_address.get(here, top)
    own = [label_of(each.marker.text).lower() for each in ancestors(document, here)[-2::-1]]
    centre = standing.index if top.index <= standing.index < top.end else top.index
    reached = deepest(document, section, pieces)
    best, best_rank = reached.address, (2, 0, 0)
    paths: dict[str, list[str]] = {section: []}
    for candidate in document.provisions[max(top.index + 1, centre - _NEARBY) : min(top.end, centre + _NEARBY)]:
        if candidate.parent not in paths:
            continue
        path = paths[candidate.address] = [*paths[candidate.parent], label_of(candidate.marker.text).lower()]
        if path[-len(labels) :] == labels or (len(path) == len(labels) + 1 and _drops_one(path, labels)):
            slips = 0
        elif len(path) == len(labels) and candidate.address != here:
            slips = sum(a != b for a, b in zip(path, labels, strict=True))
            slips += slips == 1 and path[-1] != labels[-1] and candidate.parent != reached.address
        else:
            continue
        shared = next((n for n, (a, b) in enumerate(zip(path, own, strict=False)) if a != b), min(len(path), len(own)))
        last_slips = path[-1] != labels[-1]
        rank = (
            slips,
            last_slips - 2 * shared * (centre == standing.index),
            -candidate.index if last_slips else abs(candidate.index - centre),
        )
        if slips < 2 and rank < best_rank:
            best, best_rank = candidate.address, rank
    return best


def _drops_one(path: list[str], labels: list[str]) -> bool:
    return any(path[:n] + path[n + 1 :] == labels for n in range(len(labels)))


def _around(document: Document, here: str) -> Sequence[Provision]:
    centre = document.by_address[here].index if here in document.by_address else 0
    return document.provisions[max(0, centre - _NEARBY) : centre + _NEARBY]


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
    label = label_of(piece)
    for marker in (piece,) if exact else (piece, f"({label})", label, f"[{label}]", f"[({label})]"):
        found = document.by_address.get(join(parent, marker))
        if found and found.parent == parent:
            return found
    return None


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
        address = found.parent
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
    return outer.index <= inner.index < outer.end


def between(document: Document, first: Provision, last: Provision) -> list[Provision]:
    """The largest provisions that stand wholly after `first` and before `last`."""
    found = []
    index = first.end
    while index < last.index:
        provision = document.provisions[index]
        if is_within(last, provision):
            index += 1
        else:
            found.append(provision)
            index = provision.end
    return found
