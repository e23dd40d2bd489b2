"""Citations whose words are as they were, but whose meaning is not."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ordc.amendments.alignment import spoken
from ordc.base.diagnostics import cite
from ordc.base.words import listed
from ordc.document.citations import Citation, citations
from ordc.document.model import Document


@dataclass(frozen=True, slots=True)
class Stray:
    kind: Literal["broken", "redirected"]
    citation: Citation
    """In the new text."""
    meant: tuple[str, ...]
    """What it used to cover, by the new addresses."""
    sentence: str

    def to_dict(self) -> dict[str, Any]:
        citation = self.citation
        found = {"kind": self.kind, "from": citation.address, "text": citation.text, "line": citation.span.line}
        return found | {"to": list(citation.to), "meant": list(self.meant), "message": self.sentence}


def strays(old: Document, new: Document, places: Mapping[str, str]) -> Iterator[Stray]:
    earlier: dict[tuple[str | None, str], list[Citation]] = defaultdict(list)
    for citation in citations(old):
        earlier[citation.address and places.get(citation.address), spoken(citation.text)].append(citation)
    for citation in citations(new):
        twins = earlier[citation.address, spoken(citation.text)]
        where = f'"{citation.text}" in {cite(citation.address) if citation.address else "the preamble"}'
        if twins:
            yield from _compared(twins.pop(0), citation, old, new, places, where)
        elif citation.status == "missing" and not citation.meant:
            yield Stray("broken", citation, (), f"{where} points to no provision.")


def _compared(
    was: Citation, now: Citation, old: Document, new: Document, places: Mapping[str, str], where: str
) -> Iterator[Stray]:
    covered, covers = _existing(old, was.to), _existing(new, now.to)
    intended = _existing(old, was.meant) or covered
    meant = tuple(places[address] for address in intended if address in places)
    if {places.get(address) for address in covered} == set(covers):
        if was.meant and was.meant == now.meant and set(meant) != set(_existing(new, now.meant)):
            sentence = f"The erratum for {where} names another provision than it did. {_fates(intended, places)}"
            yield Stray("redirected", now, meant, sentence)
        return
    if was.meant and set(covers) == set(meant):
        return
    gained = [address for address in covers if address not in {places.get(each) for each in covered}]
    lost = [address for address in covered if places.get(address) not in covers]
    nowhere = [address for address in now.to if address not in covers and address not in _unfound(old, was)]
    kind: Literal["broken", "redirected"] = "redirected"
    if nowhere or not covers:
        kind, fault = "broken", f"{where} is broken: there is no {_cites(nowhere or now.to, 'or')} now."
    elif not covered:
        fault = f"{where} pointed to no provision, and now lands on {_cites(gained)}, perhaps by accident."
    elif gained and len(covers) > len(gained):
        fault = f"{where} now takes in {_cites(gained)}, which it did not cover."
    elif gained:
        fault = f"{where} now lands on another provision, {_cites(gained)}."
    else:
        fault = f"{where} covers less than it did."
    yield Stray(kind, now, meant, f"{fault} {_fates(intended if was.meant else lost, places)}".strip())


def _existing(document: Document, addresses: Iterable[str]) -> list[str]:
    return [address for address in addresses if address in document.by_address]


def _unfound(document: Document, citation: Citation) -> set[str]:
    return set(citation.to) - document.by_address.keys()


def _cites(addresses: Sequence[str], joiner: str = "and") -> str:
    return listed([cite(address) for address in addresses], joiner)


def _fates(addresses: Iterable[str], places: Mapping[str, str]) -> str:
    fates = [
        f"the old {cite(address)}, which "
        + (f"is now {cite(places[address])}" if address in places else "has been removed")
        if places.get(address) != address
        else cite(address)
        for address in addresses
    ]
    return f"It meant {'; and '.join(fates)}." if fates else ""
