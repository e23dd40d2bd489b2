"""Ways to write a provision's new address in place of its old one, the most like the printed words first."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile

from ordc.base.files import plain
from ordc.text.document.model import Provision
from ordc.text.document.numbering import label_of, piece_of
from ordc.text.document.syntax import pattern

_AROUND = re.compile(rf"(?is)((?:{pattern('address_word')})\s*|)(.*?)(\.?)")


def spellings(printed: str, old: Sequence[Provision], new: Sequence[Provision]) -> list[str]:
    """`old` and `new` are the provision and those above it, innermost first. The last is the address in full."""
    around = _AROUND.fullmatch(printed)
    assert around
    prefix, core, stop = around.groups()
    labels = _labels(core, old)
    in_full, from_section = len(labels) in (0, len(old)), len(labels) == len(old) - 1
    least = len(new) if in_full else max(len(new) - 1, 1) if from_section else min(len(labels), len(new))
    found = [new[0].address[len(above.address) :].lstrip(".") for above in new[least:]] + [new[0].address]
    if len(labels) == least and all(map(_is_alike, old[:least], new[:least])):
        found.insert(0, _relabelled(core, labels, old, new))
    return [prefix + each + stop for each in dict.fromkeys(found)]


def _labels(core: str, chain: Sequence[Provision]) -> list[tuple[int, int]]:
    """Where the label of each provision stands, innermost first, as far as they are printed."""
    found, rest = [], plain(core)
    for provision in chain:
        if not re.search(r"\w", rest):
            break
        label = r"[-–]\s*".join(map(re.escape, label_of(provision.marker.text).split("-")))
        match = re.search(rf"({label})\W*\Z", rest)
        if not match:
            return []
        found.append(match.span(1))
        rest = rest[: match.start()]
    return [] if re.search(r"\w", rest) else found


def _is_alike(old: Provision, new: Provision) -> bool:
    def shape(provision: Provision) -> object:
        piece = piece_of(provision.marker.text)
        return (piece[0] if piece[0] in "([" else piece[0].isdigit()) if provision.depth else None

    return shape(old) == shape(new)


def _relabelled(core: str, labels: list[tuple[int, int]], old: Sequence[Provision], new: Sequence[Provision]) -> str:
    for (start, end), before, after in zip(labels, old, new, strict=False):
        was, now = label_of(before.marker.text), label_of(after.marker.text)
        # What the two share keeps its printed form, such as a word processor's dash.
        shared = sum(takewhile(bool, map(str.__eq__, was, now)))
        core = core[: max(start, end - len(was) + shared)] + now[shared:] + core[end:]
    return core
