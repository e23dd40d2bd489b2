"""Where each provision and paragraph of the old text went, and whose words are no longer what they were."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from itertools import islice

from ordc.editor.updating.stretches import Stretch, stretches
from ordc.outputs.amendments.alignment import align, spoken
from ordc.text.document.addresses import ancestors, children
from ordc.text.document.model import Document, Provision

_ALIKE = 0.5
_MOSTLY = 0.7
_FEWEST_MOVED = 4
"""Fewer words than this may turn up elsewhere by chance."""
_MOST_WEIGHED = 200


class Matching:
    def __init__(self, old: Document, new: Document) -> None:
        self.old, self.new = old, new
        self.before, self.after = stretches(old), stretches(new)
        self._were, self._are = _by_owner(self.before), _by_owner(self.after)
        self.became = dict(align(old, new))
        self._pair_rewritten()
        self.twins: dict[Stretch, Stretch] = {self.before[0]: self.after[0]}
        """The new paragraph that each old one is, if it is still there."""
        self._pair_paragraphs(self._were[-1][1:], self._are[-1][1:])
        self.changed: list[Provision] = []
        for provision in old.provisions:
            if twin := self.twin(provision):
                were, are = self._were[provision.index], self._are[twin.index]
                self._pair_paragraphs(were, are)
                self.changed += [provision] * (_words(were) != _words(are))
        self._fresh = [each for provision in self.added for each in self._are[provision.index]][:_MOST_WEIGHED]
        grown = (each for provision in self.changed if (twin := self.twin(provision)) for each in self._are[twin.index])
        self._grown = {each: f" {' '.join(_tokens(each.text))} " for each in islice(grown, _MOST_WEIGHED)}
        self.hosts = {
            each: host for each in self.before if each.below and self.is_gone(each) and (host := self._holder(each))
        }
        """Where a provision was merged into another, the paragraph that now has its words."""

    def twin(self, provision: Provision) -> Provision | None:
        """Where a number is repeated, its provisions are taken in order."""
        if (address := self.became.get(provision.address)) is None:
            return None
        if self.old.by_address[provision.address] is provision:
            return self.new.by_address[address]
        rank = sum(each.address == provision.address for each in self.old.provisions[: provision.index])
        return next(iter([each for each in self.new.provisions if each.address == address][rank:]), None)

    @property
    def added(self) -> list[Provision]:
        taken = set(self.became.values())
        return [provision for provision in self.new.provisions if provision.address not in taken]

    @property
    def removed(self) -> list[Provision]:
        return [provision for provision in self.old.provisions if not self.twin(provision)]

    def home(self, stretch: Stretch) -> Stretch:
        """The new paragraph below which its lines go: its twin, or else the nearest above that is still there."""
        if own := self.twins.get(stretch) or self.hosts.get(stretch):
            return own
        if stretch.owner and (twin := self.twin(stretch.owner)) and (are := self._are[twin.index]):
            were = self._were[stretch.owner.index]
            return next((self.twins[each] for each in were[were.index(stretch) :: -1] if each in self.twins), are[0])
        for above in ancestors(self.old, stretch.owner.address) if stretch.owner else ():
            if (twin := self.twin(above)) and self._are[twin.index]:
                return self._are[twin.index][0]
        return self.after[0]

    def is_gone(self, stretch: Stretch) -> bool:
        return bool(stretch.owner and not self.twin(stretch.owner))

    def were(self, provision: Provision) -> list[Stretch]:
        return self._were[provision.index]

    def reads_otherwise(self, provision: Provision, twin: Provision) -> bool:
        """In its words, its title or its notes."""
        were, are = (
            " ".join(each.noted for each in side).split() for side in (self.were(provision), self._are[twin.index])
        )
        return were != are or spoken(provision.title) != spoken(twin.title)

    def holder_of_rest(self, stretch: Stretch) -> Stretch | None:
        """The new provision that has the words which an old paragraph lost."""
        twin = self.twins.get(stretch)
        lost = Counter(_tokens(stretch.text)) - Counter(_tokens(twin.text if twin else ""))
        if lost.total() < _FEWEST_MOVED:
            return None
        return next((each for each in self._fresh if _share(lost, each) >= _MOSTLY), None)

    def _holder(self, stretch: Stretch) -> Stretch | None:
        """The new paragraph, if there is just one, that has taken in all the words of an old one."""
        words = f" {' '.join(_tokens(stretch.text))} "
        if words.count(" ") <= _FEWEST_MOVED:
            return None
        found = [each for each, held in self._grown.items() if words in held]
        return found[0] if len(found) == 1 else None

    def _pair_rewritten(self) -> None:
        """New words under an old marker, where neither has another match, are that provision rewritten."""
        taken = set(self.became.values())
        for parent in (None, *self.old.provisions):
            if parent and parent.address not in self.became:
                continue
            twins = children(self.new, parent and self.new.by_address[self.became[parent.address]])
            free = {(each.instrument, each.marker.text): each for each in twins if each.address not in taken}
            for child in children(self.old, parent) if free else ():
                if child.address not in self.became and (twin := free.pop((child.instrument, child.marker.text), None)):
                    self.became[child.address] = twin.address
                    taken.add(twin.address)

    def _pair_paragraphs(self, were: list[Stretch], are: list[Stretch]) -> None:
        free = dict.fromkeys(are)
        for key in (
            lambda each: bool(each.marker),
            lambda each: each.noted,
            lambda each: each.text,
            lambda each: each.term,
        ):
            candidates = defaultdict(list)
            for each in free:
                candidates[key(each)].append(each)
            for each in were:
                if each not in self.twins and key(each) and candidates[key(each)]:
                    self.twins[each] = candidates[key(each)].pop(0)
                    del free[self.twins[each]]
        for each in (each for each in were if each.below and each not in self.twins):
            likeness = {other: _likeness(each, other) for other in list(free)[:_MOST_WEIGHED]}
            if likeness and likeness[best := max(likeness, key=likeness.__getitem__)] >= _ALIKE:
                self.twins[each] = best
                del free[best]


def _tokens(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _share(words: Counter[str], stretch: Stretch) -> float:
    return (words & Counter(_tokens(stretch.text))).total() / words.total()


def _by_owner(found: list[Stretch]) -> dict[int, list[Stretch]]:
    grouped = defaultdict(list)
    for stretch in found:
        grouped[stretch.owner.index if stretch.owner else -1].append(stretch)
    return grouped


def _words(found: list[Stretch]) -> str:
    return " ".join(filter(None, (each.text for each in found)))


def _likeness(one: Stretch, other: Stretch) -> float:
    return SequenceMatcher(None, one.text.split(), other.text.split()).ratio()
