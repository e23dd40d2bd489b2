"""Which rules may no longer say what the law does, and why."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher

from ordc.base.diagnostics import cite
from ordc.base.words import listed
from ordc.editor.updating.matching import Matching
from ordc.editor.updating.stretches import Stretch
from ordc.outputs.amendments.alignment import spoken
from ordc.text.document.citations import citations
from ordc.text.document.model import Citation, Provision, is_rule

_MOST_EDITS = 3
_LONGEST_EDIT = 12
"""In words. Past these, the old words are quoted whole."""

Doubt = tuple[Stretch, str]


def doubts(matching: Matching) -> Iterator[Doubt]:
    """Each old paragraph with a reason. A change to its own words comes before any other."""
    old, became = matching.old, matching.became
    yield from _own_words(matching)
    for provision in matching.changed:
        if not any(each.term for each in matching.were(provision)):
            address = cite(became[provision.address])
            yield from ((each, "other words of this provision changed.") for each in matching.were(provision))
            for below in old.provisions[provision.index + 1 : provision.reach]:
                reason = f"the words that lead to this, in {address}, changed."
                yield from ((each, reason) for each in matching.were(below))
            if not _has_rules(matching, provision):
                yield from _above(matching, provision.parent, f"the words of {address} changed.")
    for provision in matching.removed:
        if provision.parent in became and not _has_rules(matching, provision):
            yield from _above(matching, provision.parent, f"what was {cite(provision.address)} is gone.")
    was = {new: old for old, new in became.items()}
    for provision in matching.added:
        yield from _above(matching, was.get(provision.parent, ""), f"{cite(provision.address)} is new.")
    for provision in old.provisions:
        if (twin := matching.twin(provision)) and became.get(provision.parent, "") != twin.parent:
            moved = f"what was {cite(provision.address)} is now {cite(twin.address)}, under other words."
            parts = old.provisions[provision.index : provision.reach]
            yield from ((each, moved) for part in parts for each in matching.were(part))
            if not _has_rules(matching, provision):
                yield from _above(matching, provision.parent, moved)
                yield from _above(matching, was.get(twin.parent, ""), moved)


def _own_words(matching: Matching) -> Iterator[Doubt]:
    for provision in matching.changed:
        for each in matching.were(provision):
            twin = matching.twins.get(each)
            if twin and twin.text == each.text:
                continue
            edits = difference(each.text, twin.text) if twin else ""
            reason = f"these words changed: {edits}." if edits else "these words changed."
            reason = reason if twin else "the words that these lines stood under are gone, or were rewritten."
            if (host := matching.holder_of_rest(each)) and host.owner:
                reason = f"these words were split, and some are now {cite(host.owner.address)}."
            yield each, reason if edits else f"{reason} They were: {each.text}"


def difference(before: str, after: str) -> str:
    """
    The edits that make the one text the other, if they are few and short.

    >>> difference("Pay $5 by May 1 in cash", "Pay $8 by May 1")
    '"$5" is now "$8" and "in cash" was taken out'
    """
    were, are = before.split(), after.split()
    edits = [
        (were[start:end], are[first:last])
        for tag, start, end, first, last in SequenceMatcher(None, were, are).get_opcodes()
        if tag != "equal"
    ]
    if len(edits) > _MOST_EDITS or any(len(side) > _LONGEST_EDIT for edit in edits for side in edit):
        return ""
    quotes = [[f'"{" ".join(side)}"' if side else "" for side in edit] for edit in edits]
    return listed(
        [
            f"{was} is now {now}" if was and now else f"{was} was taken out" if was else f"{now} was put in"
            for was, now in quotes
        ]
    )


def stale_citations(matching: Matching) -> Iterator[tuple[Citation, str]]:
    """Old citations whose words were left as they were, though what they named has another number or is gone."""
    if all(matching.became.get(each.address) == each.address for each in matching.old.provisions):
        return
    kept: dict[tuple[str | None, str], list[Citation]] = defaultdict(list)
    for citation in citations(matching.new):
        kept[citation.address, spoken(citation.text)].append(citation)
    for citation in citations(matching.old):
        twins = kept[matching.became.get(citation.address), spoken(citation.text)]
        if citation.meant or not twins:
            continue
        for before, after in zip(citation.targets, twins.pop(0).targets, strict=False):
            goal = matching.became.get(before.provision)
            if before.provision and before.provision == before.address and goal != after.address:
                fate = f"is now {cite(goal)}" if goal else "is gone"
                yield citation, f'the words still cite "{citation.text}", but what was {cite(before.address)} {fate}.'
                break


def _above(matching: Matching, address: str, reason: str) -> Iterator[Doubt]:
    """Words with no rule of their own are encoded, if at all, by the nearest rules above them."""
    while (holder := matching.old.by_address.get(address)) and not _has_rules(matching, holder):
        address = holder.parent
    yield from ((each, reason) for each in (matching.were(holder) if holder else ()) if not each.term)


def _has_rules(matching: Matching, provision: Provision) -> bool:
    return any(is_rule(line.keyword) for each in matching.were(provision) for line in each.statements)
