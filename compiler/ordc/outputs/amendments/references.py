"""Citations whose words are as they were, but whose meaning is not."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ordc.base.diagnostics import cite
from ordc.base.words import listed
from ordc.outputs.amendments.alignment import spoken
from ordc.outputs.amendments.versions import Version
from ordc.text.document.addresses import deepest, section_splits
from ordc.text.document.citations import Citation
from ordc.text.document.model import Document


@dataclass(frozen=True, slots=True)
class Stray:
    kind: Literal["broken", "redirected"]
    citation: Citation
    """In the new text."""
    meant: tuple[str, ...]
    """What it used to cover, by the new addresses."""
    sentence: str
    file: str
    """In a code, the chapter's."""

    def to_dict(self) -> dict[str, Any]:
        citation = self.citation
        found = {"kind": self.kind, "from": citation.address, "text": citation.text, "line": citation.span.line}
        found |= {"file": self.file} if self.file else {}
        return found | {"to": list(citation.to), "meant": list(self.meant), "message": self.sentence}


def strays(old: Version, new: Version, places: Mapping[str, str]) -> Iterator[Stray]:
    earlier: dict[tuple[str | None, str], list[Citation]] = defaultdict(list)
    for citation, _ in old.citations:
        earlier[citation.address and places.get(citation.address), spoken(citation.text)].append(citation)
    for citation, file in new.citations:
        twins = earlier[citation.address, spoken(citation.text)]
        where = f'"{citation.text}" in {cite(citation.address) if citation.address else "the preamble"}'
        if twins:
            drift = _Drift(old.document, new.document, places, twins.pop(0), citation)
            if fault := drift.fault():
                kind: Literal["broken", "redirected"] = "broken" if drift.nowhere else "redirected"
                yield Stray(kind, citation, drift.meant, f"{where} {fault}. {drift.explanation()}".strip(), file)
        elif citation.status == "missing" and not citation.meant:
            yield Stray("broken", citation, (), f"{where} points to no provision.", file)


class _Drift:
    """One citation, printed alike in both texts."""

    def __init__(self, old: Document, new: Document, places: Mapping[str, str], was: Citation, now: Citation) -> None:
        self._old, self._new, self._places, self._was, self._now = old, new, places, was, now
        self._covered, self._covers = _existing(old, was.to), _existing(new, now.to)
        self._intended = _existing(old, was.meant) or self._covered
        self.meant = tuple(places[address] for address in self._intended if address in places)
        self._lost = [address for address in self._covered if places.get(address) not in self._covers]
        already = set(was.to) - set(self._covered)
        unfound = [address for address in now.to if address not in self._covers and address not in already]
        self.nowhere = unfound if self._lost else []

    def fault(self) -> str:
        kept = {self._places.get(address) for address in self._covered}
        gained = [address for address in self._covers if address not in kept]
        if self.nowhere:
            return f"is broken: there is no {_cites(self.nowhere, 'or')} now"
        if gained and not self._covered:
            return f"pointed to no provision, and now lands on {_cites(gained)}, perhaps by accident"
        if gained and len(gained) < len(self._covers):
            return f"now takes in {_cites(gained)}, which it did not cover"
        if gained:
            return f"now lands on another provision, {_cites(gained)}"
        if self._lost:
            return "covers less than it did"
        if self._was.meant and self._was.meant == self._now.meant and set(self.meant) != set(self._now.meant):
            return "has an erratum that now names another provision"
        for was, now in zip(self._was.to, self._now.to, strict=False) if self._now.status == "missing" else ():
            if (near := _nearest(self._new, now)) and self._places.get(_nearest(self._old, was)) != near:
                return f"still points to no provision, but now into another, {cite(near)}"
        return ""

    def explanation(self) -> str:
        if self._was.meant and set(self.meant) == set(self._covers):
            return "That is what it meant, so its erratum is no longer needed."
        fates = [self._fate(address) for address in (self._intended if self._was.meant else self._lost)]
        return f"It meant {'; and '.join(fates)}." if fates else ""

    def _fate(self, address: str) -> str:
        if (now := self._places.get(address)) == address:
            return cite(address)
        return f"the old {cite(address)}, which {f'is now {cite(now)}' if now else 'has been removed'}"


def _nearest(document: Document, address: str) -> str:
    """The last provision that exists on the way down to an address."""
    found = (deepest(document, section, markers) for section, markers in section_splits(document, address))
    return next((provision.address for provision in found), "")


def _existing(document: Document, addresses: Iterable[str]) -> list[str]:
    return [address for address in addresses if address in document.by_address]


def _cites(addresses: Sequence[str], joiner: str = "and") -> str:
    return listed([cite(address) for address in addresses], joiner)
