"""Which provision of the new text is which of the old, whatever they are now numbered."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cache

from ordc.base.files import plain
from ordc.text.document.addresses import children
from ordc.text.document.model import Document, Provision, Statement, is_rule

_ALIKE_AS_SIBLINGS = 0.5
_ALIKE_ANYWHERE = 0.7
_ALIKE_IN_PLACE = 0.25
_MOST_PAIRS = 40_000
"""Past this many pairs of leftover provisions, only those with the same marker are weighed."""


def spoken(text: str) -> str:
    """Words without the spacing, the shapes of quotes and the ruling of tables, none of which the law says."""
    return " ".join(re.sub(r"(?<=\|) *:?-{3,}:? *\||\|", " | ", plain(text)).split())


def formal_lines(body: Iterable[object]) -> tuple[str, ...]:
    """In an order of their own, since the order in the file never matters."""
    return tuple(sorted(spoken(part.text) for part in body if isinstance(part, Statement) and is_rule(part.keyword)))


def align(old: Document, new: Document) -> Mapping[str, str]:
    """The new address of each old provision that is still there."""
    return _Aligner(old, new).run()


class _Aligner:
    def __init__(self, old: Document, new: Document) -> None:
        self._old, self._new = old, new
        self._pairs: dict[str, str] = {}
        self._taken: set[str] = set()
        self._words = cache(lambda text: re.findall(r"\w+", text.casefold()))

    def run(self) -> dict[str, str]:
        for key in (_whole, _prose):
            self._pair_unique(key)
        self._pair_parents()
        self._pair_children()
        self._pair_alike(*self._left(self._old.provisions, self._new.provisions), _ALIKE_ANYWHERE)
        self._pair_parents()
        self._pair_children(in_place=True)
        return self._pairs

    def _pair(self, old: Provision, new: Provision) -> None:
        if old.address not in self._pairs and new.address not in self._taken:
            self._pairs[old.address] = new.address
            self._taken.add(new.address)

    def _left(self, old: Iterable[Provision], new: Iterable[Provision]) -> tuple[list[Provision], list[Provision]]:
        return (
            [each for each in old if each.address not in self._pairs],
            [each for each in new if each.address not in self._taken],
        )

    def _pair_unique(self, key: Callable[[Provision], Hashable]) -> None:
        old, new = _grouped(self._old.provisions, key), _grouped(self._new.provisions, key)
        for words, (first, *others) in old.items():
            if first.text and not others and len(new.get(words, ())) == 1:
                self._pair(first, new[words][0])

    def _pair_parents(self) -> None:
        """A provision is known by its children, however its own words have changed."""
        for provision in reversed(self._old.provisions):
            if provision.address not in self._pairs:
                found = (self._pairs.get(child.address) for child in children(self._old, provision))
                parents = Counter(self._new.by_address[address].parent for address in found if address)
                for address, _ in parents.most_common(1):
                    if address:
                        self._pair(provision, self._new.by_address[address])

    def _pair_children(self, in_place: bool = False) -> None:
        for parent in (None, *self._old.provisions):
            if parent and parent.address not in self._pairs:
                continue
            twin = parent and self._new.by_address[self._pairs[parent.address]]
            old, new = self._left(children(self._old, parent), children(self._new, twin))
            for key in (_whole_in_place, _whole, _prose_in_place, _prose) if old and new else ():
                candidates = _grouped(self._left((), new)[1], key)
                for words, provisions in _grouped(self._left(old, ())[0], key).items():
                    for pair in zip(provisions, candidates.get(words, ()), strict=False):
                        self._pair(*pair)
            self._pair_alike(*self._left(old, new), _ALIKE_AS_SIBLINGS)
            for one, other in _same_marker(*self._left(old, new)) if in_place else ():
                shares_a_line = set(formal_lines(one.body)) & set(formal_lines(other.body))
                if shares_a_line or self._likeness(one, other, _ALIKE_IN_PLACE):
                    self._pair(one, other)

    def _pair_alike(self, old: Sequence[Provision], new: Sequence[Provision], least: float) -> None:
        every = ((one, other) for one in old for other in new)
        pairs = every if len(old) * len(new) <= _MOST_PAIRS else _same_marker(old, new)
        scored = [(score, one, other) for one, other in pairs if (score := self._likeness(one, other, least))]
        for _, one, other in sorted(scored, key=lambda each: (-each[0], each[1].address != each[2].address)):
            self._pair(one, other)

    def _likeness(self, one: Provision, other: Provision, least: float) -> float:
        """The share of their words that they have in common, in order; 0 if it is less than `least`."""
        first, second = self._words(one.text), self._words(other.text)
        if 2 * (Counter(first) & Counter(second)).total() < least * (len(first) + len(second)) or not first:
            return 0
        ratio = SequenceMatcher(None, first, second, autojunk=len(second) > 2000).ratio()
        return ratio if ratio >= least else 0


def _same_marker(old: Iterable[Provision], new: Iterable[Provision]) -> list[tuple[Provision, Provision]]:
    candidates = _grouped(new, lambda provision: provision.marker.text)
    return [(one, other) for one in old for other in candidates.get(one.marker.text, ())[:20]]


def _grouped(provisions: Iterable[Provision], key: Callable[[Provision], Hashable]) -> dict[Hashable, list[Provision]]:
    found: dict[Hashable, list[Provision]] = defaultdict(list)
    for provision in provisions:
        found[key(provision)].append(provision)
    return found


def _prose(provision: Provision) -> Hashable:
    return spoken(provision.text)


def _whole(provision: Provision) -> Hashable:
    return _prose(provision), formal_lines(provision.body)


def _prose_in_place(provision: Provision) -> Hashable:
    return _prose(provision), provision.marker.text


def _whole_in_place(provision: Provision) -> Hashable:
    return _whole(provision), provision.marker.text
