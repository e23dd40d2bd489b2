"""Where each provision and paragraph of the old text went, and whose words are no longer what they were."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher

from ordc.base.diagnostics import cite
from ordc.editor.updating.stretches import Stretch, stretches
from ordc.outputs.amendments.alignment import align
from ordc.text.document.addresses import ancestors, children
from ordc.text.document.model import Document, Provision, is_rule

_ALIKE = 0.5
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
        if stretch in self.twins:
            return self.twins[stretch]
        if stretch.owner and (twin := self.twin(stretch.owner)) and (are := self._are[twin.index]):
            were = self._were[stretch.owner.index]
            return next((self.twins[each] for each in were[were.index(stretch) :: -1] if each in self.twins), are[0])
        for above in ancestors(self.old, stretch.owner.address) if stretch.owner else ():
            if (twin := self.twin(above)) and self._are[twin.index]:
                return self._are[twin.index][0]
        return self.after[0]

    def is_gone(self, stretch: Stretch) -> bool:
        return bool(stretch.owner and not self.twin(stretch.owner))

    def doubts(self) -> Iterator[tuple[Stretch, str]]:
        """Each old paragraph whose rules may no longer say what the law does, and why."""
        for provision in self.changed:
            were = self._were[provision.index]
            defines = any(each.term for each in were)
            altered = [each for each in were if each not in self.twins or self.twins[each].text != each.text]
            for each in were:
                if each in altered or not defines:
                    yield each, f"these words changed. They were: {each.text}" if each in altered else _BESIDE
            for below in self.old.provisions[provision.index + 1 : provision.reach] if not defines else ():
                reason = f"the words that lead to this, in {cite(self.became[provision.address])}, changed."
                yield from ((each, reason) for each in self._were[below.index])
            if not self._has_rules(provision) and not defines:
                yield from self._above(
                    provision.parent, f"the words of {cite(self.became[provision.address])} changed."
                )
        for provision in self.removed:
            if provision.parent in self.became and not self._has_rules(provision):
                yield from self._above(provision.parent, f"what was {cite(provision.address)} is gone.")
        was = {new: old for old, new in self.became.items()}
        for provision in self.added:
            yield from self._above(was.get(provision.parent, ""), f"{cite(provision.address)} is new.")
        for provision in self.old.provisions:
            twin = self.twin(provision)
            if twin and (provision.depth or twin.depth) and self.became.get(provision.parent, "") != twin.parent:
                reason = f"this was {cite(provision.address)}, and now stands under other words."
                moved = self.old.provisions[provision.index : provision.reach]
                yield from ((each, reason) for below in moved for each in self._were[below.index])

    def _above(self, address: str, reason: str) -> Iterator[tuple[Stretch, str]]:
        """Words with no rule of their own are encoded, if at all, by the nearest rules above them."""
        while (holder := self.old.by_address.get(address)) and not self._has_rules(holder):
            address = holder.parent
        yield from ((each, reason) for each in (self._were[holder.index] if holder else ()) if not each.term)

    def _has_rules(self, provision: Provision) -> bool:
        return any(is_rule(line.keyword) for each in self._were[provision.index] for line in each.statements)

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
        for key in (lambda each: bool(each.marker), lambda each: each.text, lambda each: each.term):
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


_BESIDE = "other words of this provision changed."


def _by_owner(found: list[Stretch]) -> dict[int, list[Stretch]]:
    grouped = defaultdict(list)
    for stretch in found:
        grouped[stretch.owner.index if stretch.owner else -1].append(stretch)
    return grouped


def _words(found: list[Stretch]) -> str:
    return " ".join(filter(None, (each.text for each in found)))


def _likeness(one: Stretch, other: Stretch) -> float:
    return SequenceMatcher(None, one.text.split(), other.text.split()).ratio()
